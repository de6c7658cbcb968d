import type { Session, SqlScript } from "../ddl/session.js";
import type { Sources } from "../source/sources.js";
import type { Dialect, HistoryFact, Incomplete } from "../facts/tables.js";

/** A step whose SQL cannot be known, such as a migration in Java or a query built at run time. */
export interface UnreadStep extends Incomplete {
  /** The tables that it touches. Without this, it may create any table; with `all`, it may also change any. */
  tables?: string[] | "all";
  /** The next step, where a dump is not the best one. */
  hint?: string;
}

/** A migration written as code. It is run during the replay, since it may ask what the database holds. */
export interface CodeStep {
  file: string;
  /** What its tool sorts migrations by. */
  order?: string;
  /** Its file is part of the program, and no migration. */
  isProgram?: boolean;
  run(session: Session, runSql: (script: SqlScript) => void): void;
}

/** What a migration tool would run, up direction only. */
export interface MigrationHistory {
  path: string;
  tool: string;
  /** Default: detected from the path and the SQL. */
  dialect?: Dialect;
  /** The schema that its tool is set to put unqualified names in. */
  defaultSchema?: string;
  /** The first steps are a dump that may already hold what later ones add, so a repeated change is no conflict. */
  startsFromDump?: boolean;
  /** Tables that an ORM makes, so that it is no gap if the steps use them. */
  madeByModels?: string[];
  /** In the order they run. */
  steps: (SqlScript | UnreadStep | CodeStep)[];
}

export interface FoundHistory extends MigrationHistory {
  /** Whether it is SQL that no tool orders and nobody asked for by name, which may only repeat another history. */
  isLoose?: boolean;
  /** It lies among documents or examples, and nothing else was found in SQL. */
  isDocument?: boolean;
  /** Files that belong to it, whether they run or not, and so to no other history. */
  claimed?: string[];
  /** Files in its folder that its tool would not run. */
  strays?: string[];
}

/** A migration tool whose own files say which scripts run, wherever those lie. */
export interface HistoryFinder {
  find(sources: Sources, files: readonly string[]): Promise<FoundHistory[]>;
}

/** Steps that may continue a history. Which one is known only when the histories have been replayed. */
export interface Sequel {
  hostsAmong(histories: readonly HistoryFact[]): HistoryFact[];
  after(host: MigrationHistory, replayed: HistoryFact): FoundHistory;
  /** Its steps as a history, where it continues none. */
  alone(): FoundHistory | undefined;
}
