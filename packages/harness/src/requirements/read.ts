import { resolve } from "node:path";
import { XError } from "@x/core/errors";
import { relativePath } from "@x/core/files";
import { readText } from "@x/core/text";
import type { Token } from "markdown-it";
import { leadingId } from "./acceptance-id.js";

export interface AcceptanceCriterion {
  /** Absent for a plain list item under an "Acceptance criteria" heading. */
  id: string | undefined;
  text: string;
  line: number;
}

export interface Requirements {
  file: string;
  text: string;
  criteria: AcceptanceCriterion[];
}

/** A heading, a paragraph or a table row. */
interface Block {
  lines: string[];
  line: number;
  /** From 1 for a heading. */
  headingLevel: number;
  isTopListItem: boolean;
}

const SECTION = /acceptance criteria|crit[eé]rios de ace(it|pt)|critères d.acceptation|akzeptanzkriterien/i;

function plainText({ children }: Token): string {
  return (children ?? [])
    .map(({ type, content }) => (type.endsWith("break") ? "\n" : type === "html_inline" ? "" : content))
    .join("");
}

function blocksOf(tokens: Token[]): Block[] {
  const blocks: Block[] = [];
  let row: Block | undefined;
  tokens.forEach((token, index) => {
    const block = { lines: [], line: (token.map?.[0] ?? 0) + 1, headingLevel: 0, isTopListItem: false };
    if (token.type === "tr_open") blocks.push((row = block));
    if (token.type === "tr_close") row = undefined;
    if (token.type !== "inline") return;
    const text = plainText(token);
    if (row) {
      // A leading cell that only numbers the rows would hide the id.
      row.lines = [[...row.lines, text].filter((cell) => !/^\d*$/.test(cell)).join(" | ")];
      return;
    }
    const [item, parent] = [tokens[index - 2], tokens[index - 1]];
    const headingLevel = parent?.type === "heading_open" ? Number(parent.tag.slice(1)) : 0;
    const isTopListItem = item?.type === "list_item_open" && item.level === 1;
    blocks.push({ ...block, lines: text.split("\n"), headingLevel, isTopListItem });
  });
  return blocks;
}

function withIds(blocks: Block[]): AcceptanceCriterion[] {
  const found = new Map<string, AcceptanceCriterion>();
  blocks.forEach(({ lines, line, headingLevel }, index) => {
    let current: AcceptanceCriterion | undefined;
    lines.forEach((text, offset) => {
      const id = leadingId(text);
      if (id === undefined) {
        if (current) current.text += ` ${text}`;
        return;
      }
      // In `AC-1: --force is refused`, the dashes after the space belong to the text.
      const rest = text.slice(text.indexOf(id) + id.length).replace(/^[:|.\])—–-]*(\s+[:|.\])—–-]+(?=\s|$))*\s*/, "");
      const below = headingLevel > 0 && blocks[index + 1]?.headingLevel === 0 ? blocks[index + 1]?.lines.join(" ") : "";
      current = { id, text: rest || (below ?? ""), line: line + offset };
      if (!found.has(id)) found.set(id, current);
    });
  });
  return [...found.values()];
}

function underHeading(blocks: Block[]): AcceptanceCriterion[] {
  let sectionLevel = 0;
  return blocks.flatMap(({ lines, line, headingLevel, isTopListItem }) => {
    const text = lines.join(" ").replace(/^\[[ xX]\]\s*/, "");
    if (headingLevel > 0 && headingLevel <= sectionLevel) sectionLevel = 0;
    if (headingLevel > 0 && sectionLevel === 0 && SECTION.test(text)) sectionLevel = headingLevel;
    return sectionLevel > 0 && isTopListItem ? { id: undefined, text, line } : [];
  });
}

/** Reads the acceptance criteria of a Markdown document. One without any throws. */
export async function readRequirements(root: string, path: string): Promise<Requirements> {
  const file = relativePath(root, path);
  const text = readText(resolve(root, path), file);
  const { default: MarkdownIt } = await import("markdown-it");
  const blocks = blocksOf(new MarkdownIt({ html: true }).parse(text, {}));
  const identified = withIds(blocks);
  const criteria = identified.length > 0 ? identified : underHeading(blocks);
  if (criteria.length > 0) return { file, text, criteria };
  throw new XError("no-acceptance-criteria", "has no acceptance criteria", {
    file,
    hint: 'Start each one with an id such as AC-shop-001, or list them under an "Acceptance criteria" heading.',
  });
}
