import { escapeRegExp } from "@x/core/text";

export const HTTP_METHODS: readonly string[] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];

export interface Url {
  /** With a leading slash, and no query, fragment or trailing slash. */
  path: string;
  /** What stood before the path: a variable or this machine, or else another host. */
  base?: "own" | "foreign";
}

const LOCAL_HOST =
  /^(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|host\.docker\.internal|[\w-]+\.localhost|[$<{].*|backend|api|server)(:[^/]*)?$/i;
const BASE =
  /^(?:(?:(?:https?|wss?):)?\/\/([^/]*)|(localhost(?::\w+)?|127\.0\.0\.1(?::\d+)?)|(?:\$?\{\{?[^}]*\}\}?|\$\w+|<[\w -]+>|[A-Z_]*(?:URL|BASE|HOST))+)(?=\/|$)/;

export function splitUrl(text: string): Url {
  const [base = "", host] = BASE.exec(text) ?? [];
  // A `?` inside a placeholder, as in `${user?.id}`, starts no query.
  const path = /^(?:\$?\{[^}]*\}|[^?#])*/.exec(text.slice(base.length))?.[0] ?? "";
  return {
    path: `/${path.split("/").filter(Boolean).join("/")}`,
    base: base === "" ? undefined : host === undefined || LOCAL_HOST.test(host) ? "own" : "foreign",
  };
}

export function segmentsOf(path: string): string[] {
  return path.split("/").filter(Boolean);
}

const PLACEHOLDER = /\$?\{[^}]*\}+|<[^>]*>|\[[^\]]*\]|(?<!\w)[:$]\w+|^\*+$/;

/** `:id`, `{id}`, `<id>`, `[id]` or `${id}`, alone or inside a segment. */
export function hasPlaceholder(segment: string): boolean {
  return PLACEHOLDER.test(segment);
}

/** A pattern for what a segment with placeholders may be. */
export function segmentPattern(segment: string): RegExp {
  const literals = segment.split(new RegExp(PLACEHOLDER, "g")).map(escapeRegExp);
  // One wildcard between the ends is enough, and cannot backtrack badly.
  return new RegExp(literals.length > 1 ? `^${literals[0]}.*${literals.at(-1)}$` : `^${literals[0]}$`, "i");
}

/** An example of an id rather than a word of the route: `42`, a UUID, `me@x.org`, `ROOM_ID` or `roomId`. */
export function isExampleValue(segment: string): boolean {
  return (
    (/[\d@%]/.test(segment) && !/^(v\d+|2fa|oauth2)$/i.test(segment)) || /^[A-Z_]+$|^id$|[a-z](Id|_id)$/.test(segment)
  );
}

/** A segment that any API's paths may start with. */
export const VERSION_OR_API: RegExp = /^(api|rest|v\d+(\.\d+)?)$/i;

export const STATIC_FILE: RegExp =
  /\.((geo|topo)?json|ya?ml|pdf|zip|txt|md|html?|xml|csv|svg|png|jpe?g|gif|webp|ico|wasm|m?js|css|mp3|wav|woff2?|ttf|webmanifest)$/i;

/** One spelling for `/users/${id}`, `/users/${userId}` and `/users/7`. */
export function shapeOf(path: string): string {
  return path.replace(/\$\{[\w$]*\}|(?<=\/)-?\d+(?=\/|$)/g, "${}");
}

/** The last literal word of a path: `ban` for `/users/ban/${id}`. Empty when it has none. */
export function lastWordOf(path: string): string {
  return (
    segmentsOf(path)
      .findLast((segment) => /^[^{]*[a-z]/i.test(segment))
      ?.replace(/\$?\{.*/, "") ?? ""
  );
}
