import { similarity } from "@x/core/suggest";
import { fieldsOf } from "../../model/field-tables.js";
import type { Component, Finding, Project } from "../../model/project.js";

/** Keys that are right for one kind of file, with what the other kind calls them. */
const COUNTERPARTS = new Map([
  ["tools", "allowed-tools"],
  ["allowed-tools", "tools"],
  ["allowedTools", "tools"],
  ["allowed_tools", "tools"],
]);
const IGNORED_IN_PLUGINS = new Set(["hooks", "mcpServers", "permissionMode"]);

/** The known key that was probably meant. Projects add keys of their own, so only a near miss counts. */
function intendedKey(key: string, known: readonly string[]): string | undefined {
  const letters = (word: string): string => word.toLowerCase().replace(/[-_ ]/g, "");
  const sorted = (word: string): string => letters(word).split("").sort().join("");
  const isNear = (other: string): boolean =>
    sorted(key) === sorted(other) || (other.length > 6 && similarity(letters(key), letters(other)) >= 0.8);
  return known.find(isNear) ?? known.find((other) => other === COUNTERPARTS.get(key));
}

function whyIgnored(
  { kind, scope, frontmatter }: Component,
  key: string,
): { message: string; hint: string } | undefined {
  if (kind === "agent") {
    if (scope !== "plugin" || !IGNORED_IN_PLUGINS.has(key)) return undefined;
    return {
      message: `a plugin's subagent ignores \`${key}\``,
      hint: "Remove it, or move the agent to .claude/agents/.",
    };
  }
  if (kind === "command" && key === "paths")
    return { message: "a command ignores `paths`", hint: "Remove it, or turn the command into a skill." };
  // Outside a plugin or a project, a command's `agent` may be meant for another tool.
  const needsFork =
    (key === "agent" || key === "background") && scope !== "loose" && !frontmatter.fields.has("context");
  return needsFork
    ? {
        message: `\`${key}\` has no effect without \`context: fork\``,
        hint: "Add `context: fork`, or remove the field.",
      }
    : undefined;
}

export function* fieldKeys({ components, preset }: Project): Iterable<Finding> {
  for (const component of components) {
    const { file, kind, frontmatter } = component;
    const known = fieldsOf(preset, kind);
    for (const { key, span } of frontmatter.fields.values()) {
      const place = { file, at: span.start };
      if (known.has(key)) {
        const reason = whyIgnored(component, key);
        if (reason) yield { ruleId: "field-ignored", ...place, ...reason };
        continue;
      }
      const intended = intendedKey(
        key,
        [...known.keys()].filter((other) => !frontmatter.fields.has(other)),
      );
      const hint = intended && `Did you mean \`${intended}\`?`;
      if (preset === "agent-skills") {
        const message = `\`${key}\` is not an Agent Skills field, so an upload would be refused`;
        yield {
          ruleId: "field-unknown",
          ...place,
          severity: "error",
          message,
          hint: hint ?? "Move it under `metadata`, or use the claude-code preset.",
        };
      } else if (hint) {
        yield {
          ruleId: "field-unknown",
          ...place,
          message: `\`${key}\` is not a field of ${kind === "agent" ? "a subagent" : `a ${kind}`}, so it has no effect`,
          hint,
        };
      }
    }
  }
}
