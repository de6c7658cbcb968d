import { dottedName, visit, type Expression, type FunctionDeclaration, type Project } from "@x/syntax";

const MAX_DEPTH = 3;

/** The project's function that a callee such as `audit`, `self.audit` or `helpers.audit` names. */
function functionNamed(
  project: Project,
  callee: Expression,
  caller: FunctionDeclaration,
): FunctionDeclaration | undefined {
  const name = dottedName(callee);
  if (name === undefined) return undefined;
  const [, method] = /^(?:this|self)\.(\w+)$/.exec(name) ?? [];
  const found = method && caller.owner ? project.memberOf(caller.owner, method) : project.resolve(name, caller);
  return found?.kind === "function" && found.declaration.body ? found.declaration : undefined;
}

/**
 * The members that a function reads from one of its parameters, there and in the project's functions that it hands it to:
 * `headers` for `request.headers.get("x")`. Undefined when the parameter goes anywhere else, and so may be read in any way.
 */
export function membersRead(
  project: Project,
  declaration: FunctionDeclaration,
  parameter: string,
  depth: number = 0,
): Set<string> | undefined {
  const members = new Set<string>();
  const followed = new Set<Expression>();
  const isParameter = (expression: Expression): boolean => expression.kind === "name" && expression.name === parameter;
  let escapes = false;
  visit(declaration.body ?? [], (node) => {
    if (node.kind === "member" && isParameter(node.object)) {
      members.add(node.name);
      return false;
    }
    if (node.kind === "variable") followed.add(node.target);
    if (node.kind === "name") escapes ||= isParameter(node) && !followed.has(node);
    if (node.kind !== "call" || depth >= MAX_DEPTH) return true;
    for (const [index, { name, value }] of node.args.entries()) {
      const callee = isParameter(value) ? functionNamed(project, node.callee, declaration) : undefined;
      const target = name ?? callee?.parameters[index]?.name;
      const inner =
        callee && target !== undefined && callee.parameters.some((other) => other.name === target && !other.rest)
          ? membersRead(project, callee, target, depth + 1)
          : undefined;
      if (inner) followed.add(value);
      for (const member of inner ?? []) members.add(member);
    }
    return true;
  });
  return escapes ? undefined : members;
}
