// The classes that SQLAlchemy maps. FastAPI sends a row as the attributes that were loaded.
import { uniqueBy } from "@x/core/collections";
import { dottedName, simpleName, type Field, type TypeDeclaration } from "@x/syntax";
import type { Scan } from "../../scan.js";
import type { TypeSite } from "../language.js";
import { UNKNOWN, shape, type ShapeBody, type WireField, type WireType } from "../wire-type.js";

function makerOf({ value, type }: Field): string {
  if (value?.kind === "call") return simpleName(dottedName(value.callee) ?? "");
  return !value && type?.kind === "named" && simpleName(type.name) === "Mapped" ? "mapped_column" : "";
}

const isColumn = (field: Field): boolean => /^(Column|mapped_column)$/.test(makerOf(field));

/** Undefined for a class that declares no column. */
export function rowShape({ project, types }: Scan, declaration: TypeDeclaration, site: TypeSite): WireType | undefined {
  const hierarchy = project.ancestors(declaration).map((ancestor) => ancestor.declaration);
  if (!hierarchy.some(({ fields }) => fields.some(isColumn))) return undefined;
  const body = (): ShapeBody => {
    const fields = hierarchy.toReversed().flatMap((owner) =>
      owner.fields
        .filter((field) => makerOf(field) !== "" && !field.name.startsWith("__"))
        .map((field): WireField => {
          const mapped = isColumn(field) && field.type?.kind === "named" ? field.type.args[0] : undefined;
          return { name: field.name, type: mapped ? types.read(mapped, owner) : UNKNOWN, optional: !isColumn(field) };
        }),
    );
    // Another class's `backref`, or the code that loaded the row, may add attributes.
    return {
      fields: uniqueBy(fields, (field) => field.name),
      open: false,
      isExtensible: true,
    };
  };
  return shape(site.place, body, { name: declaration.name });
}
