import type { Diagnostic } from "@x/core";
import type { Finding } from "../checks.js";
import type { ExcludedName, LeftOut, PlanFinding } from "../plan/types.js";
import type { ProjectOptions } from "../workspace.js";

export type Checkpoint = "db→backend" | "backend→frontend";

export interface HandoffInput {
  /** `->` and `-` may stand for the arrow. */
  checkpoint: Checkpoint | "db->backend" | "db-backend" | "backend->frontend" | "backend-frontend";
  completedAgent: {
    name?: string;
    /** The files or folders that it says it wrote. They mark what is new; the whole project is checked. */
    artifacts: readonly string[];
    /** Its summary for the next agent. */
    contextForNext?: string;
  };
  /** The next agent's plan: Markdown, or a list of bullets. */
  nextAgentScope: string | readonly string[];
  /** `nextAgentScope` is the story's whole plan, so sections that are plainly another layer's are left out. */
  scopeIsWholePlan?: boolean;
  /** What findings call the plan. Default: `story-plan.md`. */
  scopeFile?: string;
  /** The ticket, which the text report quotes. */
  storyContext?: string;
  /** The agents of this story. When it lacks either side of the seam, the check is skipped. */
  executionSequence?: readonly string[];
}

export interface HandoffOptions extends HandoffInput, ProjectOptions {}

export interface HandoffFinding extends Finding, Partial<Pick<PlanFinding, "subjects" | "doubts" | "hint">> {
  /** Where the plan or the summary says it, as in `story-plan.md (backend scope, bullet 3)`. */
  scopeReference: string;
  /** The line in `nextAgentScope`, from 1. Absent when the finding is not about the plan. */
  scopeLine?: number;
}

/** Something that the artifacts hold and the summary left out. */
export interface Enrichment {
  type: "table" | "column" | "endpoint" | "dto";
  added: string;
  reason: string;
}

export interface HandoffResult {
  checkpoint: Checkpoint;
  status: "blocked" | "enriched" | "passed" | "skipped";
  blockers: HandoffFinding[];
  warnings: HandoffFinding[];
  /** What the completed agent claimed and the files do not bear out. */
  discrepancies: HandoffFinding[];
  enrichments: Enrichment[];
  /** Markdown that replaces the completed agent's summary. When the check is skipped, that summary unchanged. */
  enrichedContextForNext: string;
  /** What the plan names and was found to exist, as the project spells it. */
  verified: string[];
  /** Names that were not found, and are most likely no column or endpoint. They do not change the status. */
  notes: HandoffFinding[];
  excluded: ExcludedName[];
  /** The sections of a whole plan that were not read. */
  leftOut: LeftOut[];
  /** What the extractor could not read, anywhere in the project. */
  diagnostics: Diagnostic[];
}
