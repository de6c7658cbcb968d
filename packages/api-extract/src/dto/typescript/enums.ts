import type { Evaluator, TypeDeclaration, Value } from "@x/syntax";
import type { Literal } from "../wire-type.js";

function literalsOf(values: (Value | undefined)[]): Literal[] | undefined {
  const literals = values.map((value) => (value?.kind === "literal" ? (value.value ?? undefined) : undefined));
  return literals.every((literal) => literal !== undefined) ? literals : undefined;
}

/** The values of an enum. A member with none is one more than the member before it. */
export function enumValues(evaluator: Evaluator, declaration: TypeDeclaration): Literal[] | undefined {
  let previous: unknown = -1;
  return literalsOf(
    declaration.fields.map(({ value }) => {
      const next: Value | undefined =
        typeof previous === "number" ? { kind: "literal", value: previous + 1 } : undefined;
      const member = value ? evaluator.evaluate(value, declaration) : next;
      previous = member?.kind === "literal" ? member.value : undefined;
      return member;
    }),
  );
}

/** The values of a list, an enum or an object of constants. Undefined when any is not known. */
export function literalsIn(evaluator: Evaluator, source: Value | undefined): Literal[] | undefined {
  if (source?.kind === "type")
    return source.declaration.kind === "enum" ? enumValues(evaluator, source.declaration) : undefined;
  if (source?.kind === "list") return source.open ? undefined : literalsOf(source.items);
  if (source?.kind !== "object" || source.open) return undefined;
  return literalsOf(source.slots.keys().map((key) => source.slots.get(key)));
}
