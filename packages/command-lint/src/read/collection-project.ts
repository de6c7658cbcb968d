import { posix } from "node:path";
import { pathMatcher } from "../model/levels.js";
import type { Component, Finding, Placement, Project, Reference } from "../model/project.js";
import { findPathReferences, type PathContext } from "../references/path-references.js";
import { CLAUDE_SKILL_FIELDS, OPEN_SKILL_FIELDS } from "../model/field-tables.js";
import type { CommandLintConfig, FileKind, Preset } from "../model/public-types.js";
import { emptyConfiguration } from "../model/configuration.js";
import { addClaudeFiles } from "./claude-files.js";
import { unreadFiles } from "./not-loaded.js";
import { listRepository } from "./list-repository.js";
import { isAboutTheFolder, placeFiles } from "./placements.js";
import { readPlugins } from "./plugins.js";
import { isMarkdown, type Reader } from "./reader.js";
import { misplacedSkills, skillFolders } from "./skills.js";

/** A script or a settings file may be what names a skill's other files. */
const TEXT_FILE = /\.(md|txt|ya?ml|toml|json|csv|py|sh|[cm]?[jt]s)$/;
/** Settings beside a SKILL.md are read by the skill's tooling, which need not name them. */
const SETTINGS_FILE = /^[^/]+\.(toml|ya?ml)$/;
const NOT_FOR_THE_MODEL = /(^|\/)(docs|tests?|evals?|\.[^/]+)\//;

function detectPreset(components: readonly Component[], hasPlugins: boolean): Preset {
  const isClaudeOnly = (key: string): boolean =>
    key === "visibility" || (CLAUDE_SKILL_FIELDS.has(key) && !OPEN_SKILL_FIELDS.has(key));
  const isForClaude = ({ kind, scope, frontmatter }: Component): boolean =>
    kind !== "skill" || scope !== "loose" || [...frontmatter.fields.keys()].some(isClaudeOnly);
  return hasPlugins || components.length === 0 || components.some(isForClaude) ? "claude-code" : "agent-skills";
}

/** One placement for each real file, under its own name if it is placed there. */
function withoutAliases(placements: readonly Placement[], real: (file: string) => string): Placement[] {
  const byRealFile = new Map<string, Placement>();
  for (const placement of placements) {
    const key = real(placement.file);
    if (key === placement.file || !byRealFile.has(key)) byRealFile.set(key, placement);
  }
  return [...byRealFile.values()];
}

/** A folder in the root, or beside files that were placed, is likely meant for agents. Others may be notes among code. */
function undescribed(passedOver: readonly Placement[], placed: readonly Placement[]): Finding[] {
  const homes = new Set([".", ...placed.map(({ home }) => home)]);
  const hint =
    "If it is a subagent or a command, give it a `name` and a `description`. If not, list it under `ignore`.";
  return [true, false].flatMap((isLikely) => {
    const files = passedOver.filter(({ home }) => homes.has(home) === isLikely).map(({ file }) => file);
    return unreadFiles(files, "no frontmatter marks a subagent or a command", hint, isLikely);
  });
}

/** Reads any repository of commands, subagents, skills or plugins. */
export async function readCollectionProject(reader: Reader, config: CommandLintConfig): Promise<Project> {
  const listed = listRepository(reader);
  reader.reportBrokenLinks();
  const skillsOnly = config.preset === "agent-skills";
  const plugins = readPlugins(reader, skillsOnly ? [] : listed);
  const isIgnored = pathMatcher(config.ignore);
  const real = (file: string): string => reader.realFile(file);
  const { placed, passedOver } = placeFiles(reader, listed, plugins);
  const everyPlacement = withoutAliases(placed, real);
  const placements = everyPlacement.filter(({ file, kind }) => !isIgnored(file) && (!skillsOnly || kind === "skill"));
  const components = await reader.components(placements);

  const skills = skillFolders(listed);
  const files = new Map<string, FileKind>(placements.map(({ file, kind }) => [file, kind]));
  const contexts = new Map<string, PathContext>();
  const loaders = placements.map(({ file }) => file);
  const mustBeReached: string[] = [];
  for (const owner of components) {
    const skill = owner.kind === "skill" ? skills.get(posix.dirname(owner.file)) : undefined;
    contexts.set(owner.file, { owner, skill });
    for (const file of skill?.files.filter((path) => !files.has(path)) ?? []) {
      files.set(file, "resource");
      contexts.set(file, { owner, skill });
      const inSkill = posix.relative(skill?.folder ?? ".", file);
      if (isMarkdown(file) && !isAboutTheFolder(file) && !NOT_FOR_THE_MODEL.test(inSkill)) mustBeReached.push(file);
      if (SETTINGS_FILE.test(inSkill)) loaders.push(file);
    }
  }
  // A skill's file that a command or an agent links to is loaded under that other name.
  loaders.push(...everyPlacement.map(({ file }) => real(file)).filter((file) => files.get(file) === "resource"));

  const references: Reference[] = [];
  const dangling: Reference[] = [];
  // The map grows while it is read, as references lead out of the skills' folders.
  for (const [file, context] of contexts) {
    await reader.step();
    const text = isMarkdown(file) ? reader.read(file) : TEXT_FILE.test(file) ? reader.peek(file) : undefined;
    const found = findPathReferences(file, text ?? "", context, (path) =>
      files.has(path) ? "file" : reader.kind(path),
    );
    for (const reference of found.dangling) dangling.push(reference);
    for (const reference of found.references) {
      references.push(reference);
      if (files.has(reference.to)) continue;
      files.set(reference.to, "resource");
      if (isMarkdown(reference.to)) contexts.set(reference.to, { owner: context.owner });
    }
  }

  const project: Project = {
    root: reader.root,
    preset: config.preset ?? detectPreset(components, plugins.roots.size > 0),
    config,
    components,
    configuration: emptyConfiguration(),
    files,
    texts: reader.texts,
    references,
    dangling,
    loaders,
    mustBeReached,
    problems: [...misplacedSkills(reader, listed, skills), ...(skillsOnly ? [] : undescribed(passedOver, placed))],
  };
  if (!skillsOnly) await addClaudeFiles(project, reader, listed, plugins);
  return project;
}
