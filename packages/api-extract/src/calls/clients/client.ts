import {
  alternatives,
  concat,
  constant,
  either,
  isNullish,
  simpleName,
  type Call,
  type Evaluator,
  type Value,
} from "@x/syntax";
import { HTTP_METHODS } from "../../url.js";

/** A request as a client library is asked for it. */
export interface Request {
  url: Value;
  /** Absent when it is known only at run time. */
  method?: Value;
  /** Absent when it is not known, and `NONE` when there is none. So is `query`, which is what is added to the URL's. */
  body?: Value;
  query?: Value;
  /** Its client may have a base URL that was not seen. */
  mayHaveBase?: boolean;
  /** How the response's body is reached from what the call returns. */
  bodyAt?: "json()" | "data" | "body" | "responseJSON" | "itself";
  /** A callback that is handed the body. */
  onBody?: Value;
}

/** Recognises one library's calls. */
export type Client = (call: Call, evaluator: Evaluator) => Request | undefined;

/** Stands for the page's own origin, at the start of a whole URL. */
export const PAGE_ORIGIN: string = "${origin}";

export const NONE: Value = constant(undefined);

export const GET: Value = constant("GET");

const VERBS = new Map([
  ...HTTP_METHODS.flatMap((method) =>
    [method, method.toLowerCase(), `$${method.toLowerCase()}`].map((name) => [name, constant(method)] as const),
  ),
  ["del", constant("DELETE")],
]);

/** The method that a call's name stands for, as in `client.post`, `request.del` and Nuxt's `$axios.$get`. */
export function verbOf({ name, receiver }: Call): Value | undefined {
  return receiver && VERBS.get(name);
}

/** An option that is certainly or possibly given. Undefined when the options are known to lack it, or cannot be seen. */
export function option(options: Value | undefined, ...keys: string[]): Value | undefined {
  if (options?.kind === "choice") return options.options.map((each) => option(each, ...keys)).find(Boolean);
  if (options?.kind !== "object") return undefined;
  return keys.map((key) => options.slots.get(key)).find((found) => found && !isNullish(found));
}

const isKnownInFull = (options: Value): boolean => isNullish(options) || (options.kind === "object" && !options.open);

/** An option that is sent: `NONE` when the options certainly lack it, and undefined when they cannot all be seen. */
export function sentOption(options: Value | undefined, ...keys: string[]): Value | undefined {
  const possible = options ? alternatives(options) : [];
  const given = possible.map((each) => option(each, ...keys) ?? (isKnownInFull(each) ? NONE : undefined));
  return given.includes(undefined) ? undefined : either(given.filter((value) => value !== undefined));
}

/** The `method` option: the usual one when the options certainly have none, and undefined when they cannot all be seen. */
export function methodOption(
  options: Value | undefined,
  key: string = "method",
  usual: Value = GET,
): Value | undefined {
  const possible = options ? alternatives(options) : [];
  const methods = possible.map((each) => option(each, key) ?? (isKnownInFull(each) ? usual : undefined));
  const known = methods.filter((method) => method !== undefined);
  if (known.length < methods.length) return undefined;
  return known.length > 1 ? { kind: "choice", options: known } : (known[0] ?? usual);
}

const isSameSetting = (base: Value, start: Value | null): boolean =>
  base.kind === "opaque" && start?.kind === "opaque" && !start.fallback && !!start.parent && start.path === base.path;

/** A URL under a client's base URL, which an absolute one ignores. */
export function under(base: Value | undefined, url: Value): Value {
  if (base && url.kind === "choice") return { ...url, options: url.options.map((each) => under(base, each)) };
  const start = url.kind === "text" ? url.parts[0] : url.kind === "literal" ? url.value : undefined;
  if (!base || (typeof start === "string" && (start.includes("://") || start.startsWith(PAGE_ORIGIN)))) return url;
  // The setting that holds the base is a whole URL here too.
  if (typeof start === "object" && alternatives(base).some((each) => isSameSetting(each, start))) return url;
  if (url.kind === "literal" && url.value === "") return base;
  // A doubled slash would read as a blank id.
  const slash = typeof start === "string" && start.startsWith("/") ? "" : "/";
  const [first, ...others] = alternatives(base).map((each) => (isNullish(each) ? url : concat([each, slash, url])));
  return first && others.length > 0 ? { kind: "choice", options: [first, ...others] } : (first ?? url);
}

/** An option that `create({ baseURL })` or `defaults.baseURL = ...` gave a client, or the client it was made from. */
export function defaultOf(client: Value | undefined, ...keys: string[]): Value | undefined {
  if (client?.kind !== "opaque") return undefined;
  const defaults = client.members?.get("defaults");
  const assigned = defaults?.kind === "opaque" ? defaults.members?.get(keys[0] ?? "") : undefined;
  return assigned ?? option(client.call?.args[0], ...keys) ?? (client.call && defaultOf(client.call.receiver, ...keys));
}

/** The simple name of a value's declared type. */
export function typeName(value: Value | undefined): string | undefined {
  const ref = value?.kind === "opaque" ? value.type?.ref : undefined;
  const named = ref?.kind === "nullable" ? ref.type : ref;
  return named?.kind === "named" ? simpleName(named.name) : undefined;
}
