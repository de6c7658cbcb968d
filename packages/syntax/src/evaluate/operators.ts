import { UNDEFINED, constant, isNullish, opaque, truthOf, type Value } from "./value.js";

const certain = (value: Value): boolean => value.kind !== "opaque" && value.kind !== "choice";

export function equality(left: Value, right: Value, loose: boolean): boolean | undefined {
  if (left.kind === "literal" && right.kind === "literal")
    return left.value === right.value || (loose && isNullish(left) && isNullish(right));
  return certain(left) && certain(right) && (isNullish(left) || isNullish(right)) ? false : undefined;
}

export function outcomeOf(operator: string, ...operands: Value[]): Value {
  const outcome = opaque();
  outcome.operation = { operator, operands };
  return outcome;
}

const TYPE_OF = {
  text: "string",
  list: "object",
  object: "object",
  regex: "object",
  module: "object",
  function: "function",
  type: "function",
};

export function unary(operator: string, operand: Value): Value {
  if (operator === "!") {
    const truth = truthOf(operand);
    return truth === undefined ? outcomeOf(operator, operand) : constant(!truth);
  }
  if (operator === "typeof" && operand.kind !== "opaque" && operand.kind !== "choice")
    return constant(operand.kind === "literal" ? typeof operand.value : TYPE_OF[operand.kind]);
  if (operator === "-" && operand.kind === "literal" && typeof operand.value === "number")
    return constant(-operand.value);
  return operator === "void" ? UNDEFINED : outcomeOf(operator, operand);
}
