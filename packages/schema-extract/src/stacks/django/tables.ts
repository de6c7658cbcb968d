// The tables that Django makes for a model, under its names for them.
import { createHash } from "node:crypto";
import type { Place } from "@x/core/facts";
import type { QualifiedName } from "../../catalog/relation.js";
import type { ColumnSpec } from "../../code-migrations/database.js";
import { tableName } from "../../code-migrations/script.js";
import type { Dialect } from "../../facts/tables.js";
import { modelKey, type CheckState, type Field, type ModelState, type ProjectState } from "./state.js";

export interface ColumnPlan extends ColumnSpec {
  /** What it is followed by through renames. */
  identity: unknown;
  field?: Field;
  primaryKey: boolean;
  checks?: CheckState[];
  references?: { identity: unknown; table: QualifiedName; column: string };
}

export interface IndexPlan {
  name: string;
  columns: ColumnPlan[];
  unique: boolean;
  /** The project chose its name. */
  isNamed: boolean;
}

export interface TablePlan {
  identity: object;
  name: QualifiedName;
  columns: ColumnPlan[];
  indexes: IndexPlan[];
  /** The many-to-many field that it is for. */
  field?: Field;
  place: Place;
}

const MAX_NAME_LENGTH: Record<Dialect, number> = { postgres: 63, mysql: 64, mssql: 128, sqlite: Infinity };

function digest(parts: string[], length: number): string {
  return createHash("md5").update(parts.join("")).digest("hex").slice(0, length);
}

export function columnName(name: string, { storedAs, relation }: Field): string {
  return storedAs ?? (relation === "one" ? `${name}_id` : name);
}

export class TablePlanner {
  private readonly limit: number;

  constructor(
    private readonly state: ProjectState,
    dialect: Dialect = "postgres",
  ) {
    this.limit = MAX_NAME_LENGTH[dialect];
  }

  private shortened(name: string): string {
    return name.length > this.limit ? name.slice(0, this.limit - 4) + digest([name], 4) : name;
  }

  /** The model whose table holds the rows of the one with this key. */
  private concrete(key: string | undefined): ModelState | undefined {
    const seen = new Set<ModelState>();
    let model = this.state.get(key ?? "");
    for (; model?.proxyFor !== undefined && !seen.has(model); model = this.state.get(model.proxyFor)) seen.add(model);
    return model;
  }

  /** A model that is not in the project is taken to have the usual name. */
  nameOf(key: string): QualifiedName {
    const given = this.concrete(key)?.table;
    const { app, name } = this.concrete(key) ?? {};
    // `db_table = '"billing"."invoice"'` is how a schema is given.
    if (given !== undefined) return given.includes('"') ? tableName(given.replaceAll('"', "")) : { name: given };
    return { name: this.shortened((app && name ? modelKey(app, name) : key).replace(".", "_")) };
  }

  /** The column of a key to a model, with the type of what it refers to. */
  private keyTo(key: string | undefined, fieldName?: string, depth = 0): Pick<ColumnPlan, "type" | "references"> {
    const model = this.concrete(key);
    const [name = fieldName ?? "id", field] =
      [...(model?.fields ?? [])].find(([other, { primaryKey }]) => (fieldName ? other === fieldName : primaryKey)) ??
      [];
    const type =
      field?.relation === "one" && depth < 10
        ? this.keyTo(field.target, field.targetField, depth + 1).type
        : field?.type;
    if (key === undefined) return {};
    return {
      type,
      references: {
        identity: field?.identity ?? key,
        table: this.nameOf(key),
        column: field ? columnName(name, field) : name,
      },
    };
  }

  private index(table: QualifiedName, columns: ColumnPlan[], unique: boolean, name?: string): IndexPlan {
    const names = [table.name, ...columns.map((column) => column.name)];
    const suffix = `${digest(names, 8)}${unique ? "_uniq" : ""}`;
    const whole = [...names, suffix].join("_");
    const room = Math.floor((this.limit - suffix.length) / 2) - 1;
    const usual =
      whole.length <= this.limit
        ? whole
        : [table.name.slice(0, room), names.slice(1).join("_").slice(0, room), suffix].join("_");
    return { name: name ?? usual, columns, unique, isNamed: name !== undefined };
  }

  private column(name: string, field: Field): ColumnPlan {
    const { identity, className, relation, primaryKey = false, place } = field;
    const { type, references } = relation
      ? this.keyTo(field.target, field.targetField)
      : { type: field.type, references: undefined };
    return {
      identity,
      field,
      name: columnName(name, field),
      type,
      nullable: field.nullable === true && !primaryKey,
      primaryKey,
      default: field.databaseDefault,
      generated: className.endsWith("AutoField") ? "identity" : className === "GeneratedField" ? "computed" : undefined,
      references: field.isConstrained === false ? undefined : references,
      place,
    };
  }

  private joinTable(model: ModelState, name: string, field: Field): TablePlan {
    const { place, target, storedAs } = field;
    const key = modelKey(model.app, model.name);
    const owner = this.nameOf(key);
    const table =
      storedAs === undefined ? { ...owner, name: this.shortened(`${owner.name}_${name}`) } : { name: storedAs };
    const [from, to] = [model.name.toLowerCase(), target?.split(".").at(-1) ?? name];
    const side = (identity: string, label: string, to: string | undefined): ColumnPlan => ({
      identity,
      name: `${label}_id`,
      nullable: false,
      primaryKey: false,
      place,
      ...this.keyTo(to),
    });
    const sides = [
      side("from", from === to ? `from_${from}` : from, key),
      side("to", from === to ? `to_${to}` : to, target),
    ];
    return {
      identity: field.identity,
      name: table,
      columns: [
        { identity: "id", name: "id", type: "bigint", nullable: false, primaryKey: true, generated: "identity", place },
        ...sides,
      ],
      indexes: [this.index(table, sides, true), ...sides.map((column) => this.index(table, [column], false))],
      field,
      place,
    };
  }

  /** The model's table, then those of its many-to-many fields. A proxy has none. */
  tablesOf(model: ModelState): TablePlan[] {
    if (model.proxyFor !== undefined) return [];
    const name = this.nameOf(modelKey(model.app, model.name));
    const stored = [...model.fields].filter(([, { isVirtual }]) => !isVirtual);
    const columns = stored
      .filter(([, { relation }]) => relation !== "many")
      .map(([fieldName, field]) => ({
        ...this.column(fieldName, field),
        checks: model.checks.filter((check) => check.field === field.identity),
      }));
    const implied = columns.flatMap((column) =>
      !column.primaryKey && (column.field?.unique || column.field?.indexed)
        ? this.index(name, [column], column.field.unique === true)
        : [],
    );
    const declared = model.indexes.flatMap((index) => {
      const keys = index.fields.flatMap((identity) => columns.find((column) => column.identity === identity) ?? []);
      return keys.length === index.fields.length ? this.index(name, keys, index.unique, index.name) : [];
    });
    return [
      { identity: model.identity, name, columns, indexes: [...implied, ...declared], place: model.place },
      ...stored
        .filter(([, { relation }]) => relation === "many")
        .map(([fieldName, field]) => this.joinTable(model, fieldName, field)),
    ];
  }
}
