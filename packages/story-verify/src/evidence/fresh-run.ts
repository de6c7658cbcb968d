import { join } from "node:path";
import type { Diagnostic } from "@x/core";
import { stem } from "../file-kinds.js";
import type { Project } from "../project.js";
import { finding, isFailure } from "../rules.js";
import type { Build, Scope } from "../runners/runner.js";
import type { Baseline } from "../story/baseline.js";
import type { VerifyOptions } from "../types.js";
import { withBuildLock } from "./build-lock.js";
import { loadReports } from "./load.js";
import type { Evidence } from "./model.js";
import { failuresOfOthers, judgeOtherFailures } from "./other-failures.js";
import { withRun, type Run } from "./run-build.js";
import { failIfTestsFailed, suiteFailure } from "./suite-failure.js";

type Options = VerifyOptions & { baseline?: Baseline };

function nothingRan(pattern: string, skipped: number): Diagnostic {
  const hint =
    skipped > 0
      ? "Every selected test was skipped. Enable them."
      : "List the story's tests among its files, or name them after the source files that they test.";
  return finding("test/none-ran", `no matching classes for pattern ${pattern}`, { hint });
}

function patternOf({ tests, sources }: Build): string {
  return tests.length > 0 ? tests.map(stem).join(",") : sources.map((file) => `${stem(file)}*`).join(",") || "*";
}

async function evidenceOf(project: Project, build: Build, outcome: Run, signal?: AbortSignal): Promise<Evidence> {
  const { process: run, tests, reportFiles, resultsFolder } = outcome;
  const output = `${run.stdout}\n${run.stderr}`;
  if (run.exitCode !== 0) {
    const see = resultsFolder ? `; see ${resultsFolder}` : "";
    throw suiteFailure(run.signal ?? `${build.runner.name} exit ${run.exitCode}${see}`, tests, output);
  }
  failIfTestsFailed(tests, output);
  if (!outcome.diagnostics.some(isFailure) && !tests.some(({ status }) => status === "passed")) {
    const failure = outcome.noResults ?? nothingRan(outcome.pattern ?? patternOf(build), tests.length);
    return { tests, reports: [], diagnostics: [failure], selectedNothing: true };
  }

  const written = reportFiles.filter((file) => project.has(file));
  const { reports, diagnostics } = await loadReports(project, written, { buildFolder: build.folder, signal });
  if (written.length === 0 && build.sources.length > 0)
    diagnostics.push(finding("coverage/report-missing", "report not generated", { hint: outcome.coverageHint }));
  return {
    tests,
    reports: reports.map((report) => ({
      ...report,
      measuresBranches: outcome.measuresBranches ?? report.measuresBranches,
    })),
    diagnostics: [...outcome.diagnostics, ...diagnostics],
  };
}

async function runBuild(project: Project, build: Build, options: Options): Promise<Evidence> {
  const { runner, folder } = build;
  if (build.tests.length === 0 && !runner.discoversTests)
    return { tests: [], reports: [], diagnostics: [nothingRan(patternOf(build), 0)], selectedNothing: true };

  return withBuildLock(join(project.root, folder), options, () => {
    options.onProgress?.({ phase: `running ${runner.name}${folder === "." ? "" : ` in ${folder}`}` });
    return withRun(project, build, options, async (run) => {
      const others = failuresOfOthers(project, build, run.tests);
      const remark = others.length > 0 ? await judgeOtherFailures(project, build, others, options) : undefined;
      if (!remark) return evidenceOf(project, build, run, options.signal);
      // A test that panics keeps the rest of its package from running.
      const rest = await withRun(project, { ...build, leftOut: others }, options, (rerun) =>
        evidenceOf(project, build, rerun, options.signal),
      );
      return { ...rest, diagnostics: [remark, ...rest.diagnostics] };
    });
  });
}

function withoutBuild({ sources, tests }: Scope): Evidence {
  if (sources.length + tests.length === 0) {
    const hint = "The story lists no source or test file that exists, and no test is named after its scenarios.";
    const diagnostics = [finding("test/none-ran", "no tests ran", { hint })];
    return { tests: [], reports: [], diagnostics, selectedNothing: true };
  }
  const hint =
    "No Maven, Gradle, Vitest, Jest, node:test, Cargo, Go or pytest build holds the story's code. " +
    "Set testCommand, or pass --test-results and --coverage-report.";
  const diagnostics = [
    finding("test/no-build-tool", "no build tool detected", { hint }),
    finding("coverage/report-missing", "report not generated", { hint: "No tests were run." }),
  ];
  return { tests: [], reports: [], diagnostics };
}

/** Runs each build's tests with coverage, and takes only what that run wrote. Throws `tests-failed`. */
export async function runBuilds(
  project: Project,
  builds: readonly Build[],
  scope: Scope,
  options: Options,
): Promise<Evidence> {
  if (builds.length === 0) return withoutBuild(scope);
  const runs: Evidence[] = [];
  for (const build of builds) runs.push(await runBuild(project, build, options));
  const selectedNothing = runs.every((run) => run.selectedNothing);
  // Beside a build that ran, one with none of the story's tests is no failure in itself: it may hold only types.
  // Any code in it still fails for want of coverage.
  const isExcused = (index: number): boolean =>
    !selectedNothing &&
    runs[index]?.selectedNothing === true &&
    !builds[index]?.tests.some((file) => scope.tests.includes(file));
  const ignoredBy = options.parallelTests ? builds.filter(({ runner }) => !runner.runsInParallel) : [];
  return {
    tests: runs.flatMap(({ tests }) => tests),
    reports: runs.flatMap(({ reports }) => reports),
    diagnostics: [
      ...ignoredBy.map(({ runner }) =>
        finding("test/option-ignored", `--parallel-tests has no effect on ${runner.name}`),
      ),
      ...runs.flatMap(({ diagnostics }, index) => (isExcused(index) ? [] : diagnostics)),
    ],
    selectedNothing,
  };
}
