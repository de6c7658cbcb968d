// The rules of one .gitignore file.
import ignore, { type Ignore } from "ignore";
import { lazy, memoize } from "../collections.js";
import { escapeRegExp } from "../text.js";

/** A character, one that is escaped, a plain class such as `[Bb]`, or the whole rest from any other class on. */
const TOKEN = /\\.|\[\w+\]|\[.*|./gs;

/** A pattern for the longest part of a rule that has no wildcard. Every path that the rule matches has it, once it stands between slashes. */
function pieceOf(line: string): string {
  const pieces: string[][] = [[]];
  for (const token of `/${line.replace(/^!/, "")}/`.replace(/\/+/g, "/").match(TOKEN) ?? []) {
    if (/^\[\w+\]$/.test(token)) pieces.at(-1)?.push(token);
    else if (/^([*?\s[]|\\\/)/.test(token)) pieces.push([]);
    else pieces.at(-1)?.push(escapeRegExp(token.slice(-1)));
  }
  return pieces.reduce((longest, piece) => (piece.length > longest.length ? piece : longest)).join("");
}

/** Finds the few rules that may match a path, since trying hundreds on each would cost more than the walk. */
function ruleFinder(lines: readonly string[]): (path: string) => string[] {
  const pieces = lines.map(pieceOf);
  const anyPiece = new RegExp(pieces.join("|"));
  const patterns = lazy(() => pieces.map((piece) => new RegExp(piece)));
  return (path) => (anyPiece.test(path) ? lines.filter((_, index) => patterns()[index]?.test(path)) : []);
}

export class IgnoreRules {
  private readonly rulesFor: (path: string) => string[];
  private readonly compiled = memoize((lines: string): Ignore =>
    ignore({ allowRelativePaths: true, ignorecase: false }).add(lines),
  );

  private constructor(
    /** The file's folder, as a prefix of root-relative paths. */
    private readonly prefix: string,
    private readonly lines: readonly string[],
  ) {
    this.rulesFor = ruleFinder(lines);
  }

  static of(folder: string, text: string): IgnoreRules {
    const lines = text.split("\n").filter((line) => line.trim() !== "" && !line.startsWith("#"));
    return new IgnoreRules(folder === "." ? "" : `${folder}/`, lines);
  }

  /** Whether they hide a path or a folder above it. A folder's ends in `/`. Undefined when no rule names it. */
  verdictOn(path: string): boolean | undefined {
    const own = path.slice(this.prefix.length);
    const lines = this.rulesFor(`/${own}/`).join("\n");
    if (lines === "") return undefined;
    const { ignored, unignored } = this.compiled(lines).test(own);
    return ignored || unignored ? ignored : undefined;
  }

  /** The rules for what lies in a folder that is entered. One that hides the whole folder has been overruled. */
  inside(folder: string): IgnoreRules {
    if (!this.verdictOn(`${folder}/`)) return this;
    const exception = `!/${folder.slice(this.prefix.length).replace(/[\\*?[\]]/g, "\\$&")}/`;
    return new IgnoreRules(this.prefix, [...this.lines, exception]);
  }
}
