import { plainCriteria, withRequirementIds } from "./criteria.js";
import { isStep, leadingTags, scenarioLine } from "./gherkin-keywords.js";
import { findSections, linesOf, plainTitle, type Block } from "./markdown.js";
import type { Scenario, ScenarioList } from "./model.js";

const ACCEPTANCE = new RegExp(
  `^(${[
    "acceptance( criteri| scenario| test|$)",
    "acs?$",
    "(criterios?|cenarios?|escenarios?) de ace(it|pt)",
    "criteres? d.accept",
    "criteri di accettazione",
    "(akzeptanz|abnahme)kriterien",
    "acceptatiecriteria",
    "kryteria akceptacji",
    "критерии приемки",
    "验收标准|驗收標準|受け入れ(基準|条件)".normalize("NFKD"),
  ].join("|")})`,
);
/** Sections that record the work. One may stand a level below the criteria without being among them. */
const WORK_RECORD =
  /^(file list|files( \w+){0,3}|tasks( \/ subtasks)?|dev (notes|agent record)|completion notes( list)?|change log)$/;
const GHERKIN = /^(gherkin|feature|cucumber)$/;
const UNMARKED = /^(|text|txt|plain|plaintext)$/;

function holdsScenarios(block: Block): boolean {
  if (block.kind !== "fence") return block.kind !== "row";
  return GHERKIN.test(block.language ?? "") || UNMARKED.test(block.language ?? "");
}

/** The lines in which a keyword may stand. A step's doc string is data. */
function candidateLines(blocks: readonly Block[]): { text: string; line: number; block: Block }[] {
  return blocks.filter(holdsScenarios).flatMap((block) => {
    let inDocString = false;
    return linesOf(block).flatMap((row) => {
      const isDelimiter = /^"""\w*$/.test(row.text);
      if (isDelimiter) inDocString = !inDocString;
      return isDelimiter || inDocString || row.text === "" ? [] : [{ ...row, block }];
    });
  });
}

function keywordScenarios(blocks: readonly Block[], file: string): Scenario[] {
  const lines = candidateLines(blocks);
  const scenarios: Scenario[] = [];
  let tags: string[] = [];
  for (const [index, { text, line, block }] of lines.entries()) {
    if (block.kind === "fence" && text.startsWith("#")) continue;
    const found = scenarioLine(text);
    const next = lines[index + 1]?.text ?? "";
    const isCertain = found && found.title !== "" && (!found.everyday || GHERKIN.test(block.language ?? ""));
    const onLine = leadingTags(text);
    if (found && (isCertain || isStep(next, found.languages))) {
      const title = found.title || `Scenario at line ${line}`;
      scenarios.push({ title, file, line, tags: [...tags, ...onLine, ...(found.label ? [found.label] : [])] });
    }
    tags = onLine.length > 0 && !found ? [...tags, ...onLine] : [];
  }
  return scenarios;
}

/** What follows each label such as `**Acceptance Scenarios**:`, up to the next heading or label. */
function labelledBlocks(blocks: readonly Block[]): Block[] {
  let open = false;
  return blocks.filter((block) => {
    const isLabel = block.kind === "paragraph" && block.depth === 0 && /(:|:?\*\*)$/.test(block.text);
    if (!isLabel && block.kind !== "heading") return open;
    open = isLabel && ACCEPTANCE.test(plainTitle(block.text));
    return false;
  });
}

/** The scenarios of the acceptance section, or of the whole document if that section has none. */
export function markdownScenarios(all: readonly Block[], file: string): ScenarioList {
  // An OpenSpec change quotes the requirements that it drops.
  const dropped = findSections(all, (title) => title.startsWith("removed requirements"));
  const droppedBlocks = new Set(dropped.flatMap((section) => section.blocks));
  const blocks = all.filter((block) => !droppedBlocks.has(block));

  const sections = findSections(
    blocks,
    (title) => ACCEPTANCE.test(title),
    (heading) => scenarioLine(heading.text)?.everyday === false,
  );
  const records = findSections(blocks, (title) => WORK_RECORD.test(title));
  const recordBlocks = new Set(
    records.flatMap((section) =>
      sections.some(({ heading }) => section.blocks.includes(heading)) ? [] : section.blocks,
    ),
  );
  const acceptance = sections.flatMap((section) => section.blocks).filter((block) => !recordBlocks.has(block));
  // A fence that lacks its end runs on to the end of the next one, and hides what lies between.
  const broken = blocks.find(
    ({ kind, language = "", unclosed, text }) =>
      kind === "fence" && GHERKIN.test(language) && (unclosed || /^```(?!\s*$)/m.test(text)),
  );
  if (broken) return { scenarios: [], unparseable: { file, line: broken.line, hint: "Close this code fence." } };

  const readers = [
    () => keywordScenarios(acceptance, file),
    () => withRequirementIds(plainCriteria(acceptance, file), blocks),
    () => keywordScenarios(blocks, file),
    () => withRequirementIds(plainCriteria(labelledBlocks(blocks), file), blocks),
  ];
  for (const read of readers) {
    const scenarios = read();
    if (scenarios.length > 0) return { scenarios };
  }
  return { scenarios: [] };
}
