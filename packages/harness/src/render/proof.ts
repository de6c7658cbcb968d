import { summarize, terminalText } from "@x/core/report";
import type { Proof } from "../proof/model.js";
import type { ProveResult } from "../proof/prove.js";
import { checkRows, rowsText, verdictText, type Row } from "./check.js";

export function proofRows({ claims }: Proof): Row[] {
  return claims.map(({ claim, status, proved_by }): Row => {
    if (status === "proved")
      return {
        mark: "pass",
        id: "proof",
        detail: `${claim}: without the change, ${proved_by.join(" and ")} would fail`,
      };
    return { mark: status === "waived" ? "skip" : "FAIL", id: "proof", detail: `${claim}: ${status}` };
  });
}

export function proveText(
  { ok, slug, check, proof, diagnostics }: ProveResult,
  rendered: string,
  color: boolean,
): string {
  const rows = rowsText([...checkRows(check), ...(proof ? proofRows(proof) : [])], color);
  const isWaived = ok && proof?.claims.every(({ status }) => status === "waived");
  return `${rows}${rendered}${terminalText(slug)}: proof ${isWaived ? "waived" : verdictText(ok, color)} (${summarize(diagnostics)})\n`;
}
