import { groupBy, unique } from "@x/core/collections";
import type { ChangedFile } from "@x/core/git";
import type { ScratchCopy } from "@x/core/proof";
import { withRun, type RunSettings } from "../evidence/run-build.js";
import { fileKind } from "../file-kinds.js";
import { openProject, type Project } from "../project.js";
import { testLabel, type TestResult } from "../results/model.js";
import type { Build } from "../runners/runner.js";
import { assignTests, isSound } from "../scenarios/assign.js";
import { describeForStory, type DescribeSettings } from "../scenarios/describe.js";
import type { Story } from "../story/model.js";
import { declaredTests } from "../test-source/declared-tests.js";
import type { ProofOutcome } from "../types.js";

export type ProofSettings = RunSettings & DescribeSettings;

export interface Outcome {
  outcome: ProofOutcome;
  detail: string;
}

interface Trial {
  copy: ScratchCopy;
  project: Project;
  story: Story;
  builds: readonly Build[];
  changes: readonly ChangedFile[];
  settings: ProofSettings;
}

interface CopyRun {
  tests: TestResult[];
  /** Why the run as a whole failed. */
  failure: string | undefined;
}

type OutcomeReader = (test: TestResult) => ProofOutcome;

const COMPILED = /\.(java|kt|scala|cs|go|rs)$/;
const BEST_FIRST: readonly ProofOutcome[] = ["failed", "not-loaded", "passed", "unknown"];

const keyOf = ({ container, suites, name, file }: TestResult): string =>
  JSON.stringify([file, container, suites, name]);

/** Coverage is not asked for, since a tool may refuse a source file that the base lacks. */
async function runInCopy(trial: Trial, reverted: readonly ChangedFile[], builds: readonly Build[]): Promise<CopyRun> {
  const { copy, project, story, settings } = trial;
  settings.onProgress?.({
    phase: `running the tests in a copy, ${reverted.length > 0 ? "without" : "with"} the change`,
  });
  await copy.layOut(reverted);
  const runs: CopyRun[] = [];
  for (const build of builds) {
    const job = { ...build, sources: build.runner.takesSources ? build.sources : [] };
    runs.push(
      await withRun(
        openProject(copy.root),
        job,
        { ...settings, env: copy.env },
        ({ tests, process: { exitCode, signal } }) => ({
          tests: tests.map((test) => ({ ...test, file: test.file?.replace(copy.root, () => project.root) })),
          failure: exitCode === 0 ? undefined : (signal ?? `${build.runner.name} exit ${exitCode}`),
        }),
      ),
    );
  }
  const tests = await describeForStory(
    project,
    story,
    runs.flatMap((run) => run.tests),
    settings,
  );
  return { tests, failure: runs.find(({ failure }) => failure)?.failure };
}

async function runWithout(
  trial: Trial,
  reverted: readonly ChangedFile[],
  builds: readonly Build[],
): Promise<OutcomeReader> {
  const { tests, failure } = await runInCopy(trial, reverted, builds);
  const byKey = groupBy(tests, keyOf);
  // Rust's unit tests go with a file that is new.
  const removed = new Set<string | undefined>(
    reverted.filter(({ status }) => status === "added").map(({ file }) => file),
  );
  return (test) => {
    const statuses = byKey.get(keyOf(test))?.map(({ status }) => status) ?? [];
    if (statuses.length === 0) return failure !== undefined || removed.has(test.file) ? "not-loaded" : "unknown";
    return statuses.includes("failed") ? "failed" : statuses.includes("passed") ? "passed" : "unknown";
  };
}

/** A compiler that rejects one test file runs none. So a file is tried again with the other changed tests taken back too. */
async function runAlone(trial: Trial, file: string): Promise<OutcomeReader | undefined> {
  const { project, story, builds, changes } = trial;
  const others = [...(story.baseline?.changes ?? [])]
    .filter(([other]) => other !== file && fileKind(other) === "test" && COMPILED.test(other))
    .filter(([other]) => declaredTests(project, other).length > 0)
    .map(([other, status]) => ({ file: other, status }));
  const build = builds.find(({ tests }) => tests.includes(file));
  if (!build || !COMPILED.test(file) || others.length === 0) return undefined;
  return runWithout(trial, [...changes, ...others], [{ ...build, tests: [file] }]);
}

/** How each scenario's tests fare without the change. Only those count that pass in the same copy with it. */
export async function outcomesInCopy(trial: Trial): Promise<Outcome[]> {
  const { story, builds, changes, settings } = trial;
  const together = await runWithout(trial, changes, builds);
  const control = await runInCopy(trial, [], builds);
  const testsByScenario = assignTests(story.scenarios, control.tests, settings).map((matches) =>
    matches.map(({ test }) => test).filter(isSound),
  );
  const unloaded = testsByScenario.flat().filter((test) => together(test) === "not-loaded");
  const alone = new Map<string | undefined, OutcomeReader | undefined>();
  for (const file of unique(unloaded.map((test) => test.file))) alone.set(file, await runAlone(trial, file));

  return testsByScenario.map((tests) => {
    const outcomes = tests.map((test) => (alone.get(test.file) ?? together)(test));
    const outcome = BEST_FIRST.find((each) => outcomes.includes(each)) ?? "unknown";
    const test = tests[outcomes.indexOf(outcome)];
    const detail = test
      ? `${testLabel(test)} ${outcome === "passed" ? "passes" : "does not run"} without the change`
      : `its test does not pass in the scratch copy even with the change (${control.failure ?? "it did not run"})`;
    return { outcome, detail };
  });
}
