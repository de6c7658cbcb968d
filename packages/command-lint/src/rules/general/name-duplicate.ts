import { posix } from "node:path";
import type { Component, Finding, Project } from "../../model/project.js";
import { textField } from "../../read/frontmatter.js";

/** What a component is invoked as. Commands and skills share one set of names; a command in a subfolder has a namespace. */
function invokedName({ file, kind, scope, home, frontmatter }: Component): string | undefined {
  const declared = textField(frontmatter, "name");
  if (kind === "agent") return declared;
  const folder = posix.dirname(file);
  if (scope === "loose") return undefined;
  if (kind === "command")
    return folder === posix.join(home, "commands") ? `/${posix.basename(file, ".md")}` : undefined;
  if (posix.dirname(folder) !== posix.join(home, "skills")) return undefined;
  return `/${(scope === "plugin" && declared) || posix.basename(folder)}`;
}

export function* nameDuplicate({ components }: Project): Iterable<Finding> {
  const owners = new Map<string, Component>();
  // A skill wins over a command of its name, so the skills claim theirs first.
  for (const component of components.toSorted((a, b) => Number(b.kind === "skill") - Number(a.kind === "skill"))) {
    const { file, kind, scope, home, frontmatter } = component;
    const name = invokedName(component);
    if (name === undefined) continue;
    const key = `${home}\0${name}`;
    const owner = owners.get(key);
    if (!owner) {
      owners.set(key, component);
      continue;
    }
    yield {
      ruleId: "name-duplicate",
      file,
      at: kind === "command" ? 0 : frontmatter.fields.get("name")?.span.start,
      severity: kind === "agent" && scope !== "loose" ? "error" : "warning",
      message: `\`${name}\` is also the name of ${owner.file}, ${kind === "command" ? "which wins" : "and only one of them is used"}`,
      hint: "Rename or remove one of the two.",
    };
  }
}
