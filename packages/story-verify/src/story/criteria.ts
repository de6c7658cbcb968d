import type { Block } from "./markdown.js";
import type { Scenario } from "./model.js";

const NUMBERED = /^(?:\*\*)?((?:AC|CA)[- #]{0,2}\d[\d.]{0,8}?)(?:\*\*)? ?[:.)–—-](?!\d)(?:\*\*)? */i;
const STEP_LEAD = /^(given|when|then|and|dado|quando)$/i;

function criterion(block: Block, file: string): Scenario {
  const text = block.text.replace(/^\[[ xX]\] +/, "");
  const numbered = NUMBERED.exec(text);
  const rest = text.slice(numbered?.[0].length);
  // In `**Short name**: long explanation`, the short name is the title.
  const isBoldOpen = numbered?.[0].split("**").length === 2;
  const lead = (isBoldOpen ? /^([^*\n]+)\*\*/ : /^\*\*([^*\n]+)\*\*(?=:| [–—-] |\n|$|(?<=:\*\*))/).exec(rest)?.[1];
  const title = lead && !STEP_LEAD.test(lead) ? lead : rest.replaceAll("**", "");
  return {
    title: title.replace(/\s+/g, " ").trim().replace(/[.:]$/, ""),
    file,
    line: block.line,
    tags: numbered?.[1] ? [numbered[1]] : [],
  };
}

/** Criteria written without a Gherkin keyword: `AC-1` headings, or else list items, or else Given paragraphs. */
export function plainCriteria(blocks: readonly Block[], file: string): Scenario[] {
  const prose = blocks.filter(({ kind }) => kind === "heading" || kind === "paragraph");
  const layouts = [
    prose.filter(({ kind, depth, text }) => (kind === "heading" || depth === 0) && NUMBERED.test(text)),
    prose.filter(({ kind, depth, opensItem }) => kind === "paragraph" && opensItem && depth === 1),
    prose.filter(({ text }) => /^\**given\b/i.test(text)),
  ];
  const found = layouts.find((layout) => layout.length > 0) ?? [];
  return found.map((block) => criterion(block, file)).filter(({ title }) => title !== "");
}

/** Kiro numbers the criteria under each `Requirement 6` heading afresh, and cites the first of them as 6.1. */
export function withRequirementIds(criteria: readonly Scenario[], blocks: readonly Block[]): Scenario[] {
  const headings = blocks.flatMap(({ kind, text, line }) => {
    const number = kind === "heading" ? /^\**Requirement +(\d+)\b(?!\.\d)/i.exec(text)?.[1] : undefined;
    return number === undefined ? [] : { number, line, count: 0 };
  });
  let at = -1;
  return criteria.map((scenario) => {
    while ((headings[at + 1]?.line ?? Infinity) < scenario.line) at++;
    const heading = headings[at];
    if (!heading || scenario.tags.length > 0) return scenario;
    return { ...scenario, tags: [`Requirement ${heading.number}.${++heading.count}`] };
  });
}
