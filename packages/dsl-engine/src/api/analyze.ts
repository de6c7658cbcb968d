import { isError, oncePerFault, toDiagnostic, type Finding } from "../findings/index.js";
import { runLint } from "../lint/index.js";
import { emptyDsl } from "../lint/rules/empty-dsl.js";
import { applyLintSettings } from "../lint/settings.js";
import type { DslOptions } from "../project/config.js";
import {
  buildTeam,
  diagnose,
  fitTeams,
  isFit,
  loadTeams,
  openProject,
  resolveTeam,
  type Team,
} from "../project/team.js";
import { scoreTeam, type Score } from "../reports/score.js";
import { checkReferences } from "../validate/index.js";
import { toPlain } from "../yaml/node.js";
import { forTeam, toResult, type DslResult, type TeamResults } from "./result.js";

export interface StrictOptions extends DslOptions {
  /** Warnings fail too. */
  strict?: boolean;
}

export interface ResolveOptions extends DslOptions {
  /** Fills in the schema's defaults, if the DSL fits the schema. */
  expandDefaults?: boolean;
}

/** The DSL after references, inheritance and vars. It is not checked against the schema. */
export async function resolveDsl(
  options: ResolveOptions = {},
): Promise<TeamResults<{ document: Record<string, unknown> }>> {
  const project = openProject(options);
  const teams = [];
  const diagnostics = [];
  for (const [index, settings] of project.config.teams.entries()) {
    await project.files.step("resolving", index, project.config.teams.length);
    const { root, findings } = resolveTeam(project, settings);
    const errors = findings.filter(isError);
    diagnostics.push(...errors.map((finding) => toDiagnostic(finding, root, settings.id)));
    if (!root || errors.length > 0) continue;
    const team = options.expandDefaults ? await buildTeam(project, settings, root, findings) : undefined;
    const document = team && isFit(team) ? team.catalog.dsl : toPlain(root);
    teams.push(forTeam(settings, { document: document as Record<string, unknown> }));
  }
  return { ...toResult(diagnostics), teams };
}

async function inspect(options: StrictOptions, find: (team: Team) => Promise<Finding[]>): Promise<DslResult> {
  const { teams, diagnostics } = await loadTeams(openProject(options));
  const found = [diagnostics];
  for (const team of teams) found.push(diagnose(team, await find(team)));
  return toResult(found.flat(), options.strict);
}

export async function validateTeam(team: Team): Promise<Finding[]> {
  return [...team.findings, ...(await checkReferences(team))];
}

/** Checks the schema, every id, and that agents may do the work they are given. */
export function validateDsl(options: StrictOptions = {}): Promise<DslResult> {
  return inspect(options, validateTeam);
}

/** Runs the lint rules. A DSL that fails its schema gets the findings of `validateDsl` instead. */
export function lintDsl(options: StrictOptions = {}): Promise<DslResult> {
  return inspect(options, async (team) => {
    if (!isFit(team)) return validateTeam(team);
    const findings = [...(await runLint(team)), ...applyLintSettings(team.findings, team.config, team.root)];
    // agent-contracts reports a fault under each rule that sees it, and a project's filters may name any of them.
    return team.config.compat ? findings : oncePerFault(findings);
  });
}

export interface ScoreOptions extends DslOptions {
  /** A team that scores less, or has no entity, makes the result fail. */
  threshold?: number;
}

/** Scores how complete the DSL is, in seven dimensions. */
export async function scoreDsl(options: ScoreOptions = {}): Promise<TeamResults<Score>> {
  const { teams, diagnostics } = fitTeams(await loadTeams(openProject(options)));
  const scores = teams.map((team) => forTeam(team.settings, scoreTeam(team)));
  const empty = [];
  for (const team of teams) empty.push(...diagnose(team, [...(await emptyDsl(team))]));
  // An empty DSL scores 100, which must not meet a threshold.
  const severity = options.threshold ? "error" : "warning";
  const result = toResult([...diagnostics, ...empty.map((found) => ({ ...found, severity }) as const)]);
  return {
    ...result,
    ok: result.ok && scores.every(({ overall }) => overall >= (options.threshold ?? 0)),
    teams: scores,
  };
}
