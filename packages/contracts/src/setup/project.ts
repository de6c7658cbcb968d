import { XError } from "@x/core/errors";
import { realPath, relativePath, resolveRoot } from "@x/core/files";
import { checkoutTop } from "@x/core/revision";
import { launchOf } from "./launch.js";
import { planServer, serverEntry } from "./mcp-entry.js";
import { planPreCommit, preCommitCommand } from "./pre-commit.js";
import { testHook, testHooksAreOn, testPreCommit, testServer } from "./self-test.js";
import { LOCAL_SETTINGS, SHARED_SETTINGS, hookCommand, planSettings } from "./settings.js";
import type { SetupOptions, SetupResult, SetupTest } from "./types.js";
import { actionOf, applyWrite, readUserFile, type PlannedWrite } from "./user-file.js";
import { planWorkflow } from "./workflow.js";

interface SetupPlan {
  writes: PlannedWrite[];
  tests: (() => SetupTest | Promise<SetupTest>)[];
}

const isWorthTelling = (write: PlannedWrite): boolean => actionOf(write) !== "unchanged";

async function planRemoval(root: string): Promise<SetupPlan> {
  const writes = [
    planSettings(root, SHARED_SETTINGS, undefined),
    planSettings(root, LOCAL_SETTINGS, undefined),
    planServer(root, undefined),
    planWorkflow(root, undefined),
    ...(checkoutTop(root) === undefined ? [] : [await planPreCommit(root, undefined)]),
  ];
  return { writes: writes.filter(isWorthTelling), tests: [] };
}

async function planSetup(root: string, { allowCommands, github, preCommit }: SetupOptions): Promise<SetupPlan> {
  const launch = launchOf(root, "contracts");
  if (!launch) {
    const hint = "Install x-contracts in the project.";
    throw new XError("command-not-found", "found no `x-contracts` command for the hook to run", { hint });
  }
  const command = hookCommand(launch, allowCommands);
  // A path of this machine stays out of the shared settings. With the shared hook in place, a local one would run beside it.
  const writes =
    launch.source === "machine"
      ? [planSettings(root, LOCAL_SETTINGS, command)]
      : [
          planSettings(root, SHARED_SETTINGS, command),
          ...[planSettings(root, LOCAL_SETTINGS, undefined)].filter(isWorthTelling),
        ];
  const tests: SetupPlan["tests"] = [() => testHook(root, command), () => testHooksAreOn(root)];
  const addTested = (write: PlannedWrite, test: () => SetupTest): void => {
    writes.push(write);
    if (!write.isKept) tests.push(test);
  };

  const server = launchOf(root, "mcp");
  if (server) {
    const entry = serverEntry(server, allowCommands);
    addTested(planServer(root, entry), () => testServer(root, entry));
  } else {
    const file = readUserFile(root, ".mcp.json");
    writes.push({ file, text: file.text, isKept: true, note: "x-mcp is not installed, so no server was added." });
  }
  if (github) writes.push(planWorkflow(root, launch));
  if (preCommit) {
    const line = preCommitCommand(root, launch);
    addTested(await planPreCommit(root, line), () => testPreCommit(root, line));
  }
  return { writes, tests };
}

/**
 * Adds the hook and the MCP server to a project, keeping all that is there, and then runs them.
 * Throws, having written nothing, when a file that it must change cannot be read.
 */
export async function setUpProject(options: SetupOptions = {}): Promise<SetupResult> {
  const root = realPath(resolveRoot(options.root));
  const plan = await (options.remove ? planRemoval(root) : planSetup(root, options));
  options.signal?.throwIfAborted();
  const tests: SetupTest[] = [];
  if (!options.dryRun) {
    plan.writes.forEach(applyWrite);
    for (const test of plan.tests) tests.push(await test());
  }
  const changes = plan.writes.map((write) => {
    const action = actionOf(write);
    const added = action === "unchanged" ? undefined : write.added;
    return { file: relativePath(root, write.file.path), action, added, note: write.note };
  });
  return { ok: tests.every(({ ok }) => ok), changes, tests };
}
