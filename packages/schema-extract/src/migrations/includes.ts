// The commands by which a script has its client run another: psql's `\i`, MySQL's `SOURCE`, SQLite's `.read` and sqlcmd's `:r`.
import { posix } from "node:path";
import type { Workspace } from "@x/core/files";
import { tokenizeSql } from "@x/syntax/sql";
import type { SqlScript } from "../ddl/session.js";
import type { MigrationHistory } from "../history/history.js";

type Steps = MigrationHistory["steps"];

const INCLUDE =
  /^[ \t]*(?:\\(?:ir?|include(?:_relative)?|\.)|\.read|:r|source(?=[ \t]+\S+\.\w+;?[ \t]*$))[ \t]+["']?([^\n"';]+?)["']?;?[ \t]*$/gim;
const LFS_POINTER = "version https://git-lfs.github.com/spec/";

/** The client's working folder is not known, so a path may be from the script's folder or any above it. */
function resolve(workspace: Workspace, from: string, written: string): string | undefined {
  for (let folder = posix.dirname(from); ; folder = posix.dirname(folder)) {
    const candidate = posix.join(folder, written.replaceAll("\\", "/"));
    if (!candidate.startsWith("..") && workspace.kind(candidate) === "file") return candidate;
    if (folder === "." || folder.endsWith("..")) return undefined;
  }
}

/** Whether a command after this text would be run, rather than lie in a string or a comment. */
const isOutsideQuotes = (before: string): boolean =>
  !tokenizeSql(before, undefined, { withoutRows: true }).at(-1)?.unterminated;

function expand(workspace: Workspace, script: SqlScript, within: readonly string[]): Steps {
  const { text, file } = script;
  if (text.startsWith(LFS_POINTER))
    return [{ reason: "it is a Git LFS pointer, and not the file itself", file, line: 1, tables: "all" }];
  // The tokenizer would pass over a binary file as so many blanks. A dump may have a NUL further on, in its rows.
  if (text.slice(0, 100).includes("\0")) return [{ reason: "it is not text in UTF-8", file, line: 1, tables: "all" }];
  const steps: Steps = [];
  let { line } = script;
  let start = 0;
  for (const { 0: command, 1: written = "", index } of text.matchAll(INCLUDE)) {
    const before = text.slice(start, index);
    if (!isOutsideQuotes(before)) continue;
    steps.push({ text: before, file, line });
    line += before.split("\n").length - 1;
    start = index + command.length;
    const path = resolve(workspace, file, written);
    const included = path === undefined || within.includes(path) ? undefined : workspace.read(path);
    if (path !== undefined && included !== undefined)
      steps.push(...expand(workspace, { text: included, file: path, line: 1 }, [...within, path]));
    else steps.push({ reason: `it includes ${written}, which cannot be read`, file, line, tables: "all" });
  }
  return [...steps, { text: text.slice(start), file, line }];
}

/** The steps with each included script in its place. A script that another includes does not also run alone. */
export function withIncludes(workspace: Workspace, steps: Steps): Steps {
  const expanded = steps.map((step) => ({
    step,
    parts: "text" in step ? expand(workspace, step, [step.file]) : [step],
  }));
  const isIncludedBy = (file: string, { step, parts }: (typeof expanded)[number]): boolean =>
    step.file !== file && parts.some((part) => part.file === file);
  const includers = expanded.filter(({ parts }) => parts.length > 1);
  return expanded
    .filter(
      (entry) =>
        !includers.some((other) => isIncludedBy(entry.step.file, other) && !isIncludedBy(other.step.file, entry)),
    )
    .flatMap(({ parts }) => parts);
}
