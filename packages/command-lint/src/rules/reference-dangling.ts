import { posix } from "node:path";
import { isContract, type Finding, type Project } from "../model/project.js";
import { missingFileHint } from "./shared/missing-file-hint.js";

/** The includes of commands' context blocks, for which a missing file is an error of its own. */
function declaredIncludes(project: Project): Set<string> {
  if (!isContract(project)) return new Set();
  return new Set(
    project.commands.flatMap((command) => command.context.includes.map(({ start }) => `${start} ${command.file}`)),
  );
}

export function* referenceDangling(project: Project): Iterable<Finding> {
  const declared = declaredIncludes(project);
  for (const { from, to, start, end, foundAt } of project.dangling) {
    if (declared.has(`${start} ${from}`)) continue;
    const written = project.texts.get(from)?.slice(start, end);
    yield {
      ruleId: "reference-dangling",
      file: from,
      at: start,
      target: to,
      message: `\`${written}\` does not exist`,
      hint: foundAt
        ? `The file is at ${posix.relative(posix.dirname(from), foundAt)} from here. Write that path, or move the file into the skill.`
        : missingFileHint(project, to),
    };
  }
}
