// The checks with which a handler starts: `if not data.get("name"): return error, 400`.
import { visit, type Expression, type Statement, type SyntaxNode } from "@x/syntax";

const CLIENT_ERROR =
  /^(HTTP_4\d\d\w*|Status(BadRequest|UnprocessableEntity)|BAD_REQUEST|[bB]adRequest|HttpResponseBadRequest)$/;

export function contains(nodes: readonly SyntaxNode[], test: (node: SyntaxNode) => boolean): boolean {
  let found = false;
  visit(nodes, (node) => !(found ||= test(node)));
  return found;
}

const isStatus = (node: SyntaxNode): boolean =>
  node.kind === "literal"
    ? typeof node.value === "number" && node.value >= 400 && node.value < 600
    : "name" in node && CLIENT_ERROR.test(node.name);

const flattened = (body: readonly Statement[]): Statement[] =>
  body.flatMap((statement) => (statement.kind === "block" ? flattened(statement.body) : [statement]));

/** Whether a branch always ends the request, with an error's status. */
function refuses(branch: readonly Statement[]): boolean {
  const statements = flattened(branch);
  const last = statements.at(-1);
  const aborts =
    last?.kind === "expression" && contains([last], (node) => node.kind === "name" && node.name === "abort");
  const isStraight = statements.every(({ kind }) => kind !== "if" && kind !== "branches");
  return (aborts || last?.kind === "return" || last?.kind === "throw") && isStraight && contains(statements, isStatus);
}

const disjuncts = (test: Expression): Expression[] =>
  test.kind === "binary" && test.operator === "||" ? [...disjuncts(test.left), ...disjuncts(test.right)] : [test];

/** Go's `if err != nil` and `if !decode(w, r, &body)` leave it to a helper to answer. */
function testsFailure(test: Expression): boolean {
  if (test.kind === "binary") return test.left.kind === "name" && test.left.name === "err";
  return (
    test.kind === "unary" &&
    (test.operand.kind === "call" || (test.operand.kind === "name" && test.operand.name === "ok"))
  );
}

/**
 * The tests that each make a handler refuse a request, up to the first statement that may answer otherwise, or that
 * `changesBody`. With `isGo`, a failed call ends the request with an error, though no status is in sight.
 */
export function refusingTests(
  body: readonly Statement[],
  changesBody: (statement: Statement) => boolean,
  isGo: boolean = false,
): Expression[] {
  const tests: Expression[] = [];
  for (const statement of flattened(body)) {
    if (changesBody(statement)) break;
    const isGuard = statement.kind === "if" && statement.whenFalse.length === 0;
    if (isGuard && refuses(statement.whenTrue)) tests.push(...disjuncts(statement.condition));
    else if (isGuard && isGo && testsFailure(statement.condition)) continue;
    else if (contains([statement], ({ kind }) => kind === "return")) break;
  }
  return tests;
}

/** What a test finds absent: `x` in `not x`, `x == null`, `x == ""`, `len(x) == 0` and `x.strip() == ""`. */
export function absentIn(test: Expression): Expression | undefined {
  const isEquality = test.kind === "binary" && /^===?$/.test(test.operator);
  const isEmptiness = isEquality && test.right.kind === "literal" && !test.right.value;
  const subject = isEmptiness ? test.left : test.kind === "unary" && test.operator === "!" ? test.operand : undefined;
  return subject && untrimmed(subject);
}

/** `x` of `x.strip()`, `strings.TrimSpace(x)` and `len(x)`, each of which is empty when `x` is. */
export function untrimmed(expression: Expression): Expression {
  if (expression.kind !== "call" || !("name" in expression.callee)) return expression;
  const { callee, args } = expression;
  if (/^(len|TrimSpace)$/.test(callee.name) && args[0]) return untrimmed(args[0].value);
  return callee.kind === "member" && /^(strip|trim|lower)$/.test(callee.name) ? untrimmed(callee.object) : expression;
}
