import { posix } from "node:path";
import type { ContractProject, Finding } from "../../model/project.js";

export function* workflowName({ mustBeReached }: ContractProject): Iterable<Finding> {
  for (const file of mustBeReached) {
    const name = posix.basename(file);
    if (!name.includes("_")) continue;
    const wanted = name.replace(/^_+/, "").replaceAll("_", "-");
    yield {
      ruleId: "workflow-name",
      file,
      message: "workflow names use hyphens, not underscores",
      hint: `Rename it to ${wanted}, and update what names it.`,
    };
  }
}
