import { paint, summarize, terminalText } from "@x/core/report";
import type { CheckResult, CheckSummary } from "../check/types.js";
import type { SetupChange, SetupResult } from "../setup/types.js";

const STATUS_WORDS: Record<CheckSummary["status"], string> = {
  checked: "checked",
  "not-applicable": "does not apply:",
  failed: "could not run:",
};
const DRY_RUN_WORDS: Partial<Record<SetupChange["action"], string>> = {
  created: "would create",
  updated: "would update",
  deleted: "would delete",
};

export function checkText({ ok, checks, diagnostics }: CheckResult, rendered: string, color: boolean): string {
  const width = Math.max(...checks.map(({ check }) => check.length));
  const rows = checks.map(({ check, status, detail }) => `${check.padEnd(width)}  ${STATUS_WORDS[status]} ${detail}\n`);
  return `${rendered}${terminalText(rows.join(""))}\n${paint(ok ? "green" : "red", summarize(diagnostics), color)}\n`;
}

export function setupText({ changes, tests }: SetupResult, isDryRun: boolean, color: boolean): string {
  const indent = (text: string | undefined): string => (text ? `${text.replace(/^/gm, "    ")}\n` : "");
  const files = changes.map(({ file, action, added, note }) =>
    terminalText(`${(isDryRun && DRY_RUN_WORDS[action]) || action} ${file}\n${indent(added)}${indent(note)}`),
  );
  const results = tests.map(({ name, ok, cause }) =>
    ok
      ? `${paint("green", "passed", color)}: ${name}\n`
      : `${paint("red", "FAILED", color)}: ${name}\n${terminalText(indent(cause))}`,
  );
  return [files.join("") || "Nothing to remove.\n", results.join("")].filter(Boolean).join("\n");
}
