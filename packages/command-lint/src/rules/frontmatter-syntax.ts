import type { Component, Field, Finding, Project } from "../model/project.js";
import { quoteEdits } from "../read/yaml.js";

function quotingFault(
  { preset }: Project,
  { file, text, kind, scope }: Component,
  { key, value, inline, needsQuotes }: Field,
): Finding | undefined {
  if (!inline) return undefined;
  const written = text.slice(inline.start, inline.end);
  const place = { file, at: inline.start, hint: "Put the value in quotes." };
  const isHint = key === "argument-hint";
  if (needsQuotes) {
    const fix = quoteEdits(text, inline);
    const cause = /:(\s|$)/.test(written) ? "holds a colon and a space" : `starts with \`${written[0]}\``;
    // Claude Code adds the missing quotes. A skill outside `.claude/` is for other loaders too, which drop it.
    const isForgiven = preset === "claude-code" && (kind !== "skill" || scope === "project");
    return isHint
      ? {
          ...place,
          fix,
          ruleId: "frontmatter-unquoted",
          message: "`argument-hint` is not valid YAML; Claude Code forgives it, but other loaders drop the file",
        }
      : {
          ...place,
          fix,
          ruleId: "frontmatter-invalid",
          severity: isForgiven ? "warning" : "error",
          message: `the frontmatter is not valid YAML${isForgiven ? ", though Claude Code forgives it" : ""}: the unquoted \`${key}\` ${cause}`,
        };
  }
  if (isHint && typeof value === "object" && /^[[{]/.test(written)) {
    const end = inline.start + written.replace(/(?<=[\]}])\s+#.*/, "").length;
    const message = `YAML reads this \`argument-hint\` as a ${Array.isArray(value) ? "list" : "map"}, not as text`;
    return { ...place, ruleId: "frontmatter-unquoted", message, fix: quoteEdits(text, { start: inline.start, end }) };
  }
  const cut = key === "description" && !/^["'|>]/.test(written) ? /\s#/.exec(written) : null;
  // `# like this` is a comment; `#123` and `#channel` are text. Only the author knows, so there is no fix.
  if (!cut || /\s/.test(written.charAt(cut.index + 2))) return undefined;
  return {
    ...place,
    at: inline.start + cut.index + 1,
    ruleId: "frontmatter-unquoted",
    message: "YAML takes the rest of this `description` for a comment",
  };
}

export function* frontmatterSyntax(project: Project): Iterable<Finding> {
  for (const component of project.components) {
    const { fault, fields } = component.frontmatter;
    if (fault)
      yield {
        ruleId: "frontmatter-invalid",
        file: component.file,
        at: fault.at,
        message: `the frontmatter ${fault.reason}`,
        hint: fault.hint,
      };
    for (const field of fields.values()) {
      const finding = quotingFault(project, component, field);
      if (finding) yield finding;
    }
  }
}
