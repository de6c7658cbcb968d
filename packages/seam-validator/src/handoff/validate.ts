import { XError } from "@x/core/errors";
import type { Workspace } from "@x/core/files";
import { formatPlace } from "@x/core/facts";
import { languageOf } from "@x/syntax";
import { checkPlan, type Checked, type Voice } from "../plan/check.js";
import { assertPlanSize } from "../plan/documents.js";
import { reportOf, unclosedWarning, type Reported } from "../plan/findings.js";
import { provideApi, provideSchema, type ProvidedApi, type ProvidedSchema } from "../plan/provided.js";
import { readItems } from "../plan/read/items.js";
import type { PlanMismatch } from "../plan/rules/outcome.js";
import { placeOf } from "../place.js";
import { judge } from "../verdict/policy.js";
import { findArtifacts, type Artifacts } from "./artifacts.js";
import { SIDES, assertInput, lacksASide, parseCheckpoint } from "./input.js";
import { pickScope, scopeText } from "./scope.js";
import { enrichApi, enrichSchema, listed, soundNotes, unknownTypes } from "./summary.js";
import type { Checkpoint, HandoffFinding, HandoffOptions, HandoffResult } from "./types.js";
import { inProject } from "../workspace.js";

interface Provided {
  schema?: ProvidedSchema;
  api?: ProvidedApi;
}

const BUILT = { builtColumn: "the DB agent only created column", builtRoute: "the backend agent created" };
const scopeVoice = (speaker: string): Voice => ({
  ...BUILT,
  speaker,
  references: `${speaker} references`,
  calls: `${speaker} plans to call`,
});
const SUMMARY_VOICE: Voice = {
  ...BUILT,
  speaker: "The summary",
  references: "The summary mentions",
  calls: "The summary mentions",
};
const CLAIMS = new Set(["column-missing", "table-missing", "column-ambiguous", "endpoint-missing", "method-mismatch"]);

async function provide(workspace: Workspace, checkpoint: Checkpoint, artifacts: Artifacts): Promise<Provided> {
  const paths = [".", ...artifacts.unlisted];
  if (checkpoint === "db→backend") {
    const schema = await provideSchema(workspace, paths, artifacts.files);
    const { histories, models, gaps } = schema.facts;
    if (histories.length + models.length > 0 || gaps.some(({ kind }) => kind === "model-unread")) return { schema };
    const [gap] = gaps;
    throw new XError(
      "no-sources",
      `found no migrations or models in the project${gap ? ` (${formatPlace(gap.place)}: ${gap.reason})` : ""}`,
      {
        hint: gap?.hint ?? "Check the root, or add a schema dump.",
      },
    );
  }
  const api = await provideApi(workspace, paths);
  if (api.inventory.endpoints.length + api.gaps.length > 0) return { api };
  throw new XError("no-sources", "found no endpoint in the project, so there is nothing to check the plan against", {
    hint: "Check the root, and that the backend's framework is a supported one.",
  });
}

/** What the summary states and the files do not bear out. That its table is not called new excuses nothing here. */
function falseClaims({ mismatches }: Checked): PlanMismatch[] {
  const claims = mismatches.filter(
    ({ rule, doubts }) =>
      CLAIMS.has(rule) &&
      judge({ rule, doubts: doubts.filter(({ id }) => id !== "table-not-new") }).doubts.length === 0,
  );
  return claims.filter(({ subject }, index) => claims.findIndex((other) => other.subject === subject) === index);
}

function unreadArtifacts(
  workspace: Workspace,
  { schema, api }: Provided,
  artifacts: Artifacts,
  reported: readonly HandoffFinding[],
): HandoffFinding[] {
  const files = [...artifacts.files].filter((file) => !reported.some(({ message }) => message.startsWith(`${file}:`)));
  // An artifact that the extractor passed over may still be unreadable.
  for (const file of files)
    if (languageOf(file) !== undefined || file.endsWith(".sql") || file.endsWith(".prisma")) workspace.read(file);
  const problems = [...((schema ?? api)?.diagnostics ?? []), ...workspace.diagnostics].filter(
    ({ severity, ruleId }) => severity !== "info" && !ruleId.endsWith("-clash"),
  );
  return files.flatMap((file): HandoffFinding[] => {
    const problem = problems.find((diagnostic) => diagnostic.file === file);
    if (!problem) return [];
    const message = `An artifact could not be read in full: ${problem.message}`;
    return [
      {
        check: "unverifiable",
        subject: file,
        message,
        scopeReference: "completedAgent.artifacts",
        [schema ? "dbArtifact" : "backendArtifact"]: placeOf(file, problem.line),
      },
    ];
  });
}

async function check(workspace: Workspace, options: HandoffOptions): Promise<HandoffResult> {
  const { completedAgent, executionSequence, signal, scopeFile = "story-plan.md" } = options;
  const checkpoint = parseCheckpoint(options.checkpoint);
  const summaryText = completedAgent.contextForNext ?? "";
  if (executionSequence && lacksASide(executionSequence, checkpoint)) {
    const lists = { blockers: [], warnings: [], discrepancies: [], enrichments: [] };
    return {
      checkpoint,
      status: "skipped",
      ...lists,
      enrichedContextForNext: summaryText,
      verified: [],
      notes: [],
      excluded: [],
      leftOut: [],
      diagnostics: [],
    };
  }

  const plan = scopeText(options.nextAgentScope);
  assertPlanSize(plan, scopeFile);
  assertPlanSize(summaryText, "completedAgent.contextForNext");
  const { text, leftOut } = options.scopeIsWholePlan
    ? pickScope({ plan, checkpoint, file: scopeFile })
    : { text: plan, leftOut: [] };
  const { items, unclosed } = readItems(text, scopeFile);
  if (items.length === 0)
    throw new XError("input-invalid", "`nextAgentScope` is empty", {
      hint: "Give the next agent's plan, as Markdown or a list of bullets.",
    });
  const summary = readItems(summaryText, "completedAgent.contextForNext").items;

  signal?.throwIfAborted();
  const artifacts = findArtifacts(workspace, completedAgent.artifacts);
  const provided = await provide(workspace, checkpoint, artifacts);
  const { schema, api } = provided;
  const voice = scopeVoice(schema ? "Backend scope" : "Frontend scope");
  const planned = await checkPlan({ workspace, items, moment: "handoff", voice, ...provided });
  const claimed = await checkPlan({ workspace, items: summary, moment: "handoff", voice: SUMMARY_VOICE, ...provided });
  const handover = { artifacts: artifacts.files, summary, planned, claimed };

  const scopeName = `${SIDES[checkpoint].next} scope`;
  const inPlan = ({
    finding: { location, locations: _locations, ...finding },
    item,
    place,
  }: Reported): HandoffFinding => ({
    ...finding,
    scopeReference:
      place.file === scopeFile ? `${scopeFile} (${scopeName}, ${item?.label ?? `line ${place.line}`})` : location,
    scopeLine: place.file === scopeFile ? place.line : undefined,
  });
  const report = reportOf(planned);
  const blockers = report.blockers.map(inPlan);
  const warnings = report.warnings.map(inPlan);
  if (blockers.length + warnings.length + report.verified.length === 0) {
    const message = `The ${scopeName} depends on no ${schema ? "table or column" : "endpoint"} by name, so nothing in it was checked.`;
    warnings.push({
      check: "unverifiable",
      subject: scopeName,
      message,
      scopeReference: `${scopeFile} (${scopeName})`,
    });
  }
  warnings.push(
    ...unclosed.map((one) => inPlan(unclosedWarning(scopeFile, one))),
    ...unreadArtifacts(workspace, provided, artifacts, warnings),
  );

  const claims = [
    ...falseClaims(claimed),
    ...(api && summary.length > 0 ? await unknownTypes(workspace, api, handover) : []),
  ];
  const discrepancies: HandoffFinding[] = [
    ...artifacts.missing.map(({ artifact, reason }): HandoffFinding => ({
      check: "artifact-missing",
      subject: artifact,
      message: `${completedAgent.name ?? "The completed agent"} lists the artifact \`${artifact}\`, which ${reason}.`,
      scopeReference: "completedAgent.artifacts",
    })),
    ...claims.map(({ subject, message, suggestion, evidence, mention }): HandoffFinding => ({
      check: "summary-unknown",
      subject,
      message,
      scopeReference: `completedAgent.contextForNext (${mention.item.label})`,
      ...(evidence && { [schema ? "dbArtifact" : "backendArtifact"]: formatPlace(evidence.place) }),
      suggestion,
    })),
  ];
  const { enrichments = [], context = [] } =
    (schema ? enrichSchema(schema, handover) : api && enrichApi(api, handover)) ?? {};
  const blocked = new Set(blockers.flatMap(({ subject, subjects }) => subjects ?? subject));
  const missing = new Map(
    planned.mismatches.filter(({ subject }) => blocked.has(subject)).map((mismatch) => [mismatch.subject, mismatch]),
  );
  return {
    checkpoint,
    status:
      blockers.length > 0
        ? "blocked"
        : warnings.length + discrepancies.length + enrichments.length > 0
          ? "enriched"
          : "passed",
    blockers,
    warnings,
    discrepancies,
    enrichments,
    enrichedContextForNext: [
      ...context,
      ...listed("Named by the plan but NOT found:", [...missing.values()]),
      ...listed(
        "Claimed by the previous agent but NOT found; do not rely on:",
        discrepancies.map(({ subject }) => ({ subject })),
      ),
      ...soundNotes(
        summaryText,
        claims.map(({ subject }) => subject),
      ),
    ].join("\n"),
    verified: report.verified,
    notes: report.notes.map(inPlan),
    excluded: report.excluded,
    leftOut,
    diagnostics: (schema ?? api)?.diagnostics ?? [],
  };
}

/**
 * Checks the next agent's plan, and the completed agent's summary, against the project's files.
 * Throws an `XError` when the input is malformed or the project has nothing to check against.
 */
export async function validateHandoff(options: HandoffOptions): Promise<HandoffResult> {
  assertInput(options);
  return inProject(options, (workspace) => check(workspace, options));
}
