import type { Gap, Place } from "@x/core/facts";
import type { DoubtId } from "./doubts.js";
import type { Check } from "./rules.js";

export interface Doubt {
  id: DoubtId;
  /** A clause that follows "This does not block, because". */
  reason: string;
  /** Set for `in-gap`. The use is then listed under the gap's own warning. */
  gap?: Gap;
}

/** What a rule returns for a use that does not match what is provided. It has no level: the policy gives it one. */
export interface Mismatch {
  rule: Check;
  /** `table`, `table.column`, `METHOD /path`, a field or a file. */
  subject: string;
  message: string;
  /** Of the use. */
  place: Place;
  /** The call that sends or fetches a field, where that is not `place`. */
  via?: Place;
  /** Of what is provided. */
  evidence?: { layer: "db" | "backend"; place: Place };
  /** The nearest thing that does exist. */
  suggestion?: string;
  doubts: Doubt[];
  /** Mismatches with one cause are one finding, with this subject and message. Default: those of one rule and subject are. */
  cause?: { subject: string; message: string };
}

export function inGap(gap: Gap): Doubt {
  return { id: "in-gap", reason: gap.reason, gap };
}
