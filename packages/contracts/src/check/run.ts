import { groupBy } from "@x/core/collections";
import { ignoredEntries } from "@x/core/revision";
import { withCopy } from "../history/copy.js";
import type { Snapshot } from "../history/snapshot.js";
import { CHECKS, type CheckInput } from "./checks.js";
import { describeFailure, failureDiagnostic } from "./failure.js";
import type { CheckDiagnostic, CheckName, CheckSummary } from "./types.js";

export interface CheckRun extends CheckSummary {
  diagnostics: CheckDiagnostic[];
}

async function runCheck(check: CheckName, input: CheckInput): Promise<CheckRun> {
  try {
    const outcome = await CHECKS[check](input);
    if ("notApplicable" in outcome)
      return { check, status: "not-applicable", detail: outcome.notApplicable, diagnostics: [] };
    const diagnostics = outcome.diagnostics.map((diagnostic) => ({ check, ...diagnostic }));
    return { check, status: "checked", detail: outcome.checked, diagnostics };
  } catch (error) {
    input.signal?.throwIfAborted();
    const diagnostics = [{ check, ...failureDiagnostic(error) }];
    return { check, status: "failed", detail: describeFailure(error), diagnostics };
  }
}

/** One check that cannot run does not keep the others from it. */
export async function runChecks(checks: readonly CheckName[], input: CheckInput): Promise<CheckRun[]> {
  const runs: CheckRun[] = [];
  for (const check of checks) runs.push(await runCheck(check, input));
  return runs;
}

/** One for each of a finding's places, less the line, since an edit above it moves that. */
function identities({ check, ruleId, severity, file, subject, message, locations }: CheckDiagnostic): string[] {
  const files = locations?.map((place) => place.replace(/:\d+$/, "")) ?? [file];
  return files.map((each) => [check, ruleId, severity, each, subject ?? message].join("\0"));
}

/** Drops the findings that the base had too. The base is laid out and checked only if there is something to drop. */
export async function withoutKnown(runs: readonly CheckRun[], base: Snapshot, input: CheckInput): Promise<CheckRun[]> {
  const isOpen = ({ check, status, diagnostics }: CheckRun): boolean => {
    // The seam validator has compared with the commit itself, and a plan that was named is checked whole.
    const isSettled = check === "plans" || (check === "seams" && base.tree === base.commit);
    return status === "checked" && diagnostics.length > 0 && !isSettled;
  };
  const checks = runs.filter(isOpen).map(({ check }) => check);
  if (checks.length === 0) return [...runs];
  const before = await withCopy(input.root, base, (root) => runChecks(checks, { ...input, root, cache: undefined }));
  const known = groupBy(
    before.flatMap(({ diagnostics }) => diagnostics.flatMap(identities)),
    (identity) => identity,
  );
  // Git cannot tell what an ignored file held before, so nothing shows that a fault in it is new.
  const ignored = await ignoredEntries(input.root);
  const isIgnored = (file: string = ""): boolean =>
    ignored.some((entry) => (entry.endsWith("/") ? file.startsWith(entry) : file === entry));
  const isNew = (diagnostic: CheckDiagnostic): boolean =>
    identities(diagnostic).some((identity) => known.get(identity)?.pop() === undefined) && !isIgnored(diagnostic.file);
  return runs.map((run) => (isOpen(run) ? { ...run, diagnostics: run.diagnostics.filter(isNew) } : run));
}
