// What Go code does with the error that a call returns.
import { dottedName, fileOf, visit, type CallSite, type Expression, type Statement } from "@x/syntax";

/** The statement whose value is the call, and the one after it. */
function statementsAt({ node, context }: CallSite): [Statement | undefined, Statement | undefined] {
  let found: [Statement | undefined, Statement | undefined] = [undefined, undefined];
  const search = (body: readonly Statement[]): void => {
    const index = body.findIndex((statement) => {
      const value = statement.kind === "if" ? statement.condition : "value" in statement ? statement.value : undefined;
      const inner = value?.kind === "assign" ? value.value : value?.kind === "binary" ? value.left : value;
      return inner === node;
    });
    if (index !== -1) found = [body[index], body[index + 1]];
  };
  const body = context.kind === "function" ? (context.body ?? []) : fileOf(context).body;
  search(body);
  visit(body, (inner) => {
    if (inner.kind === "if") [inner.whenTrue, inner.whenFalse].forEach(search);
    else if (inner.kind === "branches") inner.bodies.forEach(search);
    else if (inner.kind === "block" || inner.kind === "loop") search(inner.body);
  });
  return found;
}

function targetOf(statement: Statement | undefined): Expression | undefined {
  if (statement?.kind === "variable") return statement.target;
  return statement?.kind === "expression" && statement.value.kind === "assign" ? statement.value.target : undefined;
}

function endsInReturn(body: readonly Statement[]): boolean {
  const last = body.at(-1);
  return last?.kind === "block" ? endsInReturn(last.body) : last?.kind === "return";
}

function namesSuccess(body: readonly Statement[]): boolean {
  let found = false;
  visit(body, (node) => {
    found ||= (node.kind === "member" && node.name === "StatusOK") || (node.kind === "literal" && node.value === 200);
  });
  return found;
}

/** `if x != nil { ...; return }`, with no other condition. */
function returnsUnlessNil(statement: Statement | undefined): boolean {
  const test = statement?.kind === "block" && statement.body.length === 1 ? statement.body[0] : statement;
  if (test?.kind !== "if" || test.condition.kind !== "binary") return false;
  const { operator, right } = test.condition;
  return (
    operator.startsWith("!=") && right.kind === "literal" && endsInReturn(test.whenTrue) && !namesSuccess(test.whenTrue)
  );
}

/** Whether the function gives up when the call fails, or hands the error to its caller. */
export function stopsOnError(call: CallSite): boolean {
  const [statement, next] = statementsAt(call);
  if (statement?.kind === "return") return true;
  if (statement?.kind === "if") return returnsUnlessNil(statement);
  const target = targetOf(statement);
  return target !== undefined && dottedName(target) !== "_" && returnsUnlessNil(next);
}

/** Whether a call stands under a condition of the function that makes it, other than the test of its own error. */
export function isUnderCondition({ node, context }: CallSite): boolean {
  let found = false;
  const holds = (body: readonly Statement[]): void => visit(body, (inner) => void (found ||= inner === node));
  visit(context.kind === "function" ? (context.body ?? []) : [], (inner) => {
    if (inner.kind === "if") holds([...inner.whenTrue, ...inner.whenFalse]);
    else if (inner.kind === "branches") holds(inner.bodies.flat());
    return !found && inner.kind !== "if" && inner.kind !== "branches";
  });
  return found;
}

/** Whether nothing but an error is kept of what the call returns, so that it is made for its effect. */
export function isMadeForEffect(call: CallSite): boolean {
  const [statement] = statementsAt(call);
  const target = targetOf(statement);
  return target ? /^(_|err)$/.test(dottedName(target) ?? "") : statement?.kind === "expression";
}
