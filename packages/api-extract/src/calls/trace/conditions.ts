// What the tests around a piece of code say of a response: an error's body has other fields than the endpoint declares.
import { alternatives, isNullish, type Call, type Condition, type Value } from "@x/syntax";
import type { Origin, Provenance } from "./provenance.js";

/** The fields that the code depends on, or `failure` when it may run only for a response of another shape. */
type Needs = string[][] | "failure";

function needsOfTest(provenance: Provenance, request: Call, test: Value, holds: boolean): Needs {
  const originOf = (value: Value | undefined): Origin | undefined => {
    const origin = provenance.originOf(value);
    return origin?.request === request ? origin : undefined;
  };
  if (test.kind === "choice") {
    // `a && b` is a choice that `a` decides.
    const parts = [...(test.test ? [test.test] : []), ...test.options];
    return combined(parts.map((part) => needsOfTest(provenance, request, part, holds)));
  }
  if (test.kind !== "opaque") return [];
  const origin = originOf(test);
  if (origin?.path) return holds ? [origin.path] : origin.path.length > 1 ? [] : "failure";
  if (origin) return holds ? [] : "failure";
  const { operator = "", operands = test.call ? [test.call.receiver ?? test.call.callee, ...test.call.args] : [] } =
    test.operation ?? {};
  const [left, right] = operands;
  if (operator === "!" && left) return needsOfTest(provenance, request, left, !holds);
  const isEqual = /^[=!]==?$/.test(operator) ? holds === operator.startsWith("=") : undefined;
  if (isEqual !== undefined && left && right && isNullish(right))
    return needsOfTest(provenance, request, left, !isEqual);
  if (isEqual && originOf(left)?.part === "status" && right?.kind === "literal")
    return Number(right.value) < 300 ? [] : "failure";
  return combined(
    operands.flatMap(alternatives).map((operand): Needs => {
      if (operand.kind === "opaque" && operand.operation) return needsOfTest(provenance, request, operand, false);
      const { path, part } = originOf(operand) ?? { path: undefined, part: "headers" };
      if (path) return path.length > 1 ? [path] : "failure";
      // Past `if (status === 401) throw`, the response is a success as far as the code knows.
      return part === "headers" || (part === "status" && !holds && operator !== "<") ? [] : "failure";
    }),
  );
}

function combined(needs: readonly Needs[]): Needs {
  return needs.includes("failure") ? "failure" : needs.flatMap((paths) => (paths === "failure" ? [] : paths));
}

export function needsOf(provenance: Provenance, request: Call, condition: Condition | undefined): Needs {
  const needs: Needs[] = [];
  for (let at = condition; at; at = at.outer) needs.push(needsOfTest(provenance, request, at.test, at.holds));
  return combined(needs);
}
