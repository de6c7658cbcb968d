import type { LintRule } from "./rule.js";

export const configPathConsistency: LintRule = function* ({ catalog }) {
  for (const [id, tool] of catalog.tools) {
    for (const [slot, artifactId] of Object.entries(tool.artifact_bindings)) {
      const artifact = catalog.artifacts.get(artifactId);
      if (artifact?.authority !== "control" || artifact.path_patterns?.length) continue;
      yield {
        rule: "config-path-consistency",
        at: ["tools", id, "artifact_bindings", slot],
        message: `the control artifact \`${artifactId}\` does not say which files it is`,
        hint: "Give it `path_patterns`.",
      };
    }
  }
};
