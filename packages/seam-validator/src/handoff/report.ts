import { paint, terminalText, type LocatedDiagnostic } from "@x/core/report";
import { countOf } from "@x/core/text";
import { listNames } from "../names.js";
import { splitPlace } from "../place.js";
import { passedOver } from "../plan/report.js";
import { SIDES } from "./input.js";
import { scopeText } from "./scope.js";
import type { HandoffFinding, HandoffInput, HandoffResult } from "./types.js";

/** The two ways out of a blocker: change what was built, or change the plan. */
function fixOptions({ check, subject, suggestion }: HandoffFinding, plan: string): [string, string] {
  const [method, path] = subject.includes(" ") ? subject.split(" ") : [undefined, subject];
  const rename = (kind: string): string =>
    suggestion === undefined ? `to stop relying on this ${kind}` : `to use the correct ${kind} name \`${suggestion}\``;
  if (check === "column-missing")
    return ["Update the DB migration to add/rename the column", `Update ${plan} ${rename("column")}`];
  if (check === "table-missing")
    return ["Update the DB migration to create the table", `Update ${plan} ${rename("table")}`];
  if (check === "method-mismatch")
    return [`Update the backend route to accept ${method}`, `Update ${plan} to call ${suggestion}`];
  if (suggestion === undefined)
    return [`Add the backend route ${subject}`, `Update ${plan} to stop relying on this endpoint`];
  return [
    `Update the backend route to use ${path}`,
    `Update ${plan} to reference the correct path ${suggestion.replace(`${method} `, "")}`,
  ];
}

const planName = (input: HandoffInput, { checkpoint }: HandoffResult): string =>
  `${input.scopeFile ?? "story-plan.md"} ${SIDES[checkpoint].next} scope`;

/** The plan's line, with a caret under the last part of the subject. */
function quote({ scopeLine, subject }: HandoffFinding, lines: readonly string[]): string[] {
  const line = (lines[(scopeLine ?? 0) - 1] ?? "").replaceAll("\t", " ").trim();
  const name = subject.includes("/") ? subject.replace(/^[A-Z]+ /, "") : subject.replace(/^.*\./, "");
  const at = line.includes(subject) ? line.indexOf(subject) + subject.length - name.length : line.indexOf(name);
  if (line === "" || at === -1 || name === "") return [];
  const from = at > 100 ? at - 60 : 0;
  return [
    `    ${line.slice(from, from + 160)}`,
    `    ${" ".repeat(at - from)}${"^".repeat(Math.min(name.length, 160 - (at - from)))}`,
  ];
}

function enrichmentNotice({ enrichments, checkpoint }: HandoffResult): string {
  const added = (type: string): string[] =>
    enrichments
      .filter((enrichment) => enrichment.type === type)
      .map((enrichment) => enrichment.added.replace(/ \(.*/, ""));
  const count = (type: string): string[] =>
    added(type).length > 0 ? [countOf(added(type).length, `additional ${type}`)] : [];
  if (checkpoint === "db→backend")
    return `context-bridge summary enriched with ${[...count("table"), ...count("column")].join(" and ")} found in migration files. Backend context packet updated.`;
  const endpoints = count("endpoint").map((text) => `${text} (${listNames(added("endpoint"), 3)}) and `);
  return `context-bridge summary enriched with ${endpoints.join("")}full DTO field inventory. Frontend context packet updated.`;
}

export function handoffText(result: HandoffResult, input: HandoffInput, color: boolean): string {
  const { checkpoint, status, blockers, warnings, discrepancies, enrichments, verified } = result;
  const lines = scopeText(input.nextAgentScope).split(/\r\n?|\n/);
  const block = (title: string, style: "red" | "yellow" | "green", rows: string[]): string =>
    `${paint(style, `CONTRACT ${title} [${checkpoint}]:`, color)} ${terminalText(rows.join("\n"))}\n`;
  const evidence = (finding: HandoffFinding): string[] => [
    `  Scope reference: ${finding.scopeReference}`,
    ...quote(finding, lines),
    ...(finding.dbArtifact === undefined ? [] : [`  DB artifact:     ${finding.dbArtifact}`]),
    ...(finding.backendArtifact === undefined ? [] : [`  Backend artifact: ${finding.backendArtifact}`]),
  ];
  if (status === "skipped")
    return block("CHECK", "green", [
      "skipped, as this story does not run an agent on both sides of the seam. Nothing was checked.",
    ]);

  const story = input.storyContext ? [`  Story:           ${input.storyContext.trim().split("\n")[0]}`] : [];
  const blocks = blockers.map((finding) => {
    const [built, planned] = fixOptions(finding, planName(input, result));
    return block("BLOCKER", "red", [
      finding.message,
      "",
      ...evidence(finding),
      ...story,
      "",
      "Fix the discrepancy before re-running. Options:",
      `  a) ${built}`,
      `  b) ${planned}`,
      ...(lines[(finding.scopeLine ?? 0) - 1]?.trimStart().startsWith("uses ")
        ? []
        : [`  c) If the plan does not depend on it, write \`ignore ${finding.subject}\` in a \`seams\` fence`]),
    ]);
  });
  for (const [title, findings] of [
    ["WARNING", warnings],
    ["DISCREPANCY", discrepancies],
  ] as const) {
    blocks.push(
      ...findings.map((finding) =>
        block(title, "yellow", [`${finding.message} [${finding.check}]`, ...evidence(finding)]),
      ),
    );
  }
  if (status !== "blocked")
    blocks.push(block("CHECK", "green", [enrichments.length > 0 ? enrichmentNotice(result) : "no blocker."]));
  const aside = passedOver(result);
  if (aside.length > 0) blocks.push(`${terminalText(aside.join("\n"))}\n`);
  const counts = [
    countOf(blockers.length, "blocker"),
    countOf(warnings.length, "warning"),
    countOf(discrepancies.length, "discrepancy", "discrepancies"),
  ];
  return `${blocks.join("\n")}\n${status}: ${counts.join(", ")}; ${countOf(verified.length, "reference")} verified\n`;
}

/** The findings for SARIF and GitHub: at the plan's line when the plan is a file, else at the evidence. */
export function handoffDiagnostics(result: HandoffResult, input: HandoffInput): LocatedDiagnostic[] {
  return [...result.blockers, ...result.warnings, ...result.discrepancies].map((finding, index) => {
    const blocks = index < result.blockers.length;
    const artifact = finding.dbArtifact ?? finding.backendArtifact;
    const evidence = artifact === undefined ? undefined : splitPlace(artifact);
    const inPlan = input.scopeFile !== undefined && finding.scopeLine !== undefined;
    return {
      ruleId: finding.check,
      severity: blocks ? "error" : "warning",
      message: finding.message,
      ...(inPlan ? { file: input.scopeFile, line: finding.scopeLine } : evidence),
      hint: blocks ? `${fixOptions(finding, planName(input, result)).join(". Or: ")}.` : undefined,
      related: inPlan && evidence ? [{ ...evidence, message: finding.suggestion ?? "What was built" }] : undefined,
    };
  });
}
