import { paint, terminalText, type LocatedDiagnostic } from "@x/core/report";
import { countOf, listOf } from "@x/core/text";
import { splitPlace } from "../place.js";
import type { PlanFinding, PlanResult } from "./types.js";

const SHOWN = 12;

/** What was passed over, so that a reader can tell that it was. */
export function passedOver({
  notes,
  excluded,
  leftOut,
}: Pick<PlanResult, "excluded" | "leftOut"> & { notes: readonly { check: string; subject: string }[] }): string[] {
  const row = (title: string, names: string[]): string[] =>
    names.length > 0 ? [`${title}: ${listOf(names, SHOWN)}`] : [];
  const missing = notes.filter(({ check }) => check !== "untyped-response" && check !== "no-explicit-url");
  return [
    ...row(
      "Taken for something else",
      missing.map(({ subject }) => subject),
    ),
    ...row(
      "Excluded by the plan",
      excluded.map(({ subject }) => subject),
    ),
    ...row(
      "Not read",
      leftOut.map(({ title, location }) => `${title} (${location})`),
    ),
  ];
}

export function planText(result: PlanResult, color: boolean): string {
  const { status, blockers, warnings, verified, planned } = result;
  const block = (
    title: string,
    style: "red" | "yellow",
    { check, message, location, dbArtifact, backendArtifact, suggestion, hint }: PlanFinding,
  ): string => {
    const evidence = dbArtifact ?? backendArtifact;
    const rows = [
      `${message} [${check}]`,
      `  At:      ${location}`,
      evidence && evidence !== location && `  See:     ${evidence}`,
      suggestion && `  Nearest: ${suggestion}`,
      `  Next:    ${hint}`,
    ];
    return `${paint(style, `PLAN ${title}:`, color)} ${terminalText(rows.filter(Boolean).join("\n"))}\n\n`;
  };
  const lists = [...(planned.length > 0 ? [`To be built: ${listOf(planned, SHOWN)}`] : []), ...passedOver(result)];
  const counts = `${countOf(blockers.length, "blocker")}, ${countOf(warnings.length, "warning")}; ${verified.length} verified, ${planned.length} planned`;
  return [
    ...blockers.map((finding) => block("BLOCKER", "red", finding)),
    ...warnings.map((finding) => block("WARNING", "yellow", finding)),
    lists.length > 0 ? `${terminalText(lists.join("\n"))}\n\n` : "",
    `${status}: ${counts}\n`,
  ].join("");
}

/** The findings for SARIF and GitHub. */
export function planDiagnostics({ blockers, warnings }: PlanResult): LocatedDiagnostic[] {
  return [...blockers, ...warnings].map(
    ({ check, message, location, hint, dbArtifact, backendArtifact, suggestion }, index) => {
      const evidence = dbArtifact ?? backendArtifact;
      return {
        ruleId: check,
        severity: index < blockers.length ? "error" : "warning",
        message,
        ...splitPlace(location),
        hint,
        related:
          evidence === undefined || evidence === location
            ? undefined
            : [{ ...splitPlace(evidence), message: suggestion ?? "What was built" }],
      };
    },
  );
}
