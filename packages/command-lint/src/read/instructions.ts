import { posix } from "node:path";
import type { Finding, Reference } from "../model/project.js";
import { codeMap } from "../references/markdown.js";
import { isMarkdown, type Reader } from "./reader.js";

const INSTRUCTIONS = /(^|\/)(CLAUDE(\.local)?\.md|AGENTS\.md|\.claude\/rules\/.+\.md)$/;
const IMPORT = /(?<=^|\s)@((?:\\ |[^\s\\])+)/g;
/** `@types/node`, `@alice` and `@Injectable()` are not meant as files. */
const FILE_NAME = /^\.{1,2}\/.*\w$|\.(mdx?|mdc|txt|rst|jsonc?|ya?ml|toml)$/i;
const MAX_HOPS = 4;

export interface Instructions {
  /** The files that are loaded with no one asking. */
  starts: string[];
  references: Reference[];
  problems: Finding[];
}

function* importsOf(text: string): Iterable<{ written: string; start: number; end: number }> {
  const code = codeMap(text);
  const visible = text.replace(/<!--[^]*?(?:-->|$)/g, (comment) => " ".repeat(comment.length));
  for (const { 0: whole, 1: path = "", index: start } of visible.matchAll(IMPORT)) {
    const written = path.replaceAll("\\ ", " ").replace(/#.*|(?<![.,;:!?)*])[.,;:!?)*]+$/, "");
    if (/^[\w.]/.test(written) && !/[{}$*<>[\]]/.test(written) && !code.inCode(start))
      yield { written, start, end: start + whole.length };
  }
}

/** Follows the `@` imports of CLAUDE.md, AGENTS.md and the rules, nearest first. */
export function readInstructions(reader: Reader, listed: readonly string[]): Instructions {
  const named = listed.filter((file) => INSTRUCTIONS.test(file));
  // CLAUDE.md is often a link to AGENTS.md, and is then read once.
  const starts = named.filter((file) => reader.realFile(file) === file || !named.includes(reader.realFile(file)));
  const found: Instructions = { starts, references: [], problems: [] };
  const hops = new Map(starts.map((file) => [file, 0]));
  for (const [file, depth] of hops) {
    for (const { written, start, end } of importsOf(reader.read(file) ?? "")) {
      const to = posix.join(posix.dirname(file), written);
      const place = { ruleId: "import-broken", file, at: start, target: to } as const;
      const kind = reader.kind(to);
      if (to.startsWith("../") || kind === "folder") continue;
      if (kind && (depth < MAX_HOPS || hops.has(to))) {
        found.references.push({ from: file, to, start, end });
        if (isMarkdown(to) && !hops.has(to)) hops.set(to, depth + 1);
      } else if (kind) {
        const message = `\`@${written}\` is not loaded, since imports stop after ${MAX_HOPS} hops`;
        found.problems.push({ ...place, message, hint: "Import it from a file nearer to CLAUDE.md." });
      } else if (FILE_NAME.test(written) && !written.includes(".local.") && !reader.isGitIgnored(to)) {
        const fromRoot = reader.kind(written) && posix.relative(posix.dirname(file), written);
        found.problems.push({
          ...place,
          // Other agents read AGENTS.md, and to them `@` is only text.
          severity: posix.basename(file) === "AGENTS.md" ? "warning" : undefined,
          message: `the import \`@${written}\` names no file`,
          hint: fromRoot
            ? `An import is relative to its own file: write \`@${fromRoot}\`.`
            : `Create ${to}, or put the path in backticks if it is no import.`,
        });
      }
    }
  }
  return found;
}
