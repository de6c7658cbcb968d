import type { Diagnostic, Severity } from "@x/core";
import { XError } from "@x/core/errors";
import { closestWord } from "@x/core/suggest";
import { groupByEach } from "../collections/index.js";
import { RULES, type RuleId } from "./rule-ids.js";
import { markAt, placeOf, type Mark, type Node, type Path } from "../yaml/node.js";

export interface DslDiagnostic extends Diagnostic {
  /** The place in the resolved document, as in `tasks.review.target_agent`; for an output, its file. */
  path: string;
  /** Set when the config has `teams`. */
  team?: string;
}

/** What a check returns. It becomes a diagnostic once its path is looked up in the files. */
export interface Finding {
  rule: RuleId;
  /** The offending value. */
  at: Path;
  message: string;
  hint?: string;
  /** Default: the rule's. */
  severity?: Severity;
  /** The path to report, or how many steps of `at` make it. Default: all of them. */
  path?: string | number;
  /** Points at the key rather than its value. */
  onKey?: boolean;
  /** The position, where `at` does not lead to it in the resolved document. */
  mark?: Mark;
  /** Findings with this set are one fault if they share `at`. An unknown id explains the others. */
  fault?: "unknown-id" | "shared";
}

export type Report = (finding: Finding) => void;

function severityOf(finding: Finding): Severity {
  return finding.severity ?? RULES[finding.rule];
}

export function isError(finding: Finding): boolean {
  return severityOf(finding) === "error";
}

export function formatPath(path: Path): string {
  return path.map((step, index) => (typeof step === "number" ? `[${step}]` : index > 0 ? `.${step}` : step)).join("");
}

export function reportedPath({ at, path }: Finding): string {
  return typeof path === "string" ? path : formatPath(at.slice(0, path));
}

export function didYouMean(word: string, candidates: Iterable<string>): string | undefined {
  const near = closestWord(word, candidates);
  return near === undefined ? undefined : `Did you mean \`${near}\`?`;
}

/** The first few names, for a message. */
export function nameSome(names: readonly string[], limit: number = 5): string {
  const shown = names.slice(0, limit).map((name) => `\`${name}\``);
  return shown.join(", ") + (names.length > limit ? ` and ${names.length - limit} more` : "");
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function errorAt(mark: Mark, code: string, reason: string, hint?: string): XError {
  return new XError(code, reason, { ...placeOf(mark), hint });
}

/** Keeps one finding for each fault: the first of the gravest, in the words of an unknown id if that is the cause. */
export function oncePerFault(findings: readonly Finding[]): Finding[] {
  const kept = new Map<Finding, Finding>();
  for (const sameFault of groupByEach(findings, ({ fault, at }) => (fault ? [at.join("\0")] : [])).values()) {
    const gravest = sameFault.find(isError) ?? sameFault.find((each) => severityOf(each) === "warning") ?? sameFault[0];
    const cause = sameFault.find(({ fault }) => fault === "unknown-id") ?? gravest;
    if (!gravest || !cause) continue;
    const best = isError(cause) ? cause : gravest;
    kept.set(best, { ...best, message: cause.message, hint: cause.hint });
  }
  return findings.flatMap((finding) => (finding.fault ? (kept.get(finding) ?? []) : finding));
}

export function toDiagnostic(finding: Finding, root: Node | undefined, team?: string): DslDiagnostic {
  const { rule, message, hint } = finding;
  const mark = finding.mark ?? (root && markAt(root, finding.at, finding.onKey));
  return {
    ruleId: rule,
    severity: severityOf(finding),
    path: reportedPath(finding),
    message,
    ...(mark && placeOf(mark)),
    ...(hint === undefined ? {} : { hint }),
    ...(team === undefined ? {} : { team }),
  };
}
