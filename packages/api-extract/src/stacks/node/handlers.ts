import { simpleName, type Expression, type FunctionValue, type Project, type Typed, type Value } from "@x/syntax";
import { flatten } from "./values.js";

/** The function behind a handler argument, through library wrappers such as `asyncHandler(fn)`. */
export function handlerFunction(value: Value | undefined, depth = 0): FunctionValue | undefined {
  for (const option of flatten(value).toReversed()) {
    if (option.kind === "function") return option;
    const wrapped = option.kind === "opaque" && depth < 3 ? option.call?.args[0] : undefined;
    const found = wrapped && handlerFunction(wrapped, depth + 1);
    if (found) return found;
  }
  return undefined;
}

/** The name that a handler is written under: `create` in `wrap(users.create.bind(users))`. */
export function handlerName(expression: Expression | undefined): string | undefined {
  switch (expression?.kind) {
    case "name":
    case "member":
      return expression.name;
    case "function":
      return expression.declaration.name || undefined;
    case "cast":
      return handlerName(expression.value);
    case "array":
      return handlerName(expression.items.at(-1));
    case "call": {
      const { callee, args } = expression;
      if (callee.kind === "member" && callee.name === "bind") return handlerName(callee.object);
      const inner = args[0]?.value;
      return inner && inner.kind !== "literal" && inner.kind !== "object" ? handlerName(inner) : handlerName(callee);
    }
    default:
      return undefined;
  }
}

/** Whether a function takes a request and a response. A client's callback takes an error or a result. */
export function looksLikeHandler(value: Value | undefined): boolean {
  const [request, response] = handlerFunction(value)?.declaration.parameters ?? [];
  return (
    /^_?(req|request)$/.test(request?.name ?? "") ||
    (/^_?(res|response|reply)$/.test(response?.name ?? "") && !/^e(rr(or)?)?$/.test(request?.name ?? ""))
  );
}

/** The name that a type has in `module`, through aliases and unions with null. Undefined when it is from elsewhere. */
export function libraryTypeName(
  project: Project,
  type: Typed | undefined,
  module: RegExp,
  depth = 0,
): string | undefined {
  const ref = type?.ref.kind === "nullable" ? type.ref.type : type?.ref;
  if (!type || ref?.kind !== "named" || depth > 4) return undefined;
  const found = project.resolve(ref.name, type.context, "type");
  if (found?.kind === "external") return module.test(found.module) ? simpleName(found.path) : undefined;
  const aliased = found?.kind === "type" && found.declaration.aliased;
  return aliased
    ? libraryTypeName(project, { ref: aliased, context: found.declaration }, module, depth + 1)
    : undefined;
}
