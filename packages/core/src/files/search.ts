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
