// The shape of a body that a handler takes as a plain dictionary or map, from the keys that it reads.
import { dottedName, visit, type Expression, type FunctionDeclaration, type SyntaxNode } from "@x/syntax";
import { UNKNOWN, shape, type WireType } from "../dto/wire-type.js";
import { placeOf } from "../routes/table.js";
import { absentIn, contains, refusingTests, untrimmed } from "./guards.js";

const READS_KEY = /^(get|pop|getOrDefault|containsKey)$/;

const textOf = (expression: Expression | undefined): string | undefined =>
  expression?.kind === "literal" && typeof expression.value === "string" ? expression.value : undefined;

/** The dictionary and the key in `data["name"]`, `data.get("name")` and `"name" in data`. */
function keyRead(node: SyntaxNode): [Expression, string | undefined] | undefined {
  if (node.kind === "index") return [node.object, textOf(node.index)];
  if (node.kind === "binary" && /^(not )?in$/.test(node.operator)) return [node.right, textOf(node.left)];
  const isGet = node.kind === "call" && node.callee.kind === "member" && READS_KEY.test(node.callee.name);
  return isGet && node.callee.kind === "member" ? [node.callee.object, textOf(node.args[0]?.value)] : undefined;
}

/** The keys without which the handler refuses the request. */
function demandedKeys(
  { body = [], file }: FunctionDeclaration,
  holdsBody: (expression: Expression) => boolean,
  escapes: ReadonlySet<SyntaxNode>,
): string[] {
  const keyIn = (expression: Expression): string | undefined => {
    const [dictionary, key] = keyRead(expression) ?? [];
    const fallback = expression.kind === "call" ? expression.args[1]?.value : undefined;
    const isDefaulted = fallback !== undefined && !(fallback.kind === "literal" && !fallback.value);
    return dictionary && holdsBody(dictionary) && !isDefaulted ? key : undefined;
  };
  /** The key that each variable holds, if it is assigned once. */
  const held = new Map<string | undefined, Expression | undefined>();
  let isWritten = false;
  visit(body, (node) => {
    if (node.kind !== "variable" && node.kind !== "assign") return;
    isWritten ||= node.target.kind === "index" && holdsBody(node.target.object);
    const name = dottedName(node.target);
    held.set(name, held.has(name) ? undefined : node.value && untrimmed(node.value));
  });
  // Python's handlers often lie in one `try`, whose body comes first.
  const [first] = body.filter((statement) => statement.kind !== "expression" || statement.value.kind !== "literal");
  const statements = file.language === "python" && first?.kind === "branches" ? (first.bodies[0] ?? []) : body;
  return refusingTests(
    statements,
    (statement) => isWritten || contains([statement], (node) => escapes.has(node)),
  ).flatMap((test) => {
    if (test.kind === "binary" && test.operator === "not in") return keyIn(test) ?? [];
    const absent = absentIn(test);
    const read = absent?.kind === "name" ? held.get(absent.name) : absent;
    // `data.get("a", "") is None` does not hold for an absent key.
    const isMasked = test.kind === "binary" && read?.kind === "call" && read.args.length > 1;
    const isNullTest = test.kind !== "binary" || (test.right.kind === "literal" && test.right.value === null);
    return (read && isNullTest && !isMasked && keyIn(read)) || [];
  });
}

/**
 * `isBody` knows the expressions that give the body. The shape is open if that goes anywhere but into a variable, a
 * test for emptiness or the reading of a key. Undefined when no key is read.
 */
export function dictionaryBody(
  handler: FunctionDeclaration,
  isBody: (expression: Expression) => boolean,
): { type: WireType; demanded: string[] } | undefined {
  const variables = new Set<string | undefined>();
  const keys = new Set<string>();
  const understood = new Set<SyntaxNode>();
  const holdsBody = (expression: Expression): boolean =>
    isBody(expression) || (expression.kind === "name" && variables.has(expression.name));
  /** `data` of `data or {}`. */
  const subject = (expression: Expression): Expression =>
    expression.kind === "binary" && expression.operator === "||" ? expression.left : expression;
  const escapes = new Set<SyntaxNode>();
  visit(handler.body ?? [], (node) => {
    const [dictionary, key] = keyRead(node) ?? [];
    if (dictionary && key !== undefined && holdsBody(subject(dictionary))) {
      keys.add(key);
      understood.add(subject(dictionary));
    } else if (node.kind === "variable" && node.value && holdsBody(subject(node.value))) {
      variables.add(dottedName(node.target));
      understood.add(node.target).add(subject(node.value));
    } else if (node.kind === "unary") understood.add(node.operand);
    else if (node.kind === "if" || node.kind === "conditional") understood.add(node.condition);
    else if (node.kind === "binary" && /^(==|!=|&&)$/.test(node.operator)) understood.add(node.left);
    else if ((node.kind === "name" || node.kind === "member" || node.kind === "call") && holdsBody(node)) {
      if (!understood.has(node)) escapes.add(node);
      return false;
    }
    return true;
  });
  if (keys.size === 0) return undefined;
  const demanded = demandedKeys(handler, holdsBody, escapes);
  const fields = [...keys].map((name) => ({ name, type: UNKNOWN, optional: !demanded.includes(name) }));
  const place = placeOf({ context: handler, line: handler.line });
  return { type: shape(place, () => ({ fields, open: escapes.size > 0 })), demanded };
}
