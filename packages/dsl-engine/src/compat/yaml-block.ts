import { isRecord } from "@x/core/json";

const PLAIN_KEY = /^[\p{L}_$][\p{L}\p{N}_$./-]*( [\p{L}\p{N}_$./-]+)*$|^(0|[1-9]\d{0,8})$/u;
const RESERVED_KEY = /^(true|false|null)$/i;
/** YAML has no way to write these other than an escape. */
const UNPRINTABLE = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;

function quoted(text: string): string {
  return JSON.stringify(text).replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Text that a literal block holds exactly: no leading space, no line of spaces, and nothing that needs an escape. */
function fitsBlock(text: string): boolean {
  const needsEscape = /[^\P{Cc}\n\t]|\p{Cs}/u.test(text) || text.search(UNPRINTABLE) !== -1;
  return text.includes("\n") && /^\S/.test(text) && !/^[ \t]+$/m.test(text) && !text.endsWith("\n\n") && !needsEscape;
}

const indent = (line: string): string => (line === "" ? "" : `  ${line}`);
const isFilled = (value: unknown): value is object =>
  typeof value === "object" && value !== null && Object.values(value).some((part) => part !== undefined);

function scalar(value: unknown): string {
  if (typeof value === "string") return quoted(value);
  if (typeof value === "number") return String(value).replace("Infinity", ".inf").replace("NaN", ".nan");
  if (typeof value === "boolean") return String(value);
  return Array.isArray(value) ? "[]" : isRecord(value) ? "{}" : "null";
}

function linesOf(value: unknown, compat: boolean): string[] {
  if (typeof value === "string" && fitsBlock(value))
    return [value.endsWith("\n") || compat ? "|" : "|-", ...value.split("\n").map(indent)];
  if (!isFilled(value)) return [scalar(value)];
  if (Array.isArray(value))
    return value.flatMap((item) =>
      linesOf(item, compat).map((line, index) => (index === 0 ? `- ${line}` : indent(line))),
    );
  return Object.entries(value).flatMap(([name, part]) => {
    if (part === undefined) return [];
    const key = PLAIN_KEY.test(name) && !RESERVED_KEY.test(name) ? name : quoted(name);
    const lines = linesOf(part, compat);
    const inline = lines.length === 1 && !isFilled(part) && !(compat && lines[0]?.includes("|"));
    return inline ? [`${key}: ${lines[0]}`] : [`${key}:`, ...lines.map(indent)];
  });
}

/**
 * YAML in the layout that agent-contracts' templates expect, which no YAML library writes: quoted strings, and a
 * block's bar on a line of its own. With `compat` a block always ends in a line break, as it does there.
 */
export function yamlBlock(value: unknown, compat: boolean): string {
  return linesOf(value, compat).join("\n");
}
