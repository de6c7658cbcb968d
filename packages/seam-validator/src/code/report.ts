import { paint, terminalText, type LocatedDiagnostic } from "@x/core/report";
import { countOf } from "@x/core/text";
import { listNames } from "../names.js";
import { splitPlace } from "../place.js";
import type { BasePath, CodeResult, Seam } from "./types.js";

const MAX_PLACES_SHOWN = 5;
const SOURCES: Record<BasePath["from"], string> = {
  source: "",
  config: "",
  proxy: " (from a proxy's configuration)",
  setting: " (from a .env file)",
  inference: " (inferred)",
  history: " (as before this change)",
};

export function codeDiagnostics({ blockers, warnings }: CodeResult): LocatedDiagnostic[] {
  return [...blockers, ...warnings].map((finding, index) => {
    const { check, message, location, locations = [], suggestion, dbArtifact, backendArtifact, hint } = finding;
    const evidence = dbArtifact ?? backendArtifact;
    const related = [
      ...(evidence === undefined ? [] : [{ ...splitPlace(evidence), message: suggestion ?? "what was built" }]),
      ...locations.slice(1, 1 + MAX_PLACES_SHOWN).map((place, shown) => {
        const more = shown === MAX_PLACES_SHOWN - 1 ? locations.length - 1 - MAX_PLACES_SHOWN : 0;
        return {
          ...splitPlace(place),
          message: more > 0 ? `also here, and in ${countOf(more, "more place")}` : "also here",
        };
      }),
    ];
    return {
      ruleId: check,
      severity: index < blockers.length ? "error" : "warning",
      message,
      ...splitPlace(location),
      hint,
      related: related.length > 0 ? related : undefined,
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
    "backend→frontend": `${countOf(summary.callsChecked, "call")} checked against ${countOf(summary.endpoints, "endpoint")}, ${summary.callsUnresolved} could not be resolved; ${countOf(summary.fieldsCompared, "field")} compared`,
  };
  return [
    `Layers: ${found.map(([layer, folders]) => `${layer} ${listNames(folders, 4)}`).join("; ")}`,
    ...summary.seams.map((seam) => `${seam}: ${counts[seam]}`),
    ...unchecked.map(({ seam, reason }) => `${seam}: not checked, because ${reason}`),
    ...basePaths.map(({ strip, add, from, calls }) => {
      const change = [strip && `${strip} is taken off`, add && `${add} is put before`].filter(Boolean).join(" and ");
      return `Base path: ${change} ${countOf(calls, "call")}${SOURCES[from]}`;
    }),
  ];
}

export function codeText(result: CodeResult, renderedFindings: string, color: boolean): string {
  const { summary, blockers, warnings } = result;
  const lines = [...unusedLines(result), ...checkedLines(result)];
  const verdict = blockers.length > 0 ? paint("red", "blocked", color) : paint("green", "no blocker", color);
  const left = summary.suppressed > 0 ? `; ${summary.suppressed} ignored or already known` : "";
  return `${renderedFindings}${terminalText(lines.join("\n"))}\n${verdict}: ${countOf(blockers.length, "blocker")}, ${countOf(warnings.length, "warning")}${left}\n`;
}
