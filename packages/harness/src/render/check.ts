import { paint, summarize, terminalText } from "@x/core/report";
import { countOf } from "@x/core/text";
import type { CheckReport } from "../check/report.js";
import type { CommandCheck } from "../command/run.js";
import type { StaticCheck } from "../static/evaluate.js";

export interface Row {
  mark: "pass" | "FAIL" | "note" | "skip";
  id: string;
  detail: string;
  output?: string;
}

const STYLES = { pass: "green", FAIL: "red", note: "yellow", skip: "dim" } as const;
const SHOWN_LINES = 25;

function markOf({ ok, advisory }: { ok: boolean; advisory: boolean }): Row["mark"] {
  return ok ? "pass" : advisory ? "note" : "FAIL";
}

function commandRow(check: CommandCheck): Row {
  const { id, command, ok, advisory, reason, durationMs, tests, stdout, stderr } = check;
  const wasRefused = reason === "todo_placeholder" || reason === "hollow_verification" || reason === "invalid_path";
  const facts = [
    wasRefused ? "not run" : `${(durationMs / 1000).toFixed(1)} s`,
    ok && tests && countOf(tests.passed, "test"),
    reason,
    advisory && "advisory",
  ];
  const ends = [stdout, stderr]
    .filter((text) => text.trim())
    .flatMap((text) => text.trim().split(/\r?\n/).slice(-SHOWN_LINES));
  const output = ok ? undefined : ends.map((line) => `        | ${line}\n`).join("");
  return { mark: markOf(check), id, detail: `${command} (${facts.filter(Boolean).join(", ")})`, output };
}

export function staticRow(check: StaticCheck): Row {
  return { mark: markOf(check), id: check.id, detail: check.files.join(", ") + (check.advisory ? " (advisory)" : "") };
}

export function checkRows({ checks, static_checks, judged }: CheckReport): Row[] {
  return [
    ...checks.map(commandRow),
    ...static_checks.map(staticRow),
    ...judged.map((id): Row => ({ mark: "skip", id, detail: "left to a reviewer" })),
  ];
}

export function rowsText(rows: readonly Row[], color: boolean | undefined): string {
  const width = rows.reduce((widest, { id }) => Math.max(widest, id.length), 0);
  const lines = rows.map(({ mark, id, detail, output = "" }) => {
    const line = `${id.padEnd(width)}  ${detail}`.replaceAll("\n", " ");
    return `  ${paint(STYLES[mark], mark, color)}  ${terminalText(`${line}\n${output}`)}`;
  });
  return lines.length > 0 ? `${lines.join("")}\n` : "";
}

export function verdictText(ok: boolean, color: boolean | undefined): string {
  return ok ? paint("green", "passed", color) : paint("red", "FAILED", color);
}

export function checkText(report: CheckReport, rendered: string, color: boolean): string {
  const { slug, ok, passed, executable_total, static_passed, static_total, judged, diagnostics } = report;
  const counts = `${passed} of ${countOf(executable_total, "command")}, ${static_passed} of ${static_total} static`;
  const left = judged.length > 0 ? `, ${judged.length} left to a reviewer` : "";
  return `${rowsText(checkRows(report), color)}${rendered}${terminalText(slug)}: ${verdictText(ok, color)} (${counts}${left}; ${summarize(diagnostics)})\n`;
}
