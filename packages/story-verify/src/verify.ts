import type { Diagnostic } from "@x/core";
import { groupBy, unique } from "@x/core/collections";
import { XError } from "@x/core/errors";
import { loweredSettings } from "./bar/config.js";
import { ignoreComments } from "./bar/ignore-comments.js";
import { removedScenarios } from "./bar/scenarios.js";
import { checkConsistency } from "./consistency/check.js";
import { checkCoverage } from "./coverage/check.js";
import { coverageDelta } from "./coverage/judge.js";
import { readEarlierRun } from "./evidence/earlier-run.js";
import type { Evidence } from "./evidence/model.js";
import { fileKind } from "./file-kinds.js";
import { openProject, type Project } from "./project.js";
import type { TestResult } from "./results/model.js";
import { unrunFindings } from "./results/unrun.js";
import { isFailure } from "./rules.js";
import type { Build, Scope } from "./runners/runner.js";
import { findCandidates } from "./scenarios/candidates.js";
import { checkScenarios } from "./scenarios/check.js";
import { allDeclaredTests } from "./test-source/declared-tests.js";
import { describeForStory, type DescribeSettings } from "./scenarios/describe.js";
import type { MatchSettings } from "./scenarios/match-rules.js";
import { loadSettings, type Settings } from "./settings.js";
import type { Story } from "./story/model.js";
import { filesOfKind, readStory } from "./story/read-story.js";
import { unresolvedFindings } from "./story/unresolved.js";
import type { StoryVerdict, VerifyOptions } from "./types.js";

const GATE_ORDER = ["story", "test", "coverage", "consistency", "smoke", "ac"];

interface Gathered {
  evidence: Evidence;
  /** Empty when nothing is to be run. */
  builds: Build[];
  files: Pick<DescribeSettings, "likely" | "matching">;
}

async function gatherEvidence(
  project: Project,
  story: Story,
  scope: Scope,
  settings: Settings & MatchSettings,
): Promise<Gathered> {
  const { coverageReports = [], testResults = [], testCommand, prove } = settings;
  const candidates = findCandidates(story.scenarios, allDeclaredTests(project), settings);
  const isEarlierRun = coverageReports.length + testResults.length > 0;
  const deleted = story.entries
    .filter(({ status, listed }) => status === "deleted" && fileKind(listed) === "source")
    .map(({ listed }) => listed);
  const builds =
    isEarlierRun && !prove
      ? []
      : (await import("./runners/plan.js")).planBuilds(project, { ...scope, deleted }, candidates, testCommand);
  const files = {
    likely: [...scope.tests, ...scope.sources, ...builds.flatMap(({ tests }) => tests)],
    matching: unique(candidates.map(({ file }) => file)),
  };
  const evidence = isEarlierRun
    ? await readEarlierRun(project, scope, settings)
    : await (
        await import("./evidence/fresh-run.js")
      ).runBuilds(project, builds, scope, { ...settings, baseline: story.baseline });
  const tests = await describeForStory(project, story, evidence.tests, { ...settings, ...files });
  return { evidence: { ...evidence, tests }, builds, files };
}

/** The ways in which the change lowers the bar that it is judged by. */
async function movedBar(
  project: Project,
  story: Story,
  sources: readonly string[],
  settings: Settings,
  options: VerifyOptions,
): Promise<Diagnostic[]> {
  const { baseline } = story;
  const hidden = await ignoreComments(project, sources, baseline);
  if (!baseline) return hidden;
  return [
    ...(await loweredSettings(settings, options, baseline)),
    ...hidden,
    ...(await removedScenarios(story, baseline)),
  ];
}

function inGateOrder(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const byGate = groupBy(diagnostics, ({ ruleId }) => ruleId.split("/")[0]);
  return GATE_ORDER.flatMap((gate) => byGate.get(gate) ?? []);
}

/**
 * Runs the story's tests, or reads an earlier run, and judges its coverage, consistency, smoke suite and scenarios.
 * Throws `story-not-found`, `story-files-not-found`, `tests-failed` or `dependency-missing` where there is no verdict.
 */
export async function verifyStory(options: VerifyOptions): Promise<StoryVerdict> {
  options.signal?.throwIfAborted();
  const project = openProject(options.root);
  const loaded = await loadSettings(project.root, options);
  const story = await readStory(project, loaded);
  if (story.entries.length === 0) {
    throw new XError("story-files-not-found", "lists no files", {
      file: story.file,
      hint: "Add a `Files:` list to its tasks or a File List section, or pass --since <git-ref>.",
    });
  }
  const scope = { sources: filesOfKind(story.entries, "source"), tests: filesOfKind(story.entries, "test") };
  const settings = {
    ...loaded,
    storyId: story.id,
    // Rust keeps its unit tests in the source files.
    storyTests: new Set([...scope.tests, ...scope.sources.filter((file) => file.endsWith(".rs"))]),
    mapping: loaded.mappings.get(story.id),
    strict: options.strictScenarios,
  };

  const bar = await movedBar(project, story, scope.sources, loaded, options);
  const { evidence, builds, files } = await gatherEvidence(project, story, scope, settings);
  options.onProgress?.({ phase: "checking coverage, consistency and scenarios" });
  const coverage = await checkCoverage(project, scope.sources, evidence, { ...settings, baseline: story.baseline });
  const consistency = await checkConsistency(project, scope.sources, options.strictConsistency ?? false);
  const scenarios = checkScenarios(story, evidence.tests, settings);
  const proof = settings.prove
    ? await (
        await import("./proof/prove.js")
      ).proveScenarios(project, story, scenarios.results, builds, { ...settings, ...files })
    : { results: scenarios.results, diagnostics: [] };
  const smoke = settings.smoke.enabled
    ? await (await import("./smoke/check.js")).checkSmoke(project, [...scope.sources, ...scope.tests], settings)
    : [];
  options.signal?.throwIfAborted();

  const diagnostics = inGateOrder([
    ...story.diagnostics,
    ...evidence.diagnostics,
    ...unrunFindings(project, scope.tests, evidence.tests),
    ...coverage.diagnostics,
    ...unresolvedFindings(story.entries),
    ...consistency,
    ...smoke,
    ...scenarios.diagnostics,
    ...proof.diagnostics,
    ...bar,
    ...project.diagnostics,
  ]);
  const failures = diagnostics.filter(isFailure).map(({ message }) => message);
  const coverageFailed = failures.some((failure) => failure.startsWith("coverage:"));
  const count = (wanted: TestResult["status"]): number =>
    evidence.tests.filter(({ status }) => status === wanted).length;
  return {
    passed: failures.length === 0,
    coverageDelta: coverageDelta(coverage.files, settings.thresholds, coverageFailed),
    failures,
    acCheckResults: proof.results,
    tests: { passed: count("passed"), skipped: count("skipped") },
    files: coverage.files.map(({ path, line, branch }) => ({ path, line, branch })),
    diagnostics,
  };
}
