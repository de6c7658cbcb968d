import type { ContractProject, Rule } from "../../model/project.js";
import { allowedTools } from "./allowed-tools.js";
import { commandFields } from "./command-fields.js";
import { commandInlineSize } from "./command-inline-size.js";
import { contextIncludes } from "./context-includes.js";
import { referenceRedundant } from "./reference-redundant.js";
import { workflowName } from "./workflow-name.js";
import { workflowUnreachable } from "./workflow-unreachable.js";

export const CONTRACT_RULES: Rule<ContractProject>[] = [
  commandFields,
  allowedTools,
  contextIncludes,
  workflowUnreachable,
  referenceRedundant,
  workflowName,
  commandInlineSize,
];
