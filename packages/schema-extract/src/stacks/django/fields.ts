// Django's field classes and the options of `Meta`, read from the calls that models and migrations write alike.
import { argumentOf, constructionOf, libraryOf, stringOf, type Call, type TypeValue, type Value } from "@x/syntax";
import type { Place } from "@x/core/facts";
import { defaultText, optionalText } from "../../code-migrations/script.js";
import { storageOfSqlType } from "../../facts/storage.js";
import { flagOf, itemsOf, placeOf, stringsOf, textOf } from "../../source/values.js";
import type { Apps } from "./apps.js";
import { modelKey, type Field, type IndexState } from "./state.js";

/** By class, less `Field`. A number is the default length of a `varchar`. */
const TYPES = new Map<string, string | number>(
  Object.entries({
    Auto: "integer",
    BigAuto: "bigint",
    SmallAuto: "smallint",
    Integer: "integer",
    BigInteger: "bigint",
    SmallInteger: "smallint",
    PositiveInteger: "integer",
    PositiveBigInteger: "bigint",
    PositiveSmallInteger: "smallint",
    OrderWrt: "integer",
    Float: "double precision",
    Decimal: "numeric",
    Boolean: "boolean",
    NullBoolean: "boolean",
    Char: "varchar",
    Text: "text",
    Email: 254,
    URL: 200,
    Slug: 50,
    File: 100,
    Image: 100,
    FilePath: 100,
    UUID: "uuid",
    Date: "date",
    Time: "time",
    DateTime: "timestamp with time zone",
    JSON: "jsonb",
  }),
);

const VIRTUAL = new Set([
  "GenericForeignKey",
  "GenericRelation",
  "ForeignObject",
  "CompositePrimaryKey",
  "TaggableManager",
]);

/** Where a field is declared. */
export interface FieldSite {
  apps: Apps;
  app: string;
  model: string;
  keyOf?(type: TypeValue): string;
}

function sqlType(className: string, option: (name: string) => string | undefined): string | undefined {
  const type = TYPES.get(className.replace(/Field$/, ""));
  const sizes = type === "numeric" ? [option("max_digits"), option("decimal_places")] : [option("max_length")];
  if (typeof type === "number") return `varchar(${sizes[0] ?? type})`;
  return (type === "numeric" || type === "varchar") && !sizes.includes(undefined)
    ? `${type}(${sizes.join(",")})`
    : type;
}

/** A field that Django adds by itself, or that one of its abstract models has. */
export function builtInField(className: string, place: Place, details: Partial<Field> = {}, length?: number): Field {
  return { identity: {}, className, type: sqlType(className, () => length?.toString()), place, ...details };
}

function targetOf(to: Value | undefined, site: FieldSite, { file }: Place): string | undefined {
  if (to?.kind === "type") return site.keyOf?.(to);
  const setting =
    to?.kind !== "opaque"
      ? undefined
      : to.name === "get_user_model"
        ? "AUTH_USER_MODEL"
        : to.module === "django.conf" && to.name;
  // `from django.contrib.auth.models import Group`.
  const imported =
    to?.kind === "opaque" && to.module?.endsWith(".models") && !to.call
      ? `${to.module.split(".").at(-2)}.${to.name}`
      : undefined;
  const name = setting ? site.apps.setting(setting, file) : (stringOf(to) ?? imported);
  return name === undefined ? undefined : modelKey(site.app, name === "self" ? site.model : name);
}

/** Whether a call makes a field, by the name of the library's class. */
export function makesField({ name }: Call): boolean {
  return /(Field|ForeignKey)$/.test(name) || VIRTUAL.has(name);
}

export function fieldOf(value: Value, site: FieldSite): Field | undefined {
  const call = constructionOf(value);
  if (!call) return undefined;
  const place = placeOf(call.callers.at(0)?.context ?? call.context, call.callers.at(0)?.line ?? call.line);
  const flag = (name: string): boolean | undefined => flagOf(argumentOf(call, name));
  const className = call.name;
  const relation = /ManyToMany/.test(className)
    ? "many"
    : /ForeignKey$|OneToOne/.test(className) && !VIRTUAL.has(className)
      ? "one"
      : undefined;
  const isLibrarys = libraryOf(value.kind === "object" ? value.base : value) !== "django";
  return {
    identity: {},
    className,
    relation,
    target: relation && targetOf(argumentOf(call, "to", 0), site, place),
    targetField: stringOf(argumentOf(call, "to_field")),
    storedAs: optionalText(argumentOf(call, relation === "many" ? "db_table" : "db_column")),
    isVirtual: VIRTUAL.has(className) || argumentOf(call, "through") !== undefined,
    isForeign: isLibrarys && !relation,
    // A subclass may store its values as anything.
    type:
      isLibrarys || value.kind === "object" ? undefined : sqlType(className, (name) => textOf(argumentOf(call, name))),
    nullable: flag("null") ?? className === "NullBooleanField",
    primaryKey: flag("primary_key"),
    unique: flag("unique") ?? className.includes("OneToOne"),
    indexed: flag("db_index") ?? (relation === "one" || className === "SlugField"),
    isConstrained: flag("db_constraint") ?? true,
    isParentLink: flag("parent_link"),
    reverseName: optionalText(argumentOf(call, "related_query_name") ?? argumentOf(call, "related_name")),
    databaseDefault: defaultText(argumentOf(call, "db_default")),
    isFilled:
      value.kind === "object" ||
      isLibrarys ||
      ["default", "auto_now", "auto_now_add", "**"].some((name) => argumentOf(call, name)),
    place,
  };
}

/** Whether a new row that is not given the field has a value for it all the same. Text starts as the empty string. */
export function hasImplicitValue({ isFilled, relation, type, className }: Field): boolean {
  const startsEmpty = !relation && (type === undefined || storageOfSqlType(type) === "text");
  return isFilled === true || startsEmpty || className === "OrderWrtField";
}

function indexOn(
  names: string[] | undefined,
  fields: ReadonlyMap<string, Field>,
  unique: boolean,
  name?: string,
): IndexState[] {
  const identities = (names ?? []).flatMap((field) => fields.get(field.replace(/^-/, ""))?.identity ?? []);
  return identities.length > 0 && identities.length === names?.length ? [{ name, fields: identities, unique }] : [];
}

/** An `Index` or a `UniqueConstraint` on fields. One on expressions, and any other constraint, gives none. */
export function declaredIndex(value: Value | undefined, fields: ReadonlyMap<string, Field>): IndexState[] {
  const call = constructionOf(value);
  if (!call) return [];
  return indexOn(
    stringsOf(argumentOf(call, "fields")),
    fields,
    call.name === "UniqueConstraint",
    stringOf(argumentOf(call, "name")),
  );
}

/** `unique_together` is one tuple of names or several. */
export function uniqueTogether(value: Value | undefined, fields: ReadonlyMap<string, Field>): IndexState[] {
  const groups = itemsOf(value).some(({ kind }) => kind === "list") ? itemsOf(value) : [value];
  return groups.flatMap((group) => indexOn(stringsOf(group), fields, true));
}

/** The indexes that the options of `Meta` ask for. */
export function indexesIn(
  option: (name: string) => Value | undefined,
  fields: ReadonlyMap<string, Field>,
): IndexState[] {
  const declared = [...itemsOf(option("indexes")), ...itemsOf(option("constraints"))];
  return [
    ...uniqueTogether(option("unique_together"), fields),
    ...declared.flatMap((value) => declaredIndex(value, fields)),
  ];
}
