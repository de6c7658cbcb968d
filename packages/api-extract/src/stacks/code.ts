// Questions about code as it is written, for where running it would tell too little or cost too much.
import {
  lastName,
  leadingText,
  visit,
  type CallExpression,
  type Expression,
  type FunctionDeclaration,
  type SourceFile,
  type SyntaxNode,
} from "@x/syntax";

export type Code = SourceFile | FunctionDeclaration;

/** Whether any of the names, calls or imports of a summary matches. */
export function mentions(words: Iterable<string>, pattern: RegExp): boolean {
  for (const word of words) if (pattern.test(word)) return true;
  return false;
}

/** The functions and methods in some code, itself included. */
export function functionsIn(code: Code): FunctionDeclaration[] {
  const found = code.kind === "function" ? [code] : [];
  visit(code.body ?? [], (node) => {
    if (node.kind === "function") found.push(node.declaration);
    else if ("declaration" in node) found.push(...node.declaration.methods);
  });
  return found;
}

/** The calls in some code, those of the functions inside it included. */
export function callsIn(nodes: readonly SyntaxNode[] = []): CallExpression[] {
  const calls: CallExpression[] = [];
  visit(nodes, (node) => {
    if (node.kind === "call" || node.kind === "new") calls.push(node);
  });
  return calls;
}

/** What a function assigns to members of that name, as `json` in `res.json = wrapped`. */
export function assignedTo({ body = [] }: FunctionDeclaration, member: string): Expression[] {
  const values: Expression[] = [];
  visit(body, (node) => {
    const target = node.kind === "assign" ? node.target : undefined;
    if (node.kind === "assign" && target?.kind === "member" && target.name === member) values.push(node.value);
  });
  return values;
}

/** The paths in `if (url.startsWith("/auth"))` and `if (path === "/auth")` around code that `isWanted` accepts. */
export function pathsGuarding(
  { body = [] }: FunctionDeclaration,
  isWanted: (call: CallExpression) => boolean,
): string[] {
  const paths: string[] = [];
  visit(body, (statement) => {
    if (statement.kind !== "if" || !callsIn(statement.whenTrue).some(isWanted)) return;
    visit([statement.condition], (node) => {
      if (node.kind === "unary" && node.operator === "!") return false;
      const isPrefixTest = node.kind === "call" && lastName(node.callee) === "startsWith";
      const isEquality = node.kind === "binary" && node.operator.startsWith("==");
      const path = leadingText(isPrefixTest ? node.args[0]?.value : isEquality ? node.right : undefined);
      if (path?.startsWith("/")) paths.push(path);
      return true;
    });
  });
  return [...new Set(paths)];
}
