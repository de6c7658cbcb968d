// A struct's fields as GORM sees them: flattened, and each a column, a relation or nothing.
import { nonNullable, typeText, type Field, type Project, type TypeDeclaration, type TypeRef } from "@x/syntax";
import type { Place } from "@x/core/facts";
import { placeOf } from "../../source/values.js";

export interface GormField {
  name: string;
  /** With the fields that it is embedded under. */
  path: string;
  kind: "column" | "relation" | "embedded" | "ignored";
  /** The settings of its `gorm` tag, with keys in lower case and without underscores. */
  tags: [key: string, value: string][];
  prefix: string;
  /** How far down it is embedded. Of two with one column, the shallower wins. */
  depth: number;
  target?: TypeDeclaration;
  isList?: boolean;
  type?: string;
  place: Place;
}

export interface Struct {
  fields: GormField[];
  /** Whether it embeds `gorm.Model`. */
  hasModelBase: boolean;
  embeds: TypeDeclaration[];
  gaps: { reason: string; place: Place }[];
}

export function tagOf({ tags }: Pick<GormField, "tags">, key: string): string | undefined {
  return tags.find(([tagName]) => tagName === key)?.[1];
}

function parseTags({ tag = "" }: Field): GormField["tags"] {
  const settings = /\bgorm:"((?:[^"\\]|\\.)*)"/.exec(tag)?.[1] ?? /\bsql:"(-)"/.exec(tag)?.[1] ?? "";
  return settings.split(/(?<!\\);/).flatMap((setting) => {
    const [key = "", ...value] = setting.split(":");
    return key.trim() === ""
      ? []
      : [[key.toLowerCase().replace(/[\s_]/g, ""), value.join(":").trim()] as [string, string]];
  });
}

const MODEL_FIELDS = [
  ["ID", "uint", "primarykey"],
  ["CreatedAt", "time.Time"],
  ["UpdatedAt", "time.Time"],
  ["DeletedAt", "gorm.DeletedAt", "index"],
] as const;
/** Library types with no exported fields. */
const EMPTY_TYPES = /^(sync\.|context\.|atomic\.)/;
const MAX_EMBEDDING = 8;

/** The struct that a type is or is a list of, unless it stores itself in one column. */
function structOf(
  project: Project,
  ref: TypeRef | undefined,
  context: TypeDeclaration,
  depth = 0,
): { target: TypeDeclaration; isList: boolean } | undefined {
  const type = ref && nonNullable(ref);
  if (!type || depth > MAX_EMBEDDING) return undefined;
  if (type.kind === "array") {
    const element = structOf(project, type.element, context, depth + 1);
    return element && { ...element, isList: true };
  }
  const target = project.resolveType(type, context);
  if (!target || project.methodsOf(target).some(({ name }) => /^(Scan|Value|GormDataType|GormValue)$/.test(name)))
    return undefined;
  // A struct that wraps a library's type, such as `time.Time`, is stored as that is.
  if (
    target.fields.length === 1 &&
    target.fields[0]?.embedded &&
    /^(time|sql|uuid|decimal|null|datatypes)\./.test(typeText(nonNullable(target.fields[0].type ?? type)))
  )
    return undefined;
  return target.kind === "struct" ? { target, isList: false } : structOf(project, target.aliased, target, depth + 1);
}

export function readStruct(project: Project, declaration: TypeDeclaration): Struct {
  const struct: Struct = { fields: [], hasModelBase: false, embeds: [], gaps: [] };

  const addFields = (owner: TypeDeclaration, path: string, prefix: string, depth: number): void => {
    if (owner.file.errorLines.length > 0)
      struct.gaps.push({ reason: `the file of ${owner.name} has a syntax error`, place: placeOf(owner, owner.line) });
    for (const field of owner.fields) {
      const tags = parseTags(field);
      const has = (key: string): boolean => tagOf({ tags }, key) !== undefined;
      const type = field.type && typeText(field.type);
      const place = placeOf(owner, field.line);
      const common = { name: field.name, path: path + field.name, tags, prefix, depth, type, place };
      const found = structOf(project, field.type, owner);
      const isIgnored = has("-") || !/^\p{Lu}/u.test(field.name);
      const isSerialized = has("serializer") || has("json") || has("type");
      if (isIgnored) struct.fields.push({ ...common, kind: "ignored" });
      else if (!has("embedded") && (!field.embedded || has("serializer") || has("foreignkey")))
        struct.fields.push(
          found && !isSerialized
            ? { ...common, ...found, kind: "relation" }
            : { ...common, kind: !found && (has("many2many") || has("foreignkey")) ? "relation" : "column" },
        );
      else {
        const inner = {
          path: field.embedded ? path : `${common.path}.`,
          prefix: prefix + (tagOf(common, "embeddedprefix") ?? ""),
          depth: depth + 1,
        };
        const isModel = /^gorm\.Model\??$/.test(type ?? "");
        const isScalar =
          !found &&
          !isModel &&
          (/^(time|sql|gorm)\./.test(type ?? "") || (field.type && project.resolveType(field.type, owner)));
        struct.fields.push({ ...common, kind: isScalar ? "column" : "embedded", target: found?.target });
        if (isModel) {
          struct.hasModelBase = true;
          for (const [name, written, tag] of MODEL_FIELDS)
            struct.fields.push({
              ...inner,
              name,
              path: inner.path + name,
              kind: "column",
              tags: tag ? [[tag, ""]] : [],
              type: written,
              place,
            });
        } else if (found && depth < MAX_EMBEDDING) {
          struct.embeds.push(found.target);
          addFields(found.target, inner.path, inner.prefix, inner.depth);
        } else if (!isScalar && !EMPTY_TYPES.test(type ?? ""))
          struct.gaps.push({ reason: `the embedded type ${type} is not in the project`, place });
      }
    }
  };
  addFields(declaration, "", "", 0);
  return struct;
}
