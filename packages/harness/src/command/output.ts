import { stripVTControlCharacters } from "node:util";
import { hashOf } from "../hash.js";

const REPORTED = 5120;
const REPORTED_HEAD = 1024;
/** More than is reported, so that a secret is masked whole before the text is cut. */
const KEPT = 16_384;
const MASK = "[masked]";

const SECRETS: [RegExp, string][] = [
  [/-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(-----END [A-Z ]*PRIVATE KEY-----|$)/g, MASK],
  [
    /\b(gh[pousr]_|github_pat_|glpat-|npm_(?!config|package|lifecycle)|xox[abprs]-|sk-|[sr]k_(live|test)_|AKIA|AIza)[\w-]{16,}/g,
    MASK,
  ],
  [/\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}/g, MASK],
  [/\b(Bearer|Authorization: Basic) [\w.~+/=-]{8,}/gi, `$1 ${MASK}`],
  [/\b((?:set-)?cookie["']?[ \t]?[:=][ \t]?[[ "']*)[^\s="']+=[^\n]*/gi, `$1${MASK}`],
  [/(:\/\/[^\s:/@]{0,200}:)[^\s/@]+@/g, `$1${MASK}@`],
  [
    /((?:password|passwd|secret|(?<!unexpected |invalid )token|(?:api|access|private|secret)[_-]?key)["']?[ \t]?[:=][ \t]?)("[^"\n]*"|'[^'\n]*'|[^\s,;&=]+)/gi,
    `$1${MASK}`,
  ],
];

const SECRET_NAME =
  /(^|_)(PASS(WORD|WD|PHRASE)?|PGPASSWORD|PWD(?<=_PWD)|SECRETS?|TOKEN|(API|ACCESS|PRIVATE)?KEY|CREDENTIALS?|AUTH|COOKIE|DSN|PAT|SALT)(_|$)/i;
/** These say where a secret is or how it is used. */
const ABOUT_A_SECRET = /_(FILE|PATH|DIR|SOCK|NAME|TYPE|MODE|ENABLED|PROVIDER)$|^GIT_CONFIG_KEY/i;
/** Masking a shorter value, such as `1` or `true`, would blot out ordinary output. */
const MIN_SECRET_LENGTH = 6;

/** The values of the secret-like variables that a command inherits, the longest first. */
function environmentSecrets(): string[] {
  return Object.entries(process.env)
    .flatMap(([name, value = ""]) =>
      SECRET_NAME.test(name) && !ABOUT_A_SECRET.test(name) && value.length >= MIN_SECRET_LENGTH ? value : [],
    )
    .sort((a, b) => b.length - a.length);
}

export interface OutputKeeper {
  add(text: string): void;
  /** The start and the end of the stream, without colours or secrets. */
  text(): string;
}

/** Keeps both ends of a stream of any length in bounded memory. */
export function keepOutput(): OutputKeeper {
  let head = "";
  let tail = "";
  const clean = (text: string): string => {
    const plain = environmentSecrets().reduce(
      (masked, value) => masked.replaceAll(value, MASK),
      stripVTControlCharacters(text),
    );
    return SECRETS.reduce((masked, [shape, mask]) => masked.replace(shape, mask), plain);
  };
  let length = 0;
  return {
    add(text) {
      length += text.length;
      if (head.length < KEPT) head += text.slice(0, KEPT - head.length);
      tail = (tail + text).slice(-KEPT);
    },
    text() {
      const end = clean(tail);
      if (length <= KEPT && end.length <= REPORTED) return end;
      const gap = `\n[… shortened from ${length} characters …]\n`;
      return clean(head).slice(0, REPORTED_HEAD) + gap + end.slice(gap.length + REPORTED_HEAD - REPORTED);
    },
  };
}

/** A line less what differs between two runs of the same failure. */
function steadyLine(line: string): string {
  return line
    .replace(/(?:\b[A-Za-z]:)?[/\\][^\s:"'()]*/g, "<path>")
    .replace(/\d+/g, "#")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();
}

/** Equal for two runs that failed in the same way, and to aioson's. */
export function failureSignature(id: string, exitCode: number | null, stderr: string): string {
  return hashOf("sha1", `${id}|${exitCode}|${steadyLine(stderr.split("\n").find((line) => line.trim()) ?? "")}`);
}

/** Equal for outputs that differ only in numbers, paths and the order of their lines. */
export function outputDigest(output: string): string {
  return hashOf("sha1", [...new Set(output.split("\n").map(steadyLine))].sort().join("\n"));
}
