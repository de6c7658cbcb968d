import { paint, terminalText, type LocatedDiagnostic } from "@x/core/report";
import { countOf } from "@x/core/text";
import { listNames } from "../names.js";
import { splitPlace } from "../place.js";
import { RULES } from "../verdict/rules.js";
import type { CodeResult, Seam } from "./types.js";

const MAX_GAPS_SHOWN = 3;

export function codeDiagnostics({ blockers, warnings }: CodeResult): LocatedDiagnostic[] {
  return [...blockers, ...warnings].map((finding, index) => {
    const { check, message, location, suggestion, dbArtifact, backendArtifact } = finding;
    const evidence = dbArtifact ?? backendArtifact;
    const related =
      evidence === undefined ? undefined : [{ ...splitPlace(evidence), message: suggestion ?? "what was built" }];
    return {
      ruleId: check,
      severity: index < blockers.length ? "error" : "warning",
      message,
      ...splitPlace(location),
      hint: RULES[check].hint,
      related,
    };
  });
}

function unusedLines({ unusedEndpoints }: CodeResult): string[] {
  if (!unusedEndpoints) return [];
  return [
    `${countOf(unusedEndpoints.length, "endpoint")} that no resolved call reaches:`,
    ...unusedEndpoints.map(({ endpoint, sourceFile }) => `  ${endpoint}  ${sourceFile}`),
    "",
  ];
}

function checkedLines({ layers, summary, unchecked, basePaths }: CodeResult): string[] {
  const found = Object.entries(layers).filter(([, folders]) => folders.length > 0);
  const counts: Record<Seam, string> = {
    "db→backend": `${countOf(summary.models, "model")} and ${countOf(summary.queries, "query", "queries")} checked`,
    "backend→frontend": `${countOf(summary.callsChecked, "call")} checked against ${countOf(summary.endpoints, "endpoint")}, ${summary.callsUnresolved} could not be resolved`,
  };
  return [
    `Layers: ${found.map(([layer, folders]) => `${layer} ${listNames(folders, 4)}`).join("; ")}`,
    ...summary.seams.map((seam) => `${seam}: ${counts[seam]}`),
    ...unchecked.map(({ seam, reason }) => `${seam}: not checked, because ${reason}`),
    ...basePaths.map(({ strip, add, inferred, calls }) => {
      const change = [strip && `${strip} is taken off`, add && `${add} is put before`].filter(Boolean).join(" and ");
      return `Base path: ${change} ${countOf(calls, "call")}${inferred ? " (inferred)" : ""}`;
    }),
  ];
}

function limitLines({ incomplete, diagnostics }: CodeResult): string[] {
  const widest = incomplete.toSorted((a, b) => b.calls - a.calls).slice(0, MAX_GAPS_SHOWN);
  const more = incomplete.length - widest.length;
  const unread = new Set(
    diagnostics.filter(({ severity }) => severity !== "info").map(({ file }) => file ?? "the project"),
  );
  return [
    ...widest.map(
      ({ prefix, reason, sourceFile, calls }) =>
        `${countOf(calls, "call")} under ${prefix} can only warn: ${reason} (${sourceFile})`,
    ),
    ...(more > 0
      ? [`So can the calls under ${countOf(more, "more prefix", "more prefixes")} (--format json lists them)`]
      : []),
    ...(unread.size > 0 ? [`Not read in full: ${listNames([...unread], 3)} (--format json says why)`] : []),
  ];
}

export function codeText(result: CodeResult, renderedFindings: string, color: boolean): string {
  const { summary, blockers, warnings } = result;
  const lines = [...unusedLines(result), ...checkedLines(result), ...limitLines(result)];
  const verdict = blockers.length > 0 ? paint("red", "blocked", color) : paint("green", "no blocker", color);
  const left = summary.suppressed > 0 ? `; ${summary.suppressed} ignored or already known` : "";
  return `${renderedFindings}${terminalText(lines.join("\n"))}\n${verdict}: ${countOf(blockers.length, "blocker")}, ${countOf(warnings.length, "warning")}${left}\n`;
}
