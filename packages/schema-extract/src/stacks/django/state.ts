// Models as Django's migrations see them. The classes of today's code are read into the same form.
import type { Place } from "@x/core/facts";

export interface Field {
  /** Stays the same when the field is renamed or altered. */
  identity: object;
  /** The library's class, such as `CharField`. */
  className: string;
  relation?: "one" | "many";
  /** The key of the model that it leads to. Absent when that is known only at run time. */
  target?: string;
  targetField?: string;
  /** Its `db_column`, or for a many-to-many field its `db_table`. */
  storedAs?: string;
  /** It has no column or table of its own: a generic relation, or a many-to-many field with `through`. */
  isVirtual?: boolean;
  /** A library's field, which may keep its value in no column. */
  isForeign?: boolean;
  type?: string;
  nullable?: boolean;
  primaryKey?: boolean;
  unique?: boolean;
  indexed?: boolean;
  isConstrained?: boolean;
  isParentLink?: boolean;
  /** Its `related_query_name` or `related_name`. */
  reverseName?: string;
  databaseDefault?: string;
  /** Django gives it a value, other than NULL, when a new row does not. */
  isFilled?: boolean;
  place: Place;
}

export interface IndexState {
  /** Absent for `unique_together`. */
  name?: string;
  /** The identities of its fields. */
  fields: object[];
  unique: boolean;
}

/** A `CheckConstraint` that limits a field to a list of values. */
export interface CheckState {
  name: string;
  /** The identity of its field. */
  field: object;
  values: string[];
}

export interface ModelState {
  identity: object;
  app: string;
  name: string;
  fields: ReadonlyMap<string, Field>;
  indexes: readonly IndexState[];
  checks: readonly CheckState[];
  /** Its `default_related_name`. */
  reverseName?: string;
  /** Its `db_table`. */
  table?: string;
  /** The key of the model whose table a proxy shares. */
  proxyFor?: string;
  isUnmanaged?: boolean;
  place: Place;
}

/** By key. A model is replaced and never changed, so that a copy of the map is a snapshot. */
export type ProjectState = Map<string, ModelState>;

/** `shop.orderline` for `OrderLine` in the app `shop`, and for `shop.OrderLine` anywhere. */
export function modelKey(app: string, name: string): string {
  const dot = name.lastIndexOf(".");
  return `${dot === -1 ? app : name.slice(0, dot)}.${name.slice(dot + 1).toLowerCase()}`;
}
