import type { Diagnostic } from "@x/core";
import { unique } from "@x/core/collections";
import { XError } from "@x/core/errors";
import { productChanges, withScratchCopy } from "@x/core/proof";
import { listOf } from "@x/core/text";
import { openProject, type Project } from "../project.js";
import type { TestResult } from "../results/model.js";
import { finding } from "../rules.js";
import type { Build } from "../runners/runner.js";
import { baseName, type Baseline } from "../story/baseline.js";
import { declaredTests } from "../test-source/declared-tests.js";
import { withRun, type RunSettings } from "./run-build.js";

const functionOf = ({ suites, name }: TestResult): string => suites[0] ?? name;

function failedFunctions(tests: readonly TestResult[]): string[] {
  // A package fails along with its tests.
  return unique(
    tests.filter(({ status, name, container }) => status === "failed" && name !== container).map(functionOf),
  );
}

/** The tests that failed, if none of them is the story's. Go runs whole packages, and so meets the tests of others. */
export function failuresOfOthers(project: Project, build: Build, tests: readonly TestResult[]): string[] {
  const selected = new Set(build.tests.flatMap((file) => declaredTests(project, file)));
  const failed = failedFunctions(tests);
  return build.runner.runsNeighbours && selected.size > 0 && !failed.some((name) => selected.has(name)) ? failed : [];
}

/** Those of the tests that fail without the change too. Undefined when there is no change to take back, or no copy. */
async function failingAtBase(
  project: Project,
  build: Build,
  baseline: Baseline,
  options: RunSettings,
): Promise<string[] | undefined> {
  const { root } = project;
  const changes = await productChanges(root, baseline.commit);
  if (changes.length === 0) return undefined;
  // The story's tests may not compile without the change.
  const tests = [...baseline.changes]
    .filter(([file]) => file.endsWith("_test.go"))
    .map(([file, status]) => ({ file, status }));
  options.onProgress?.({ phase: `running ${build.runner.name} in a copy, at the base` });
  try {
    return await withScratchCopy({ root, base: baseline.commit, changes, signal: options.signal }, async (copy) => {
      await copy.layOut([...changes, ...tests]);
      const before = openProject(copy.root);
      const present = [...build.sources, ...build.tests].filter((file) => before.stat(`${file}/..`));
      const run = { ...build, sources: [], tests: present };
      return withRun(before, run, { ...options, env: copy.env }, (result) => failedFunctions(result.tests));
    });
  } catch (error) {
    if (error instanceof XError && error.code === "copy-failed") return undefined;
    throw error;
  }
}

/** What to say of other tests that fail. Undefined when the change broke one of them. */
export async function judgeOtherFailures(
  project: Project,
  build: Build,
  names: readonly string[],
  options: RunSettings & { baseline?: Baseline },
): Promise<Diagnostic | undefined> {
  const { baseline } = options;
  const before = baseline && (await failingAtBase(project, build, baseline, options));
  if (!baseline || !before) {
    const hint = "Fix them, or pass --since <git-ref> to show that they failed before the story.";
    return finding("test/others-failed", `tests outside the story fail: ${listOf(names)}`, { hint });
  }
  if (!names.every((name) => before.includes(name))) return undefined;
  return finding("test/failed-before", `${listOf(names)} failed at ${baseName(baseline)} too, and did not count`);
}
