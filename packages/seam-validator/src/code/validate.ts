import { uniqueBy } from "@x/core/collections";
import { XError } from "@x/core/errors";
import { relativePath, resolveRoot, type Workspace } from "@x/core/files";
import { sortDiagnostics } from "@x/core/report";
import { compareText } from "@x/core/text";
import { splitPlace } from "../place.js";
import { acceptedBy, readBaseline, writeBaseline } from "./baseline.js";
import { examine, type Examined } from "./examine.js";
import { findingsOf, judgeAll } from "./findings.js";
import { ignoredBy, settingsOf } from "./settings.js";
import { History, openBase } from "./since.js";
import type { CodeConfig, CodeOptions, CodeResult } from "./types.js";
import { inProject } from "../workspace.js";

function assertChecked({ unchecked, summary, gaps }: Examined, config: CodeConfig, before?: Examined): void {
  const asked = unchecked.filter(({ seam }) => (seam === "db→backend" ? config.db : config.frontend) !== undefined);
  if (summary.seams.length > 0 && asked.length === 0) return;
  const reasons = (asked.length > 0 ? asked : unchecked).map(({ seam, reason }) => `${seam}: ${reason}`);
  if (summary.seams.length === 0 && before?.summary.seams.length)
    throw new XError("seam-lost", `the change leaves no seam to check (${reasons.join("; ")})`, {
      hint: "Check that the layer was meant to go.",
    });
  const isNamed = (config.db ?? config.backend ?? config.frontend) !== undefined;
  const usual = isNamed
    ? "Check that the folders hold these layers, and that their stacks are supported ones."
    : "Check the root. A layer that lies in another checkout can be named with --db, --backend or --frontend.";
  throw new XError("no-seam", `found no seam to check (${reasons.join("; ")})`, {
    hint: gaps.find(({ hint }) => hint)?.hint ?? usual,
  });
}

function byPlace(a: string, b: string): number {
  const [first, second] = [splitPlace(a), splitPlace(b)];
  return compareText(first.file, second.file) || (first.line ?? 0) - (second.line ?? 0);
}

async function check(
  workspace: Workspace,
  root: string | undefined,
  config: CodeConfig,
  options: CodeOptions,
): Promise<CodeResult> {
  const { signal, onProgress, since, updateBaseline } = options;
  let baseline = root === undefined || updateBaseline ? [] : readBaseline(root, config.baseline);
  const run = { signal, onProgress };
  const base = since === undefined ? undefined : await openBase(workspace, since);
  // A layer that the branch adds was not there to be named.
  const isAtBase = [config.db, config.backend, config.frontend].every(
    (folder) => folder === undefined || base?.workspace.kind(relativePath(workspace.root, folder)),
  );
  const before = base && isAtBase ? await examine(base.workspace, run, config) : undefined;
  const examined = await examine(workspace, run, config, before);
  assertChecked(examined, config, before);

  const history = base && before && new History(base, before, workspace);
  const judged = judgeAll(
    history ? examined.mismatches.map((mismatch) => history.settle(mismatch)) : examined.mismatches,
    config,
  ).filter(({ level }) => level !== "note");
  const isIgnored = ignoredBy(config);
  const reported = judged.filter((one) => one.level !== "off" && !isIgnored(one));
  if (root !== undefined && updateBaseline)
    baseline = writeBaseline(root, reported, examined.summary.seams, config.baseline);
  const isAccepted = acceptedBy(baseline);
  const fresh = reported.filter((one) => !isAccepted(one) && !history?.wasThere(one.mismatch));

  const blockers = findingsOf(fresh.filter(({ level }) => level === "blocker"));
  const warnings = findingsOf(fresh.filter(({ level }) => level === "warning"));
  const { calls, layers, basePaths, unchecked, incomplete, summary, unusedEndpoints, diagnostics } = examined;
  return {
    status: blockers.length > 0 ? "blocked" : warnings.length > 0 ? "enriched" : "passed",
    blockers,
    warnings,
    calls: calls.toSorted((a, b) => byPlace(a.sourceFile, b.sourceFile) || compareText(a.path, b.path)),
    layers,
    basePaths,
    unchecked,
    incomplete,
    summary: { ...summary, suppressed: judged.length - fresh.length },
    ...(options.unused ? { unusedEndpoints } : {}),
    diagnostics: sortDiagnostics(uniqueBy(diagnostics)),
  };
}

/**
 * Checks a project's models and queries against its migrations, and its frontend's calls against its endpoints.
 * Throws `no-seam` when neither can be checked, or one that was asked for cannot. That is `seam-lost` if the base had one.
 */
export async function validateCode(options: CodeOptions = {}): Promise<CodeResult> {
  const { files, since, updateBaseline } = options;
  const root = options.root === undefined && files !== undefined ? undefined : resolveRoot(options.root);
  if (root === undefined && (since !== undefined || updateBaseline))
    throw new XError("invalid-option", "`since` and `updateBaseline` need a `root`");
  const config = settingsOf(options, root);
  return inProject({ ...options, root }, (workspace) => check(workspace, root, config, options));
}
