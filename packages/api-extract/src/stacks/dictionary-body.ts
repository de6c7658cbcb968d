// The shape of a body that a handler takes as a plain dictionary or map, from the keys that it reads.
import { dottedName, visit, type Expression, type FunctionDeclaration, type SyntaxNode } from "@x/syntax";
import { UNKNOWN, shape, type WireType } from "../dto/wire-type.js";
import { placeOf } from "../routes/table.js";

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

/**
 * `isBody` knows the expressions that give the body. The shape is open if that goes anywhere but into a variable, a
 * test for emptiness or the reading of a key. Undefined when no key is read.
 */
export function dictionaryBody(
  handler: FunctionDeclaration,
  isBody: (expression: Expression) => boolean,
): WireType | undefined {
  const variables = new Set<string | undefined>();
  const keys = new Set<string>();
  const understood = new Set<SyntaxNode>();
  const holdsBody = (expression: Expression): boolean =>
    isBody(expression) || (expression.kind === "name" && variables.has(expression.name));
  /** `data` of `data or {}`. */
  const subject = (expression: Expression): Expression =>
    expression.kind === "binary" && expression.operator === "||" ? expression.left : expression;
  let open = false;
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
      open ||= !understood.has(node);
      return false;
    }
    return true;
  });
  const fields = [...keys].map((name) => ({ name, type: UNKNOWN, optional: true }));
  return fields.length > 0
    ? shape(placeOf({ context: handler, line: handler.line }), () => ({ fields, open }))
    : undefined;
}
