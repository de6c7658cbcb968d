import { XError } from "@x/core/errors";
import { listOf } from "@x/core/text";
import { idKey, isScored, kindOf, type Criterion } from "../contract/model.js";
import type { FeatureOptions } from "../store/feature.js";
import { writeJson } from "../store/json-file.js";
import { ACTIVE_STATUSES, selectFeature } from "../feature/select.js";
import { examineFeature, type Examination } from "../integrity/examine.js";
import { finding, type Finding } from "../rules.js";
import { buildReport, type CheckReport } from "./report.js";
import { runCommands, runStatics } from "./run-criteria.js";

export interface CheckOptions extends FeatureOptions {
  /** Runs only these criteria. The contract as a whole is still examined. */
  criteria?: readonly string[];
  /** For each command. Default: 300000. */
  timeoutMs?: number;
  /** Also fails on a binary criterion that only a reviewer can judge, and on a test run that leaves no count. */
  strict?: boolean;
  /** A requirements document that the criteria must cover. Default: the one given to `approve` or `init`. */
  prd?: string;
  /** Whether to write last-check-output.json. Default: true. */
  save?: boolean;
}

export class UnknownCriteriaError extends XError {
  constructor(
    readonly missing: string[],
    { feature, source }: Examination,
  ) {
    const hint = `Its criteria are ${listOf(
      source.criteria.map(({ id }) => id),
      20,
    )}.`;
    super("unknown-criteria", `has no criterion ${missing.join(", ")}`, { file: feature.contractFile, hint });
  }
}

function selectCriteria(examination: Examination, wanted: readonly string[] | undefined): Criterion[] {
  const { criteria } = examination.source;
  if (wanted === undefined) return criteria;
  const missing = wanted.filter((id) => !criteria.some((criterion) => idKey(criterion.id) === idKey(id)));
  if (missing.length > 0) throw new UnknownCriteriaError(missing, examination);
  return criteria.filter((criterion) => wanted.some((id) => idKey(criterion.id) === idKey(id)));
}

function emptySelection({ source }: Examination, selected: Criterion[]): Finding[] {
  const isChecked = (criterion: Criterion): boolean => isScored(criterion) && kindOf(criterion) !== "judged";
  if (selected.some(isChecked) || !source.criteria.some(isChecked)) return [];
  return [
    finding("nothing_checked", "no selected criterion is both scored and checkable", source.placeOfKey("criteria")),
  ];
}

/** Runs the criteria of a contract that has been examined. */
export async function checkExamined(examination: Examination, options: CheckOptions): Promise<CheckReport> {
  const selected = selectCriteria(examination, options.criteria);
  const commands = await runCommands(examination, selected, options);
  const statics = await runStatics(examination, selected, options);
  const findings = [...emptySelection(examination, selected), ...commands.findings, ...statics.findings];
  const report = buildReport(examination, selected, options.strict ?? false, { ...commands, ...statics, findings });
  if (options.save !== false) writeJson(examination.feature.planRoot, examination.feature.lastCheckFile, report);
  return report;
}

/** Examines a feature's contract and runs its criteria. The commands run with the caller's rights. */
export async function checkContract(options: CheckOptions = {}): Promise<CheckReport> {
  const feature = selectFeature(options, ACTIVE_STATUSES);
  return checkExamined(await examineFeature(feature, options), options);
}
