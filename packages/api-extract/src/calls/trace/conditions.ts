// What the tests around a piece of code say of a response: an error's body has other fields than the endpoint declares.
import { memoize, uniqueBy } from "@x/core/collections";
import { alternatives, isNullish, type Call, type Condition, type Value } from "@x/syntax";
import type { Origin, Provenance } from "./provenance.js";

/** The fields that the code depends on, or `failure` when it may run only for a response of another shape. */
type Needs = string[][] | "failure";

function combined(needs: readonly Needs[]): Needs {
  if (needs.includes("failure")) return "failure";
  const paths = needs.flatMap((some) => (some === "failure" ? [] : some));
  return uniqueBy(paths, (path) => path.join("."));
}

/** Says what any condition needs of one request's response. Tests are built from each other, so each is looked at once. */
export function needsFinder(provenance: Provenance, request: Call): (condition: Condition | undefined) => Needs {
  const originOf = (value: Value | undefined): Origin | undefined => {
    const origin = provenance.originOf(value);
    return origin?.request === request ? origin : undefined;
  };

  const ofOperand = (operand: Value, operator: string, holds: boolean): Needs => {
    if (operand.kind === "opaque" && operand.operation) return ofTest(operand, false);
    const origin = originOf(operand);
    if (origin?.path) return origin.path.length > 1 ? [origin.path] : "failure";
    // Past `if (status === 401) throw`, the response is a success as far as the code knows.
    return !origin || origin.part === "headers" || (origin.part === "status" && !holds && operator !== "<")
      ? []
      : "failure";
  };

  const analyse = (test: Value, holds: boolean): Needs => {
    // `a && b` is a choice that `a` decides.
    if (test.kind === "choice")
      return combined([...(test.test ? [test.test] : []), ...test.options].map((part) => ofTest(part, holds)));
    if (test.kind !== "opaque") return [];
    const origin = originOf(test);
    if (origin?.path) return holds ? [origin.path] : origin.path.length > 1 ? [] : "failure";
    // A client that does not throw gives `{ data, error }`.
    if (origin) return holds === (origin.part === "error") ? "failure" : [];
    const { call, operation } = test;
    const { operator, operands } = operation ?? {
      operator: "",
      operands: call ? [call.receiver ?? call.callee, ...call.args] : [],
    };
    const [left, right] = operands;
    if (operator === "!" && left) return ofTest(left, !holds);
    const isEqual = /^[=!]==?$/.test(operator) ? holds === operator.startsWith("=") : undefined;
    if (isEqual !== undefined && left && right && isNullish(right)) return ofTest(left, !isEqual);
    if (isEqual && originOf(left)?.part === "status" && right?.kind === "literal")
      return Number(right.value) < 300 ? [] : "failure";
    return combined(operands.flatMap(alternatives).map((operand) => ofOperand(operand, operator, holds)));
  };

  const [whenTrue, whenFalse] = [
    memoize((test: Value) => analyse(test, true)),
    memoize((test: Value) => analyse(test, false)),
  ];
  const ofTest = (test: Value, holds: boolean): Needs => (holds ? whenTrue : whenFalse)(test);
  const ofCondition = memoize((condition: Condition | undefined): Needs =>
    condition ? combined([ofTest(condition.test, condition.holds), ofCondition(condition.outer)]) : [],
  );
  return ofCondition;
}
