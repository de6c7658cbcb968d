import { mapBraces } from "../brace-syntax.js";

/** A Spring path pattern as a template. */
export function templateOf(path: string): string {
  return mapBraces(
    path,
    (inner) => (inner.startsWith("*") ? `{${inner}?}` : `{${inner.replace(/:[^]*/, "").trim()}}`),
    (text) => text.replace(/\*+/g, (stars) => (stars === "*" ? "{wildcard}" : "{*path?}")),
  );
}
