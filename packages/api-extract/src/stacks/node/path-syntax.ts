import { alternatives, stringOf, type Value } from "@x/syntax";
import type { Scan } from "../../scan.js";
import { withVariableDefault } from "./settings.js";

const PATTERN = String.raw`\((?:[^()\\]|\\.|\((?:[^()\\]|\\.)*\))*\)`;
const TOKEN = new RegExp(
  String.raw`\\(.)|::|:([\p{L}\p{N}_$]+|"[^"]+")(${PATTERN})?([?*+]?)|\*(\w*)|:?(${PATTERN})[?*+]?`,
  "gu",
);
const OPTIONAL_GROUP = /(?<!\\|\$)\{([^{}\d][^{}]*)\}/;
const WORD_CHOICE = /(?<!:\w+)\((?:\?:)?([\w./-]+(?:\|[\w./-]+)*)\)(\??)/;
const PATH_NAME = /(prefix|path|url|uri|base|root|endpoint|mount|version|^route|^key|^name)$/i;
const MAX_VARIANTS = 64;

/** Writes out `{/optional}` groups and `(a|b)` choices. */
function variantsOf(path: string): string[] {
  const done: string[] = [];
  const pending = [path];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const text = next;
    const group = OPTIONAL_GROUP.exec(text);
    const match = done.length + pending.length < MAX_VARIANTS && (group ?? WORD_CHOICE.exec(text));
    if (!match) done.push(text);
    else {
      const [whole, inner = "", optional] = match;
      const options = group ? [inner, ""] : [...inner.split("|"), ...(optional ? [""] : [])];
      pending.push(
        ...options.map((option) => text.slice(0, match.index) + option + text.slice(match.index + whole.length)),
      );
    }
  }
  return done;
}

function parameter(name: string, pattern: string | undefined, modifier: string): string {
  const spans = modifier === "*" || modifier === "+" || /^\((\.?\*|\.\+)\)$/.test(pattern ?? "");
  return `{${spans ? "*" : ""}${name.replaceAll('"', "")}${modifier === "?" || modifier === "*" ? "?" : ""}}`;
}

/** A path in the syntax of Express 4 or 5, Fastify or Nest, as templates. */
export function templatesOf(path: string): string[] {
  const translate = (
    token: string,
    ...[escaped, name, pattern, modifier = "", rest, group]: (string | undefined)[]
  ): string => {
    if (name !== undefined) return parameter(name, pattern, modifier);
    if (group !== undefined) return /\.[*+]/.test(group) ? "{*}" : "{param}";
    return escaped ?? (token === "::" ? ":" : `{*${rest}}`);
  };
  return variantsOf(path).map((variant) => variant.replace(TOKEN, translate).replace(/(?<!\{[^{}]*)\?[^]*$/, ""));
}

/** A regular expression that is only literal text and groups within a segment is spelt out. Of any other, the literal start is kept. */
function regexTemplates(source: string): string[] {
  const body = source.replace(/^\^/, "").replace(/(\\\/\?)?\$$/, "");
  return variantsOf(body.replace(/\\([/.-])(?![*+])/g, "$1")).map((variant) => {
    const named = variant.replace(
      /\((?:\?<(\w+)>)?(?:\\[dw]|\[\^\/\]|\[[\w\\-]+\])\+\??\)/g,
      (_, name = "param") => `{${String(name)}}`,
    );
    const special = named.search(/[\\()[\]*+?|$^]|\.[*+]|\{\d/);
    if (special === -1 && source.endsWith("$")) return named;
    const start = special === -1 ? named : named.slice(0, special);
    return `${start.slice(0, start.lastIndexOf("/") + 1)}{*}`;
  });
}

/** The templates of a path argument: a string, a regular expression, or a list of them. */
export function pathTemplates(scan: Scan, value: Value): string[] {
  return alternatives(withVariableDefault(value)).flatMap((option) => {
    if (option.kind === "regex") return regexTemplates(option.source);
    if (option.kind === "list" && !option.open) return option.items.flatMap((item) => pathTemplates(scan, item));
    return scan.paths(option).flatMap(templatesOf);
  });
}

/** Whether the first argument of `use` is a path. An unknown value there may as well be middleware. */
export function isPathArgument(value: Value): boolean {
  return alternatives(value).some((option) => {
    if (option.kind === "list") return option.items.some(isPathArgument);
    if (option.kind !== "opaque")
      return option.kind === "text" || option.kind === "regex" || stringOf(option) !== undefined;
    const isString = option.type?.ref.kind === "named" && option.type.ref.name === "string";
    const isSetting =
      option.path.startsWith("process.env.") ||
      (/^get(OrThrow)?$/.test(option.name) && stringOf(option.call?.args[0]) !== undefined);
    return (
      isString ||
      isSetting ||
      PATH_NAME.test(option.name) ||
      (option.fallback !== undefined && isPathArgument(option.fallback))
    );
  });
}
