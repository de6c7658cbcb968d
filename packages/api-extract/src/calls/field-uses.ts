// Finds where code reads a field of a declared type, in places that no traced response reaches.
import type { Place } from "@x/core/facts";
import type { Workspace } from "@x/core/files";
import { escapeRegExp } from "@x/core/text";
import { Project, summaryOf, visit } from "@x/syntax";

/** The reads of `.field` in the scripts that name the type, or in its own script where it has no name. */
export async function readFieldUses(
  workspace: Workspace,
  scripts: readonly string[],
  type: string,
  field: string,
): Promise<Place[]> {
  const project = await Project.open(workspace);
  return workspace.search(scripts, new RegExp(`\\.${escapeRegExp(field)}\\b`)).flatMap((path) => {
    const file = project.file(path);
    if (!file || (type !== "" && !summaryOf(file).names.has(type))) return [];
    const places: Place[] = [];
    visit(file.body, (node) => {
      if (node.kind === "member" && node.name === field) places.push({ file: path, line: node.line });
    });
    return places.slice(0, 1);
  });
}
