import { XError } from "@x/core/errors";
import { normalizeText } from "@x/core/text";
import { assertPlanSize } from "../plan/documents.js";
import { withoutOtherLayers } from "../plan/read/layers.js";
import type { LeftOut } from "../plan/types.js";
import { SIDES, parseCheckpoint } from "./input.js";
import type { HandoffInput } from "./types.js";

export interface ScopeOptions extends Pick<HandoffInput, "checkpoint"> {
  /** The story's whole plan, as Markdown. */
  plan: string;
  /** What an error calls the plan. */
  file?: string;
}

/** A list of bullets as the Markdown that it stands for. */
export function scopeText(scope: string | readonly string[]): string {
  if (typeof scope === "string") return scope;
  return scope
    .map((bullet) => (/^\s*([-*+•]|\d+[.)])\s/.test(bullet) ? bullet : `- ${bullet.replaceAll("\n", "\n  ")}`))
    .join("\n");
}

export function pickScope({ plan, checkpoint, file = "story-plan.md" }: ScopeOptions): {
  text: string;
  leftOut: LeftOut[];
} {
  assertPlanSize(plan, file);
  const layer = SIDES[parseCheckpoint(checkpoint)].next;
  const { text, leftOut } = withoutOtherLayers(normalizeText(plan), layer);
  if (text.split("\n").every((line) => line.trim() === "" || (leftOut.length > 0 && line.startsWith("#")))) {
    throw new XError("input-invalid", leftOut.length > 0 ? `has no ${layer} section` : "is empty", {
      file,
      hint: `Put the next agent's part under a heading such as "## ${layer} scope".`,
    });
  }
  return {
    text,
    leftOut: leftOut.map(({ title, line }) => ({
      title,
      reason: "it is another layer's",
      location: `${file}:${line}`,
    })),
  };
}

/**
 * A plan less the sections that are plainly another layer's, to pass as `nextAgentScope`. Lines keep their numbers.
 * Throws `input-invalid` when nothing is left.
 */
export function scopeOfPlan(options: ScopeOptions): string {
  return pickScope(options).text;
}
