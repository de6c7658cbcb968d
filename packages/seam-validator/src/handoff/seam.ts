import type { Diagnostic, SourceOptions } from "@x/core";
import type { Workspace } from "@x/core/files";
import type { Finding } from "../checks.js";
import type { PlanItem } from "../plan/items.js";
import type { SnippetReader } from "../plan/snippet.js";
import type { Enrichment } from "./types.js";

/** What a checkpoint is given. */
export interface SeamInput {
  source: SourceOptions;
  workspace: Workspace;
  /** What the extractor is to read: the project, and artifacts that it would otherwise pass over. */
  paths: string[];
  /** The files of the artifacts that exist. */
  artifacts: ReadonlySet<string>;
  scope: PlanItem[];
  summary: PlanItem[];
  snippets: SnippetReader;
}

/** A finding, and where the plan or the summary gave rise to it. */
export interface Located extends Finding {
  blocks?: boolean;
  item: PlanItem;
  offset: number;
}

/** What a checkpoint finds. */
export interface SeamOutcome {
  findings: Located[];
  /** About the summary. */
  discrepancies: Located[];
  enrichments: Enrichment[];
  verified: string[];
  /** The lines of the verified inventory for the next agent. */
  context: string[];
  diagnostics: Diagnostic[];
}
