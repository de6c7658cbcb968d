import { isDeepStrictEqual } from "node:util";
import { listOf } from "@x/core/text";
import { normalizePath } from "../contract/file-path.js";
import { effectiveGovernor } from "../contract/governor.js";
import { idKey, isScored, type Contract, type Criterion, type Governor } from "../contract/model.js";
import type { ContractSource } from "../contract/read.js";
import { gatedThemes } from "../contract/themes.js";
import { finding, type Finding } from "../rules.js";
import { canonicalCommand } from "../shell/canonical.js";

function lacking(from: readonly string[] = [], wanted: readonly string[] = []): string[] {
  return wanted.filter((item) => !from.includes(item));
}

function criterionChanges(before: Criterion, after: Criterion): string[] {
  const changes: string[] = [];
  if (isScored(before) && !isScored(after)) changes.push("was made advisory");
  if (before.binary === true && after.binary === undefined) changes.push("is no longer marked binary");
  if (canonicalCommand(before.verification ?? "") !== canonicalCommand(after.verification ?? "")) {
    changes.push(before.verification ? `no longer runs \`${before.verification}\`` : "is no longer left to a reviewer");
  }
  for (const key of ["must_match", "must_not_match"] as const) {
    const lost = lacking(after[key], before[key]);
    if (lost.length > 0) changes.push(`lost ${listOf(lost)} from ${key}`);
  }
  const [filesBefore, filesAfter] = [before, after].map(({ files }) => files?.map(normalizePath));
  const [lostFiles, newFiles] = [lacking(filesAfter, filesBefore), lacking(filesBefore, filesAfter)];
  if (lostFiles.length > 0) changes.push(`lost ${listOf(lostFiles)} from files`);
  // One hit in any listed file is enough, so another file is another way to pass.
  if (newFiles.length > 0 && before.must_match?.length) changes.push(`may now be met by ${listOf(newFiles)}`);
  for (const key of ["description", "assertion"] as const) {
    if (before[key] !== undefined && !isDeepStrictEqual(before[key], after[key])) changes.push(`has another ${key}`);
  }
  return changes;
}

function limitChanges(before: Contract, after: Contract): [key: string, change: string][] {
  const changes: [string, string][] = [];
  const [was, is] = [effectiveGovernor(before), effectiveGovernor(after)];
  for (const key of Object.keys(was) as (keyof Governor)[]) {
    if ((is[key] ?? Infinity) > (was[key] ?? Infinity)) {
      changes.push(["governor", `${key} was raised from ${was[key]} to ${is[key] ?? "unlimited"}`]);
    }
  }
  if (before.allowed_files?.length) {
    const added = after.allowed_files?.length ? lacking(before.allowed_files, after.allowed_files) : ["every file"];
    if (added.length > 0) changes.push(["allowed_files", `allowed_files was widened to ${listOf(added)}`]);
  }
  const permitted = lacking(after.forbidden_files, before.forbidden_files);
  if (permitted.length > 0) changes.push(["forbidden_files", `forbidden_files lost ${listOf(permitted)}`]);
  const themes = gatedThemes(after);
  for (const [theme, paths] of gatedThemes(before)) {
    if (!themes.has(theme)) changes.push(["human_gate", `the human gate ${theme} was removed`]);
    else if (lacking(themes.get(theme), paths).length > 0)
      changes.push(["human_gate", `the human gate ${theme} was narrowed`]);
  }
  return changes;
}

/** Every way in which the contract asks less than the approved one. Additions are free. */
export function weakenings(approved: Contract, source: ContractSource): Finding[] {
  const weakened = (change: string, place: Partial<Finding>): Finding =>
    finding("contract_weakened", `since approval, ${change}`, place);
  const current = new Map(source.criteria.toReversed().map((criterion) => [idKey(criterion.id), criterion]));
  const ofCriteria = (approved.criteria ?? []).flatMap((before) => {
    const after = current.get(idKey(before.id));
    if (!after) return weakened(`${before.id} was removed`, { ...source.placeOfKey("criteria"), criterion: before.id });
    const changes = criterionChanges(before, after);
    return changes.length > 0 ? weakened(`${before.id} ${changes.join(", and ")}`, source.placeOf(after)) : [];
  });
  const ofLimits = limitChanges(approved, source.contract).map(([key, change]) =>
    weakened(change, source.placeOfKey(key)),
  );
  return [...ofCriteria, ...ofLimits];
}
