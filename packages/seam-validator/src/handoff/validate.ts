import { XError } from "@x/core/errors";
import { openSourceTree } from "@x/core/files";
import { markdownCode } from "@x/core/report";
import { lineAt, readItems, scopeText } from "../plan/items.js";
import { snippetReader } from "../plan/snippet.js";
import { placeOf } from "../place.js";
import { findArtifacts } from "./artifacts.js";
import { SIDES, assertInput, lacksASide, parseCheckpoint } from "./input.js";
import type { Located, SeamInput, SeamOutcome } from "./seam.js";
import type { Checkpoint, HandoffFinding, HandoffOptions, HandoffResult } from "./types.js";

const MAX_PLAN_CHARACTERS = 2 ** 21;

const SEAMS: Record<
  Checkpoint,
  {
    load(): Promise<(input: SeamInput) => Promise<SeamOutcome>>;
    checks: string;
    evidence: "dbArtifact" | "backendArtifact";
  }
> = {
  "db→backend": {
    load: async () => (await import("./db/check.js")).checkDatabaseSeam,
    checks: "table or column",
    evidence: "dbArtifact",
  },
  "backend→frontend": {
    load: async () => (await import("./api/check.js")).checkApiSeam,
    checks: "endpoint",
    evidence: "backendArtifact",
  },
};

/** Keeps the first of the findings that say the same of the same subject. */
function distinct(findings: Located[]): Located[] {
  const seen = new Set<string>();
  return findings.filter(({ check, subject }) => seen.size < seen.add(`${check} ${subject}`).size);
}

function published(
  { check, subject, message, dbArtifact, backendArtifact, suggestion }: Located,
  scopeReference: string,
): HandoffFinding {
  return { check, subject, message, scopeReference, dbArtifact, backendArtifact, suggestion };
}

/** The agent's own words go along, quoted, only when nothing in them was found false. */
function enrichedContext(outcome: SeamOutcome, summary: string, discrepancies: HandoffFinding[]): string {
  const claims = discrepancies.map(({ subject }) => `- ${markdownCode(subject)}`);
  const notes =
    claims.length > 0 ? ["", "Claimed by the previous agent but NOT found; do not rely on:", ...claims] : [];
  const isSound = summary.trim() !== "" && outcome.discrepancies.length === 0;
  const quoted = isSound
    ? [
        "",
        "The previous agent's own notes:",
        ...summary
          .trim()
          .split(/\r\n?|\n/)
          .map((line) => `> ${line}`),
      ]
    : [];
  return [...outcome.context, ...notes, ...quoted].join("\n");
}

/**
 * Checks the next agent's plan, and the completed agent's summary, against the project's files.
 * Throws an `XError` when the input is malformed or the project has nothing to check against.
 */
export async function validateHandoff(options: HandoffOptions): Promise<HandoffResult> {
  assertInput(options);
  const { completedAgent, executionSequence, root, files, signal, onProgress, scopeFile = "story-plan.md" } = options;
  const checkpoint = parseCheckpoint(options.checkpoint);
  const summaryText = completedAgent.contextForNext ?? "";
  if (executionSequence && lacksASide(executionSequence, checkpoint)) {
    return {
      checkpoint,
      status: "skipped",
      blockers: [],
      warnings: [],
      discrepancies: [],
      enrichments: [],
      enrichedContextForNext: summaryText,
      verified: [],
      diagnostics: [],
    };
  }

  const planText = scopeText(options.nextAgentScope);
  if (Math.max(planText.length, summaryText.length) > MAX_PLAN_CHARACTERS) {
    throw new XError("input-invalid", "the plan or the summary is larger than the limit of 2 MB", {
      hint: "Pass only the next agent's part.",
    });
  }
  const scope = readItems(planText);
  if (scope.length === 0)
    throw new XError("input-invalid", "`nextAgentScope` is empty", {
      hint: "Give the next agent's plan, as Markdown or a list of bullets.",
    });
  const summary = readItems(summaryText);
  const source = { root, files, signal, onProgress };
  const workspace = openSourceTree(source);
  const artifacts = findArtifacts(workspace, completedAgent.artifacts);
  const seam = SEAMS[checkpoint];
  const checkSeam = await seam.load();
  const outcome = await checkSeam({
    source,
    workspace,
    paths: [".", ...artifacts.unlisted],
    artifacts: artifacts.files,
    scope,
    summary,
    snippets: await snippetReader([...scope, ...summary]),
  });

  const scopeName = `${SIDES[checkpoint].next} scope`;
  const inPlan = (finding: Located): HandoffFinding => ({
    ...published(finding, `${scopeFile} (${scopeName}, ${finding.item.label})`),
    scopeLine: lineAt(finding.item, finding.offset),
  });
  const blocking = distinct(outcome.findings.filter(({ blocks }) => blocks));
  const blockers = blocking.map(inPlan);
  const blocked = new Set(blocking.map(({ subject }) => subject));
  const warnings = distinct(outcome.findings.filter(({ subject }) => !blocked.has(subject))).map(inPlan);
  if (outcome.findings.length === 0 && outcome.verified.length === 0) {
    const message = `The ${scopeName} depends on no ${seam.checks} by name, so nothing in it was checked.`;
    warnings.push({
      check: "unverifiable",
      subject: scopeName,
      message,
      scopeReference: `${scopeFile} (${scopeName})`,
    });
  }
  // An artifact that the extractor passed over may still be unreadable.
  for (const file of artifacts.files)
    if (/\.(sql|prisma|[cm]?[jt]sx?|java|cs|go|py)$/i.test(file)) workspace.read(file);
  for (const file of artifacts.files) {
    const problem = [...outcome.diagnostics, ...workspace.diagnostics].find(
      (own) => own.file === file && own.severity !== "info" && !own.ruleId.endsWith("-clash"),
    );
    if (!problem) continue;
    const message = `An artifact could not be read in full: ${problem.message}`;
    warnings.push({
      check: "unverifiable",
      subject: file,
      message,
      scopeReference: "completedAgent.artifacts",
      [seam.evidence]: placeOf(file, problem.line),
    });
  }

  const discrepancies: HandoffFinding[] = [
    ...artifacts.missing.map(({ artifact, reason }): HandoffFinding => ({
      check: "artifact-missing",
      subject: artifact,
      message: `${completedAgent.name ?? "The completed agent"} lists the artifact \`${artifact}\`, which ${reason}.`,
      scopeReference: "completedAgent.artifacts",
    })),
    ...distinct(outcome.discrepancies).map((finding) =>
      published(finding, `completedAgent.contextForNext (${finding.item.label})`),
    ),
  ];
  const { enrichments, verified, diagnostics } = outcome;
  const status =
    blockers.length > 0
      ? "blocked"
      : warnings.length + discrepancies.length + enrichments.length > 0
        ? "enriched"
        : "passed";
  return {
    checkpoint,
    status,
    blockers,
    warnings,
    discrepancies,
    enrichments,
    enrichedContextForNext: enrichedContext(outcome, summaryText, discrepancies),
    verified,
    diagnostics,
  };
}
