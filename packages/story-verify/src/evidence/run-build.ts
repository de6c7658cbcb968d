import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Diagnostic } from "@x/core";
import { permitReads } from "@x/core/files";
import { execute } from "../execute.js";
import type { Project } from "../project.js";
import type { TestResult } from "../results/model.js";
import type { Build, RunOutcome } from "../runners/runner.js";
import type { VerifyOptions } from "../types.js";
import { loadResults } from "./load.js";
import { suiteFailure } from "./suite-failure.js";

export interface Run extends RunOutcome {
  tests: TestResult[];
  /** Results that could not be read. */
  diagnostics: Diagnostic[];
}

export type RunSettings = VerifyOptions & { env?: NodeJS.ProcessEnv };

/** Runs a build's tests, whatever their outcome, and lends `use` the reports before they are removed. A timeout throws. */
export async function withRun<T>(
  project: Project,
  build: Build,
  options: RunSettings,
  use: (run: Run) => T | Promise<T>,
): Promise<T> {
  const cwd = join(project.root, build.folder);
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "x-story-verify-")));
  permitReads(scratch);
  try {
    const outcome = await build.runner.run({
      ...build,
      project,
      scratch,
      env: { ...process.env, ...options.env },
      parallel: options.parallelTests ?? false,
      async execute(command, env) {
        const result = await execute(command, { ...options, cwd, env: { ...options.env, ...env } });
        if (result.timedOut) throw suiteFailure(`timed out after ${options.timeoutSeconds} s`, [], result.stdout);
        return result;
      },
    });
    const { tests, diagnostics } = loadResults(project, outcome.resultFiles ?? []);
    return await use({ ...outcome, tests: [...tests, ...(outcome.tests ?? [])], diagnostics });
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}
