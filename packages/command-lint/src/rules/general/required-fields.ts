import { posix } from "node:path";
import type { Component, Finding, Project } from "../../model/project.js";
import type { Preset } from "../../model/public-types.js";

interface Need {
  keys: string[];
  severity: "error" | "warning";
  /** What happens without them. */
  effect: string;
}

function needOf({ kind, scope }: Component, preset: Preset): Need | undefined {
  const both = ["name", "description"];
  if (preset === "agent-skills")
    return { keys: both, severity: "error", effect: "the Agent Skills standard requires it" };
  if (kind === "skill")
    return { keys: ["description"], severity: "warning", effect: "the skill is chosen by its first paragraph alone" };
  if (kind === "command") return undefined;
  return scope === "project"
    ? { keys: both, severity: "error", effect: "Claude Code skips the subagent without notice" }
    : { keys: both, severity: "warning", effect: "the subagent loads only from a plugin, and with defaults" };
}

export function* requiredFields({ components, preset }: Project): Iterable<Finding> {
  for (const component of components) {
    const { file, kind, frontmatter } = component;
    const need = needOf(component, preset);
    if (!need || frontmatter.fault) continue;
    const { keys, severity, effect } = need;
    if (!frontmatter.present) {
      // Subfolders of `agents/` often hold shared prompts, which are not meant to load by themselves.
      const mayBeNotes = kind === "agent" && !["agents", "."].includes(posix.basename(posix.dirname(file)));
      const hint = "Open the file with `name` and `description` between two lines of `---`.";
      yield {
        ruleId: "frontmatter-missing",
        file,
        severity: mayBeNotes ? "warning" : severity,
        message: `there is no frontmatter: ${effect}`,
        hint,
      };
      continue;
    }
    for (const key of keys) {
      const field = frontmatter.fields.get(key);
      const value = field?.value ?? "";
      if (typeof value !== "string" || value.trim() !== "") continue;
      const hint =
        key === "name"
          ? "Add a `name` of lower-case letters and hyphens."
          : "Add a `description` that says what it does and when to use it.";
      yield {
        ruleId: "field-required",
        file,
        at: field?.span.start,
        severity,
        message: `\`${key}\` is ${field ? "blank" : "missing"}: ${effect}`,
        hint,
      };
    }
  }
}
