import { posix } from "node:path";
import type { Workspace } from "@x/core/files";
import { compareText } from "@x/core/text";
import type { Incomplete } from "../../facts/tables.js";
import type { MigrationHistory, UnreadStep } from "../../history/history.js";
import type { SqlScript } from "../../ddl/session.js";

export interface SqlFile {
  path: string;
  /** The path below the history's folder. */
  name: string;
  text: string;
}

/** The SQL files that may make up one history. */
export interface MigrationFolder {
  path: string;
  /** In the order of their version numbers. */
  files: SqlFile[];
  /** The other files in and below the folder. */
  others: string[];
  workspace: Workspace;
}

export interface MigrationTool {
  /** What the tool would run from this folder, or undefined when the folder is not laid out for it. */
  read(folder: MigrationFolder): Omit<MigrationHistory, "path"> | undefined;
}

/** Orders names with their numbers by value, so that 9 comes before 10. */
export function compareVersions(a: string, b: string): number {
  return compareText(sortKey(a), sortKey(b)) || compareText(a, b);
}

export function sortKey(name: string): string {
  return name.replace(/\d+/g, (digits) => digits.padStart(30, "0"));
}

export function wholeFile({ path, text }: SqlFile): SqlScript {
  return { text, file: path, line: 1 };
}

/** The file without its down sections, which run from a `down` marker to the next `up` marker or the end. */
export function upSections(file: SqlFile, up: RegExp, down: RegExp): SqlScript {
  let isUp = true;
  const lines = file.text.split("\n").map((line) => {
    const isMarker = up.test(line) || down.test(line);
    if (isMarker) isUp = !down.test(line);
    return isUp && !isMarker ? line : isMarker ? ";" : "";
  });
  return { ...wholeFile(file), text: lines.join("\n") };
}

/** The text of the nearest file of this name, in the folder or above it. */
export function nearestFile(
  { path, workspace }: Pick<MigrationFolder, "path" | "workspace">,
  name: string,
): string | undefined {
  for (let folder = path; ; folder = posix.dirname(folder)) {
    const file = posix.join(folder, name);
    if (workspace.kind(file) === "file") return workspace.read(file);
    if (folder === "." || folder.endsWith("..")) return undefined;
  }
}

const ALTERED_TABLE =
  /(?:(?:alter|create)\s+table\s+(?:if\s+(?:not\s+)?exists\s+)?(?:only\s+)?|rename\s+to\s+|(?:add|rename)_column\(|tableName"?\s*[=:]\s*)[\\"'`]*(\w+(?:["`]?\.["`]?\w+)?)/gi;

/** The tables that a text which is not replayed seems to alter or rebuild. A match too many only adds doubt. */
export function tablesAlteredIn(text: string): string[] {
  return [...text.matchAll(ALTERED_TABLE)].flatMap(([, name = ""]) => {
    const unquoted = name.replace(/[\\"'`]/g, "");
    return [unquoted, unquoted.toLowerCase()];
  });
}

/** The steps for a migration that is not SQL. It may create any table, and puts in doubt those that it is seen to alter or rebuild. */
export function unread(workspace: Workspace, step: Incomplete): UnreadStep[] {
  return [step, { ...step, tables: tablesAlteredIn(workspace.read(step.file) ?? "") }];
}
