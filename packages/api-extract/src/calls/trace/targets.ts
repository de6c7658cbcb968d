// Spells the value of a URL as the targets that it may have.
import { memoize } from "@x/core/collections";
import { alternatives, concat, stringOf, withDefaults, type Opaque, type Value } from "@x/syntax";
import { PAGE_ORIGIN, type Request } from "../clients/client.js";
import type { Target } from "../facts.js";
import { HTTP_METHODS, STATIC_FILE, hasPlaceholder, segmentsOf, splitUrl } from "../../url.js";

/** `/${BASE_URL}/users` starts with a setting, as `${BASE_URL}/users` does. */
const SLASH_BEFORE_BASE = /^\/+(?=\$\{\w*(base_?(url|path|name)?|prefix|(root|sub|context)_?path)\}\/)/i;
const MAX_TARGETS = 16;
const ASSET_NAME =
  /^(src|createObjectURL|toDataURL)$|(blob|data|object|image|img|audio|video|font|wasm)_?(url|uri|src)$/i;
/** A request that a service worker passes on. */
const REPEATED = /^(\w+\.request|req(uest)?)(\.clone\(\))?$/;
const QUERY_NAME = /^(search|searchParams|qs|query(String|Params?)?|URLSearchParams|stringify)$/i;

/** Sees through what only converts a URL: `url.href`, `String(url)`, `encodeURIComponent(id)`. */
function unwrapped(value: Value, depth: number = 0): Value {
  if (depth > 8) return value;
  if (value.kind === "choice") return { ...value, options: value.options.map((each) => unwrapped(each, depth + 1)) };
  if (value.kind === "text")
    return concat(value.parts.map((part) => (typeof part === "string" ? part : unwrapped(part, depth + 1))));
  // Vue's fetch hooks take a computed URL as it is.
  if (value.kind === "object") return value.slots.get("value") ?? value;
  if (value.kind !== "opaque") return value;
  const { name, call, parent } = value;
  const inner = call
    ? name === "toString"
      ? call.receiver
      : name === "encodeURIComponent"
        ? call.args[0]
        : undefined
    : /^(href|pathname)$/.test(name) && parent?.kind !== "opaque"
      ? parent
      : undefined;
  return inner ? unwrapped(inner, depth + 1) : value;
}

function holeText(hole: Value): string {
  // A Vue ref goes by its own name, not that of its `value`.
  const named = hole.kind === "opaque" && hole.name === "value" ? (hole.parent ?? hole) : hole;
  const name = named.kind === "opaque" ? named.name : "";
  // What `useState` gives is known only as the first of its results.
  return `\${${/^\d+$/.test(name) ? "state" : /^[\w$]+$/.test(name) ? name : "value"}}`;
}

function spell(url: Value): string | undefined {
  if (url.kind === "literal") return typeof url.value === "string" ? url.value : undefined;
  const parts = url.kind === "text" ? url.parts : [url];
  return parts
    .map((part, index) => {
      if (typeof part === "string") return part;
      // A base URL takes its default. A parameter's default is only one of its values.
      const setting = index === 0 ? /^(?:$|\/|https?:).*/.exec(stringOf(part) ?? "-")?.[0] : undefined;
      const isQuery =
        index > 0 &&
        part.kind === "opaque" &&
        QUERY_NAME.test(part.name) &&
        !(typeof parts[index - 1] === "string" && (parts[index - 1] as string).endsWith("/"));
      return setting ?? (isQuery ? "?" : holeText(part));
    })
    .join("");
}

function target(written: string, findsBlanks: boolean = true): Target {
  const text = written
    .replace(SLASH_BEFORE_BASE, "")
    // A helper that adds a parameter puts `&` only after a query.
    .replace(/^([^?&]*)&/, "$1?")
    .replace(/^(undefined|null)(?=[/?]|$)/, "${base}")
    // A base URL before a whole URL can only be empty.
    .replace(/^(\$\{[\w$]*\})+(?=https?:\/\/)/, "")
    // Joining an empty base leaves `//api/users`, which names no host.
    .replace(/^\/\/+(?=[\w-]+(\/|$))(?!localhost)/, "/")
    // What is not set yet, such as the id of the row to be selected.
    .replace(/(?<=\/)(undefined|null)(?=[/?]|$)/g, "${id}")
    .replaceAll("undefined", "${value}");
  const filled = (findsBlanks ? [...text.matchAll(/(?<=[\w}]\/)(?=\/)/g)] : []).map(
    ({ index }) => target(`${text.slice(0, index)}\${id}${text.slice(index)}`, false).path,
  );
  const startsAtPage = /^[\w.-]+([/?]|$)/.test(text);
  const rest = {
    startsAtPage,
    endsInSlash: /^[^?]*\/(\?|$)/.test(text),
    filled,
    isSpelt: false,
    spelt: [],
    methods: [],
  };
  // A base URL may end in the slash, as in `${base}users`, and may be made of several settings.
  const [, setting = "", after = text] =
    /^((?:(?:\$\{\w*\}|https?|wss?):?\/\/)?(?:\$\{[\w$]*\}(?::\d*)?)+)(.*)$/s.exec(text) ?? [];
  if (setting !== "")
    return {
      origin: setting,
      host: setting === PAGE_ORIGIN ? "page" : "unknown",
      path: splitUrl(`/${after.replace(/^\/+/, "")}`).path,
      ...rest,
    };
  const { path, base } = splitUrl(text.replace(/^\.\//, ""));
  const isForeign = base === "foreign" || /^(data|blob|file|mailto):/.test(text);
  const origin = /^[^/]*\/\/[^/]*/.exec(text)?.[0] ?? (isForeign ? "data:" : "");
  return {
    origin,
    host: isForeign ? "foreign" : origin === "" ? "page" : origin.includes("${") ? "unknown" : "local",
    path,
    ...rest,
  };
}

function methodsOf(method: Value | undefined): string[] {
  const options = method ? alternatives(method) : [];
  // In `config.method || "GET"`, a method that the caller spelt out stays, though an interceptor may have seen the config.
  const isSpelt = options.some((option) => option.kind === "literal" && typeof option.value === "string");
  const names = options
    .flatMap((option) =>
      isSpelt && option.kind === "opaque" && option.fallback ? [] : alternatives(withDefaults(option)),
    )
    .map((each) => (each.kind === "literal" ? String(each.value ?? "GET").toUpperCase() : ""));
  return names.every((name) => HTTP_METHODS.includes(name)) ? [...new Set(names)] : [];
}

/** State gives a new value each time that it is read. */
function isSameTest(first: Value | undefined, second: Value | undefined): boolean {
  if (first?.kind !== "opaque" || second?.kind !== "opaque") return first !== undefined && first === second;
  return first === second || (!first.call && !second.call && first.path === second.path);
}

function pairs(url: Value, method: Value | undefined): [Value, Value | undefined][] {
  if (url.kind !== "choice") return [[url, method]];
  // `id ? PUT : POST` goes with `id ? /a/1 : /a`.
  const together = method?.kind === "choice" && isSameTest(url.test, method.test);
  return url.options.flatMap((each, index) => pairs(each, together ? method.options[index] : method));
}

/** The environment variable that a URL starts with, also through a default: `process.env.API ?? "/api"`. */
function settingOf(url: Value, depth: number = 0): string | undefined {
  const start = url.kind === "text" ? url.parts[0] : url;
  if (typeof start !== "object" || start.kind !== "opaque" || depth > 4) return undefined;
  const isVariable =
    start.parent?.kind === "opaque" && (start.parent.name === "env" || start.module?.startsWith("$env/"));
  const inner = start.call?.receiver ?? start.fallback;
  return isVariable && !start.call ? start.name : inner && settingOf(inner, depth + 1);
}

export function urlsOf({ url }: Request): Value[] {
  return alternatives(unwrapped(url));
}

/** Tells the targets of requests. Most share their URL with others, which is then read once. */
export function targetFinder(): (request: Request) => Target[] {
  const read = memoize((text: string) => {
    const found = target(text);
    return { found, key: JSON.stringify(found) };
  });
  return ({ url, method }) => {
    const targets = new Map<string, Target>();
    for (const [form, verb] of pairs(unwrapped(url), method)) {
      const text = spell(form);
      if (text === undefined) continue;
      const { found, key } = read(text);
      const [methods, setting] = [methodsOf(verb), settingOf(form)];
      targets.set(`${key} ${methods.join()} ${setting}`, { ...found, methods, setting });
    }
    return [...targets.values()].slice(0, MAX_TARGETS);
  };
}

/** Whether a string has a path like an API's, or a path under a setting. */
export function mayBeApiUrl(url: Value): boolean {
  const text = url.kind === "literal" || url.kind === "text" ? spell(url) : undefined;
  return (
    text !== undefined &&
    (/^(\$\{\w*\}|https?:\/\/[^/]*)?\/(api|v\d+)\/\S+$/.test(text) ||
      (/API|BACKEND/.test(settingOf(url) ?? "") && /\/[a-z]/.test(text)))
  );
}

/** Whether a path says which route it means: it has a word of its own beyond a prefix such as `/api/v1`. */
export function isResolved({ path, host }: Target): boolean {
  if (path === "/") return host === "local";
  const words = segmentsOf(path.replace(/^\/(api|v\d+)(?=\$\{)/, "/$1/")).map((segment) =>
    segment.replace(/(?<=\w)\$\{.*/, ""),
  );
  const telling = words.filter((word) => !/^(api|rest|v\d+)$/i.test(word));
  return (
    telling.some((word) => !hasPlaceholder(word)) || (telling.length === 0 && words.length > 0 && !hasPlaceholder(path))
  );
}

/** Whether a URL that names no resource is that of the page, a file, a blob or another request, going by where it comes from or how it is read. */
export function isNoNewCall({ url }: Request, result: Opaque | undefined): boolean {
  const isReadAsBytes = ["blob", "arrayBuffer"].some((name) => result?.members?.has(name));
  return alternatives(unwrapped(url)).every(
    (each) =>
      (each.kind === "literal" && /^\/?\?/.test(String(each.value))) ||
      (each.kind === "opaque" &&
        (isReadAsBytes ||
          REPEATED.test(each.path) ||
          ASSET_NAME.test(each.name) ||
          STATIC_FILE.test(each.module?.replace(/\?.*/, "") ?? ""))),
  );
}
