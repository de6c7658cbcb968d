import type { Claim, Sources } from "../source/sources.js";
import type { Mapping } from "./mapping.js";

export interface OrmInput {
  sources: Sources;
  /** The files that the ORM claimed. */
  files: string[];
  mapping: Mapping;
}

/** How a stack's models are found and read. */
export interface Orm {
  /** Whether a file may declare models. The text only saves parsing: the reader takes its evidence from the tree. */
  claims: Claim;
  load(): Promise<{ read(input: OrmInput): Promise<void> }>;
  /** It writes names without quotes, so the database decides their case. */
  foldsCase?: boolean;
  /** Nothing marks its models, so one that has no table may be no model. */
  presumesModels?: boolean;
  /** Its migrations make the table of every model whose name is no guess. */
  managesTables?: boolean;
  /** A member is nullable unless it says otherwise, so that being nullable says nothing. */
  nullableByDefault?: boolean;
  /** It is no ORM, only classes that look like data. They are read when no ORM has a model. */
  isLastResort?: boolean;
}
