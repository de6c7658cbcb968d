import { join } from "node:path";
import { XError } from "@x/core/errors";
import type { ChangedFile } from "@x/core/git";
import { textAt } from "@x/core/revision";
import { readText } from "@x/core/text";
import { isBookkeeping } from "../feature/changes.js";
import type { IntegrityContext } from "../integrity/context.js";
import { withoutComments } from "../source/comments.js";

/** The plan and the requirements say what is wanted, so finding words in them proves nothing. */
export function isStatementOfIntent({ feature, requirements }: IntegrityContext, file: string): boolean {
  return isBookkeeping(feature, file) || file === requirements?.file || /(^|\/)\.aioson\//.test(file);
}

async function changesOnlyComments(root: string, base: string, { file, status }: ChangedFile): Promise<boolean> {
  if (status === "deleted") return false;
  const codeOf = (text: string): string => withoutComments(file, text).replace(/\s*\n/g, "\n").trim();
  try {
    const now = codeOf(readText(join(root, file), file));
    return now === (status === "added" ? "" : codeOf((await textAt(root, base, file)) ?? ""));
  } catch (error) {
    if (error instanceof XError) return false;
    throw error;
  }
}

/** The changes that are the work itself. Plans, checking scripts and files that gained only a comment are not. */
export async function workSince(context: IntegrityContext, base: string): Promise<ChangedFile[]> {
  const { root } = context.feature;
  const checks = new Set([...context.analyses.values()].flatMap(({ checkFiles }) => [...checkFiles]));
  const { productChanges } = await import("@x/core/proof");
  const work: ChangedFile[] = [];
  for (const change of await productChanges(root, base)) {
    if (isStatementOfIntent(context, change.file) || checks.has(change.file)) continue;
    if (!(await changesOnlyComments(root, base, change))) work.push(change);
  }
  return work;
}
