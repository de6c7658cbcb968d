import type { SourceOptions } from "@x/core";
import type { Dialect } from "../facts/tables.js";

export interface ExtractSchemaOptions extends SourceOptions {
  /** Files and folders to read, relative to the root. Default: the whole project. */
  paths?: readonly string[];
  /** Reads only this kind of source. Default: both. */
  from?: "migrations" | "models";
  /** Default: detected for each history. */
  dialect?: Dialect;
  /** The schema that unqualified names are in. Default: `public`, `dbo` or `main`. */
  defaultSchema?: string;
}
