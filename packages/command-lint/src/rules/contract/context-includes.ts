import type { ContractProject, Finding } from "../../model/project.js";
import { missingFileHint } from "../shared/missing-file-hint.js";

export function* contextIncludes(project: ContractProject): Iterable<Finding> {
  const { commands, core, files } = project;
  for (const { file, context } of commands) {
    for (const { written, to, start, trailing } of context.includes) {
      if (!to.startsWith(`${core}/`)) {
        yield {
          ruleId: "reference-missing",
          file,
          at: start,
          message: `\`${written}\` is not a file in ${core}/`,
          hint: `Name a file below ${core}/.`,
        };
      } else if (!files.has(to)) {
        yield {
          ruleId: "reference-missing",
          file,
          at: start,
          target: to,
          message: `\`${written}\` cannot be loaded: there is no file ${to}`,
          hint: missingFileHint(project, to),
        };
      }
      if (trailing) {
        yield {
          ruleId: "reference-trailing-prose",
          file,
          at: trailing.start,
          message: `text follows \`${written}\` on its line`,
          hint: "Give the reference a line of its own.",
        };
      }
    }
  }
}
