import { findSections, linesOf, plainTitle, type Block } from "./markdown.js";
import type { ListedFile } from "./model.js";
import { pathEntries, saysDeleted } from "./path-entries.js";

export interface FileLists {
  /** From `Files:` labels and a `File List` section, which exist to be read by tools. */
  declared: ListedFile[];
  /** From looser labels and sections, such as `Affected code:`. */
  described: ListedFile[];
}

const CHANGE =
  "(?:new|added|add|created?|changed?|modified|modify|updated?|edit|touched|affected|deleted?|removed?|relevant|impacted)";
const CHANGE_PT = "(?:criar|criados?|modificar|modificados?|editar|alterados?|afetados?|deletar|deletados?|novos?)";
const DECLARING_LABEL = /^(files|file\(s\))( \(.*\))?$/;
const DECLARING_HEADING = /^file list\b/;
const DESCRIBING = new RegExp(
  `^(?:(?:${CHANGE}[ /]){0,3}(?:test )?files?(?: to)?(?: be)?(?:(?: or | and |[ /])${CHANGE}){0,3}` +
    `|arquivos?(?: java)?(?: a)?(?: ${CHANGE_PT})?|archivos|fichiers|dateien` +
    `|file footprint|file changes|file list|affected code)(?: \\(.*\\))?$`,
);
/** In a section that lists files, parts that list those only read. */
const UNCHANGED = /^(read|references?|unchanged|not (changed|modified|touched))\b/;
/** As in "Tests: `a.test.ts`". */
const GROUP_NAME = /^[*_]{0,2}[\p{L}\p{N} ]{1,20}[*_]{0,2}:[*_]{0,2} +(?=`)/u;
/** A label, at the start of a line or after another field on it. */
const LABEL = /(?:^(?:\[[ xX]\] )?|[·|] )[*_]{0,2}([\p{L}][\p{L}\p{N} ()/]{2,40}?)[*_]{0,2}:[*_]{0,2}(?: +|$)/gu;

function entriesAt(text: string, file: string, line: number, deleted: boolean): ListedFile[] {
  return pathEntries(text).map((entry) => ({ ...entry, markedDeleted: entry.markedDeleted || deleted, file, line }));
}

function rowEntries({ text, line }: Block, file: string, deleted: boolean): ListedFile[] {
  const cells = text.split("\t");
  const isDeleted = deleted || cells.some((cell) => !cell.trim().includes(" ") && saysDeleted(plainTitle(cell)));
  const found = cells.slice(0, 3).map((cell) => entriesAt(cell, file, line, isDeleted));
  return found.find((entries) => entries.length > 0) ?? [];
}

/** The entries of lists, tables and fences, under any sub-labels such as `**Deleted:**`. */
function blockEntries(blocks: readonly Block[], file: string, title: string): ListedFile[] {
  let label = title;
  let entryDepth = Infinity;
  return blocks.flatMap((block) => {
    if (block.kind === "row") return rowEntries(block, file, saysDeleted(label));
    // What is nested under a file's entry describes that file.
    if (block.kind !== "heading" && block.depth > entryDepth) return [];
    const lines = linesOf(block).slice(0, block.opensItem ? 1 : undefined);
    const entries = lines.flatMap(({ text, line }) => {
      const direct = entriesAt(text, file, line, saysDeleted(label));
      const isGrouped = direct.length === 0 && !UNCHANGED.test(plainTitle(text));
      const onLine = isGrouped ? entriesAt(text.replace(GROUP_NAME, ""), file, line, saysDeleted(label)) : direct;
      if (onLine.length === 0 && (block.kind === "heading" || /(:|\*\*)$/.test(text))) label = plainTitle(text);
      return UNCHANGED.test(label) || /^`?read:/.test(text) ? [] : onLine;
    });
    const opensFolder = entries.at(-1)?.listed.endsWith("/");
    entryDepth = block.opensItem && entries.length > 0 && !opensFolder ? block.depth : Infinity;
    return entries;
  });
}

/** The list, table or fence that belongs to the label in `blocks[index]`. */
function blocksUnder(blocks: readonly Block[], index: number, labelIsBare: boolean): Block[] {
  const depth = blocks[index]?.depth ?? 0;
  const under: Block[] = [];
  for (let at = index + 1, next = blocks[at]; next && next.kind !== "heading"; next = blocks[++at]) {
    const isAttached = labelIsBare && (next.kind === "row" || (next.kind === "fence" && at === index + 1));
    // Some authors do not indent the list under a label that is itself a bullet.
    const isLevel =
      labelIsBare &&
      depth > 0 &&
      next.depth === depth &&
      under.every((block) => block.depth <= depth) &&
      pathEntries(next.text).length > 0;
    if (next.depth <= depth && !isAttached && !isLevel) break;
    under.push(next);
  }
  return under;
}

function labelledEntries(blocks: readonly Block[], file: string): { label: string; entries: ListedFile[] }[] {
  return blocks.flatMap((block, index) => {
    if (block.kind !== "paragraph") return [];
    const found: { label: string; entries: ListedFile[] }[] = [];
    let open: (typeof found)[number] | undefined;
    let rest = "";
    for (const { text, line } of linesOf(block)) {
      const labels = [...text.matchAll(LABEL)];
      const match = labels.find(([, name = ""]) =>
        [DECLARING_LABEL, DESCRIBING].some((is) => is.test(plainTitle(name))),
      );
      if (match) found.push((open = { label: plainTitle(match[1] ?? ""), entries: [] }));
      else if (labels.length > 0) open = undefined;
      rest = match ? text.slice(match.index + match[0].length) : text;
      for (const entry of open ? entriesAt(rest, file, line, saysDeleted(open.label)) : []) open?.entries.push(entry);
    }
    if (open)
      open.entries = [...open.entries, ...blockEntries(blocksUnder(blocks, index, rest === ""), file, open.label)];
    return found;
  });
}

function sectionEntries(blocks: readonly Block[], file: string, heading: RegExp): ListedFile[] {
  return findSections(blocks, (title) => heading.test(title)).flatMap((section) =>
    blockEntries(section.blocks, file, plainTitle(section.heading.text)),
  );
}

export function listedFiles(blocks: readonly Block[], file: string): FileLists {
  const labelled = labelledEntries(blocks, file);
  const fromLabels = labelled.flatMap(({ entries }) => entries);
  const fileList = sectionEntries(blocks, file, DECLARING_HEADING);
  const hasDeclaringLabel = labelled.some(({ label, entries }) => DECLARING_LABEL.test(label) && entries.length > 0);
  return {
    declared: [...(hasDeclaringLabel ? fromLabels : []), ...fileList],
    described: [...fromLabels, ...sectionEntries(blocks, file, DESCRIBING)],
  };
}

/** What stands in backticks, or a bare path that cannot be prose such as `React/Next.js`, nor the end of an address. */
const CHECKLIST_PATH = /`([^`]+)`|(?<=^|[\s(])(\.?[a-z_][\w-]*\/[\w./@$+*[\]()-]*\.[a-z]\w*)(?![\w/-])/g;

/** Every path in a checklist, which is where OpenSpec and spec-kit name a change's files. */
export function checklistFiles(blocks: readonly Block[], file: string): ListedFile[] {
  return blocks
    .filter(({ opensItem }) => opensItem)
    .flatMap(({ text, line }) =>
      [...text.matchAll(CHECKLIST_PATH)].flatMap(({ 1: quoted, 2: bare = "", index }) => {
        const listed = quoted ?? bare;
        if (!listed.includes("/") || /\s/.test(listed) || !/\.\w+(:\d[\d,:-]*)?$/.test(listed)) return [];
        const markedDeleted = /\b(delete|remove)( \w+)? $/i.test(text.slice(Math.max(index - 30, 0), index));
        return { listed, markedDeleted, file, line };
      }),
    );
}
