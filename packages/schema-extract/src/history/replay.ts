import type { Diagnostic } from "@x/core";
import type { Place } from "@x/core/facts";
import { compareText } from "@x/core/text";
import { Catalog } from "../catalog/catalog.js";
import { describeCatalog, externalTablesOf } from "../catalog/describe.js";
import { nameFromPath } from "../ddl/cursor.js";
import { Session, type SqlScript } from "../ddl/session.js";
import type { Dialect, HistoryFact } from "../facts/tables.js";
import { finding } from "../facts/rules.js";
import { Interpreter } from "../script/interpreter.js";
import { detectDialect, dialectInPath, isClickHouse, isMariaDb } from "../source/dialect.js";
import type { MigrationHistory, UnreadStep } from "./history.js";
import { expandTemplates } from "./templates.js";

export interface ReplayOptions {
  dialect?: Dialect;
  defaultSchema?: string;
  /** Awaited before each step. */
  pause(done: number, total: number): Promise<void>;
}

export interface Replay {
  history: HistoryFact;
  diagnostics: Diagnostic[];
  /** Where each of its external tables is used. */
  externalUses: ReadonlyMap<string, Place>;
}

function skipUnread(session: Session, { tables, hint, ...incomplete }: UnreadStep): void {
  const { reason, ...place } = incomplete;
  session.report("migration-unread", `This migration is not replayed: ${reason}.`, { ...place, hint });
  const { catalog } = session;
  if (tables === undefined || tables === "all") session.markIncomplete(incomplete);
  const touched =
    tables === "all"
      ? catalog.relations()
      : tables?.flatMap((name) => catalog.find(nameFromPath(name.split("."))) ?? []);
  session.markIncomplete(incomplete, touched ?? []);
}

function namesOnly(history: HistoryFact): Replay {
  const { path, files, tables, views, externalTables } = history;
  const names = new Set([...externalTables, ...Object.keys(tables), ...Object.keys(views)]);
  const message = `${path} is written for ClickHouse, so only the names of its tables are read.`;
  return {
    history: {
      ...history,
      tables: {},
      views: {},
      functions: [],
      formerTables: [],
      externalTables: [...names].sort(compareText),
    },
    diagnostics: [finding("migration-unread", message, { file: files[0] })],
    externalUses: new Map(),
  };
}

/** Runs a history against an empty catalog. */
export async function replayHistory(history: MigrationHistory, options: ReplayOptions): Promise<Replay> {
  const { path, tool, steps } = history;
  const scripts = steps.filter((step): step is SqlScript => "text" in step);
  const dialect =
    options.dialect ??
    history.dialect ??
    detectDialect(
      scripts.map(({ text }) => text),
      dialectInPath(path),
    );
  const catalog = new Catalog(
    dialect,
    options.defaultSchema ?? (dialect === "mysql" ? undefined : history.defaultSchema),
  );
  const session = new Session(catalog);
  session.mariadb = /maria/i.test(path) || (dialect === "mysql" && isMariaDb(scripts.map(({ text }) => text)));
  if (history.startsFromDump) session.tolerance++;
  const interpreter = new Interpreter(session);
  for (const [done, step] of steps.entries()) {
    await options.pause(done, steps.length);
    if (!("text" in step)) {
      if ("run" in step) step.run(session, (script) => interpreter.run(script));
      else skipUnread(session, step);
      continue;
    }
    const { text, droppedPrefix } = expandTemplates(step.text, dialect, catalog.defaultSchema);
    if (droppedPrefix)
      session.report(
        "sql-placeholder",
        "A placeholder at the start of a name is taken to be empty.",
        { file: step.file },
        path,
      );
    // Any migration may be the first on its connection, so none can rely on another's search path.
    if (dialect === "postgres" && steps[done - 1]?.file !== step.file) catalog.searchPath = [catalog.defaultSchema];
    interpreter.run({ ...step, text });
  }
  const { incomplete, diagnostics } = session;
  for (const name of history.madeByModels ?? []) catalog.presumedTables.add(catalog.key(catalog.qualify({ name })));
  const files = [...new Set(steps.map(({ file }) => file))];
  const programFiles = [...new Set(steps.flatMap((step) => ("run" in step && step.isProgram ? [step.file] : [])))];
  const info = {
    path,
    tool,
    dialect,
    files,
    programFiles,
    ...describeCatalog(catalog),
    ...(incomplete && { incomplete }),
  };
  return isClickHouse(scripts.map(({ text }) => text))
    ? namesOnly(info)
    : { history: info, diagnostics, externalUses: externalTablesOf(catalog) };
}
