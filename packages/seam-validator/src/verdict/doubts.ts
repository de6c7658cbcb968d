// The doubt table: the reasons why something that looks wrong may be right. docs/seam-validator/doubts.md has an example of each.
export interface DoubtKind {
  /** The most that a finding with this doubt can be. A note is counted, and not reported. */
  level: "warning" | "note";
  /** How a user can remove the doubt. */
  remedy: string;
}

export const DOUBTS = {
  "in-gap": { level: "warning", remedy: "Make the part that was not read readable, or check the use by hand." },

  // Database to backend

  // Backend to frontend

  // Plans
} as const satisfies Record<string, DoubtKind>;

export type DoubtId = keyof typeof DOUBTS;
