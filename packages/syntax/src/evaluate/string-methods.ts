import { concat, stringOf, withDefaults } from "./strings.js";
import { constant, list, opaque, type Call, type Value } from "./value.js";

/** `%s`, `{}` and `{0}` placeholders, with the braces only where asked for, since route patterns use them too. */
export function format(pattern: string, args: Value[], placeholder: RegExp = /(%[sdvq])/): Value {
  let next = 0;
  return concat(
    pattern
      .split(placeholder)
      .map((part, index) =>
        index % 2 === 0 ? part : (args[/\d/.test(part) ? Number(part.slice(1, -1)) : next++] ?? opaque()),
      ),
  );
}

export function joinWith(separator: Value | undefined, items: Value | undefined): Value | undefined {
  if (!separator || items?.kind !== "list") return undefined;
  return concat(
    [...items.items, ...(items.open ? [opaque()] : [])].flatMap((item, index) =>
      index === 0 ? [item] : [separator, item],
    ),
  );
}

function trimmed(text: string, [characters = " \t\n"]: string[], sides: "start" | "end" | "both"): string {
  let [start, end] = [0, text.length];
  while (sides !== "end" && start < end && characters.includes(text.charAt(start))) start++;
  while (sides !== "start" && start < end && characters.includes(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

/** Methods of a known string with known string arguments, by every language's names for them. */
const STRING_METHODS: [RegExp, (text: string, args: string[]) => string | boolean][] = [
  [/^(toLowerCase|ToLower(Invariant)?|lower)$/, (text) => text.toLowerCase()],
  [/^(toUpperCase|ToUpper(Invariant)?|upper)$/, (text) => text.toUpperCase()],
  [/^capitalize$/, (text) => text.charAt(0).toUpperCase() + text.slice(1).toLowerCase()],
  [/^title$/, (text) => text.toLowerCase().replace(/(?<!\p{L})\p{L}/gu, (letter) => letter.toUpperCase())],
  [/^(trim|Trim|strip)$/, (text, args) => trimmed(text, args, "both")],
  [/^(trimStart|TrimStart|TrimLeft|lstrip)$/, (text, args) => trimmed(text, args, "start")],
  [/^(trimEnd|TrimEnd|TrimRight|rstrip)$/, (text, args) => trimmed(text, args, "end")],
  [
    /^(TrimPrefix|removeprefix)$/,
    (text, [prefix = ""]) => (text.startsWith(prefix) ? text.slice(prefix.length) : text),
  ],
  [
    /^(TrimSuffix|removesuffix)$/,
    (text, [suffix = ""]) => (suffix && text.endsWith(suffix) ? text.slice(0, -suffix.length) : text),
  ],
  [/^(startsWith|StartsWith|startswith|HasPrefix)$/, (text, [prefix = ""]) => text.startsWith(prefix)],
  [/^(endsWith|EndsWith|endswith|HasSuffix)$/, (text, [suffix = ""]) => text.endsWith(suffix)],
  [/^(includes|[cC]ontains)$/, (text, [part = ""]) => text.includes(part)],
  [/^(replaceAll|ReplaceAll|Replace)$/, (text, [from = "", to = ""]) => text.replaceAll(from, () => to)],
  [/^replace$/, (text, [from = "", to = ""]) => text.replace(from, () => to)],
];

/** Only patterns that trim slashes are applied. Running any other from a user's file could take for ever. */
export function replaceSlashes(text: Value, pattern: string, replacement: Value | undefined): Value | undefined {
  // Doubled slashes make no other path, so collapsing them may be left undone.
  const collapsesSlashes = /^[\\/+{}2,()[\]^:?<!]+$/.test(pattern) && /\\\/(\+|\{2|\\\/)/.test(pattern);
  if (collapsesSlashes && !pattern.startsWith("^") && /^(\/|\$1\/?)$/.test(stringOf(replacement) ?? "")) return text;
  if (!/^(\^?\\\/[+*]?\$?\|?){1,2}$/.test(pattern) || stringOf(replacement) !== "" || !/[$^]/.test(pattern))
    return undefined;
  const parts = text.kind === "text" ? [...text.parts] : [text.kind === "literal" ? String(text.value) : text];
  if (pattern.includes("^") && typeof parts[0] === "string") parts[0] = trimmed(parts[0], ["/"], "start");
  const last = parts.at(-1);
  if (pattern.includes("$") && typeof last === "string") parts[parts.length - 1] = trimmed(last, ["/"], "end");
  return concat(parts);
}

/** A pattern that is only a start, as in `path.replace(/^\/api/, "")`. */
function replaceStart(text: Value, pattern: string, replacement: Value | undefined): Value | undefined {
  const start = /^\^((?:\\\/|[\w-])+)$/.exec(pattern)?.[1]?.replaceAll("\\", "");
  const to = stringOf(replacement);
  if (text.kind !== "literal" || start === undefined || to === undefined) return undefined;
  return String(text.value).startsWith(start) ? constant(to + String(text.value).slice(start.length)) : text;
}

/** Replaces known text in the known parts of a string. Its holes are taken not to hold that text. */
function replaceInText(parts: (string | Value)[], name: string, [from, to]: Value[]): Value | undefined {
  if (name !== "replace" || from?.kind !== "literal" || !to || to.kind === "function") return undefined;
  const wanted = String(from.value);
  const index = parts.findIndex((part) => typeof part === "string" && part.includes(wanted));
  const part = parts[index];
  if (typeof part !== "string") return concat(parts);
  const at = part.indexOf(wanted);
  return concat(parts.toSpliced(index, 1, part.slice(0, at), to, part.slice(at + wanted.length)));
}

/** What can be told of a string with holes from the text that it starts with. */
function ofKnownStart([start, ...rest]: (string | Value)[], name: string, [given, other]: Value[]): Value | undefined {
  if (start === undefined || given?.kind !== "literal" || other) return undefined;
  const { value } = given;
  // A hole less its first character is still a hole.
  if (typeof start !== "string") return name === "slice" && value === 1 ? concat([start, ...rest]) : undefined;
  if (typeof value === "number")
    return /^(slice|substring)$/.test(name) && value >= 0 && value <= start.length
      ? concat([start.slice(value), ...rest])
      : undefined;
  if (typeof value !== "string" || !/^(startsWith|StartsWith|startswith|HasPrefix)$/.test(name)) return undefined;
  return start.startsWith(value) ? constant(true) : value.startsWith(start) ? undefined : constant(false);
}

/** Replacing what is not known in `/users/{id}` by what is not known fills its placeholders. */
function filledTemplate(text: string, name: string, [from, to]: Value[]): Value | undefined {
  if (!/^replace(All)?$/.test(name) || !from || !to || from.kind === "literal" || to.kind === "literal")
    return undefined;
  const pieces = text.split(/(?<=\/)(\{\w+\}|:\w+)/);
  if (pieces.length === 1) return undefined;
  return concat(pieces.map((piece, index) => (index % 2 === 0 ? piece : opaque(piece.replace(/\W/g, "")))));
}

const TRIMS = /^([tT]rim(Start|End|Left|Right|Prefix|Suffix)?|[lr]?strip|remove(prefix|suffix))$/;

/** A setting that is trimmed keeps its default, trimmed. */
export function trimmedDefault({ name, receiver, args }: Call): Value | undefined {
  if (receiver?.kind !== "opaque" || !(receiver.fallback || receiver.module === "strings") || !TRIMS.test(name))
    return undefined;
  const [setting, ...rest] = receiver.module === "strings" && receiver.path === "" ? args : [receiver, ...args];
  return setting?.kind === "opaque" && setting.fallback ? stringMethod(withDefaults(setting), name, rest) : undefined;
}

export function stringMethod(receiver: Value, name: string, args: Value[], isPython = false): Value | undefined {
  if (/^(toString|ToString)$/.test(name)) return receiver;
  if (name === "concat") return concat([receiver, ...args]);
  if (name === "join") return joinWith(receiver, args[0]);
  const filled = receiver.kind === "literal" && filledTemplate(String(receiver.value), name, args);
  if (filled) return filled;
  if (name === "replace" && args[0]?.kind === "regex")
    return replaceSlashes(receiver, args[0].source, args[1]) ?? replaceStart(receiver, args[0].source, args[1]);
  const sought = name === "includes" ? stringOf(args[0]) : undefined;
  if (
    receiver.kind === "text" &&
    sought &&
    receiver.parts.some((part) => typeof part === "string" && part.includes(sought))
  )
    return constant(true);
  if (receiver.kind === "text")
    return ofKnownStart(receiver.parts, name, args) ?? replaceInText(receiver.parts, name, args);
  if (receiver.kind !== "literal") return undefined;
  const text = String(receiver.value);
  if (name === "format" && !/\{[^\d}]/.test(text)) return format(text, args, /(\{\d*\})/);
  if (name === "formatted") return format(text, args);
  const [from, to] = args;
  const separator = name === "split" && args.length === 1 ? stringOf(from) : undefined;
  if (separator) return list(text.split(separator).map(constant));
  const bounds = args.flatMap((arg) => (arg.kind === "literal" && typeof arg.value === "number" ? [arg.value] : []));
  if (/^(slice|substring)$/.test(name) && bounds.length === args.length) return constant(text.slice(...bounds));
  // Filling a placeholder with an unknown leaves a hole.
  if (name === "replace" && from?.kind === "literal" && to && to.kind !== "literal" && to.kind !== "function")
    return joinWith(to, list(text.split(String(from.value)).map(constant)));
  if (name === "replace" && args.length === 2 && isPython) return stringMethod(receiver, "replaceAll", args);
  const strings = args.flatMap((arg) => (arg.kind === "literal" ? [String(arg.value)] : []));
  const method = strings.length === args.length && STRING_METHODS.find(([pattern]) => pattern.test(name));
  return method ? constant(method[1](text, strings)) : undefined;
}
