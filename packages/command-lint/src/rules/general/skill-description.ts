import type { Finding, Project } from "../../model/project.js";
import { textField } from "../../read/frontmatter.js";

const STANDARD_LIMIT = 1024;
const LISTING_LIMIT = 1536;

const characters = (text: string = ""): number => Array.from(text).length;

export function* skillDescription({ components, preset }: Project): Iterable<Finding> {
  for (const { file, kind, scope, frontmatter } of components) {
    if (kind === "agent") continue;
    const length = characters(textField(frontmatter, "description"));
    const listed = length + characters(textField(frontmatter, "when_to_use"));
    const at = frontmatter.fields.get("description")?.span.start;
    const place = {
      ruleId: "skill-description",
      file,
      at,
      hint: "Shorten it, and move the detail into the body.",
    } as const;
    // A project's own skill is read by Claude Code alone; any other is meant to be shared.
    const isShared = kind === "skill" && (preset === "agent-skills" || scope !== "project");
    if (isShared && length > STANDARD_LIMIT) {
      const message = `the description has ${length} characters, and the Agent Skills standard allows ${STANDARD_LIMIT}`;
      yield { ...place, severity: preset === "agent-skills" ? "error" : "warning", message };
    } else if (preset === "claude-code" && listed > LISTING_LIMIT) {
      yield {
        ...place,
        severity: "warning",
        message: `\`description\` and \`when_to_use\` have ${listed} characters, and the listing cuts them at ${LISTING_LIMIT}`,
      };
    }
  }
}
