// The rules of one .gitignore file.
import ignore, { type Ignore } from "ignore";
import { memoize } from "../collections.js";

interface Rule {
  line: string;
  /** Its longest text with no wildcard, which every path that it matches has. */
  piece: string;
}

function ruleOf(line: string): Rule {
  const pieces = line.replace(/^!/, "").split(/[*?/\s]|\[\w+\]|[[\\].*/s);
  return { line, piece: pieces.reduce((longest, piece) => (piece.length > longest.length ? piece : longest)) };
}

export class IgnoreRules {
  private readonly compiled = memoize((lines: string): Ignore =>
    ignore({ allowRelativePaths: true, ignorecase: false }).add(lines),
  );

  private constructor(
    /** The file's folder, as a prefix of root-relative paths. */
    private readonly prefix: string,
    private readonly rules: readonly Rule[],
  ) {}

  static of(folder: string, text: string): IgnoreRules {
    const lines = text.split("\n").filter((line) => line.trim() !== "" && !line.startsWith("#"));
    return new IgnoreRules(folder === "." ? "" : `${folder}/`, lines.map(ruleOf));
  }

  /** Whether they hide a path or a folder above it. A folder's ends in `/`. Undefined when no rule names it. */
  verdictOn(path: string): boolean | undefined {
    const own = path.slice(this.prefix.length);
    // Trying hundreds of rules on every path would cost more than the walk.
    let lines = "";
    for (const { line, piece } of this.rules) if (own.includes(piece)) lines += `${line}\n`;
    if (lines === "") return undefined;
    const { ignored, unignored } = this.compiled(lines).test(own);
    return ignored || unignored ? ignored : undefined;
  }

  /** The rules for what lies in a folder that is entered. One that hides the whole folder has been overruled. */
  inside(folder: string): IgnoreRules {
    if (!this.verdictOn(`${folder}/`)) return this;
    const exception = `!/${folder.slice(this.prefix.length).replace(/[\\*?[\]]/g, "\\$&")}/`;
    return new IgnoreRules(this.prefix, [...this.rules, ruleOf(exception)]);
  }
}
