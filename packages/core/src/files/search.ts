// Searches over a whole project, which may take long enough to need pauses.
import { escapeRegExp } from "../text.js";
import type { Workspace } from "./workspace.js";

const FILES_PER_STEP = 200;

/** `workspace.search`, letting other tasks run now and then. */
export async function searchMany(workspace: Workspace, files: readonly string[], pattern: RegExp): Promise<string[]> {
  const found: string[] = [];
  for (let start = 0; start < files.length; start += FILES_PER_STEP) {
    found.push(...workspace.search(files.slice(start, start + FILES_PER_STEP), pattern));
    await workspace.pause();
  }
  return found;
}

/** Matches any of the texts as it is written. With none, it matches nothing. */
export function anyOf(texts: readonly string[]): RegExp {
  return new RegExp(texts.length > 0 ? texts.map(escapeRegExp).join("|") : "(?!)");
}
