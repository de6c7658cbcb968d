import { summarize, terminalText } from "@x/core/report";
import { countOf } from "@x/core/text";
import type { GateResult } from "../gate/gate.js";
import { checkRows, rowsText, staticRow, verdictText, type Row } from "./check.js";
import { proofRows } from "./proof.js";

export function gateText(
  result: GateResult,
  rendered: string,
  { advisory, color }: { advisory?: boolean; color?: boolean },
): string {
  const { slug, ok, status, stage, check, proof, static_checks, deferred, diagnostics } = result;
  const waiting = deferred.map((id): Row => ({ mark: "skip", id, detail: "runs at the qa stage" }));
  const rows = check
    ? [...checkRows(check), ...(proof ? proofRows(proof) : [])]
    : [...static_checks.map(staticRow), ...waiting];
  const notes = [
    summarize(diagnostics),
    deferred.length > 0 && `${countOf(deferred.length, "command")} not run`,
    advisory && "advisory only",
  ];
  return `${rowsText(rows, color)}${rendered}${terminalText(slug)}: ${stage} gate ${status === "skipped" ? status : verdictText(ok, color)} (${notes.filter(Boolean).join("; ")})\n`;
}
