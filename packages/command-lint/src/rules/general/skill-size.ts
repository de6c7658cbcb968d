import type { Finding, Project } from "../../model/project.js";
import { estimateTokens } from "../../model/tokens.js";

const MAX_LINES = 500;
const MAX_TOKENS = 5000;

export function* skillSize({ components, preset }: Project): Iterable<Finding> {
  for (const { file, kind, text, frontmatter } of components) {
    if (kind !== "skill") continue;
    const lines = text.trimEnd().split("\n").length;
    const tokens = estimateTokens(text.slice(frontmatter.bodyStart));
    const place = {
      ruleId: "skill-size",
      file,
      hint: "Move detail into files beside it, which are read only when needed.",
    } as const;
    if (lines > MAX_LINES) yield { ...place, message: `the skill has ${lines} lines; up to ${MAX_LINES} are advised` };
    else if (preset === "agent-skills" && tokens > MAX_TOKENS)
      yield { ...place, message: `the skill holds an estimated ${tokens} tokens; up to ${MAX_TOKENS} are advised` };
  }
}
