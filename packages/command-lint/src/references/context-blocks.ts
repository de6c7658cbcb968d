import { posix } from "node:path";
import type { Component, DeclaredContext, Include, Span } from "../model/project.js";
import { codeMap, type CodeMap } from "./markdown.js";

const TAG = /<(\/?)execution_context(?:_extended)?>/g;
const NEXT_SECTION = /^<[a-z_]+>/m;
const INCLUDE = /^([ \t]*((?:[-*+]|\d+[.)])[ \t]+)?)(@\S+)([ \t]*)(.*)/gm;

/** The root-relative path behind a reference to an installed file. */
export function resolveInclude(written: string, core: string): string {
  const path = written.replace(/^@((~|\$HOME|\$\{HOME\}|\$\{CLAUDE_PLUGIN_ROOT\}|\.)\/)?(\.claude\/)?/, "");
  const coreName = [`${core}/`, `${posix.basename(core)}/`].find((name) => path.startsWith(name)) ?? "";
  return posix.join(core, path.slice(coreName.length));
}

/** What lies between the context tags. Tags in code are examples, and an unclosed block ends at the next section. */
function contextBlocks({ text, frontmatter }: Component, code: CodeMap): Span[] {
  const tags = [...text.matchAll(TAG)].filter(({ index }) => index >= frontmatter.bodyStart && !code.inCode(index));
  return tags.flatMap((tag, index) => {
    if (tag[1] === "/") return [];
    const start = tag.index + tag[0].length;
    const next = tags[index + 1];
    if (next?.[1] === "/") return [{ start, end: next.index }];
    const rest = text.slice(start, next?.index);
    return [{ start, end: start + (NEXT_SECTION.exec(rest)?.index ?? rest.length) }];
  });
}

/** What a command declares that it loads. */
export function declaredContext(command: Component, core: string): DeclaredContext {
  const code = codeMap(command.text);
  const blocks = contextBlocks(command, code);
  const includes: Include[] = [];
  for (const block of blocks) {
    for (const match of command.text.slice(block.start, block.end).matchAll(INCLUDE)) {
      const [, lead = "", bullet, written = "", gap = "", rest = ""] = match;
      const start = block.start + match.index + lead.length;
      if (code.inFence(start)) continue;
      const end = start + written.length;
      const text = rest.trim();
      // A list item may label its file in parentheses; that is not an instruction run into the path.
      const isProse = text !== "" && !(bullet && /^\([^()]*\)$/.test(text));
      includes.push({
        start,
        end,
        written,
        to: resolveInclude(written, core),
        trailing: isProse ? { start: end + gap.length, text } : undefined,
      });
    }
  }
  return { includes, contains: (offset) => blocks.some(({ start, end }) => start <= offset && offset < end) };
}
