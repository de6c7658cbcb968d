// The rules of one .gitignore file.
import ignore, { type Ignore } from "ignore";
import { groupBy, memoize } from "../collections.js";

/** The longest text in a rule that has no wildcard. Every path that the rule matches has it, once it stands between slashes. */
function pieceOf(line: string): string {
  const pieces = `/${line.replace(/^!/, "")}/`.replace(/\/+/g, "/").split(/[*?\s]|\[\w+\]|[[\\].*/s);
  return pieces.reduce((longest, piece) => (piece.length > longest.length ? piece : longest));
}

/** The two characters at an index, as one number. */
const pairAt = (text: string, index: number): number => (text.charCodeAt(index) << 8) ^ text.charCodeAt(index + 1);

/** Finds the few rules that may match a path, since trying hundreds on each would cost more than the walk. */
function ruleFinder(lines: readonly string[]): (path: string) => string[] {
  const rules = lines.map((line, position) => ({ line, position, piece: pieceOf(line) }));
  const byStart = groupBy(rules, ({ piece }) => (piece.length < 2 ? undefined : pairAt(piece, 0)));
  const general = byStart.get(undefined) ?? [];
  return (path) => {
    const found = general.slice();
    for (let index = 0; index < path.length - 1; index++) {
      const starting = byStart.get(pairAt(path, index));
      if (starting) for (const rule of starting) if (path.startsWith(rule.piece, index)) found.push(rule);
    }
    return found.sort((a, b) => a.position - b.position).map(({ line }) => line);
  };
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
