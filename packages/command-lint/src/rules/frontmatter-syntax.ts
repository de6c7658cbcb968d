import type { Component, Field, Finding, Project } from "../model/project.js";
import { quoteEdits } from "../read/yaml.js";

function quotingFault({ file, text }: Component, { key, value, inline, needsQuotes }: Field): Finding | undefined {
  if (!inline) return undefined;
  const written = text.slice(inline.start, inline.end);
  const place = { file, at: inline.start, hint: "Put the value in quotes." };
  const isHint = key === "argument-hint";
  if (needsQuotes) {
    const fix = quoteEdits(text, inline);
    const cause = /:(\s|$)/.test(written) ? "holds a colon and a space" : `starts with \`${written[0]}\``;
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
          message: `the frontmatter is not valid YAML: the unquoted \`${key}\` ${cause}`,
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

export function* frontmatterSyntax({ components }: Project): Iterable<Finding> {
  for (const component of components) {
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
      const finding = quotingFault(component, field);
      if (finding) yield finding;
    }
  }
}
