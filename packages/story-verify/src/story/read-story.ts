import { resolve } from "node:path";
import type { Diagnostic } from "@x/core";
import { unique } from "@x/core/collections";
import { isDependencyPath } from "@x/core/proof";
import { readText } from "@x/core/text";
import picomatch from "picomatch";
import { fileKind, type FileKind } from "../file-kinds.js";
import type { Project } from "../project.js";
import { finding } from "../rules.js";
import type { StoryOptions } from "../types.js";
import { baseName, findBaseline, type Baseline } from "./baseline.js";
import { commitFiles } from "./commit-files.js";
import { featureScenarios } from "./feature-scenarios.js";
import { hasGarbledKeyword } from "./gherkin-keywords.js";
import { checklistFiles, listedFiles } from "./listed-files.js";
import { locateStory, type StoryLocation } from "./locate.js";
import { markdownScenarios } from "./markdown-scenarios.js";
import { parseBlocks, type Block } from "./markdown.js";
import type { ListedFile, ResolvedFile, ScenarioList, Story } from "./model.js";
import { resolveFiles } from "./resolve-files.js";

const MAX_STORY_BYTES = 8 * 2 ** 20;

interface FileList {
  entries: ResolvedFile[];
  diagnostics: Diagnostic[];
}

function writtenList(location: StoryLocation, blocksOf: (file: string) => Block[]): ListedFile[] {
  const lists = location.listDocuments.map((file) => listedFiles(blocksOf(file), file));
  const checklist = location.checklist ? checklistFiles(blocksOf(location.checklist), location.checklist) : [];
  const choices = [
    ...lists.map(({ declared }) => declared),
    [...lists.flatMap(({ described }) => described), ...checklist],
  ];
  return choices.find((entries) => entries.length > 0) ?? [];
}

function changedEntries(baseline: Baseline | undefined, ignore: readonly string[]): ResolvedFile[] {
  const isIgnored = picomatch(
    ignore.flatMap((glob) => [glob, `${glob.replace(/\/$/, "")}/**`]),
    { dot: true },
  );
  return [...(baseline?.changes ?? [])]
    .filter(([file]) => !isIgnored(file) && !isDependencyPath(file))
    .map(([file, status]) => {
      const markedDeleted = status === "deleted";
      return {
        listed: file,
        markedDeleted,
        status: markedDeleted ? "deleted" : "found",
        matches: markedDeleted ? [] : [file],
      };
    });
}

/** A story cannot leave out what was changed for it. */
function withUnlisted(list: FileList, changes: readonly ResolvedFile[], since: string): FileList {
  const listed = new Set(list.entries.flatMap((entry) => (entry.status === "found" ? entry.matches : entry.listed)));
  const unlisted = changes.filter((change) => fileKind(change.listed) !== "other" && !listed.has(change.listed));
  const notes = filesOfKind(unlisted, "source").map((file) =>
    finding(
      "story/unlisted-change",
      `${file} changed since ${since} and is not in the story's file list, so it was added`,
      {
        file,
        hint: "List it. If it is no part of the story, commit it before the base, or add it to `ignore` in the config.",
      },
    ),
  );
  return { entries: [...list.entries, ...unlisted], diagnostics: [...list.diagnostics, ...notes] };
}

async function fileList(
  project: Project,
  id: string,
  written: ListedFile[],
  baseline: Baseline | undefined,
  ignore: readonly string[],
): Promise<FileList> {
  const changes = changedEntries(baseline, ignore);
  const since = baseline ? baseName(baseline) : "";
  if (written.length > 0)
    return withUnlisted({ entries: resolveFiles(project, written), diagnostics: [] }, changes, since);
  const from = (entries: ResolvedFile[], origin: string): FileList => ({
    entries,
    diagnostics:
      entries.length > 0 ? [finding("story/files-from-git", `the story lists no files; using those ${origin}`)] : [],
  });
  if (baseline?.ref !== undefined) return from(changes, `changed since ${since}`);
  // Prose such as "Node.js" looks like a file too, so a bare name counts only if it leads somewhere.
  const named = resolveFiles(project, await commitFiles(project.root, id)).filter(
    ({ status, listed }) => status !== "missing" || listed.includes("src/"),
  );
  if (named.length > 0) return withUnlisted(from(named, "named in its commit messages"), changes, since);
  return from(
    changes.filter(({ listed }) => fileKind(listed) !== "other"),
    "that are not committed",
  );
}

export function scenariosIn(file: string, text: string, blocks: () => Block[] = () => parseBlocks(text)): ScenarioList {
  const garbled = text.split("\n").findIndex(hasGarbledKeyword);
  if (garbled !== -1)
    return { scenarios: [], unparseable: { file, line: garbled + 1, hint: "Save the file as UTF-8." } };
  return file.endsWith(".feature") ? featureScenarios(text, file) : markdownScenarios(blocks(), file);
}

export function filesOfKind(entries: readonly ResolvedFile[], kind: FileKind): string[] {
  const found = entries.filter(({ status }) => status === "found").flatMap(({ matches }) => matches);
  return unique(found).filter((file) => fileKind(file) === kind);
}

export async function readStory(
  project: Project,
  options: StoryOptions & { ignore: readonly string[] },
): Promise<Story> {
  const location = locateStory(project, options);
  const read = (file: string): string => readText(resolve(project.root, file), file, MAX_STORY_BYTES);
  const parsed = new Map<string, Block[]>();
  const blocksOf = (file: string): Block[] => {
    const blocks = parsed.get(file) ?? parseBlocks(read(file));
    parsed.set(file, blocks);
    return blocks;
  };
  const scenariosOf = (file: string): ScenarioList => scenariosIn(file, read(file), () => blocksOf(file));

  const baseline = await findBaseline(project, options.since);
  const { entries, diagnostics } = await fileList(
    project,
    location.id,
    writtenList(location, blocksOf),
    baseline,
    options.ignore,
  );
  let documents = location.scenarioDocuments;
  let lists = documents.map(scenariosOf);
  // A story may keep its scenarios in the feature files that it lists.
  if (lists.every(({ scenarios, unparseable }) => scenarios.length === 0 && !unparseable)) {
    const features = filesOfKind(entries, "other").filter((file) => file.endsWith(".feature"));
    documents = [...documents, ...features];
    lists = features.map(scenariosOf);
  }

  return {
    id: location.id,
    file: location.file,
    entries,
    baseline,
    isScenarioDocument: (file) =>
      documents.includes(file) ||
      (location.specFolder !== undefined &&
        !project.has(file) &&
        file.startsWith(`${location.specFolder}/`) &&
        file.endsWith("/spec.md")),
    scenarios: lists.flatMap(({ scenarios }) => scenarios),
    unparseable: lists.find(({ unparseable }) => unparseable)?.unparseable,
    diagnostics: [...location.diagnostics, ...diagnostics],
  };
}
