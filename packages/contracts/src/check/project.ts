import { XError } from "@x/core/errors";
import { resolveRoot } from "@x/core/files";
import { branchPoint } from "@x/core/git";
import { sortDiagnostics } from "@x/core/report";
import { withCopy } from "../history/copy.js";
import { snapshotOfHead, snapshotOfIndex } from "../history/snapshot.js";
import { cacheFolder } from "../history/state-folder.js";
import type { CheckInput } from "./checks.js";
import { runChecks, withoutKnown, type CheckRun } from "./run.js";
import type { CheckName, CheckOptions, CheckResult } from "./types.js";

const OF_FILES: readonly CheckName[] = ["seams", "plans", "agent-files", "dsl"];
const ALL: readonly CheckName[] = [...OF_FILES, "contract"];

async function checkStaged(input: CheckInput): Promise<CheckRun[]> {
  const base = await snapshotOfHead(input.root);
  const runs = await withCopy(input.root, await snapshotOfIndex(input.root), async (root) => {
    // The cache belongs to one root.
    const staged = { ...input, root, since: base.commit, cache: undefined };
    return withoutKnown(await runChecks(OF_FILES, staged), base, staged);
  });
  const detail = "a commit need not finish a feature";
  return [...runs, { check: "contract", status: "not-applicable", detail, diagnostics: [] }];
}

async function checkSince(input: CheckInput, ref: string): Promise<CheckRun[]> {
  const commit = await branchPoint(input.root, ref);
  const compared = { ...input, since: commit };
  return withoutKnown(await runChecks(ALL, compared), { commit, tree: commit }, compared);
}

/** Runs every static check that applies to a project. Throws `nothing-to-check` when none does. */
export async function checkProject(options: CheckOptions = {}): Promise<CheckResult> {
  const { signal, onProgress, since, staged, plans, strict } = options;
  if (staged && since !== undefined) throw new XError("usage", "`staged` compares with HEAD, and takes no `since`");
  const root = resolveRoot(options.root);
  const input = { root, signal, onProgress, plans, cache: cacheFolder(root) };
  const runs = await (staged
    ? checkStaged(input)
    : since === undefined
      ? runChecks(ALL, input)
      : checkSince(input, since));
  // A first commit may well hold nothing to check, and must still be possible.
  if (!staged && runs.every(({ status }) => status === "not-applicable")) {
    throw new XError("nothing-to-check", `no check applies to ${root}`, {
      hint: runs.map(({ check, detail }) => `${check}: ${detail}`).join("\n"),
    });
  }
  const diagnostics = sortDiagnostics(runs.flatMap((run) => run.diagnostics));
  return {
    ok: !diagnostics.some(({ severity }) => severity === "error" || (strict && severity === "warning")),
    checks: runs.map(({ check, status, detail }) => ({ check, status, detail })),
    diagnostics,
  };
}
