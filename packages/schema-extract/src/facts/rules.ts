import type { Diagnostic, Severity } from "@x/core";

const RULES = {
  "sql-unterminated": {
    severity: "error",
    hint: "Close it, or set the dialect if the file is written for another database.",
  },
  "sql-not-understood": {
    severity: "warning",
    hint: "Check the statement and the dialect. What it touches is marked incomplete.",
  },
  "name-not-utf8": { severity: "warning", hint: "Save the file as UTF-8." },
  "sql-dynamic": { severity: "warning", hint: "Write the statement out, or read a schema dump instead." },
  "constraint-unknown": {
    severity: "warning",
    hint: "One of its listed keys or indexes may be gone. A schema dump would show which.",
  },
  "sql-conflict": { severity: "warning", hint: "Check that no migration is missing, repeated or out of order." },
  "sql-ambiguous": { severity: "warning", hint: "Define the table in one place, or read a schema dump instead." },
  "sql-assumed-condition": { severity: "info", hint: "Compare the result with a database if the branch may not run." },
  "sql-placeholder": { severity: "info", hint: "Names in the database may have a prefix that is not shown." },
  "external-table": { severity: "info", hint: "Include the script that creates it, if the project has one." },
  "migration-unread": { severity: "warning", hint: "Read a schema dump instead, if this step changes tables." },
  "migration-skipped": { severity: "info", hint: "Give the file by name to read it." },
  "table-clash": { severity: "warning", hint: "Look the table up under `histories`, or give one history's path." },
  "model-unresolved": { severity: "warning", hint: "Include the code that it needs, or read the migrations instead." },
  "model-name-unknown": { severity: "warning", hint: "Write the name as a constant, or read the migrations too." },
  "model-mismatch": { severity: "info", hint: "Add the migration, or correct the model." },
  "model-clash": { severity: "warning", hint: "Give the path of one service." },
} as const satisfies Record<string, { severity: Severity; hint: string }>;

export type RuleId = keyof typeof RULES;

export function finding(
  ruleId: RuleId,
  message: string,
  at: Pick<Diagnostic, "file" | "line" | "column" | "hint">,
): Diagnostic {
  const { severity, hint } = RULES[ruleId];
  return { ruleId, severity, message, ...at, hint: at.hint ?? hint };
}
