import { posix } from "node:path";
import { foldersAbove } from "@x/core/files";
import { unreachableFiles } from "../../model/unreachable.js";
import type { Finding, Project } from "../../model/project.js";

/** How the skill spells the file's name, if it differs in case alone. That works on macOS and Windows, but not on Linux. */
function miscasedMention({ texts }: Project, file: string): string | undefined {
  const skill = foldersAbove(file)
    .map((folder) => texts.get(posix.join(folder, "SKILL.md")))
    .find(Boolean);
  const name = posix.basename(file);
  return skill
    ?.match(/(?<![\w.-])[\w.-]+\.md/gi)
    ?.find((word) => word !== name && word.toLowerCase() === name.toLowerCase());
}

export function* skillFileUnreachable(project: Project): Iterable<Finding> {
  for (const file of unreachableFiles(project)) {
    const miscased = miscasedMention(project, file);
    yield {
      ruleId: "skill-file-unreachable",
      file,
      message: "nothing that the skill loads names this file or its folder",
      hint: miscased
        ? `SKILL.md writes ${miscased}, which Linux takes for another file; make the case agree.`
        : "Link to it from SKILL.md, saying when to read it, or delete it.",
    };
  }
}
