import { posix } from "node:path";
import type { ContractLayout, ContractProject, Placement, Reference } from "../model/project.js";
import { declaredContext } from "../references/context-blocks.js";
import { coreReferenceFinder } from "../references/core-references.js";
import type { CommandLintConfig, FileKind } from "../model/public-types.js";
import { emptyConfiguration } from "../model/configuration.js";
import { addClaudeFiles } from "./claude-files.js";
import { rootFiles } from "./list-repository.js";
import { readPlugins } from "./plugins.js";
import { isMarkdown, type Reader } from "./reader.js";

const LOADER_FOLDERS = ["commands", "agents", "skills"];

function place(file: string): Placement[] {
  const kind = file.startsWith("commands/")
    ? "command"
    : file.startsWith("agents/")
      ? "agent"
      : file.endsWith("/SKILL.md")
        ? "skill"
        : undefined;
  return kind ? [{ file, kind, scope: "plugin", home: "." }] : [];
}

export async function readContractProject(
  reader: Reader,
  config: CommandLintConfig,
  { prefix, core }: ContractLayout,
): Promise<ContractProject> {
  const listed = LOADER_FOLDERS.flatMap((folder) => reader.list(folder)).filter(isMarkdown);
  reader.reportBrokenLinks();
  // A linked file is checked, but keeps nothing alive: it may lead into the docs, or to the very workflow in question.
  const loaders = listed.filter((file) => reader.realFile(file) === file);
  const placements = listed.flatMap(place);
  const components = await reader.components(placements);

  const coreFiles = reader.list(core);
  const workflowFolder = `${posix.join(core, "workflows")}/`;
  const isWorkflow = (file: string): boolean => file.startsWith(workflowFolder) && isMarkdown(file);
  const files = new Map<string, FileKind>([
    ...[...loaders, ...coreFiles].map((file) => [file, isWorkflow(file) ? "workflow" : "resource"] as const),
    ...placements.map(({ file, kind }) => [file, kind] as const),
  ]);

  const findReferences = coreReferenceFinder(core, coreFiles);
  const references: Reference[] = [];
  const dangling: Reference[] = [];
  for (const file of [...files.keys()].filter(isMarkdown)) {
    await reader.step();
    for (const reference of findReferences(file, reader.read(file) ?? "")) {
      (files.has(reference.to) ? references : dangling).push(reference);
    }
  }

  const project: ContractProject = {
    root: reader.root,
    preset: "contract",
    config,
    prefix,
    core,
    components,
    configuration: emptyConfiguration(),
    commands: components
      .filter(({ file }) => posix.dirname(file) === `commands/${prefix}`)
      .map((command) => ({ ...command, context: declaredContext(command, core) })),
    files,
    texts: reader.texts,
    references,
    dangling,
    loaders,
    mustBeReached: coreFiles.filter(isWorkflow),
    problems: [],
  };
  const claudeFiles = rootFiles(reader);
  await addClaudeFiles(project, reader, claudeFiles, readPlugins(reader, claudeFiles));
  return project;
}
