// The rules of one .gitignore file.
import ignore, { type Ignore } from "ignore";
import { memoize } from "../collections.js";
import { anyOf } from "../text.js";

/** The longest text in a rule that has no wildcard. Every path that the rule matches has it, once it stands between slashes. */
function pieceOf(line: string): string {
  const pieces = `/${line.replace(/^!/, "")}/`.replace(/\/+/g, "/").split(/[*?\s]|\[\w+\]|[[\\].*/s);
  return pieces.reduce((longest, piece) => (piece.length > longest.length ? piece : longest));
}

/** Finds the few rules that may match a path, since trying hundreds on each would cost more than the walk. */
function ruleFinder(lines: readonly string[]): (path: string) => string[] {
  const pieces = lines.map(pieceOf);
  const anyPiece = anyOf(pieces);
  return (path) => (anyPiece.test(path) ? lines.filter((_, index) => path.includes(pieces[index] as string)) : []);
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
