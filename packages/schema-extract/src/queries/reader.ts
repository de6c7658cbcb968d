import type { SqlDialect } from "@x/syntax/sql";
import type { Project, SourceFile } from "@x/syntax";
import type { ModelFact } from "../facts/models.js";
import type { QueryFacts } from "../facts/queries.js";

export interface QueryInput {
  project: Project;
  /** Those that the reader's patterns picked. */
  files: readonly string[];
  models: readonly ModelFact[];
  /** Absent when it is not known, or the histories differ in it. */
  dialect: SqlDialect | undefined;
  /**
   * Reads files one by one, so that a cache can keep each result. `read` must return plain data that depends only on its
   * arguments, the models and the dialect, and nothing may change that data afterwards.
   */
  readEach: <T>(files: readonly string[], read: (file: SourceFile, project: Project) => T | Promise<T>) => Promise<T[]>;
}

/** How a stack's queries are read. Whole statements in strings need none: they are read for every stack. */
export interface QueryReader {
  /** The paths of the files that may hold its queries. */
  paths: RegExp;
  /** A file whose text lacks this is not parsed. */
  mayQuery: RegExp;
  load(): Promise<{ readQueries(input: QueryInput): Promise<QueryFacts> }>;
}
