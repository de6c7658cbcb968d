import type { Finding } from "../findings/index.js";
import type { Team } from "../project/team.js";
import type { LintRule } from "./rules/rule.js";
import { artifactDataflow } from "./rules/artifact-dataflow.js";
import {
  artifactEditorsNotEmpty,
  artifactOwnership,
  artifactOwnershipConsistency,
  deprecatedOwnershipFields,
} from "./rules/artifact-ownership.js";
import { bindingTargetPathVariable, guardrailNoBindingCheck, matcherRegexInvalid } from "./rules/binding-checks.js";
import { configPathConsistency } from "./rules/config-path-consistency.js";
import { danglingReference } from "./rules/dangling-reference.js";
import { duplicateId } from "./rules/duplicate-id.js";
import { emptyDsl } from "./rules/empty-dsl.js";
import { entityGuardrails } from "./rules/entity-guardrails.js";
import { explicitFields } from "./rules/explicit-fields.js";
import { extensionUsage } from "./rules/extension-usage.js";
import { guardrailNoPolicyRule, policyStates } from "./rules/guardrail-policies.js";
import { handoffExampleInvalid } from "./rules/handoff-example-invalid.js";
import { keyCasing } from "./rules/key-casing.js";
import { memoryConsistency } from "./rules/memory-consistency.js";
import { mergeIntegrity } from "./rules/merge-integrity.js";
import { misspeltSetting } from "./rules/misspelt-setting.js";
import { requiredValidationWiring, taskOutputValidationCompleteness } from "./rules/required-validations.js";
import { secondPass } from "../compat/second-pass.js";
import { semanticValidationPhaseCoverage } from "./rules/semantic-validation-phase-coverage.js";
import { taskAgentBinding } from "./rules/task-agent-binding.js";
import { toolCommands } from "./rules/tool-commands.js";
import { toolExecution } from "./rules/tool-execution.js";
import { toolSlots } from "./rules/tool-slots.js";
import { unauthorizedDelegation } from "./rules/unauthorized-delegation.js";
import { validationCoverage } from "./rules/validation-coverage.js";
import { validationExecutorNoContext } from "./rules/validation-executor-no-context.js";
import { yamlReservedKeySafety } from "./rules/yaml-reserved-key-safety.js";
import { applyLintSettings } from "./settings.js";

const LINT_RULES: readonly LintRule[] = [
  validationCoverage,
  toolExecution,
  taskAgentBinding,
  mergeIntegrity,
  artifactOwnership,
  toolCommands,
  guardrailNoPolicyRule,
  policyStates,
  yamlReservedKeySafety,
  requiredValidationWiring,
  taskOutputValidationCompleteness,
  semanticValidationPhaseCoverage,
  entityGuardrails,
  validationExecutorNoContext,
  artifactOwnershipConsistency,
  deprecatedOwnershipFields,
  extensionUsage,
  toolSlots,
  configPathConsistency,
  memoryConsistency,
  artifactDataflow,
  secondPass,
  artifactEditorsNotEmpty,
  keyCasing,
  unauthorizedDelegation,
  danglingReference,
  duplicateId,
  handoffExampleInvalid,
  explicitFields,
  guardrailNoBindingCheck,
  bindingTargetPathVariable,
  matcherRegexInvalid,
  misspeltSetting,
  emptyDsl,
];

/** Every lint finding that the project has not switched off. Several may be about one fault. */
export async function runLint(team: Team): Promise<Finding[]> {
  const findings = [team.dropped];
  for (const [index, rule] of LINT_RULES.entries()) {
    await team.files.step("linting", index, LINT_RULES.length);
    findings.push([...(await rule(team))]);
  }
  return [...applyLintSettings(findings.flat(), team.config, team.root), ...team.bindings().findings];
}
