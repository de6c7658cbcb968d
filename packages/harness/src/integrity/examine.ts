import { posix } from "node:path";
import { XError } from "@x/core/errors";
import { pathProblem } from "../contract/file-path.js";
import { isPlaceholder, type Criterion } from "../contract/model.js";
import type { ContractSource } from "../contract/read.js";
import { archiveFolder, exists, type Feature, type FeatureOptions } from "../store/feature.js";
import { loadFeature, lostProgressFindings, type FeatureState } from "../feature/load.js";
import { runtimeSignals } from "../feature/runtime-signals.js";
import { missingFeatureHint } from "../feature/select.js";
import { readRequirements, type Requirements } from "../requirements/read.js";
import { finding, type Finding } from "../rules.js";
import { analyzeCommand, type CommandAnalysis } from "../shell/analyze.js";
import { projectFiles } from "../shell/project-files.js";
import { approved } from "./approved.js";
import type { IntegrityContext } from "./context.js";
import { duplicates } from "./duplicates.js";
import { paths } from "./paths.js";
import { patterns } from "./patterns.js";
import { runtimeGates } from "./runtime-gates.js";
import { substance } from "./substance.js";
import { traceability } from "./traceability.js";

const INTEGRITY_RULES = [substance, duplicates, paths, patterns, traceability, runtimeGates];

export interface Examination extends IntegrityContext {
  findings: Finding[];
}

/** The document that `approve` or `init` was given. aioson moves it to the archive with a finished feature. */
async function rememberedRequirements({
  feature,
  approval,
  progress,
}: FeatureState): Promise<Requirements | Finding | undefined> {
  const prd = approval?.approvals.findLast((each) => each.prd)?.prd ?? progress.x_harness?.prd;
  if (prd === undefined) return undefined;
  for (const root of [feature.root, feature.planRoot]) {
    const file = [prd, `${archiveFolder(feature.slug)}/${posix.basename(prd)}`].find((path) => exists({ root }, path));
    if (file !== undefined) return readRequirements(root, file);
  }
  return finding("prd_missing", `the feature's requirements were in ${prd}, which is gone`, {
    file: feature.contractFile,
  });
}

/** Judges the contract itself. Nothing is run. */
export async function examineContract(
  state: FeatureState,
  source: ContractSource,
  prd: string | undefined,
): Promise<Examination> {
  const { root } = state.feature;
  const document = prd === undefined ? await rememberedRequirements(state) : await readRequirements(root, prd);
  const [requirements, unread] = document && "ruleId" in document ? [undefined, [document]] : [document, []];
  const files = projectFiles(root);
  const analyses = new Map<Criterion, CommandAnalysis>();
  for (const criterion of source.criteria) {
    if (!criterion.verification || isPlaceholder(criterion)) continue;
    analyses.set(criterion, await analyzeCommand(criterion.verification, files));
  }
  const badPaths = source.criteria.flatMap((criterion) =>
    (criterion.files ?? []).flatMap((path, index) => {
      const problem = pathProblem(root, path);
      return problem ? { criterion, index, problem } : [];
    }),
  );
  const scripts = new Map([...analyses.values()].flatMap((analysis) => [...analysis.scripts]));
  const context = {
    ...state,
    source,
    signals: runtimeSignals(state, requirements),
    requirements,
    analyses,
    scripts,
    badPaths,
  };
  return {
    ...context,
    findings: [
      ...INTEGRITY_RULES.flatMap((rule) => rule(context)),
      ...(await approved(context)),
      ...unread,
      ...lostProgressFindings(state),
      ...state.changes.findings,
    ],
  };
}

/** Loads a feature that must have a contract, and judges that contract. */
export async function examineFeature(
  feature: Feature,
  options: FeatureOptions & { prd?: string },
): Promise<Examination> {
  const state = await loadFeature(feature, options);
  if (state.source) return examineContract(state, state.source, options.prd);
  throw new XError("contract-not-found", "no such file", {
    file: feature.contractFile,
    hint: missingFeatureHint(options, feature),
  });
}
