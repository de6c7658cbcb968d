import { nonNullable, type Typed } from "@x/syntax";
import type { Scan } from "../../scan.js";
import { withoutNull, type WireField } from "../wire-type.js";
import { isExported, isRequired, tagParts, validationOf } from "./tags.js";

const MAX_EMBEDDING = 5;

/** The fields of a struct as a binder of query or path parameters names them. With `untagged`, Go names count too. */
export function taggedFields(
  scan: Scan,
  { ref, context }: Typed,
  naming: { tags: string[]; untagged: boolean },
  depth: number = 0,
): WireField[] {
  const type = nonNullable(ref);
  const declaration = scan.project.resolveType(type, context);
  const home = declaration ?? context;
  const fields = type.kind === "object" ? type.fields : (declaration?.fields ?? []);
  return fields.flatMap((field): WireField[] => {
    const [tagged = "", ...options] = naming.tags.map((tag) => tagParts(field, tag)).find(Boolean) ?? [];
    if (field.embedded && field.type && tagged === "")
      return depth < MAX_EMBEDDING ? taggedFields(scan, { ref: field.type, context: home }, naming, depth + 1) : [];
    if (tagged === "-" || !isExported(field) || (tagged === "" && !naming.untagged)) return [];
    const declared = withoutNull(scan.types.read(field.type, home));
    const { requiredBy, refine } = validationOf(field, declared.kind === "shape");
    const hasDefault = options.some((option) => option.startsWith("default"));
    return [
      {
        name: tagged || field.name,
        type: refine?.(declared) ?? declared,
        optional: !isRequired(field),
        requiredBy: hasDefault ? undefined : requiredBy,
      },
    ];
  });
}
