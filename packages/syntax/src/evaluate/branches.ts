import type { Expression, Statement } from "../tree.js";
import { evaluate } from "./expressions.js";
import type { Machine } from "./machine.js";
import type { Scope } from "./scope.js";

/** Runs the body of Go's `if err != nil`, so that a helper that is given `err` there takes only its failing branch. */
export function assuming(machine: Machine, condition: Expression, scope: Scope, body: () => boolean): boolean {
  if (condition.kind !== "binary") return body();
  const { operator, left, right } = condition;
  if (!operator.startsWith("!=") || left.kind !== "name" || right.kind !== "literal" || right.value !== null)
    return body();
  machine.notNil.push(evaluate(machine, left, scope));
  try {
    return body();
  } finally {
    machine.notNil.pop();
  }
}

/** The bodies that a switch over a known value runs, in order. Undefined when that cannot be told. */
export function chosenBodies(
  machine: Machine,
  { subject, cases = [], bodies }: Extract<Statement, { kind: "branches" }>,
  scope: Scope,
): Statement[][] | undefined {
  const value = subject && evaluate(machine, subject, scope);
  if (value?.kind !== "literal") return undefined;
  const labels = cases.map(({ label }) => label && evaluate(machine, label, scope));
  if (labels.some((label) => label && label.kind !== "literal")) return undefined;
  const matching = labels.findIndex((label) => label?.kind === "literal" && label.value === value.value);
  const start = matching === -1 ? labels.indexOf(undefined) : matching;
  if (start === -1) return [];
  const end = cases.findIndex(({ fallsThrough }, index) => index >= start && !fallsThrough);
  return bodies.slice(start, end === -1 ? undefined : end + 1);
}
