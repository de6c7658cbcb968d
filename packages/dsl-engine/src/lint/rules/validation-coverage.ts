import { nameSome } from "../../findings/index.js";
import type { LintRule } from "./rule.js";

const rule = "validation-coverage";
const MACHINE_CHECKED_TYPES = ["code", "config", "schema"];

export const validationCoverage: LintRule = function* ({ catalog }) {
  for (const [id, { type = "", required_validations: required }] of catalog.artifacts) {
    const at = ["artifacts", id];
    const targeting = catalog.validationsOfArtifact(id);
    const kinds = targeting.map((name) => catalog.validations.get(name)?.kind);
    if (targeting.length === 0) {
      const hint = `Add one with \`target_artifact: ${id}\`, and list it in \`required_validations\`.`;
      yield { rule, at, message: `no validation targets \`${id}\``, hint };
      continue;
    }
    if (MACHINE_CHECKED_TYPES.includes(type) && !kinds.includes("mechanical") && !kinds.includes("schema")) {
      const message = `the ${type} artifact \`${id}\` has no mechanical or schema validation`;
      yield { rule, at, message, hint: "Add one that a linter, a compiler or a test runner executes." };
    }
    if (required.length === 0) {
      const hint = `List ${nameSome(targeting)} in \`required_validations\`.`;
      yield { rule, at, message: `\`${id}\` requires no validation`, hint };
    }
  }
  for (const [id, { blocking }] of catalog.validations) {
    if (!blocking || catalog.isWired(id)) continue;
    const message = `\`${id}\` is blocking, but nothing runs it`;
    yield { rule, at: ["validations", id], message, hint: "List it in a task's `validations`." };
  }
};
