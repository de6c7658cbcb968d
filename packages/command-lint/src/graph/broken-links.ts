import { memoize } from "@x/core/collections";
import { compareText, positionFinder } from "@x/core/text";
import { levelFinder } from "../model/levels.js";
import type { Project } from "../model/project.js";
import type { BrokenLink } from "../model/public-types.js";
import { runRules } from "../rules/index.js";

/** The findings that are about a link from one file to another, or to a name. */
export async function brokenLinks(project: Project): Promise<BrokenLink[]> {
  const levelOf = levelFinder(project.config);
  const finderFor = memoize((file: string) => positionFinder(project.texts.get(file) ?? ""));
  const links = (await runRules(project)).flatMap((finding) => {
    const { ruleId, file: from, at = 0, target: to, message } = finding;
    if (to === undefined || levelOf(finding) === "off") return [];
    return [{ ruleId, from, line: (typeof at === "number" ? finderFor(from)(at) : at).line, to, message }];
  });
  return links.sort((a, b) => compareText(a.from, b.from) || a.line - b.line);
}
