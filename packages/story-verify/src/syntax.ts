import { memoizeWeakly } from "@x/core/collections";
import { openSourceTree } from "@x/core/files";
import { Project as SyntaxProject, type SourceFile } from "@x/syntax";
import type { Project } from "./project.js";

const opened = memoizeWeakly(({ root }: Project) => SyntaxProject.open(openSourceTree({ root })));

/** The file's syntax tree, or undefined for a language with no grammar. Import this module on demand: it is large. */
export async function parseSource(project: Project, file: string): Promise<SourceFile | undefined> {
  return (await opened(project)).file(file);
}
