import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { writeFileAtomic } from "@x/core/files";
import { assertSchema, parseJson } from "@x/core/json";
import { formatJson } from "@x/core/report";
import { compareText, readText } from "@x/core/text";
import validate from "../generated/baseline.js";
import { RULES, type Rule } from "../verdict/rules.js";
import type { Judged } from "./findings.js";
import type { Seam } from "./types.js";

/** A finding without its line, so that it stays accepted while the file around it changes. */
export interface Accepted {
  check: string;
  subject: string;
  file: string;
}

const DEFAULT_FILE = "x-seam-validator.baseline.json";

function entryOf({ check, mismatch: { subject, place } }: Judged): Accepted {
  return { check, subject, file: place.file };
}

/** The same for a path whatever its variables are called. */
function identity({ check, subject, file }: Accepted): string {
  return JSON.stringify([check, subject.replace(/\$\{[^}]*\}/g, "${}"), file]);
}

/** The entries that accept a use. Its doubts may come and go, and a field is accepted where it is read or where it is fetched. */
function identitiesOf({ mismatch: { rule, subject, place, via = place } }: Judged): string[] {
  return [rule, "unverifiable"].flatMap((check) => [place, via].map(({ file }) => identity({ check, subject, file })));
}

export function acceptedBy(baseline: readonly Accepted[]): (judged: Judged) => boolean {
  const known = new Set(baseline.map(identity));
  return (judged) => identitiesOf(judged).some((key) => known.has(key));
}

/** Whether an entry may be of a seam that was not checked. What is `unverifiable` may be of either. */
function mayBeUnchecked({ check }: Accepted, checked: readonly Seam[]): boolean {
  const rules: Partial<Record<string, Rule>> = RULES;
  const seam = Object.hasOwn(rules, check) ? rules[check]?.seam : undefined;
  return seam ? !checked.includes(seam) : checked.length < 2;
}

function read(root: string, file: string): { findings: Accepted[] } {
  const text = readText(resolve(root, file), file);
  const baseline = parseJson(text, file);
  assertSchema(validate, baseline, { code: "baseline-invalid", file, text });
  return baseline as { findings: Accepted[] };
}

/** A file that is named must exist; the default one need not. */
export function readBaseline(root: string, file: string | undefined): Accepted[] {
  return file === undefined && !existsSync(resolve(root, DEFAULT_FILE))
    ? []
    : read(root, file ?? DEFAULT_FILE).findings;
}

/**
 * Keeps what people added to the entries that remain, such as a reason, and the entries of a seam that was not checked.
 * Refuses to replace a file that is no baseline.
 */
export function writeBaseline(
  root: string,
  findings: readonly Judged[],
  checked: readonly Seam[],
  file: string = DEFAULT_FILE,
): Accepted[] {
  const old = existsSync(resolve(root, file)) ? read(root, file) : { findings: [] };
  const stored = new Map(old.findings.map((entry) => [identity(entry), entry]));
  const current = findings.map(
    (judged) =>
      identitiesOf(judged)
        .map((key) => stored.get(key))
        .find(Boolean) ?? entryOf(judged),
  );
  const kept = old.findings.filter((entry) => mayBeUnchecked(entry, checked));
  const entries = new Map([...kept, ...current].map((entry) => [identity(entry), entry]));
  const sorted = [...entries.values()].sort(
    (a, b) => compareText(a.file, b.file) || compareText(identity(a), identity(b)),
  );
  writeFileAtomic(root, file, formatJson({ version: 1, ...old, findings: sorted }));
  return sorted;
}
