import { wrongValue } from "../../model/field-types.js";
import { fieldsOf } from "../../model/field-tables.js";
import type { Finding, Project } from "../../model/project.js";

export function* fieldValues({ components, preset }: Project): Iterable<Finding> {
  for (const { file, kind, frontmatter } of components) {
    for (const { key, value, span, inline } of frontmatter.fields.values()) {
      const type = fieldsOf(preset, kind).get(key);
      const isUnquotedHint = key === "argument-hint" && inline !== undefined;
      if (!type || value === null || isUnquotedHint || type.accepts(value)) continue;
      yield { ruleId: "field-value", file, at: inline?.start ?? span.start, ...wrongValue(key, value, type) };
    }
  }
}
