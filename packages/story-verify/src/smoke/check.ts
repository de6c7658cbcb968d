import { join } from "node:path";
import type { Diagnostic } from "@x/core";
import { XError } from "@x/core/errors";
import type { ProcessResult } from "@x/core/process";
import { withBuildLock } from "../evidence/build-lock.js";
import { execute, type Command } from "../execute.js";
import type { Project } from "../project.js";
import { finding } from "../rules.js";
import { maven, mavenCommand } from "../runners/maven.js";
import type { Settings } from "../settings.js";
import { smokeLayers } from "./layers.js";

const NO_PROFILE = /profiles? .*smoke.* could not be activated/;

function runnerAbsent(hint: string): Diagnostic[] {
  return [finding("smoke/runner-absent", "configured but runner absent", { hint })];
}

function whyFailed({ timedOut, exitCode, signal }: ProcessResult): string {
  if (timedOut) return "The smoke command timed out.";
  if (exitCode === 0) return "The smoke command's output does not report this layer as OK.";
  return `The smoke command ended with ${signal ?? `exit code ${exitCode}`}. Use --verbose to see its output.`;
}

function smokeCommand(project: Project, files: readonly string[], configured?: Command): [Command, string] | undefined {
  if (configured !== undefined) return [configured, project.root];
  const folder = files.map((file) => maven.folderOf(project, file)).find(Boolean) ?? (project.has("pom.xml") && ".");
  return folder ? [[...mavenCommand(project, folder), "verify", "-Psmoke"], join(project.root, folder)] : undefined;
}

/** Runs the smoke suite. `files` are the story's, and lead to the Maven build if no command is set. */
export async function checkSmoke(
  project: Project,
  files: readonly string[],
  settings: Settings,
): Promise<Diagnostic[]> {
  const chosen = smokeCommand(project, files, settings.smoke.command);
  if (!chosen) return runnerAbsent("Set smoke.command in the config file.");
  const [command, cwd] = chosen;

  settings.onProgress?.({ phase: "running the smoke suite" });
  let run: ProcessResult;
  try {
    run = await withBuildLock(cwd, settings, () => execute(command, { ...settings, cwd }));
  } catch (error) {
    if (error instanceof XError) return runnerAbsent(`The smoke command could not start: ${error.message}.`);
    throw error;
  }
  if (NO_PROFILE.test(run.stdout)) return runnerAbsent("Add a smoke profile to the pom, or set smoke.command.");
  return smokeLayers(run.stdout, run.exitCode === 0 && !run.timedOut)
    .filter(({ passed }) => !passed)
    .map(({ name, blocks }) =>
      blocks
        ? finding("smoke/layer-failed", `${name} failed`, { hint: whyFailed(run) })
        : finding("smoke/advisory-failed", `${name} failed (advisory)`, { hint: whyFailed(run) }),
    );
}
