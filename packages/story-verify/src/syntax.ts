import { openSourceTree } from "@x/core/files";
import { Project as SyntaxProject, type SourceFile } from "@x/syntax";
import type { Project } from "./project.js";

const opened = new WeakMap<Project, Promise<SyntaxProject>>();

/** The file's syntax tree, or undefined for a language with no grammar. Import this module on demand: it is large. */
export async function parseSource(project: Project, file: string): Promise<SourceFile | undefined> {
  const parsed = opened.get(project) ?? SyntaxProject.open(openSourceTree({ root: project.root }));
  opened.set(project, parsed);
  return (await parsed).file(file);
}
