import { createHash } from "node:crypto";
import { importsModule, typeText } from "@x/syntax";
import pluralize from "pluralize";
import { findCalls, findOptions, literalOf, type WrittenOption } from "../../source/options.js";
import type { Sources } from "../../source/sources.js";
import { nameFrom, type Mapping, type Name } from "../../models/mapping.js";

/** GORM writes each of these as one word. Of two that start alike, the earlier wins. */
const INITIALISMS =
  /API|ASCII|CPU|CSS|DNS|EOF|GUID|HTML|HTTP|ID|IP|JSON|LHS|QPS|RAM|RHS|RPC|SLA|SMTP|SSH|TLS|TTL|UID|UI|UUID|URI|URL|UTF8|VM|XML|XSRF|XSS/g;

function snakeCase(name: string): string {
  const words = name.replace(INITIALISMS, (word) => word.charAt(0) + word.slice(1).toLowerCase());
  // A capital starts a word, unless it goes on with a run of capitals or touches an underscore.
  return words
    .replace(/(?<=[^A-Z])(?=[A-Z]$)|(?<=[^A-Z_])(?=[A-Z][^_])|(?<=[A-Z])(?=[A-Z][^A-Z\d_])/g, "_")
    .toLowerCase();
}

/** Where GORM's plurals, which are those of Rails, differ from the library's. Each is tried on the end of the name. */
const ENDINGS: readonly [RegExp, string][] = [
  [/(?<=^(equipment|information|rice|money|species|series|fish|sheep|jeans|police))$/, ""],
  [/person$/, "people"],
  [/man$/, "men"],
  [/child$/, "children"],
  [/(?<=[ti])(um|a)$/, "a"],
  [/(?<=octop|vir)(us|i)$/, "i"],
  [/(?<=alias|status|bus|buffalo|tomato|x|ch|ss|sh)(?<!matrix|vertex|index|^ox)$/, "es"],
  [/(?<=matr|vert|ind)[ie]x$/, "ices"],
  [/sis$/, "ses"],
  [/(?<=[^f])fe$|(?<=[lr])f$/, "ves"],
  [/(?<=[^aeiouy]|qu)y$/, "ies"],
];

function plural(name: string): string {
  const rule = ENDINGS.find(([ending]) => ending.test(name));
  if (rule) return name.replace(...rule);
  // The library also knows uncountable and Latin words, which GORM treats as regular.
  return /(^(ox|mouse|louse|axis|testis)|quiz)$/.test(name)
    ? pluralize.plural(name)
    : /[^a-rt-z]$/i.test(name)
      ? name
      : `${name}s`;
}

export function keyName(prefix: string, table: string, field: string): string {
  const name = `${prefix}_${table}_${snakeCase(field)}`.replaceAll(".", "_");
  return name.length <= 64 ? name : name.slice(0, 56) + createHash("sha1").update(name).digest("hex").slice(0, 8);
}

export interface Naming {
  table(struct: string): Name;
  joinTable(given: string): Name;
  column(field: string): Name;
  hasForeignKeys: boolean;
}

export function namingFinder(sources: Sources, mapping: Mapping): (file: string) => Naming {
  const GO = /\.go$/;
  const configured = /NamingStrategy|DisableForeignKeyConstraintWhenMigrating/;
  return (path) => {
    const isNear = ({ file }: { file: string }): boolean => sources.homeOf(file) === sources.homeOf(path);
    const setting = (key: string): WrittenOption | undefined => findOptions(sources, GO, key, configured).find(isNear);
    const isOn = (key: string): boolean => literalOf(setting(key)) === true;
    const doubt = (found: WrittenOption | undefined, reason: string): Name | undefined =>
      found && mapping.guess("", reason, { file: found.file, line: found.line });
    const strategy = setting("NamingStrategy");
    const made = strategy?.value.kind === "unary" ? strategy.value.operand : strategy?.value;
    const isBuiltIn =
      made?.kind === "new" && made.type !== undefined && typeText(made.type) === "schema.NamingStrategy";
    const custom = doubt(
      setting("NameReplacer") ?? (isBuiltIn ? undefined : strategy),
      "the naming strategy could not be followed",
    );
    const prefix = String(literalOf(setting("TablePrefix")) ?? "");
    const unknown = doubt(
      [setting("TablePrefix"), setting("SingularTable")].find((option) => option && literalOf(option) === undefined),
      "the naming of tables is set at run time",
    );
    const isSingular =
      isOn("SingularTable") ||
      findCalls(sources, GO, "SingularTable").some((call) => isNear(call) && literalOf(call.node.args[0]) === true);
    const convert = isOn("NoLowerCase") ? String : snakeCase;
    const isFirstVersion = [...sources.scan(GO, /jinzhu\/gorm"/)].some(
      (file) => isNear({ file: file.path }) && importsModule(file, /jinzhu\/gorm$/),
    );
    const table = (struct: string): Name =>
      nameFrom(prefix + (isSingular ? convert(struct) : plural(convert(struct))), custom, unknown);
    return {
      table,
      joinTable: (given) => (given === given.toLowerCase() ? nameFrom(prefix + given, custom, unknown) : table(given)),
      column: (field) => nameFrom(convert(field), custom),
      // The first version of GORM never made any.
      hasForeignKeys: !isOn("DisableForeignKeyConstraintWhenMigrating") && !isFirstVersion,
    };
  };
}
