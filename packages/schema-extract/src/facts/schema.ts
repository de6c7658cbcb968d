import type { Diagnostic } from "@x/core";
import type { Gap } from "@x/core/facts";
import type { ModelFact } from "./models.js";
import type { HistoryFact, TableFact, ViewFact } from "./tables.js";

export interface SchemaFacts {
  /** Independent histories, as of two services or two dialects, are never replayed into one catalog. */
  histories: HistoryFact[];
  /** The tables of every history, and of the models that have none. On a clash, the first history by path wins. */
  tables: Record<string, TableFact>;
  views: Record<string, ViewFact>;
  /** MongoDB's collections. */
  collections: Record<string, TableFact>;
  models: ModelFact[];
  /** What is there and could not be read. */
  gaps: Gap[];
  /** For the inventory: each gap in words, and remarks on what was read. */
  diagnostics: Diagnostic[];
}
