import { asRule } from "../findings/as-rule.js";
import { unknownIds } from "../model/ids.js";
import { payloadFindings } from "../validate/handoff-schemas.js";
import { readOnlyWriters, unreadablePrerequisites } from "../validate/permissions.js";
import { brokenReferences } from "../validate/references.js";
import type { LintRule } from "../lint/rules/rule.js";

/** What `validate` checks too, under the ids and dotted paths that agent-contracts gives it in `lint`. */
export const secondPass: LintRule = ({ catalog }) => {
  const handoffKinds = catalog.workflowSteps.flatMap(({ step, at }) =>
    step.type === "handoff" ? unknownIds(catalog, "handoff_types", step.handoff_kind, [...at, "handoff_kind"]) : [],
  );
  const payloads = [...catalog.handoff_types].flatMap(([id, { schema }]) => [
    ...payloadFindings(schema, ["handoff_types", id, "schema"], true),
  ]);
  const findings = [
    ...brokenReferences(catalog).flatMap((found) => (found.lintRule ? { ...found, rule: found.lintRule } : [])),
    ...asRule("workflow-step-refs", handoffKinds),
    ...asRule("readonly-agent-no-writes", readOnlyWriters(catalog)),
    ...asRule("agent-prerequisite-readable", unreadablePrerequisites(catalog)),
  ];
  return [
    ...findings.map((finding) => ({ ...finding, path: finding.at.join(".") })),
    ...asRule("handoff-payload-integrity", payloads),
  ];
};
