import type { LintRule } from "./rule.js";

const rule = "memory-consistency";

export const memoryConsistency: LintRule = function* ({ catalog }) {
  for (const [id, { memory = {} }] of catalog.agents) {
    const at = ["agents", id, "memory"];
    if (memory.resumable && !memory.emits_memory_ref) {
      const message = `\`${id}\` is resumable but gives no reference to resume from`;
      yield { rule, severity: "warning", at, message, hint: "Set `emits_memory_ref: true`." };
    }
    if (memory.ref_required && !memory.resumable)
      yield {
        rule,
        at,
        message: `\`${id}\` needs a memory reference but cannot resume`,
        hint: "Set `resumable: true`.",
      };
  }
};
