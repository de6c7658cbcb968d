import type { Finding, Project } from "../model/project.js";
import { asBoolean } from "../model/field-types.js";
import { textField } from "../read/frontmatter.js";

export function* internalSkill({ components }: Project): Iterable<Finding> {
  for (const { kind, file, text, frontmatter } of components) {
    if (kind !== "skill" || textField(frontmatter, "visibility") !== "internal") continue;
    const place = { ruleId: "internal-skill", file, at: frontmatter.fields.get("visibility")?.span.start } as const;
    if (asBoolean(frontmatter.fields.get("user-invocable")?.value) !== false) {
      yield { ...place, message: "an internal skill is still offered to users", hint: "Add `user-invocable: false`." };
    }
    const [opening = ""] = text
      .slice(frontmatter.bodyStart)
      .trimStart()
      .split(/\n\s*\n/, 1);
    if (!/\bINTERNAL\b/.test(opening)) {
      yield {
        ...place,
        message: "an internal skill does not open with an INTERNAL marker",
        hint: "Start the body with `> **INTERNAL SKILL**`.",
      };
    }
  }
}
