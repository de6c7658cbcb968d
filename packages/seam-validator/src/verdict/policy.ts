// The one place where a finding gets its level. It looks at that finding alone.
import { DOUBTS, type DoubtId } from "./doubts.js";
import type { Mismatch } from "./mismatch.js";
import { RULES, type Check } from "./rules.js";

export type Level = "blocker" | "warning" | "note" | "off";

/** What the user has configured. */
export interface Policy {
  severity?: Partial<Record<Check, "blocker" | "warning" | "off">>;
  /** The level of findings with a doubt. `blocker` dismisses the doubt. */
  doubts?: Partial<Record<DoubtId, "blocker" | "warning" | "off">>;
}

export interface Verdict {
  level: Level;
  /** The rule, or `unverifiable` when a doubt keeps it from blocking. */
  check: Check;
  /** Those that the user has not dismissed. */
  doubts: Mismatch["doubts"];
}

const LOWEST_FIRST: readonly Level[] = ["off", "note", "warning", "blocker"];

export function judge({ rule, doubts: raised }: Pick<Mismatch, "rule" | "doubts">, policy: Policy = {}): Verdict {
  const doubts = raised.filter(({ id }) => policy.doubts?.[id] !== "blocker");
  const undoubted = policy.severity?.[rule] ?? RULES[rule].level;
  if (doubts.length === 0) return { level: undoubted, check: rule, doubts };
  const levels = [undoubted, ...doubts.map(({ id }): Level => policy.doubts?.[id] ?? DOUBTS[id].level)];
  const level = LOWEST_FIRST.find((candidate) => levels.includes(candidate)) ?? undoubted;
  const check = RULES[rule].level === "blocker" ? "unverifiable" : rule;
  return { level: level === "warning" ? (policy.severity?.[check] ?? level) : level, check, doubts };
}
