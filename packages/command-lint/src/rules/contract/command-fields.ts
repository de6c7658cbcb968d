import { posix } from "node:path";
import type { ContractProject, Finding } from "../../model/project.js";
import { textField } from "../../read/frontmatter.js";

export function* commandFields({ commands, prefix }: ContractProject): Iterable<Finding> {
  for (const { file, frontmatter } of commands) {
    if (frontmatter.fault) continue;
    const at = (key: string): number | undefined => frontmatter.fields.get(key)?.span.start;
    const lack = (key: string): string =>
      `\`${key}\` is ${frontmatter.fields.has(key) ? "blank or not text" : "missing"}`;

    const name = textField(frontmatter, "name");
    if (!name?.startsWith(`${prefix}:`) && !name?.startsWith(`${prefix}-`)) {
      const message =
        name === undefined ? lack("name") : `the name \`${name}\` does not begin with \`${prefix}:\` or \`${prefix}-\``;
      yield {
        ruleId: "command-name",
        file,
        at: at("name"),
        message,
        hint: `Write \`name: ${prefix}:${posix.basename(file, ".md")}\` in the frontmatter.`,
      };
    }
    if (textField(frontmatter, "description") === undefined) {
      yield {
        ruleId: "command-description",
        file,
        at: at("description"),
        message: lack("description"),
        hint: "Say in one line what the command does.",
      };
    }
  }
}
