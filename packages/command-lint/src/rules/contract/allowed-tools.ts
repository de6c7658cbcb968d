import type { ContractProject, Finding } from "../../model/project.js";
import { listsTool, toolEntries, unknownToolHint } from "../shared/tool-lists.js";

const CANONICAL =
  "Read Write Edit Bash Glob Grep Task Agent Skill SlashCommand AskUserQuestion WebFetch WebSearch TodoWrite mcp__context7__*".split(
    " ",
  );

export function* allowedTools({ commands, config }: ContractProject): Iterable<Finding> {
  const known = [...CANONICAL, ...(config.extraTools ?? [])];
  for (const { file, text, frontmatter } of commands) {
    if (frontmatter.fault) continue;
    const field = frontmatter.fields.get("allowed-tools");
    const entries = field ? toolEntries(text, field) : [];
    if (entries.length === 0) {
      const message = `\`allowed-tools\` is ${field ? "empty" : "missing"}`;
      yield {
        ruleId: "allowed-tools",
        file,
        at: field?.span.start,
        message,
        hint: "List the tools that the command needs, as in `allowed-tools: [Read, Bash]`.",
      };
    }
    for (const { written, at } of entries.filter((entry) => !listsTool(known, entry.written))) {
      const [name = ""] = written.split("(");
      const hint = known.includes(name)
        ? `Write plain \`${name}\`, or add \`${name}(*\` to \`extraTools\` in the config.`
        : unknownToolHint(written, known);
      yield { ruleId: "allowed-tools", file, at, message: `\`${written}\` is not a canonical tool`, hint };
    }
  }
}
