import type { Call, Value } from "../evaluate/value.js";

/** An argument by its keyword or position. `None` counts as absent. */
export function argumentOf({ args, named }: Call, keyword: string, position?: number): Value | undefined {
  const value = named.get(keyword) ?? (position === undefined ? undefined : args[position]);
  return value?.kind === "literal" && (value.value === null || value.value === undefined) ? undefined : value;
}

/** The top-level package that a library's value stems from: `django` for `models.CharField()`. */
export function libraryOf(value: Value | undefined): string | undefined {
  return value?.kind === "opaque" ? value.module?.split(".")[0] : undefined;
}

/** The library call that made a value, or that made the library base of an instance of the project's subclass. */
export function constructionOf(value: Value | undefined): Call | undefined {
  const made = value?.kind === "object" ? value.base : value;
  return made?.kind === "opaque" ? made.call : undefined;
}
