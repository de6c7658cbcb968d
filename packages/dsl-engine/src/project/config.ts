import type { Severity, SourceOptions } from "@x/core";
import { unique } from "@x/core/collections";
import { XError } from "@x/core/errors";
import { relativePath } from "@x/core/files";
import { closestWord } from "@x/core/suggest";
import schema from "../../schemas/config.schema.json" with { type: "json" };
import { lookUp } from "../collections/index.js";
import { didYouMean, errorAt, formatPath, nameSome, type Finding } from "../findings/index.js";
import validateConfig from "../generated/config.js";
import type { Section } from "../model/catalog.js";
import type { Shape } from "../model/shape.js";
import { explainSchemaProblems } from "../schema/explain.js";
import { isNull, markAt, toPlain, type Mark, type Node, type Path } from "../yaml/node.js";
import type { ProjectFiles } from "../resolve/files.js";

export const DEFAULT_CONFIG = "agent-contracts.config.yaml";
const DEFAULT_DSL = "agent-contracts.yaml";
const SHARED_TEAM = "_defaults";

export interface DslOptions extends SourceOptions {
  /** Default: `agent-contracts.config.yaml` in the root, if it is there. */
  config?: string;
  /** The DSL's entry file, in place of the config's. Default with no config: `agent-contracts.yaml`. */
  dsl?: string;
  /** One of the config's `teams`. Default: all of them. */
  team?: string;
  /** Keeps that tool's score, tables, escaping and defaults. */
  compat?: "agent-contracts";
}

export type ContextName =
  | "system"
  | "navigation_index"
  | "agent"
  | "task"
  | "artifact"
  | "tool"
  | "validation"
  | "handoff_type"
  | "workflow"
  | "policy"
  | "guardrail"
  | "guardrail_policy";

/** The contexts that are rendered once for each entity of a section. */
export const SECTION_OF_CONTEXT: ReadonlyMap<string, Section> = new Map<ContextName, Section>([
  ["agent", "agents"],
  ["task", "tasks"],
  ["artifact", "artifacts"],
  ["tool", "tools"],
  ["validation", "validations"],
  ["handoff_type", "handoff_types"],
  ["workflow", "workflow"],
  ["policy", "policies"],
  ["guardrail", "guardrails"],
  ["guardrail_policy", "guardrail_policies"],
]);

export interface RenderTarget {
  template?: string;
  inline_template?: string;
  context: ContextName;
  output: string;
  include?: string[];
  exclude?: string[];
  skip_empty?: boolean;
  executable?: boolean;
}

interface TeamSettings {
  dsl?: string;
  bindings?: string[];
  vars?: Record<string, string>;
  paths?: Record<string, string>;
  active_guardrail_policy?: string;
  artifact_binding?: string | { source: string; mappings?: Record<string, string> };
  interface_output?: string;
}

interface Settings extends TeamSettings {
  renders?: RenderTarget[];
  teams?: Record<string, TeamSettings>;
  artifact_coverage?: { exclude_patterns?: string[] };
  compat?: "agent-contracts";
  lint?: { rules?: Record<string, Severity | "off">; ignore?: { rule: string; path: string }[] };
}

/** A value of the config, with where it is written. */
export interface Located<T> {
  value: T;
  mark: Mark;
}

export interface TeamConfig {
  /** Undefined unless the config has `teams`. */
  id?: string;
  dsl: string;
  dslNamedAt?: Mark;
  bindings: Located<string>[];
  vars?: Record<string, string>;
  paths: Record<string, string>;
  activePolicy?: Located<string>;
  artifactBinding?: Located<NonNullable<TeamSettings["artifact_binding"]>>;
  interfaceOutput?: Located<string>;
}

export interface Config {
  /** Paths in the config are relative to this file. */
  file: string;
  /** Undefined when there is no config file. */
  node?: Node;
  settings: Settings;
  compat: boolean;
  teams: TeamConfig[];
}

export const CONFIG_SHAPE = schema as Shape;

/** The path and position of a finding about the config. */
export function inConfig({ node }: Config, path: Path, onKey?: boolean): Pick<Finding, "at" | "mark"> {
  return { at: ["config", ...path], mark: node && markAt(node, path, onKey) };
}

/** What the schema cannot say in plain words about a render. */
export function filterProblem({ context, include, exclude }: RenderTarget): string | undefined {
  if (include && exclude) return "a render takes `include` or `exclude`, not both";
  const single = context === "system" || context === "navigation_index";
  return single && (include ?? exclude) ? `a \`${context}\` render has no entities to include or exclude` : undefined;
}

function readSettings(node: Node): Settings {
  const invalid = (at: Path, reason: string, hint?: string): XError =>
    errorAt(markAt(node, at), "config-invalid", reason, hint);
  const value = isNull(node) ? {} : toPlain(node);
  const [first, ...others] = explainSchemaProblems(validateConfig, value, node);
  if (first)
    throw invalid(first.at, [first, ...others.slice(0, 4)].map(({ message }) => message).join("; "), first.hint);

  const settings = value as Settings;
  const needsDsl = (at: Path, keys: object): XError => {
    const typo = closestWord("dsl", Object.keys(keys));
    const hint = typo ? `Did you mean \`dsl\` for \`${typo}\`?` : "Add `dsl: ./agent-contracts.yaml`.";
    return invalid(at, `\`${formatPath([...at, "dsl"])}\` is required`, hint);
  };
  if (settings.teams && settings.dsl !== undefined)
    throw invalid(["dsl"], "a config takes `dsl` or `teams`, not both", "Move `dsl` under a team.");
  if (!settings.teams && settings.dsl === undefined) throw needsDsl([], settings);
  for (const [id, team] of Object.entries(settings.teams ?? {}))
    if (id !== SHARED_TEAM && team.dsl === undefined) throw needsDsl(["teams", id], team);
  for (const [index, render] of (settings.renders ?? []).entries()) {
    const problem = filterProblem(render);
    if (problem) throw invalid(["renders", index], problem, "Remove the filter.");
  }
  return settings;
}

/** Combines layers of settings, each given with its path in the config. Later ones win. */
function combine(files: ProjectFiles, node: Node, layers: [Path, TeamSettings][]): TeamConfig {
  const last = <K extends keyof TeamSettings>(key: K): Located<NonNullable<TeamSettings[K]>> | undefined => {
    const [at = [], layer] = layers.findLast(([, settings]) => settings[key] !== undefined) ?? [];
    const value = layer?.[key];
    return value === undefined ? undefined : { value, mark: markAt(node, [...at, key]) };
  };
  const overlay = (key: "vars" | "paths"): Record<string, string> =>
    Object.fromEntries(layers.flatMap(([, layer]) => Object.entries(layer[key] ?? {})));
  const dsl = last("dsl");
  return {
    dsl: files.beside(node.source.file, dsl?.value ?? DEFAULT_DSL),
    dslNamedAt: dsl?.mark,
    bindings: layers.flatMap(([at, { bindings = [] }]) =>
      bindings.map((path, index) => ({
        value: files.beside(node.source.file, path),
        mark: markAt(node, [...at, "bindings", index]),
      })),
    ),
    vars: last("vars") && overlay("vars"),
    paths: overlay("paths"),
    activePolicy: last("active_guardrail_policy"),
    artifactBinding: last("artifact_binding"),
    interfaceOutput: last("interface_output"),
  };
}

function teamsOf(files: ProjectFiles, node: Node, settings: Settings): TeamConfig[] {
  if (!settings.teams) return [combine(files, node, [[[], settings]])];
  const shared: [Path, TeamSettings] = [["teams", SHARED_TEAM], lookUp(settings.teams, SHARED_TEAM) ?? {}];
  const teams = Object.entries(settings.teams)
    .filter(([id]) => id !== SHARED_TEAM)
    .map(([id, team]) => ({ id, ...combine(files, node, [shared, [["teams", id], team]]) }));
  if (teams.length > 0) return teams;
  throw errorAt(markAt(node, ["teams"]), "config-invalid", "`teams` holds no team", "Add one, or use `dsl`.");
}

function choose(teams: TeamConfig[], { team, dsl }: DslOptions, root: string): TeamConfig[] {
  const chosen = teams.filter(({ id }) => team === undefined || id === team);
  if (team !== undefined && chosen.length === 0) {
    const ids = unique(teams.map(({ id }) => id));
    const hint = ids.length > 0 ? (didYouMean(team, ids) ?? `Teams: ${nameSome(ids)}.`) : "The config has no `teams`.";
    throw new XError("team-not-found", `there is no team \`${team}\``, { hint });
  }
  if (dsl === undefined) return chosen;
  if (chosen.length > 1)
    throw new XError("usage", "one DSL file cannot stand for several teams", { hint: "Name a team." });
  return chosen.map((config) => ({ ...config, dsl: relativePath(root, dsl), dslNamedAt: undefined }));
}

export function loadConfig(files: ProjectFiles, options: DslOptions): Config {
  const file = relativePath(files.root, options.config ?? DEFAULT_CONFIG);
  const node = options.config !== undefined || files.kind(file) ? files.yaml(file) : undefined;
  const settings = node ? readSettings(node) : {};
  const teams = node ? teamsOf(files, node, settings) : [{ dsl: DEFAULT_DSL, bindings: [], paths: {} }];
  const compat = (options.compat ?? settings.compat) !== undefined;
  return { file, node, settings, compat, teams: choose(teams, options, files.root) };
}

/** How many teams the config has, whichever of them were chosen. */
export function teamCount({ settings }: Config): number {
  return settings.teams ? Object.keys(settings.teams).filter((id) => id !== SHARED_TEAM).length : 1;
}
