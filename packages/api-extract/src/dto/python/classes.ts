import { simpleName, type Project, type TypeDeclaration } from "@x/syntax";
import type { Scan } from "../../scan.js";
import type { TypeSite } from "../language.js";
import { INTEGER, STRING, UNKNOWN, enumOf, type Literal, type WireType } from "../wire-type.js";
import { importedName } from "./annotations.js";

const NO_MODEL_BASE = /^(Generic|ABC|object|Protocol|DeclarativeBase|Model|\w*Response|\w*Mixin)$/;

function libraryBases(project: Project, hierarchy: TypeDeclaration[]): string[] {
  return hierarchy.flatMap((type) =>
    type.bases.flatMap((base) =>
      base.kind === "named" && !project.resolveType(base, type) ? [importedName(project, base.name, type)] : [],
    ),
  );
}

function enumType(scan: Scan, declaration: TypeDeclaration, bases: string[]): WireType | undefined {
  if (!bases.some((base) => /^(int|str|(Int|Str)?Enum|IntFlag)$/.test(base))) return undefined;
  const members = declaration.fields.filter(({ name, value }) => value && !name.startsWith("_"));
  const values = members.map(({ name, value }): Literal | undefined => {
    const given = value && scan.constants.evaluate(value, declaration);
    if (given?.kind === "literal") return given.value ?? undefined;
    return given?.kind === "opaque" && given.name === "auto" && bases.includes("StrEnum")
      ? name.toLowerCase()
      : undefined;
  });
  const isNumeric = bases.some((base) => /^(int|Int(Enum|Flag))$/.test(base)) || typeof values[0] === "number";
  const base = isNumeric ? INTEGER : STRING;
  const declares = (method: string): boolean => scan.project.memberOf(declaration, method) !== undefined;
  if (bases.includes("IntFlag") || declares("__new__") || declares("_generate_next_value_")) return base;
  if (!values.every((value) => value !== undefined)) return base;
  // `_missing_` may find a member for any value.
  return enumOf(values, declares("_missing_") ? {} : { checkedBy: "validator" }, base);
}

/** A response object, an ORM's row or a plain class does not say what is sent. */
function isModel(hierarchy: TypeDeclaration[], bases: string[]): boolean {
  const isDataclass = hierarchy.some(({ annotations }) =>
    annotations.some(({ name }) => /(dataclass|define)$/.test(name)),
  );
  if (isDataclass || bases.includes("SQLModel")) return true;
  const isRow = hierarchy.some(({ fields }) => fields.some(({ name }) => name === "__tablename__"));
  return !isRow && bases.some((base) => !NO_MODEL_BASE.test(base));
}

/** The type of a class that is not sent as its fields. Undefined for one that is. */
export function specialClass(scan: Scan, declaration: TypeDeclaration, site: TypeSite): WireType | undefined {
  const { project } = scan;
  const hierarchy = project.ancestors(declaration).map((ancestor) => ancestor.declaration);
  const bases = libraryBases(project, hierarchy);
  const rootName = bases.includes("RootModel") ? "root" : "__root__";
  const root =
    declaration.fields.find(({ name }) => name === rootName)?.type ??
    declaration.bases.find((base) => base.kind === "named" && simpleName(base.name) === "RootModel");
  if (root) return site.read(root);
  return enumType(scan, declaration, bases) ?? (isModel(hierarchy, bases) ? undefined : UNKNOWN);
}
