import { statSync } from "node:fs";
import { join } from "node:path";
import { ifGitWorks } from "@x/core/revision";
import { listOf } from "@x/core/text";
import { failureSignature, outputDigest } from "../command/output.js";
import { isScored, kindOf } from "../contract/model.js";
import { criteriaDigest, type ContractSource } from "../contract/read.js";
import { isBookkeeping, listFiles } from "../feature/changes.js";
import type { Feature } from "../store/feature.js";
import { readStored } from "../store/json-file.js";
import type { FailureSignature } from "../feature/progress.js";
import validateLastCheck from "../generated/last-check.js";
import { finding, type Finding } from "../rules.js";

interface SavedResult {
  id: string;
  ok: boolean;
  advisory?: boolean;
  command?: string;
  stdout?: string;
  stderr?: string;
  signature?: string | null;
  detail?: string | null;
}

/** A saved report, ours or aioson's. */
export interface LastCheck {
  ok: boolean;
  checked_at?: string;
  contract_digest?: string;
  checks?: SavedResult[];
  static_checks?: SavedResult[];
}

export function readLastCheck({ planRoot, lastCheckFile }: Feature): LastCheck | undefined {
  return readStored(planRoot, lastCheckFile, validateLastCheck, "last-check-invalid") as LastCheck | undefined;
}

/** Why the last check does not show that the contract, as it now stands, is met. */
export function unprovenBy(last: LastCheck | undefined, source: ContractSource | undefined): string | undefined {
  if (!source) return "there is no contract to check";
  if (!last) return "no check has been run";
  if (!last.ok) return "the last check failed";
  if (last.contract_digest !== undefined && last.contract_digest !== criteriaDigest(source.criteria)) {
    return "the criteria have changed since the last check";
  }
  const passed = [...(last.checks ?? []), ...(last.static_checks ?? [])].filter(({ ok }) => ok);
  const checkable = source.criteria.filter((criterion) => isScored(criterion) && kindOf(criterion) !== "judged");
  if (checkable.length === 0) return "the contract checks nothing";
  const left = checkable.filter(
    ({ id, verification }) =>
      !passed.some((result) => result.id === id && result.command?.trim() === verification?.trim()),
  );
  return left.length > 0 ? `the last check left out ${listOf(left.map(({ id }) => id))}` : undefined;
}

export function failuresIn({ checks = [], static_checks = [] }: LastCheck, now: string): FailureSignature[] {
  return [...checks, ...static_checks]
    .filter(({ ok, advisory }) => !ok && !advisory)
    .map(({ id, signature, stdout = "", stderr = "", detail }) => ({
      signature: signature ?? failureSignature(id, null, detail ?? ""),
      criterion_id: id,
      recorded_at: now,
      // Test runners fail on standard output, where the signature cannot tell one failing test from another.
      output_digest: outputDigest(`${stdout}\n${stderr}`),
    }));
}

/** A warning when work has been saved since the last check. */
export async function outdatedCheck(feature: Feature, ignored: string | undefined): Promise<Finding[]> {
  const { root, planRoot, lastCheckFile } = feature;
  const savedAt = (file: string, folder: string = root): number =>
    statSync(join(folder, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const checkedAt = savedAt(lastCheckFile, planRoot);
  const isWork = (file: string): boolean =>
    file !== ignored && !file.startsWith(".aioson/") && !isBookkeeping(feature, file);
  const newer = ((await ifGitWorks(root, () => listFiles(root))) ?? []).filter(
    (file) => isWork(file) && savedAt(file) > checkedAt,
  );
  return newer.length > 0
    ? [finding("check_outdated", `changed since the last check: ${listOf(newer)}`, { file: lastCheckFile })]
    : [];
}
