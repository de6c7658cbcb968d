// Which sections of a plan are plainly another layer's. All the rest is read.
import { parseMarkdown } from "./markdown.js";

export type Layer = "backend" | "frontend";

export interface Section {
  title: string;
  /** Its first and last line, from 1. */
  line: number;
  endLine: number;
}

interface Title {
  text: string;
  /** Lower is more important. A bold label or a bullet ranks below every heading. */
  rank: number;
  /** From 0. */
  line: number;
  /** Where it ends for certain, as a bullet does. */
  end?: number;
}

const LABEL_RANK = 7;
const BULLET_RANK = 8;

const LABEL = /^(?:\*\*([^*\n]{1,60})\*\*:?(?:$|\n)|\**([\w -]{1,40})\**:)/;
/** A title that is a layer's name and little else, as in "Backend scope". */
const PLAIN_TITLE =
  /^[\W\d]*(?:(back[- ]?end|server)|(front[- ]?end|client|ui)|db|database)(?:[ -](?:scope|tasks?|work|changes|plan|coding|agent|implementation))*\W*$/i;
/** "Client" and "server" are left out: "client secret" and "dev server" are no layers. */
const NAMES = { backend: /(?<![a-z])back[- ]?end(?![a-z])/i, frontend: /(?<![a-z])(front[- ]?end|ui)(?![a-z])/i };
/** "Backend API" in a frontend's plan lists what the frontend depends on. */
const CONTRACT = /\b(apis?|endpoints?|contracts?|routes?|integration|dependenc\w+)\b/i;

function titlesOf(text: string): Title[] {
  const { tokens, closingTags } = parseMarkdown(text);
  const titles = tokens.flatMap((token, index): Title[] => {
    const [opener, outer] = [tokens[index - 1], tokens[index - 2]];
    const line = token.map?.[0] ?? 0;
    if (token.type !== "inline" || !opener) return [];
    if (opener.type === "heading_open") return [{ text: token.content, rank: Number(opener.tag.slice(1)), line }];
    const [found, bold, plain] = LABEL.exec(token.content) ?? [];
    if (found === undefined) return [];
    const label = { text: bold ?? plain ?? "", line };
    if (outer?.type === "list_item_open") return [{ ...label, rank: BULLET_RANK, end: outer.map?.[1] }];
    return opener.level === 0 ? [{ ...label, rank: LABEL_RANK }] : [];
  });
  return [...titles, ...closingTags.map((line) => ({ text: "", rank: 0, line }))].sort((a, b) => a.line - b.line);
}

function layerOf({ text, rank }: Title): Layer | "db" | undefined {
  const [plain, backend, frontend] = PLAIN_TITLE.exec(text) ?? [];
  if (plain !== undefined) return backend ? "backend" : frontend ? "frontend" : "db";
  const [isBackend, isFrontend] = [NAMES.backend.test(text), NAMES.frontend.test(text)];
  if (rank >= LABEL_RANK || isBackend === isFrontend || CONTRACT.test(text)) return undefined;
  return isBackend ? "backend" : "frontend";
}

/** The plan with other layers' sections blanked, so that lines keep their numbers. */
export function withoutOtherLayers(text: string, layer: Layer): { text: string; leftOut: Section[] } {
  const lines = text.split("\n");
  const all = titlesOf(text);
  // The document's own title may name a layer too, as in "Export UI".
  const [first, ...rest] = all.filter(({ rank }) => rank > 0);
  const isOnTop = first && rest.every(({ rank }) => rank > first.rank);
  const titles =
    isOnTop && (first.rank === 1 || !PLAIN_TITLE.test(first.text)) ? all.filter((title) => title !== first) : all;
  // A label runs on to the next one, so "Database: PostgreSQL" divides nothing unless this layer has a label too.
  const labelRanks = new Set(titles.filter((title) => layerOf(title) === layer).map(({ rank }) => rank));
  const leftOut: Section[] = [];
  let open: { title: Title; section: Section } | undefined;
  for (const title of titles) {
    const owner = layerOf(title);
    if (open && title.line < open.section.endLine) {
      if (title.rank > open.title.rank && owner !== layer) continue;
      open.section.endLine = title.line;
    }
    if (owner === undefined || owner === layer || (title.rank >= LABEL_RANK && !labelRanks.has(title.rank))) continue;
    open = { title, section: { title: title.text, line: title.line + 1, endLine: title.end ?? lines.length } };
    leftOut.push(open.section);
  }
  for (const { line, endLine } of leftOut) lines.fill("", line - 1, endLine);
  return { text: lines.join("\n"), leftOut };
}
