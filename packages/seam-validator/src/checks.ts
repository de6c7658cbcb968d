import type { Check } from "./verdict/rules.js";

export type { Check };

/** What a finding says, wherever it was made. */
export interface Finding {
  check: Check;
  /** `table`, `table.column`, `METHOD /path`, a field or a file. */
  subject: string;
  message: string;
  /** `file:line` of the evidence in the database layer. */
  dbArtifact?: string;
  /** `file:line` of the evidence in the backend. */
  backendArtifact?: string;
  /** The nearest thing that does exist. */
  suggestion?: string;
}
