import type { Dialect } from "../facts/tables.js";
import type { Step } from "./steps.js";

/** A script's steps, less those that it rolls back. MySQL commits each change to a table at once. */
export function committedSteps(steps: readonly Step[], dialect: Dialect): readonly Step[] {
  if (dialect === "mysql") return steps;
  const kept: Step[] = [];
  /** How many steps were kept when the transaction, whose name is empty, and each savepoint began. */
  const marks = new Map<string, number>();
  for (const step of steps) {
    const keys = step.kind === "statement" ? step.tokens.map(({ key, text }) => key || text.toUpperCase()) : [];
    const [verb] = keys;
    const savepoint =
      verb === "SAVEPOINT" || verb === "SAVE" || (verb === "ROLLBACK" && keys.includes("TO")) ? keys.at(-1) : "";
    if (verb === "BEGIN" || verb === "START" || verb === "SAVEPOINT" || verb === "SAVE")
      marks.set(savepoint ?? "", kept.length);
    else if (verb === "ROLLBACK" || verb === "ABORT") kept.length = marks.get(savepoint ?? "") ?? kept.length;
    else kept.push(step);
    if (savepoint === "" && (verb === "COMMIT" || verb === "END" || verb === "ROLLBACK" || verb === "ABORT"))
      marks.clear();
  }
  return kept;
}
