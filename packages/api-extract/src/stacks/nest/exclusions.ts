// The routes that `setGlobalPrefix` leaves out. Nest matches each exclusion against a route's pattern, as if that were a path.
import { escapeRegExp } from "@x/core/text";
import { stringOf, type Value } from "@x/syntax";
import { joinPaths } from "../../routes/template.js";
import { flatten, propertyOf } from "../node/values.js";

export interface Exclusion {
  pattern: RegExp;
  /** Absent for every method. */
  method?: string;
}

/** The tokens of path-to-regexp, in Nest 11's syntax and in that of earlier versions. */
const TOKEN = /\/:\w+[?*]|:\w+(?:\(\.?\*\)|\+)|:\w+|\(\.\*\)|\*\w*|[^]/g;

/** Undefined for a pattern with syntax that is not modelled, such as a regular expression. */
function sourceOf(token: string): string | undefined {
  if (token.startsWith("/:")) return token.endsWith("?") ? "(?:/[^/]+)?" : "(?:/.+)?";
  if (token === "*" || token.endsWith(")")) return ".*";
  if (token.startsWith("*") || /^:\w+\+$/.test(token)) return ".+";
  if (/^:\w/.test(token)) return "[^/]+";
  if (token === "{" || token === "}") return token === "{" ? "(?:" : ")?";
  return /[()[\]?+\\]/.test(token) ? undefined : escapeRegExp(token);
}

function exclusionOf(entry: Value): Exclusion | undefined {
  const path = stringOf(propertyOf(entry, "path") ?? entry);
  const method = propertyOf(entry, "method");
  if (path === undefined || (method && (method.kind !== "opaque" || method.module === undefined))) return undefined;
  const isBalanced = /^[^{}]*(\{[^{}]*\}[^{}]*)*$/.test(path);
  const sources = (`/${path.replace(/^\//, "")}`.match(TOKEN) ?? []).map(sourceOf);
  if (!isBalanced || sources.includes(undefined)) return undefined;
  const name = method?.kind === "opaque" && method.name !== "ALL" ? method.name : undefined;
  return { pattern: new RegExp(`^${sources.join("")}/?$`, "i"), method: name };
}

/** Undefined when any of them cannot be worked out. */
export function exclusionsOf(options: Value | undefined): Exclusion[] | undefined {
  const given = propertyOf(options, "exclude");
  if ((options && options.kind !== "object") || (given?.kind === "list" && given.open)) return undefined;
  const exclusions = flatten(given).map(exclusionOf);
  return exclusions.every((exclusion) => exclusion !== undefined) ? exclusions : undefined;
}

export function isExcluded(exclusions: readonly Exclusion[], method: string, path: string): boolean {
  return exclusions.some(
    (exclusion) => (exclusion.method ?? method) === method && exclusion.pattern.test(joinPaths(path)),
  );
}
