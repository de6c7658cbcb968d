import { posix } from "node:path";
import type { Diagnostic } from "@x/core";
import { XError } from "@x/core/errors";
import { foldersAbove, relativePath, walk } from "@x/core/files";
import { stem } from "../file-kinds.js";
import type { Project } from "../project.js";
import { finding } from "../rules.js";
import type { StoryOptions } from "../types.js";

/** The documents that make up a story. */
export interface StoryLocation {
  id: string;
  file: string;
  scenarioDocuments: string[];
  /** Those that may list its files, the most trusted first. */
  listDocuments: string[];
  /** An OpenSpec change, each `spec.md` of which has scenarios. */
  specFolder?: string;
  /** The `tasks.md` of OpenSpec, spec-kit or Kiro. */
  checklist?: string;
  diagnostics: Diagnostic[];
}

const EPIC_ROOTS = ["ai/epics", "plans"];

function idOf(file: string): string {
  const name = stem(file).toLowerCase();
  const numbered = /^(?:story-)?(\d+(?:[.-]\d+){1,2})(?![\da-z])/.exec(name)?.[1];
  if (numbered) return `story-${numbered}`;
  const folder = posix.basename(posix.dirname(file));
  return /^(spec|requirements|story|readme|index)$/.test(name) && folder !== "." ? folder : name;
}

function singleDocument(project: Project, file: string): StoryLocation {
  const name = `tasks-${stem(file)}.md`;
  const beside = [
    `plans/${name}`,
    `../plans/${name}`,
    name,
    ...(/^(spec|requirements)$/.test(stem(file)) ? ["tasks.md"] : []),
  ];
  const breakdown = beside.map((path) => posix.join(posix.dirname(file), path)).find((path) => project.has(path));
  return {
    id: idOf(file),
    file,
    scenarioDocuments: [file],
    listDocuments: [...(breakdown ? [breakdown] : []), ...(file.endsWith(".feature") ? [] : [file])],
    checklist: breakdown?.endsWith("/tasks.md") ? breakdown : undefined,
    diagnostics: [],
  };
}

function openSpecChange(project: Project, folder: string, given: string): StoryLocation {
  const proposal = posix.join(folder, "proposal.md");
  const tasks = posix.join(folder, "tasks.md");
  const specs = walk(project.root, { from: folder }).filter((file) => posix.basename(file) === "spec.md");
  return {
    id: posix.basename(folder),
    file: proposal,
    scenarioDocuments: specs.includes(given) ? [given] : specs.length > 0 ? specs : [proposal],
    specFolder: specs.includes(given) ? undefined : folder,
    listDocuments: [tasks, proposal].filter((file) => project.has(file)),
    checklist: project.has(tasks) ? tasks : undefined,
    diagnostics: [],
  };
}

function byPath(project: Project, story: string): StoryLocation {
  const path = relativePath(project.root, story);
  const stats = project.stat(path);
  const isChange = (folder: string): boolean => project.has(posix.join(folder, "proposal.md"));
  if (stats?.isDirectory() && isChange(path)) return openSpecChange(project, path, path);
  // The folders of Kiro and spec-kit, and the tasks in them, stand for their requirements.
  const folder = stats?.isDirectory()
    ? path
    : posix.basename(path) === "tasks.md" && !foldersAbove(path).some(isChange)
      ? posix.dirname(path)
      : undefined;
  const specification = ["requirements.md", "spec.md"]
    .map((name) => posix.join(folder ?? path, name))
    .find((file) => project.has(file));
  if (specification) return singleDocument(project, specification);
  if (!stats?.isFile()) {
    throw new XError(
      "story-not-found",
      stats ? "is a folder with no proposal.md, requirements.md or spec.md" : "no such story",
      {
        file: story,
        hint: "Give a Markdown story, a .feature file, or a folder of OpenSpec, spec-kit or Kiro, relative to the root.",
      },
    );
  }
  const change = /^(proposal|tasks|spec)\.md$/.test(posix.basename(path)) && foldersAbove(path).find(isChange);
  return change ? openSpecChange(project, change, path) : singleDocument(project, path);
}

function byIds(project: Project, storyId: string, epicId: string): StoryLocation {
  const id = storyId.toLowerCase();
  if (!/^story-\d{4}-\d{4}$/.test(id)) throw new XError("usage", `story id "${storyId}" is not like story-0049-0014`);
  if (!/^\d{1,4}$/.test(epicId)) throw new XError("usage", `epic id "${epicId}" is not a number of up to four digits`);
  const epic = epicId.padStart(4, "0");
  const folders = EPIC_ROOTS.map((root) => `${root}/epic-${epic}`);
  const file = folders.flatMap((at) => [`${at}/${id}.md`, `${at}/stories/${id}.md`]).find((path) => project.has(path));
  if (!file) {
    throw new XError("story-not-found", `there is no ${id}.md in ${folders.join(" or ")}`, {
      hint: "Check the ids and the root, or give the story's path with --story.",
    });
  }
  const mismatch = finding("story/epic-mismatch", `${id} is not numbered as a story of epic ${epic}`, { file });
  return { ...singleDocument(project, file), diagnostics: id.startsWith(`story-${epic}`) ? [] : [mismatch] };
}

export function locateStory(project: Project, { story, storyId, epicId }: StoryOptions): StoryLocation {
  if (story && storyId === undefined && epicId === undefined) return byPath(project, story);
  if (story === undefined && storyId && epicId) return byIds(project, storyId, epicId);
  throw new XError("usage", "give either a story's path, or both its id and its epic's id");
}
