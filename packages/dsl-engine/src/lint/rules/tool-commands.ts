import { lists } from "../../collections/index.js";
import { unknownIds } from "../../model/ids.js";
import { asRule } from "../../findings/as-rule.js";
import type { LintRule } from "./rule.js";

const rule = "tool-commands";

export const toolCommands: LintRule = function* ({ catalog }) {
  for (const [id, tool] of catalog.tools) {
    for (const [index, command] of tool.commands.entries()) {
      const at = ["tools", id, "commands", index];
      for (const key of ["reads", "writes"] as const)
        yield* asRule(rule, unknownIds(catalog, "artifacts", command[key], [...at, key]), { path: 3 });
      for (const [item, artifact] of command.writes.entries()) {
        if (!catalog.artifacts.has(artifact) || lists(tool.output_artifacts, artifact)) continue;
        const message = `the command writes \`${artifact}\`, which is not an output of \`${id}\``;
        const hint = "Add it to `output_artifacts`.";
        yield { rule, severity: "warning", at: [...at, "writes", item], path: 3, message, hint };
      }
    }
  }
};
