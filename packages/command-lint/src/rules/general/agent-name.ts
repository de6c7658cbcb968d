import type { Finding, Project } from "../../model/project.js";
import { textField } from "../../read/frontmatter.js";
import { slug } from "./slug.js";

/** `Explore` and `Plan` override the built-in subagents of those names. */
export function* agentName({ components }: Project): Iterable<Finding> {
  for (const { file, kind, scope, frontmatter } of components) {
    const name = textField(frontmatter, "name");
    if (kind !== "agent" || name === undefined || /^([a-z0-9][a-z0-9-]*|Explore|Plan)$/.test(name)) continue;
    const isSkipped = scope === "project" && /^-|:/.test(name);
    yield {
      ruleId: "agent-name",
      file,
      at: frontmatter.fields.get("name")?.span.start,
      severity: isSkipped ? "error" : "warning",
      message: `the subagent name \`${name}\` is not lower-case letters, digits and inner hyphens${isSkipped ? ", so the file is skipped" : ""}`,
      hint: `Write \`name: ${slug(name)}\`.`,
    };
  }
}
