import { nonNullable, type Project, type Value } from "@x/syntax";

/** The import path and name of a value's declared type, when that is a library's. */
export function libraryTypeOf(project: Project, value: Value): { module: string; name: string } | undefined {
  const type = value.kind === "opaque" ? value.type : undefined;
  const ref = type && nonNullable(type.ref);
  if (!type || ref?.kind !== "named") return undefined;
  const found = project.resolve(ref.name, project.originOf(ref, type.context), "type");
  if (found?.kind === "external") return { module: found.module, name: found.path };
  const alias = found?.kind === "type" ? found.declaration : undefined;
  const target = alias?.aliased && nonNullable(alias.aliased);
  const aliased = alias && target?.kind === "named" ? project.resolve(target.name, alias, "type") : undefined;
  return aliased?.kind === "external" ? { module: aliased.module, name: aliased.path } : undefined;
}

/** Whether a value, or a field of a struct, passes the test. */
export function holds(value: Value | undefined, test: (part: Value) => boolean, depth: number = 2): boolean {
  if (!value || test(value)) return value !== undefined;
  if (value.kind === "choice") return value.options.some((option) => holds(option, test, depth));
  return depth > 0 && value.kind === "object" && value.slots.known().some((part) => holds(part, test, depth - 1));
}
