import type { Diagnostic, Severity } from "@x/core";
import type { Place } from "./routes/table.js";

const RULES = {
  "unresolved-path": "warning",
  "unmounted-router": "warning",
  "unread-routes": "warning",
  "unresolved-reference": "warning",
  "name-not-utf8": "warning",
  "unknown-path-base": "info",
  "no-endpoints": "warning",
} satisfies Record<string, Severity>;

export function diagnostic(ruleId: keyof typeof RULES, message: string, hint: string, place?: Place): Diagnostic {
  return { ruleId, severity: RULES[ruleId], message, ...place, hint };
}
