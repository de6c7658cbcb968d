import { isContract, type Finding, type Project, type Rule } from "../model/project.js";
import { CONTRACT_RULES } from "./contract/index.js";
import { frontmatterSyntax } from "./frontmatter-syntax.js";
import { internalSkill } from "./internal-skill.js";
import { referenceDangling } from "./reference-dangling.js";

const SHARED_RULES: Rule<Project>[] = [frontmatterSyntax, internalSkill, referenceDangling];

export async function runRules(project: Project): Promise<Finding[]> {
  const run = <P>(rules: Rule<P>[], subject: P): Finding[] => rules.flatMap((rule) => [...rule(subject)]);
  const ofPreset = isContract(project)
    ? run(CONTRACT_RULES, project)
    : run((await import("./general/index.js")).GENERAL_RULES, project);
  const { files, hooks, servers } = project.configuration;
  const isConfigured = files.size + hooks.length + servers.length > 0;
  const ofConfiguration = isConfigured
    ? run((await import("./configuration/index.js")).CONFIGURATION_RULES, project)
    : [];
  return [...project.problems, ...run(SHARED_RULES, project), ...ofPreset, ...ofConfiguration];
}
