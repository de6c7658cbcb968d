import { basename, dirname, resolve } from "node:path";
import type { Finding, Project } from "../../model/project.js";
import { textField } from "../../read/frontmatter.js";
import { slug } from "./slug.js";

const MAX_LENGTH = 64;

/** Claude Code loads a skill of any name, so under its preset these only warn. */
export function* skillName({ components, preset, root }: Project): Iterable<Finding> {
  for (const { file, kind, frontmatter } of components) {
    const name = textField(frontmatter, "name")?.normalize();
    if (kind !== "skill" || name === undefined) continue;
    const folder = basename(dirname(resolve(root, file))).normalize();
    const place = { ruleId: "skill-name", file, at: frontmatter.fields.get("name")?.span.start } as const;
    const severity = preset === "agent-skills" ? "error" : "warning";
    if (name.length > MAX_LENGTH || !/^[\p{Ll}\p{Lo}\p{N}]+(-[\p{Ll}\p{Lo}\p{N}]+)*$/u.test(name)) {
      const message = `the skill name \`${name}\` is not 1 to ${MAX_LENGTH} lower-case letters, digits and single inner hyphens`;
      yield {
        ...place,
        severity,
        message,
        hint: `Call the skill and its folder \`${slug(slug(folder).slice(0, MAX_LENGTH))}\`.`,
      };
    } else if (name !== folder) {
      // The root of a repository is named by whoever clones it.
      yield {
        ...place,
        severity: file === "SKILL.md" ? "warning" : severity,
        message: `the skill name \`${name}\` differs from its folder, \`${folder}\``,
        hint: "Make the two equal, as the Agent Skills standard requires.",
      };
    }
  }
}
