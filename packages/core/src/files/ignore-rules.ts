// The rules of one .gitignore file.
import ignore, { type Ignore } from "ignore";
import { escapeRegExp } from "../text.js";

const OPTIONS = { allowRelativePaths: true, ignorecase: false };

/** A pattern for at least the names that one part of a rule matches. It keeps only three pieces, so that it never runs long. */
function loosely(glob: string): string {
  const pieces = glob.split(/\*+/);
  const kept = pieces.length > 3 ? [pieces[0] ?? "", pieces.at(-1) ?? ""] : pieces;
  return kept
    .map((piece) =>
      piece.replace(/\[\w+\]|./g, (item) => (item === "?" ? "." : item.length > 1 ? item : escapeRegExp(item))),
    )
    .join(".*");
}

/** Turns away most of the paths that no rule matches, since trying hundreds of rules on each costs more than the walk. */
function sieveOf(gitignore: string): (path: string) => boolean {
  const [names, endings, folders]: [string[], string[], string[]] = [[], [], []];
  for (const line of gitignore.split("\n")) {
    const rule = line.trimEnd().replace(/^!|\/$/g, "");
    if (rule === "" || line.startsWith("#")) continue;
    const plain = rule.replace(/\[(?!\w+\]).*|\\.*/s, "**/**");
    const parts = plain.split("/");
    const last = parts.findLastIndex((part) => /[^*]/.test(part));
    const pattern = loosely(parts[last] ?? "*");
    if (last < parts.length - 1) folders.push(pattern);
    else if (pattern.startsWith(".*")) endings.push(pattern.slice(2));
    else names.push(pattern);
  }
  const any = (patterns: string[]): string => `(?:${patterns.join("|") || "(?!)"})`;
  const byName = new RegExp(`(?:^${any(names)}|${any(endings)})\\s*$`, "s");
  const byFolder = new RegExp(`(?:^|/)${any(folders)}(?:/|$)`, "s");
  return (path) => byName.test(path.replace(/^.*\/(?=.)|\/$/gs, "")) || byFolder.test(path);
}

export class IgnoreRules {
  private constructor(
    /** The file's folder, as a prefix of root-relative paths. */
    private readonly prefix: string,
    private readonly rules: Ignore,
    private readonly mayMatch: (path: string) => boolean,
  ) {}

  static of(folder: string, text: string): IgnoreRules {
    return new IgnoreRules(folder === "." ? "" : `${folder}/`, ignore(OPTIONS).add(text), sieveOf(text));
  }

  /** Whether they hide a path in a folder that was entered. A folder's ends in `/`. Undefined when no rule names it. */
  verdictOn(path: string): boolean | undefined {
    const own = path.slice(this.prefix.length);
    if (!this.mayMatch(own)) return undefined;
    const { ignored, unignored } = this.rules.test(own);
    return ignored || unignored ? ignored : undefined;
  }

  /** Whether they hide a folder or one above it. */
  hides(folder: string): boolean {
    return this.rules.ignores(`${folder.slice(this.prefix.length)}/`);
  }

  /** The rules for what lies in a folder that is entered. One that hides the whole folder has been overruled. */
  inside(folder: string): IgnoreRules {
    if (!this.verdictOn(`${folder}/`)) return this;
    const exception = `!/${folder.slice(this.prefix.length).replace(/[\\*?[\]]/g, "\\$&")}/`;
    return new IgnoreRules(this.prefix, ignore(OPTIONS).add(this.rules).add(exception), this.mayMatch);
  }
}
