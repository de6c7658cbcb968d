import { unreachableFiles } from "../../model/unreachable.js";
import type { ContractProject, Finding } from "../../model/project.js";

export function* workflowUnreachable(project: ContractProject): Iterable<Finding> {
  const namedBy = new Map(project.references.filter(({ from, to }) => from !== to).map(({ from, to }) => [to, from]));
  for (const file of unreachableFiles(project)) {
    const other = namedBy.get(file);
    yield {
      ruleId: "workflow-unreachable",
      file,
      message: `no command, agent or skill leads to this workflow${other ? `; ${other} names it, but is not reached either` : ""}`,
      hint: `Name ${file.slice(project.core.length + 1)} in the file that should load it, or delete it.`,
    };
  }
}
