// Python's types are expressions, and their aliases are variables.
import {
  dottedName,
  simpleName,
  type Context,
  type Expression,
  type Project,
  type TypeRef,
  type Typed,
} from "@x/syntax";

/** A type with its aliases followed, and what `Annotated` says of it. */
export interface ExpandedAnnotation extends Typed {
  metadata: { expression: Expression; context: Context }[];
}

const MAX_ALIASES = 10;

export function typeOfExpression(expression: Expression): TypeRef {
  const name = dottedName(expression.kind === "index" ? expression.object : expression);
  if (expression.kind === "type") return expression.type;
  if (expression.kind === "index" && name !== undefined) {
    const { index } = expression;
    return simpleName(name) === "Literal" && index.kind === "literal"
      ? index
      : { kind: "named", name, args: [typeOfExpression(index)] };
  }
  if (name !== undefined) return { kind: "named", name, args: [] };
  if (expression.kind === "literal")
    return typeof expression.value === "string" ? { kind: "named", name: expression.value, args: [] } : expression;
  if (expression.kind !== "binary" || expression.operator !== "|") return { kind: "value", expression };
  return { kind: "named", name: "Union", args: [expression.left, expression.right].map(typeOfExpression) };
}

/** The name that a library gives a type, whatever it was imported as. */
export function importedName(project: Project, name: string, context: Context): string {
  const found = project.resolve(name, context, "type");
  return simpleName(found?.kind === "external" ? found.path : name);
}

/** What a name that is not a class stands for. */
export function aliasTarget(project: Project, name: string, context: Context): Typed | undefined {
  const found = project.resolve(name, context, "type");
  if (found?.kind === "type" && found.declaration.aliased)
    return { ref: found.declaration.aliased, context: found.declaration };
  const value = found?.kind === "variable" ? found.statement.value : undefined;
  return found?.kind === "variable" && value ? { ref: typeOfExpression(value), context: found.file } : undefined;
}

export function expandAnnotation(project: Project, { ref, context }: Typed, depth: number = 0): ExpandedAnnotation {
  if (ref.kind !== "named" || depth > MAX_ALIASES) return { ref, context, metadata: [] };
  const [first, ...rest] = ref.args;
  if (simpleName(ref.name) === "Annotated" && first) {
    const inner = expandAnnotation(project, { ref: first, context }, depth + 1);
    const outer = rest.flatMap((arg) => (arg.kind === "value" ? [{ expression: arg.expression, context }] : []));
    return { ...inner, metadata: [...outer, ...inner.metadata] };
  }
  const target = aliasTarget(project, ref.name, context);
  return target ? expandAnnotation(project, target, depth + 1) : { ref, context, metadata: [] };
}
