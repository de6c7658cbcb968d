import { posix } from "node:path";
import type { Project, Reference } from "../model/project.js";
import type { Setting } from "../model/setting.js";
import { namedDependencies } from "./dependencies.js";
import { readConfiguration } from "./configuration.js";
import { readInstructions } from "./instructions.js";
import { notLoaded, unreadFiles } from "./not-loaded.js";
import type { Plugins } from "./plugins.js";
import type { Reader } from "./reader.js";

const MAY_CONFIGURE = /(^|\/)(hooks\/hooks\.json|\.mcp\.json)$/;

/** Adds to a project what Claude Code loads besides commands, subagents and skills, and what those name. */
export async function addClaudeFiles(
  project: Project,
  reader: Reader,
  listed: readonly string[],
  plugins: Plugins,
): Promise<void> {
  const { files, components } = project;
  const configuration = await readConfiguration(reader, listed, plugins, components);
  const instructions = readInstructions(reader, listed);
  const dependencies = namedDependencies(components, configuration);
  const excluded = notLoaded(listed, components, plugins);
  const link = ({ file, at }: Setting, to: string): Reference => ({ from: file, to, start: at, end: at });
  const references = [
    ...instructions.references,
    ...dependencies.references,
    ...configuration.paths.flatMap(({ written, path, found }) => (found === "file" ? link(written, path) : [])),
    ...configuration.scripts.flatMap(({ command, path }) => (reader.kind(path) === "file" ? link(command, path) : [])),
  ].filter(({ to }) => !to.startsWith("../"));

  for (const [file, kind] of configuration.files) files.set(file, kind);
  for (const file of instructions.starts) files.set(file, "instructions");
  for (const { to } of references) if (!files.has(to)) files.set(to, "resource");
  for (const { to } of instructions.references) reader.peek(to);

  const dead = new Set(excluded.map(({ file }) => file));
  const deadFolders = [...dead].filter((file) => file.endsWith("/SKILL.md")).map((file) => `${posix.dirname(file)}/`);
  const starts = [...project.loaders, ...configuration.files.keys(), ...instructions.starts];
  project.configuration = configuration;
  project.references = project.references.concat(references);
  project.loaders = starts.filter((file) => !dead.has(file));
  project.mustBeReached = project.mustBeReached.filter((file) => !deadFolders.some((dir) => file.startsWith(dir)));
  const strays = listed.filter((file) => MAY_CONFIGURE.test(file) && !configuration.files.has(file) && !dead.has(file));
  const hint = "If Claude Code should load it, add `.claude-plugin/plugin.json` to its plugin.";
  project.problems = project.problems.concat(
    instructions.problems,
    dependencies.problems,
    excluded,
    unreadFiles(strays, "it belongs to no project or plugin", hint, false),
  );
}
