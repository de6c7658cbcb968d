// The types that TypeScript and its usual libraries supply.
import { simpleName, type Context, type Project, type TypeRef } from "@x/syntax";
import type { TypeSite } from "../language.js";
import { omitFields, pickFields, withOptional } from "../reshape.js";
import {
  BOOLEAN,
  EMPTY,
  INTEGER,
  NUMBER,
  STRING,
  UNKNOWN,
  bodyOf,
  formatted,
  listOf,
  mapOf,
  nullable,
  shape,
  withoutNull,
} from "../wire-type.js";
import type { ShapeBody, WireType } from "../wire-type.js";

type Named = Extract<TypeRef, { kind: "named" }>;

const PLAIN: [RegExp, WireType][] = [
  [/^Date$/, formatted("date-time")],
  [/^([sS]tring|URL|UUID|ObjectId|Decimal|Uppercase|Lowercase)$/, STRING],
  [/^[nN]umber$/, NUMBER],
  [/^bigint$/, INTEGER],
  [/^[bB]oolean$/, BOOLEAN],
  [/^(void|undefined|never)$/, EMPTY],
  [/^null$/, nullable()],
  [
    /^(any|unknown|[oO]bject|Function|Response|FastifyReply|StreamableFile|Buffer|ReturnType|Exclude|Extract|Json\w*)$/,
    UNKNOWN,
  ],
];
const WRAPPER =
  /^(Promise|PromiseLike|Observable|Awaited|Readonly|Relation|Ref|HydratedDocument|Simplify|Jsonify|Selectable|Insertable|Generated|ColumnType)$/;
const INFERRED = /^(infer|input|output|TypeOf|Static|InferType|Infer(In|Out)put|FromSchema)$/;

/** The strings in a union of string literals. Undefined when there is anything else in it. */
function keysOf(project: Project, ref: TypeRef | undefined, context: Context, depth = 0): string[] | undefined {
  if (ref?.kind === "literal") return [String(ref.value)];
  if (!ref || depth > 8) return undefined;
  if (ref.kind === "union") {
    const keys = ref.types.map((type) => keysOf(project, type, context, depth + 1));
    return keys.every((found) => found !== undefined) ? keys.flat() : undefined;
  }
  const alias = project.resolveType(ref, context);
  return alias && keysOf(project, alias.aliased, alias, depth + 1);
}

export function libraryType(project: Project, ref: Named, site: TypeSite): WireType | undefined {
  const name = simpleName(ref.name);
  const [first, second] = ref.args;
  const reshape = (change: (body: ShapeBody) => ShapeBody): WireType =>
    shape(site.place, () => change(bodyOf(site.read(first))));
  const keys = (ref: TypeRef | undefined): string[] | undefined => keysOf(project, ref, site.context);
  if (first && (WRAPPER.test(name) || INFERRED.test(name))) return site.read(first);
  switch (name) {
    case "Array":
    case "ReadonlyArray":
    case "Set":
    case "Collection":
      return listOf(site.read(first));
    case "Record":
    case "Map": {
      const fields = keys(first)?.map((key) => ({ name: key, type: site.read(second), optional: false }));
      return fields ? shape(site.place, () => ({ fields, open: false })) : mapOf(site.read(second));
    }
    case "NonNullable":
      return withoutNull(site.read(first));
    case "Partial":
    case "DeepPartial":
    case "Required":
      return site.read(first).kind === "map"
        ? site.read(first)
        : reshape((body) => withOptional(body, name !== "Required"));
    case "Pick":
    case "Omit": {
      const names = keys(second);
      // With keys that cannot be read, any field may be missing.
      return reshape((body) =>
        names ? (name === "Pick" ? pickFields : omitFields)(body, names) : withOptional(body, true),
      );
    }
    default:
      // An unknown generic is more often an operator on types than a DTO, so its name would mislead.
      return PLAIN.find(([pattern]) => pattern.test(name))?.[1] ?? (first && UNKNOWN);
  }
}

/** `User["id"]` and `Users[number]`, which the tree keeps as text. */
export function indexedType(text: string, site: TypeSite): WireType | undefined {
  const [, name, indexes = ""] = /^([\w.]+)((?:\[(?:number|["']\w+["'])\])+)$/.exec(text) ?? [];
  if (name === undefined) return text.startsWith("`") || text.startsWith("keyof ") ? STRING : undefined;
  return (indexes.match(/\w+/g) ?? []).reduce(
    (type, index) =>
      type.kind === "list" ? type.of : (bodyOf(type).fields.find((field) => field.name === index)?.type ?? UNKNOWN),
    site.read({ kind: "named", name, args: [] }),
  );
}
