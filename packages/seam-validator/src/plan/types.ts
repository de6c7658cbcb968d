import type { Diagnostic } from "@x/core";
import type { Finding } from "../checks.js";
import type { ProjectOptions } from "../workspace.js";

export interface PlanOptions extends ProjectOptions {
  /** A Markdown file, or a folder that is one spec-kit, OpenSpec, Kiro or GSD unit. With `text`, what findings call the plan. */
  path?: string;
  /** The plan itself, in place of reading `path`. */
  text?: string;
  /** The work is said to be finished, so what the plan builds must exist too. */
  done?: boolean;
}

export interface PlanFinding extends Finding {
  /** `file:line` in the plan, or of what could not be read. */
  location: string;
  /** Every place, when the finding stands for several. */
  locations?: string[];
  /** Every name, when the finding stands for several. `subject` is the first. */
  subjects?: string[];
  /** The ids of the reasons why it does not block. */
  doubts?: string[];
  /** The next step. */
  hint: string;
}

/** A name that the plan's structure takes out of the check. */
export interface ExcludedName {
  subject: string;
  reason: "struck-out" | "out-of-scope" | "ignored";
  location: string;
}

/** A section or a file that was not read. */
export interface LeftOut {
  /** The section's title, or the file's name. */
  title: string;
  reason: string;
  location: string;
}

export interface PlanResult {
  /** `enriched` is no blocker, but a warning. */
  status: "blocked" | "enriched" | "passed";
  blockers: PlanFinding[];
  warnings: PlanFinding[];
  /** Names that were not found, and are most likely no column or endpoint. They do not change the status. */
  notes: PlanFinding[];
  /** What the plan names and was found to exist, as the project spells it. */
  verified: string[];
  /** What does not exist yet, and the plan builds. Empty with `done`. */
  planned: string[];
  excluded: ExcludedName[];
  leftOut: LeftOut[];
  /** The files of the plan that were read. */
  files: string[];
  /** What the extractors could not read, anywhere in the project. */
  diagnostics: Diagnostic[];
}
