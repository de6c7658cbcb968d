import { XError } from "@x/core/errors";
import { assertSchema } from "@x/core/json";
import validate from "../generated/handoff-input.js";
import { wordsOf } from "../names.js";
import type { Layer } from "../plan/read/layers.js";
import type { Checkpoint, HandoffInput } from "./types.js";

export const SIDES: Record<Checkpoint, { completed: "db" | "backend"; next: Layer }> = {
  "db→backend": { completed: "db", next: "backend" },
  "backend→frontend": { completed: "backend", next: "frontend" },
};

export function parseCheckpoint(text: string): Checkpoint {
  const checkpoint = text
    .trim()
    .toLowerCase()
    .replace(/\s*(→|->|-)\s*/, "→");
  if (checkpoint === "db→backend" || checkpoint === "backend→frontend") return checkpoint;
  throw new XError("checkpoint-unknown", `unknown checkpoint "${text}"`, {
    hint: "Use db→backend or backend→frontend; -> or - may stand for the arrow.",
  });
}

/** `source` is the JSON that the input came from, for the position in an error. */
export function assertInput(input: unknown, source?: { file: string; text: string }): asserts input is HandoffInput {
  assertSchema(validate, input, { code: "input-invalid", ...source });
}

const ROLE_WORDS = { db: /^(db|dba|database)$/, backend: /^backend$/, frontend: /^frontend$/ };

/** Whole words only: `feedback-agent` has the letters of `db`, but is no database agent. */
export function lacksASide(sequence: readonly string[], checkpoint: Checkpoint): boolean {
  const words = sequence.flatMap((agent) =>
    wordsOf(
      agent.replace(
        /(back|front)[-_ ]?end/gi,
        (word) => word.charAt(0) + word.slice(1).replace(/[-_ ]/, "").toLowerCase(),
      ),
    ),
  );
  return !Object.values(SIDES[checkpoint]).every((side) => words.some((word) => ROLE_WORDS[side].test(word)));
}
