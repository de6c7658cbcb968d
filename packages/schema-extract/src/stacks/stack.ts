import type { CodeTool } from "../code-migrations/tool.js";
import type { HistoryFinder } from "../history/history.js";
import type { Orm } from "../models/orm.js";
import type { QueryReader } from "../queries/reader.js";
import type { Enabler } from "../source/sources.js";

/**
 * An ORM, a migration tool or a database client. Its `index.ts` is loaded on every run, so it only describes: each reader
 * sits behind a `load`, which is called when the stack is enabled and a file may be for it.
 */
export interface Stack {
  /** A model's `orm` and a history's `tool`. */
  name: string;
  enabledBy: Enabler;
  /** Migrations that are written as code, or that a file of the tool's own lists. */
  migrations?: CodeTool | HistoryFinder;
  models?: Orm;
  queries?: QueryReader;
}
