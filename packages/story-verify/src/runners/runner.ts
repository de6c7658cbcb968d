import { accessSync, constants } from "node:fs";
import { join, posix } from "node:path";
import type { Diagnostic } from "@x/core";
import { foldersAbove } from "@x/core/files";
import type { ProcessResult } from "@x/core/process";
import type { Command } from "../execute.js";
import type { Project } from "../project.js";
import type { TestResult } from "../results/model.js";

/** The story's code, as root-relative paths. */
export interface Scope {
  sources: string[];
  tests: string[];
}

/** One build tool. */
export interface Runner {
  /** As in `mvn`. */
  name: string;
  /** The folder in which this tool would run the file's tests, if it is the file's build tool. */
  folderOf(project: Project, file: string): string | undefined;
  /** Whether it is worth running when no test file was selected. */
  discoversTests?: boolean;
  /** Whether it also runs the tests that lie beside the selected ones, and can leave some out. */
  runsNeighbours?: boolean;
  /** Whether it needs the source files for more than measuring them. */
  takesSources?: boolean;
  /** Whether it obeys `--parallel-tests`. */
  runsInParallel?: boolean;
  run(job: Job): Promise<RunOutcome>;
}

/** The part of a story that one run of one tool covers. */
export interface Build extends Scope {
  runner: Runner;
  folder: string;
  /** The names of neighbours not to run. */
  leftOut?: readonly string[];
}

export interface Job extends Build {
  project: Project;
  /** An empty folder outside the project, for this run's reports. */
  scratch: string;
  /** The environment that commands inherit. */
  env: NodeJS.ProcessEnv;
  parallel: boolean;
  /** Runs a command in the build's folder. */
  execute(this: void, command: Command, env?: NodeJS.ProcessEnv): Promise<ProcessResult>;
}

export interface RunOutcome {
  process: ProcessResult;
  /** Results that the runner read itself. */
  tests?: TestResult[];
  resultFiles?: string[];
  /** Where the user can find the results afterwards. */
  resultsFolder?: string;
  /** The filter that the tool was given. Default: the names of the test files. */
  pattern?: string;
  /** Replaces the failure for a filter that selected nothing. */
  noResults?: Diagnostic;
  /** Where coverage was asked for. */
  reportFiles: string[];
  /** Set where the request settles what a report's content cannot. */
  measuresBranches?: boolean;
  /** What to do if no report was written. */
  coverageHint: string;
}

/** The folders above a file that hold one of the names, nearest first. */
export function foldersWith(project: Project, file: string, names: readonly string[]): string[] {
  return foldersAbove(file).filter((folder) => names.some((name) => project.has(posix.join(folder, name))));
}

/** A path from the build's folder that no tool can take for an option. */
export function argumentPath(folder: string, file: string): string {
  const path = posix.relative(folder, file);
  return path === "" ? "." : `./${path}`;
}

/** The project's own launcher, such as `mvnw`, if it can be run. */
export function launcher(project: Project, folder: string, name: string): string | undefined {
  const candidates = foldersAbove(posix.join(folder, "file")).map((above) => join(project.root, above, name));
  return candidates.find((path) => {
    try {
      accessSync(path, constants.X_OK);
      return true;
    } catch {
      return false;
    }
  });
}
