import { lazy } from "@x/core/collections";
import { XError } from "@x/core/errors";
import {
  isError,
  oncePerFault,
  toDiagnostic,
  type DslDiagnostic,
  type Finding,
  type Report,
} from "../findings/index.js";
import { createCatalog, type Catalog } from "../model/catalog.js";
import { withDefaults } from "../model/defaults.js";
import { applyExtensionAliases } from "../model/extensions.js";
import type { CompilerLoader } from "../model/schema-compiler.js";
import { resolveDocument, type Resolution } from "../resolve/index.js";
import { checkExtensions } from "../schema/extensions.js";
import { checkSchema } from "../schema/document.js";
import { nodeAt, toPlain, type MapNode } from "../yaml/node.js";
import { loadBindings, type LoadedBindings } from "./bindings.js";
import { loadConfig, type Config, type DslOptions, type TeamConfig } from "./config.js";
import { openFiles, type ProjectFiles } from "../resolve/files.js";
import { createContractReader, type ContractReader } from "./tool-contracts.js";

/** The files and config that all teams of a run share. */
export interface Project {
  files: ProjectFiles;
  config: Config;
}

/** One DSL, resolved and checked against the schema. */
export interface Team extends Project {
  settings: TeamConfig;
  /** The resolved document, with positions. */
  root: MapNode;
  /** With schema errors, this holds what could be made out. */
  catalog: Catalog;
  /** From loading and the schema. An error here makes the team unfit for lint, scores and outputs. */
  findings: Finding[];
  /** Keys that loading dropped, for `lint` to report. */
  dropped: Finding[];
  contracts: ContractReader;
  schemas: CompilerLoader;
  bindings(): LoadedBindings;
}

export function openProject(options: DslOptions): Project {
  options.signal?.throwIfAborted();
  const files = openFiles(options);
  return { files, config: loadConfig(files, options) };
}

export function resolveTeam({ files }: Project, { dsl, dslNamedAt, vars }: TeamConfig): Resolution {
  if (files.kind(dsl) === "folder")
    throw new XError("usage", "is a folder", { file: dsl, hint: "Name the DSL's entry file in it." });
  if (!dslNamedAt && !files.kind(dsl)) {
    const hint = "Name the DSL's entry file or a config, or start a team with `x-dsl-engine init`.";
    throw new XError("path-not-found", "no such file", { file: dsl, hint });
  }
  files.source(dsl, dslNamedAt);
  return resolveDocument(files, dsl, vars);
}

export async function buildTeam(
  project: Project,
  settings: TeamConfig,
  resolved: MapNode,
  loading: Finding[],
): Promise<Team> {
  const root = applyExtensionAliases(resolved);
  const document = toPlain(root);
  const catalog = createCatalog(withDefaults(document, project.config.compat));
  const schemas = lazy(async () => (await import("../model/schema-compiler.js")).createSchemaCompiler());
  const errors = loading.filter(isError);
  // What a failed merge or clone leaves behind would only be reported again.
  const failed = new Set(errors.filter(({ at }) => at.length > 0).map(({ at }) => at.join("\0")));
  const cloningFailed = errors.some(({ rule }) => rule === "clone-invalid");
  const isNew = ({ at }: Finding): boolean =>
    !failed.has(at.join("\0")) && !(cloningFailed && nodeAt(root, [...at, "$clone"]));
  const findings = [
    ...errors,
    ...[...checkSchema(root, document, catalog)].filter(isNew),
    ...oncePerFault(await checkExtensions(root, catalog.dsl, schemas)),
  ];
  return {
    ...project,
    settings,
    root,
    catalog,
    findings,
    dropped: loading.filter((finding) => !isError(finding)),
    contracts: createContractReader(project.files),
    schemas,
    bindings: lazy(() => loadBindings(project.files, settings.bindings)),
  };
}

export function isFit(team: Team): boolean {
  return !team.findings.some(isError);
}

export function diagnose({ root, settings }: Team, findings: readonly Finding[]): DslDiagnostic[] {
  return findings.map((finding) => toDiagnostic(finding, root, settings.id));
}

export interface LoadedTeams {
  teams: Team[];
  /** Why the other teams could not be read at all. */
  diagnostics: DslDiagnostic[];
}

/** `amend` changes each resolved document before it is checked. */
export async function loadTeams(
  project: Project,
  amend?: (root: MapNode, settings: TeamConfig, report: Report) => MapNode,
): Promise<LoadedTeams> {
  const loaded: LoadedTeams = { teams: [], diagnostics: [] };
  for (const [index, settings] of project.config.teams.entries()) {
    await project.files.step("loading", index, project.config.teams.length);
    const { root, findings } = resolveTeam(project, settings);
    if (root) {
      const amended = amend?.(root, settings, (finding) => findings.push(finding)) ?? root;
      loaded.teams.push(await buildTeam(project, settings, amended, findings));
    } else
      loaded.diagnostics.push(...findings.filter(isError).map((finding) => toDiagnostic(finding, root, settings.id)));
  }
  return loaded;
}

/** The teams that passed the schema, and the errors of the others. */
export function fitTeams({ teams, diagnostics }: LoadedTeams): LoadedTeams {
  const errors = teams.flatMap((team) => diagnose(team, team.findings.filter(isError)));
  return { teams: teams.filter(isFit), diagnostics: [...diagnostics, ...errors] };
}
