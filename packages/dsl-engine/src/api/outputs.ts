import { unique } from "@x/core/collections";
import { XError } from "@x/core/errors";
import { didYouMean, isError, oncePerFault, type DslDiagnostic } from "../findings/index.js";
import { unenforcedRules } from "../guard/unenforced.js";
import { runLint } from "../lint/index.js";
import { applyLintSettings } from "../lint/settings.js";
import { writeAll, writesFor } from "../output/apply.js";
import { backupFinding } from "../output/backup.js";
import { comparePlan, driftFinding, type Comparison, type FileChange } from "../output/compare.js";
import { planGuardrails } from "../output/guardrails.js";
import { missingImports, planInterface } from "../output/interface.js";
import { findLeftovers } from "../output/leftovers.js";
import { OutputPlan } from "../output/plan.js";
import { Renderer, planTemplates } from "../output/renders.js";
import { teamCount, type DslOptions } from "../project/config.js";
import {
  diagnose,
  fitTeams,
  isFit,
  loadTeams,
  openProject,
  type LoadedTeams,
  type Project,
  type Team,
} from "../project/team.js";
import { validateTeam, type StrictOptions } from "./analyze.js";
import { toResult, type DslResult } from "./result.js";

export type OutputKind = "templates" | "guardrails" | "interface";

export interface GenerateOptions extends Omit<DslOptions, "files"> {
  /** Default: all three. */
  only?: readonly OutputKind[];
  /** Writes nothing, and reports each file that is missing, stale or left over. */
  check?: boolean;
  /** Writes nothing, and says what would change. */
  dryRun?: boolean;
  /** Limits `guardrails` to the bindings with these `software` names. Throws `binding-not-found`. */
  bindings?: readonly string[];
  /** For `interface`: where to write, unless the team has `interface_output`. Default: `team-interface.yaml`. */
  interfaceOutput?: string;
  interfaceFormat?: "yaml" | "json";
}

export interface GenerateResult extends DslResult {
  /** Every output, with what was or would be done to it. Empty when an error stopped the run before it wrote. */
  files: FileChange[];
}

function openConfigured(options: DslOptions): Project {
  const project = openProject(options);
  if (project.config.node) return project;
  const hint = "Name a config, or start a team with `x-dsl-engine init`.";
  throw new XError("path-not-found", "no such file", { file: project.config.file, hint });
}

function requireBindings(teams: readonly Team[], { bindings = [] }: GenerateOptions): void {
  if (teams.length === 0 || teams.some((team) => team.bindings().findings.some(isError))) return;
  const known = unique(teams.flatMap((team) => team.bindings().loaded.map(({ binding }) => binding.software)));
  const unknown = bindings.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    const hint = didYouMean(unknown, known) ?? "Give the `software` of a binding that the config lists.";
    throw new XError("binding-not-found", `there is no binding for \`${unknown}\``, { hint });
  }
}

async function planOutputs(project: Project, teams: readonly Team[], options: GenerateOptions): Promise<OutputPlan> {
  const { only, check, bindings } = options;
  const wants = (kind: OutputKind): boolean => only?.includes(kind) ?? true;
  const plan = new OutputPlan(project);
  for (const team of teams) {
    const renderer = new Renderer(team, plan);
    const broken = team.bindings().findings.filter(isError);
    plan.diagnostics.push(...diagnose(team, broken));
    if (broken.length > 0) continue;
    if (wants("templates")) await planTemplates(renderer);
    if (wants("interface"))
      planInterface(team, plan, {
        output: options.interfaceOutput,
        format: options.interfaceFormat,
        onlyIfKept: check && !only,
      });
    if (wants("guardrails"))
      await planGuardrails(renderer, { only: bindings, requested: only?.join() === "guardrails" });
  }
  const [first] = teams;
  if (first && only?.join() === "interface" && !teams.some(({ catalog }) => catalog.dsl.team_interface)) {
    const words = { message: "there is no `team_interface` to generate from", hint: "Add that section to the DSL." };
    plan.report({ team: first, at: ["team_interface"] }, { rule: "output-invalid", ...words });
  }
  plan.protectInputs();
  return plan;
}

/** `isWhole` says that every output was planned, without which a file that another part owns would look left over. */
function findDrift(plan: OutputPlan, changes: readonly Comparison[], isWhole: boolean): DslDiagnostic[] {
  const stale = changes
    .filter(({ status }) => status !== "unchanged")
    .map((change) => ({ ...driftFinding(change), team: change.planned.origin.team }));
  const leftovers = isWhole ? findLeftovers(plan) : [];
  return [
    ...stale.flatMap((finding) => diagnose(finding.team, [finding])),
    ...leftovers.flatMap((finding) => diagnose(finding.team, applyLintSettings([finding], plan.project.config))),
  ];
}

async function produce(plan: OutputPlan, loaded: LoadedTeams, options: GenerateOptions): Promise<GenerateResult> {
  const planning = toResult([...loaded.diagnostics, ...plan.diagnostics]);
  if (!planning.ok && !options.check) return { ...planning, files: [] };
  const changes = comparePlan(plan, !options.check);
  const files = changes.map(({ file, status, backup, planned: { content } }) => ({
    file,
    status,
    ...(backup !== undefined && { backup }),
    ...(options.dryRun && content !== undefined && { content: content.toString() }),
  }));
  if (!options.check) {
    if (!options.dryRun) await writeAll(plan.project.files, plan.boundary, writesFor(plan, changes));
    const backups = changes.flatMap(({ planned, backup }) =>
      backup ? diagnose(planned.origin.team, [backupFinding(planned, backup, options.dryRun)]) : [],
    );
    return { ...toResult([...planning.diagnostics, ...backups]), files };
  }
  const isWhole = planning.ok && !options.bindings && loaded.teams.length === teamCount(plan.project.config);
  return { ...toResult([...planning.diagnostics, ...findDrift(plan, changes, isWhole)]), files };
}

/**
 * Writes the config's renders, the bindings' outputs and the team interface. After any error it writes nothing.
 * With `check`, throws `no-files` if there is no output to compare.
 */
export async function generateOutputs(options: GenerateOptions = {}): Promise<GenerateResult> {
  const project = openConfigured(options);
  const loaded = fitTeams(await loadTeams(project));
  requireBindings(loaded.teams, options);
  const plan = await planOutputs(project, loaded.teams, options);
  const result = await produce(plan, loaded, options);
  if (!options.check || !result.ok || plan.files.size > 0) return result;
  throw new XError("no-files", "asks for no such output, so nothing was compared", {
    file: project.config.file,
    hint: "Check its `renders`, `bindings` and `active_guardrail_policy`. `x-dsl-engine lint` finds misspelt keys.",
  });
}

/** Validates, lints and looks for drift in one pass, reporting each fault once. It writes nothing. */
export async function checkDsl(options: Omit<StrictOptions, "files"> = {}): Promise<DslResult> {
  const project = openConfigured(options);
  const { teams, diagnostics } = await loadTeams(project);
  const found = [diagnostics];
  let isValid = true;
  for (const team of teams) {
    const validation = await validateTeam(team);
    isValid &&= validation.length === 0;
    const lint = isFit(team)
      ? [...(await runLint(team)), ...applyLintSettings(unenforcedRules(team), project.config, team.root)]
      : [];
    found.push(
      diagnose(
        team,
        oncePerFault([...validation, ...lint, ...(project.config.settings.teams ? missingImports(team) : [])]),
      ),
    );
  }
  const fit = { teams: teams.filter(isFit), diagnostics: [] };
  const outputs = await produce(await planOutputs(project, fit.teams, { check: true }), fit, { check: true });
  // Lint and generation both read the bindings. Where both object to one spot, generation's error is the graver.
  const spotOf = ({ team, file, line, column, message }: DslDiagnostic): string =>
    [team, file, line, column, message].join("\0");
  const repeated = new Set(outputs.diagnostics.map(spotOf));
  const result = toResult(
    [...found.flat().filter((diagnostic) => !repeated.has(spotOf(diagnostic))), ...outputs.diagnostics],
    options.strict,
  );
  return { ...result, ok: result.ok && isValid };
}
