import { posix } from "node:path";
import { compareText } from "@x/core/text";
import type { Project, SourceFile } from "@x/syntax";
import type { Dialect } from "../facts/tables.js";
import type { Claim, Sources } from "../source/sources.js";
import type { Database } from "./database.js";

/** The migrations of one history. */
export interface CodeFolder {
  project: Project;
  sources: Sources;
  files: SourceFile[];
  /** The files are no migrations, but the program's code, which uses the tool's builder. */
  isProgram?: boolean;
}

export interface CodeMigration {
  file: string;
  /** What the tool sorts migrations by. */
  order: string;
  /** For a tool that orders by a graph: its name there, and the names of those that must run before it. */
  id?: string;
  after?: readonly string[];
  run(database: Database): void;
}

/** One migration for each file, for a tool that runs them by name. */
export function inFileOrder(
  files: readonly SourceFile[],
  run: (file: SourceFile, database: Database) => void,
): CodeMigration[] {
  return files
    .toSorted((a, b) => compareText(a.path, b.path))
    .map((file) => ({ file: file.path, order: posix.basename(file.path), run: (database) => run(file, database) }));
}

/** A step for each file that a syntax error left with no migration. */
export function unparsed(files: readonly SourceFile[], migrations: readonly CodeMigration[]): CodeMigration[] {
  return files
    .filter(({ path, errorLines }) => errorLines.length > 0 && !migrations.some(({ file }) => file === path))
    .map(({ path: file, errorLines: [line = 1] }) => ({
      file,
      order: file,
      run: (database) => database.unread("it has a syntax error", { file, line }),
    }));
}

export interface CodeHistory {
  dialect: Dialect | undefined;
  /** In the order they run, unless they have `after`. */
  migrations: CodeMigration[];
}

/** A migration tool whose migrations are programs. */
export interface CodeTool {
  /** Whether a file may be one of its migrations. The text only saves parsing. */
  claims: Claim;
  /** The path of the history that a migration belongs to. Default: its folder. */
  historyOf?(file: string, sources: Sources): string;
  /** Text without which a file of the program cannot use its builder. */
  mayBuild?: RegExp;
  load(): Promise<CodeReader>;
}

export interface NamedTool extends CodeTool {
  name: string;
}

export interface CodeReader {
  /** Whether a claimed file is, by its tree, this tool's. If not, the next tool is asked. Default: it is. */
  owns?(file: SourceFile): boolean;
  /** Whether a file of the program, by its tree, uses the tool's builder. */
  builds?(file: SourceFile): boolean;
  read(folder: CodeFolder): CodeHistory;
}

/** Whether a file is what new migrations are copied from. */
export function isTemplate(file: string): boolean {
  return /(^|\/)[^\d/]*(template|stub)[^\d/]*$/i.test(file);
}
