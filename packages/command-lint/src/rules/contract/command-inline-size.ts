import { posix } from "node:path";
import type { ContractProject, Finding } from "../../model/project.js";
import { estimateTokens } from "../../model/tokens.js";

const DEFAULT_MAX_TOKENS = 1500;

export function* commandInlineSize({
  commands,
  core,
  config,
  references,
  dangling,
}: ContractProject): Iterable<Finding> {
  const limit = config.maxInlineTokens ?? DEFAULT_MAX_TOKENS;
  const delegating = new Set(
    [...references, ...dangling].filter(({ to }) => to.startsWith(`${core}/workflows/`)).map(({ from }) => from),
  );
  for (const { file, text, frontmatter } of commands) {
    const tokens = estimateTokens(text.slice(frontmatter.bodyStart));
    if (tokens <= limit || delegating.has(file)) continue;
    yield {
      ruleId: "command-inline-size",
      file,
      message: `the command holds an estimated ${tokens} tokens (limit ${limit}) and delegates to no workflow`,
      hint: `Move its steps to ${core}/workflows/${posix.basename(file)}, and include that in <execution_context>.`,
    };
  }
}
