import { mapBraces } from "../brace-syntax.js";

export interface RouteParameter {
  name: string;
  constraints: string[];
  defaultValue: string | undefined;
  optional: boolean;
  rest: boolean;
}

/** Reads what stands between the braces of `{*name:constraint(argument)=default}` or `{name?}`. */
export function routeParameter(inner: string): RouteParameter {
  const plain = inner.replace(/\([^]*\)/, "");
  const [head = "", defaultValue] = plain.replace(/\?$/, "").split("=");
  const [name = "", ...constraints] = head.replace(/^\*+/, "").split(":");
  const rest = inner.startsWith("*");
  return { name, constraints, defaultValue, rest, optional: rest || plain.endsWith("?") || defaultValue !== undefined };
}

/** A route template as ours. `version` takes the place of a parameter with the `apiVersion` constraint. */
export function templateOf(
  route: string,
  { version, lowercase }: { version?: string; lowercase?: boolean } = {},
): string {
  const parameter = (inner: string): string => {
    const { name, constraints, optional, rest } = routeParameter(inner);
    if (version !== undefined && constraints.some((constraint) => constraint.toLowerCase() === "apiversion"))
      return version;
    return `{${rest ? "*" : ""}${name}${optional ? "?" : ""}}`;
  };
  const template = mapBraces(route, parameter, (text) => (lowercase ? text.toLowerCase() : text));
  // `{lang=en}/books` needs its `lang`: only what ends a path can be left out.
  return template.replace(/\?\}(?!([/.]\{[^{}]*\?\})*\/*$)/g, "}");
}

/** Replaces `[controller]` and its like. Doubled brackets are escapes. */
export function replaceTokens(route: string, valueOf: (token: string) => string): string {
  return route.replace(/\[\[|\]\]|\[(\w+)\]/g, (escape, token?: string) =>
    token === undefined ? escape.charAt(0) : valueOf(token.toLowerCase()),
  );
}
