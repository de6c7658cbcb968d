import type { Doubt, Mismatch } from "../../verdict/mismatch.js";
import { lineAt } from "../read/items.js";
import type { Cue, Mention } from "../read/mention.js";

/**
 * When a text is checked. `before` the work, what the plan builds need not exist. At a `handoff` the previous layer
 * must be there, and when the work is `done` all of it must.
 */
export type Moment = "before" | "handoff" | "done";

/** A mismatch, and the mention that gave rise to it. */
export interface PlanMismatch extends Mismatch {
  mention: Mention;
}

/** What a rule makes of one mention. With none of the three, it was no name of the project's. */
export interface Outcome {
  mention: Mention;
  /** As the project spells it. */
  verified?: string[];
  planned?: string;
  mismatch?: PlanMismatch;
}

export function mismatchAt(mention: Mention, mismatch: Omit<Mismatch, "place">): PlanMismatch {
  const { item, start } = mention;
  return { ...mismatch, mention, place: { file: item.file, line: lineAt(item, start) } };
}

const CUE_REASONS: Record<Cue, string> = {
  "plan-removes": "the plan speaks of it as removed, replaced or absent",
  "plan-negates": "the plan says not to do something with it",
  "plan-defers": "the plan may leave it to later work",
  "plan-hedges": "the plan gives it as an option or an example",
  "plan-probes": "the plan expects it to fail",
  "other-kind": "the words around it call it something else, such as a setting, an event or a computed value",
};

/** `isRemoved` is whether the plan says anywhere that the name is gone, which holds for all its mentions. */
export function cueDoubts({ cues, grade }: Mention, isRemoved: boolean): Doubt[] {
  const all = new Set<Cue>(isRemoved ? ["plan-removes", ...cues] : cues);
  return grade === "exact" ? [] : [...all].map((id) => ({ id, reason: CUE_REASONS[id] }));
}
