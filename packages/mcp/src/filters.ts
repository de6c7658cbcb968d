import type { Diagnostic } from "@x/core";
import { relativePath } from "@x/core/files";
import * as z from "zod";
import { severity } from "./fields.js";
import type { Call } from "./tool.js";

export const under = z.array(z.string()).optional().describe("Lists only the findings in these files or folders");

export const diagnosticFilters = {
  under,
  minSeverity: severity.optional().describe("Lists only the findings that are at least this severe"),
};

/** Keeps the items that pass, and tells the model how many did not. `what` is plural. */
export function filtered<T>(call: Call, what: string, items: readonly T[], passes: (item: T) => boolean): T[] {
  const kept = items.filter(passes);
  if (kept.length < items.length)
    call.note(`The filters hide ${items.length - kept.length} of ${items.length} ${what}.`);
  return kept;
}

/** Whether the text holds any of the words, in any letter case. With no words, all text does. */
export function mentions(text: string, words: readonly string[] = []): boolean {
  return words.length === 0 || words.some((word) => text.toLowerCase().includes(word.toLowerCase()));
}

/** A test of whether a file, or a `file:line`, lies in one of the places. A finding about no file is always listed. */
export function placeFilter({ run }: Call, places: readonly string[] = []): (place: string | undefined) => boolean {
  const wanted = places.map((place) => relativePath(run.root, place));
  return (place) => {
    if (place === undefined || wanted.length === 0) return true;
    const file = place.replace(/:\d+$/, "");
    return wanted.some((place) => place === "." || file === place || file.startsWith(`${place}/`));
  };
}

const rank = (level: Diagnostic["severity"]): number => severity.options.indexOf(level);

/** The diagnostics that were asked for, errors first so that they are on the first page. */
export function listDiagnostics<T extends Diagnostic>(
  call: Call,
  diagnostics: readonly T[],
  { under: places, minSeverity = "info" }: { under?: readonly string[]; minSeverity?: Diagnostic["severity"] } = {},
): T[] {
  const isWanted = placeFilter(call, places);
  return filtered(
    call,
    "diagnostics",
    diagnostics,
    (diagnostic) => rank(diagnostic.severity) <= rank(minSeverity) && isWanted(diagnostic.file),
  ).sort((a, b) => rank(a.severity) - rank(b.severity));
}
