import type { Diagnostic } from "@x/core";
import { markdownCode, markdownText, terminalText } from "@x/core/report";
import { countOf } from "@x/core/text";
import { isFailure } from "../rules.js";
import type { ProofOutcome, ScenarioResult, StoryVerdict } from "../types.js";
import { countsText, rangesText } from "./counts.js";

/** Escapes what Markdown would act on, but for the harmless characters that would clutter a terminal. */
function prose(text: string): string {
  return markdownText(text).replace(/\\([<>])(?= )|(?<=[\p{L}\p{N}])\\(_)(?=[\p{L}\p{N}])/gu, "$1$2");
}

function findingLines({ message, file, line, hint }: Diagnostic): string[] {
  const place = file === undefined ? "" : ` (${markdownCode(line === undefined ? file : `${file}:${line}`)})`;
  return [`- ${prose(message)}${place}`, ...(hint ? [`  - ${prose(hint)}`] : [])];
}

const PROOF: Record<ProofOutcome, string> = {
  failed: "fails without the change",
  "not-loaded": "does not load without the change",
  passed: "passes without the change too",
  unknown: "not proved",
};

function scenarioLine({ scenario, test, matchedBy, withoutChange }: ScenarioResult): string {
  const proof = withoutChange ? `; ${PROOF[withoutChange]}` : "";
  return test === undefined
    ? `- [ ] ${prose(scenario)}`
    : `- [x] ${prose(scenario)}: ${markdownCode(test)} (by ${matchedBy}${proof})`;
}

function coverageTable({ files, coverageDelta }: StoryVerdict): string[] {
  if (files.length === 0) return [];
  const gaps = new Map(Object.entries(coverageDelta.uncoveredLines ?? {}));
  const branchGaps = new Map(Object.entries(coverageDelta.uncoveredBranchLines ?? {}));
  const header = ["File", "Lines", "Branches", "Uncovered lines", "Partial branches"];
  const columns = gaps.size + branchGaps.size > 0 ? header.length : 3;
  const rows = [
    header,
    ...files.map(({ path, line, branch }) => [
      prose(path),
      countsText(line, coverageDelta.lineThreshold),
      countsText(branch, coverageDelta.branchThreshold),
      rangesText(gaps.get(path) ?? []),
      rangesText(branchGaps.get(path) ?? []),
    ]),
  ].map((cells) => cells.slice(0, columns));
  const widths = header
    .slice(0, columns)
    .map((_, column) => Math.max(...rows.map((cells) => cells[column]?.length ?? 0)));
  return rows
    .toSpliced(
      1,
      0,
      widths.map((width) => "-".repeat(width)),
    )
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`);
}

function summaryLines({ tests, coverageDelta, files, acCheckResults }: StoryVerdict): string[] {
  const { line, branch, lineThreshold, branchThreshold } = coverageDelta;
  const branches = files.some((file) => file.branch)
    ? `${branch.toFixed(1)}% (needs ${branchThreshold})`
    : "not measured";
  const measured = `lines ${line.toFixed(1)}% (needs ${lineThreshold}), branches ${branches}`;
  const proven = acCheckResults.filter(({ hasTest }) => hasTest).length;
  return [
    `- Tests: ${tests.passed} passed, ${tests.skipped} skipped`,
    `- Coverage: ${files.length > 0 ? measured : "not measured"}`,
    `- Scenarios: ${proven} of ${acCheckResults.length} with a passing test`,
  ];
}

/** The verdict as Markdown that reads well both in a terminal and in a CI job summary. */
export function formatVerdict(verdict: StoryVerdict): string {
  const { passed, failures, diagnostics, acCheckResults } = verdict;
  const sections: [string, string[]][] = [
    [
      passed ? "## Story verified" : `## Story not verified: ${countOf(failures.length, "failure")}`,
      summaryLines(verdict),
    ],
    ["### Failures", diagnostics.filter(isFailure).flatMap(findingLines)],
    ["### Scenarios", acCheckResults.map(scenarioLine)],
    ["### Coverage", coverageTable(verdict)],
    ["### Notes", diagnostics.filter((diagnostic) => !isFailure(diagnostic)).flatMap(findingLines)],
  ];
  const shown = sections.filter(([, lines]) => lines.length > 0);
  return terminalText(shown.map(([heading, lines]) => `${heading}\n\n${lines.join("\n")}\n`).join("\n"));
}
