import { posix } from "node:path";
import { foldersAbove } from "@x/core/files";
import type { Finding } from "../model/project.js";
import { indexSkillFolder, type SkillFolder } from "../references/skill-folder.js";
import { isAboutTheFolder, isSkillFile } from "./placements.js";
import type { Reader } from "./reader.js";

/** Each skill's files, by its folder. A skill inside another keeps its own. */
export function skillFolders(listed: readonly string[]): Map<string, SkillFolder> {
  const contents = new Map(listed.filter(isSkillFile).map((file) => [posix.dirname(file), [] as string[]]));
  for (const file of listed) {
    const owner = foldersAbove(file).find((folder) => contents.has(folder));
    if (owner !== undefined) contents.get(owner)?.push(file);
  }
  return new Map([...contents].map(([folder, files]) => [folder, indexSkillFolder(folder, files)]));
}

/** Files that look like skills, but lie where no loader takes them for one. */
export function misplacedSkills(
  reader: Reader,
  listed: readonly string[],
  skills: Map<string, SkillFolder>,
): Finding[] {
  return listed.flatMap((file): Finding[] => {
    if (
      !/(^|\/)skills\/([^/]+\/skill|[^/]+)\.md$/i.test(file) ||
      foldersAbove(file).some((folder) => skills.has(folder))
    )
      return [];
    const isMiscased = /\/skill\.md$/i.test(file);
    if (
      !isMiscased &&
      !(/(^|\/)\.claude\/skills\//.test(file) && !isAboutTheFolder(file) && reader.peek(file)?.startsWith("---"))
    )
      return [];
    const wanted = `${isMiscased ? posix.dirname(file) : file.slice(0, -".md".length)}/SKILL.md`;
    return [
      {
        ruleId: "skill-misplaced",
        file,
        message: "a skill is loaded only from `SKILL.md` in a folder of its own",
        hint: `Move it to ${wanted}.`,
      },
    ];
  });
}
