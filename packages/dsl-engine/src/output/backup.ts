import { lstatSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Finding } from "../findings/index.js";
import type { OutputPlan, PlannedFile } from "./plan.js";

export const BACKUP_NAME = /\.bak(\.\d+)?$/;

const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? [];

function wordPairs(text: string): Set<string> {
  return new Set(wordsOf(text).map((word, index, words) => `${words[index - 1] ?? ""} ${word}`));
}

function mostAreIn(pairs: Set<string>, others: Set<string>): boolean {
  return [...pairs].filter((pair) => others.has(pair)).length * 2 >= pairs.size;
}

/**
 * Whether a stored file reads as an earlier version of its output. Nothing records what was generated, least of all
 * for files that agent-contracts wrote, so the text is the only evidence.
 */
function looksGenerated(stored: string, { content, template }: PlannedFile): boolean {
  if (content !== undefined) return mostAreIn(wordPairs(stored), wordPairs(content.toString()));
  const pieces = (template?.allText() ?? []).filter((piece) => wordsOf(piece).length > 0);
  return stored.trim() === "" || pieces.filter((piece) => stored.includes(piece)).length * 2 > pieces.length;
}

/** Where to keep a file that is about to be replaced or deleted, if it may be someone's own. */
export function backupFor(plan: OutputPlan, planned: PlannedFile, stored: Buffer): string | undefined {
  if (planned.isPatch || looksGenerated(stored.toString(), planned)) return undefined;
  for (let number = 1; ; number++) {
    const backup = `${planned.file}.bak${number > 1 ? `.${number}` : ""}`;
    if (plan.files.has(backup)) continue;
    const path = resolve(plan.project.files.root, backup);
    const taken = lstatSync(path, { throwIfNoEntry: false });
    if (!taken || (taken.isFile() && readFileSync(path).equals(stored))) return backup;
  }
}

export function backupFinding({ file, origin: { at, mark } }: PlannedFile, backup: string, dryRun?: boolean): Finding {
  return {
    rule: "output-backed-up",
    at,
    mark,
    path: file,
    message: `\`${file}\` does not look generated, so its text ${dryRun ? "would be" : "is"} kept in \`${backup}\``,
    hint: "Move what you want to keep into the DSL or the template and delete the copy, or choose another output path.",
  };
}
