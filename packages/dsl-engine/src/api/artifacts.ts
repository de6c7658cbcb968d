import { dirname, resolve } from "node:path";
import { XError } from "@x/core/errors";
import type { Finding } from "../findings/index.js";
import { describeUnknownId } from "../model/ids.js";
import { applyArtifactRegistry } from "../project/artifact-registry.js";
import type { DslOptions, TeamConfig } from "../project/config.js";
import { diagnose, fitTeams, loadTeams, openProject, type LoadedTeams } from "../project/team.js";
import { artifactCoverage, projectFileList, type ArtifactCoverage } from "../reports/artifact-coverage.js";
import { navigationIndex, type NavigationIndex } from "../reports/navigation-index.js";
import { forTeam, toResult, type TeamResults } from "./result.js";

async function loadWithRegistry(options: DslOptions): Promise<LoadedTeams> {
  const project = openProject(options);
  const warnings = new Map<TeamConfig, Finding[]>();
  const { teams, diagnostics } = fitTeams(
    await loadTeams(project, (root, settings) => {
      const findings: Finding[] = [];
      warnings.set(settings, findings);
      return applyArtifactRegistry(project, root, settings, (finding) => void findings.push(finding));
    }),
  );
  return {
    teams,
    diagnostics: [...diagnostics, ...teams.flatMap((team) => diagnose(team, warnings.get(team.settings) ?? []))],
  };
}

export interface NavigationOptions extends DslOptions {
  /** Keeps only this artifact, which some team must have. */
  artifact?: string;
}

/** Says, for each artifact, which files it is, who may touch it, and how it is changed and checked. */
export async function buildNavigationIndex(options: NavigationOptions = {}): Promise<TeamResults<NavigationIndex>> {
  const { teams, diagnostics } = await loadWithRegistry(options);
  const { artifact } = options;
  if (artifact !== undefined && teams[0] && !teams.some(({ catalog }) => catalog.artifacts.has(artifact))) {
    const words = describeUnknownId(teams[0].catalog, "artifacts", artifact);
    const unknown = diagnose(teams[0], [{ rule: "reference-not-found", at: ["artifacts", artifact], ...words }]);
    return { ...toResult([...diagnostics, ...unknown]), teams: [] };
  }
  const indexes = teams.map((team) => {
    const index = navigationIndex(team);
    const kept = Object.entries(index.artifacts).filter(([id]) => artifact === undefined || id === artifact);
    return forTeam(team.settings, { ...index, artifacts: Object.fromEntries(kept) });
  });
  return { ...toResult(diagnostics), teams: indexes };
}

export interface CoverageOptions extends Omit<DslOptions, "files"> {
  /** A percentage. A team that covers less makes the result fail. */
  minCoverage?: number;
}

/**
 * Matches files against the artifacts' `path_patterns`: those in the config's folder or, with several teams or no
 * config, in the DSL's. Throws `no-files` if there are none.
 */
export async function measureArtifactCoverage(options: CoverageOptions = {}): Promise<TeamResults<ArtifactCoverage>> {
  const { teams, diagnostics } = await loadWithRegistry(options);
  const reports = [];
  for (const team of teams) {
    const { files, config, settings } = team;
    const anchor = config.node && !config.settings.teams ? config.file : settings.dsl;
    reports.push(
      forTeam(settings, artifactCoverage(team, await projectFileList(resolve(files.root, dirname(anchor))))),
    );
  }
  if (reports.some(({ summary }) => summary.total_files === 0))
    throw new XError("no-files", "there are no files to measure", {
      hint: "Check `artifact_coverage.exclude_patterns`.",
    });
  const result = toResult(diagnostics);
  const enough = reports.every(({ summary }) => summary.coverage_percent >= (options.minCoverage ?? 0));
  return { ...result, ok: result.ok && enough, teams: reports };
}
