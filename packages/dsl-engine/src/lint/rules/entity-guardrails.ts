import { GUARDED_SECTIONS, isGuarded } from "../../model/catalog.js";
import { unknownIds } from "../../model/ids.js";
import { asRule } from "../../findings/as-rule.js";
import type { LintRule } from "./rule.js";

export const entityGuardrails: LintRule = function* ({ catalog }) {
  const named = new Set<string>();
  for (const section of GUARDED_SECTIONS) {
    for (const [id, { guardrails = [] }] of catalog[section]) {
      for (const guardrail of guardrails) named.add(guardrail);
      const unknown = unknownIds(catalog, "guardrails", guardrails, [section, id, "guardrails"]);
      yield* asRule("entity-guardrail-undefined", unknown, { path: 3 });
      if (isGuarded(catalog, section, id)) continue;
      const hint = "Name one in its `guardrails`, or add it to a guardrail's `scope`.";
      yield { rule: "entity-no-guardrails", at: [section, id], message: `no guardrail covers \`${id}\``, hint };
    }
  }
  for (const [id, { scope }] of catalog.guardrails) {
    if (named.has(id) || scope.workflows?.length || GUARDED_SECTIONS.some((section) => scope[section]?.length))
      continue;
    const hint = "Give it a `scope`, or name it in an entity's `guardrails`.";
    yield { rule: "guardrail-orphaned", at: ["guardrails", id], message: `\`${id}\` covers nothing`, hint };
  }
};
