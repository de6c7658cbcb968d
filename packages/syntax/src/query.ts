import type { Annotation, Argument, Context, Expression, SourceFile, Statement, TypeRef } from "./tree.js";

export function fileOf(context: Context): SourceFile {
  return context.kind === "file" ? context : context.file;
}

/** `C` of `a.b.C`. */
export function simpleName(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

/** `a.b.c` for a chain of names; undefined for anything else. */
export function dottedName(expression: Expression): string | undefined {
  if (expression.kind === "name") return expression.name;
  const object = expression.kind === "member" ? dottedName(expression.object) : undefined;
  return expression.kind === "member" && object !== undefined ? `${object}.${expression.name}` : undefined;
}

/** The first annotation with one of these names, whatever its qualifier or C# `Attribute` suffix. */
export function findAnnotation(owner: { annotations: Annotation[] }, ...names: string[]): Annotation | undefined {
  return owner.annotations.find(({ name }) => names.includes(simpleName(name).replace(/(?<=.)Attribute$/, "")));
}

/** The argument for the first key that is given: a name, or a position among the unnamed arguments. */
export function findArgument(
  call: { args: Argument[] } | undefined,
  ...keys: (string | number)[]
): Expression | undefined {
  for (const key of keys) {
    const found =
      typeof key === "string"
        ? call?.args.find(({ name }) => name === key)
        : call?.args.filter(({ name }) => name === undefined)[key];
    if (found) return found.value;
  }
  return undefined;
}

/** The type without its `?`, pointer or `| null`. */
export function nonNullable(type: TypeRef): TypeRef {
  return type.kind === "nullable" ? nonNullable(type.type) : type;
}

/** A type in one notation for all languages, such as `Page<User>[]?`. */
export function typeText(type: TypeRef): string {
  const list = (types: TypeRef[], separator = ", "): string => types.map(typeText).join(separator);
  const operand = (inner: TypeRef): string =>
    inner.kind === "union" || inner.kind === "intersection" ? `(${typeText(inner)})` : typeText(inner);
  switch (type.kind) {
    case "named":
      return type.args.length > 0 ? `${type.name}<${list(type.args)}>` : type.name;
    case "array":
      return `${operand(type.element)}[]`;
    case "nullable":
      return `${operand(type.type)}?`;
    case "union":
      return list(type.types, " | ");
    case "intersection":
      return list(type.types, " & ");
    case "tuple":
      return `[${list(type.types)}]`;
    case "object":
      return `{ ${type.fields.map((field) => (field.type ? `${field.name}: ${typeText(field.type)}` : field.name)).join(", ")} }`;
    case "map":
      return `Map<${list([type.key, type.value])}>`;
    case "literal":
      return JSON.stringify(type.value) ?? "undefined";
    case "value":
      return `typeof ${dottedName(type.expression) ?? "…"}`;
    case "other":
      return type.text;
  }
}

/** Replaces type parameters with their arguments. */
export function substituteType(type: TypeRef, bindings: ReadonlyMap<string, TypeRef>): TypeRef {
  const inner = (other: TypeRef): TypeRef => substituteType(other, bindings);
  if (bindings.size === 0) return type;
  switch (type.kind) {
    case "named":
      return bindings.get(type.name) ?? { ...type, args: type.args.map(inner) };
    case "array":
      return { ...type, element: inner(type.element) };
    case "nullable":
      return { ...type, type: inner(type.type) };
    case "union":
    case "intersection":
    case "tuple":
      return { ...type, types: type.types.map(inner) };
    case "object":
      return { ...type, fields: type.fields.map((field) => ({ ...field, type: field.type && inner(field.type) })) };
    case "map":
      return { ...type, key: inner(type.key), value: inner(type.value) };
    default:
      return type;
  }
}

/** The names that a declaration binds, at any depth of its pattern. */
export function boundNames({ target }: { target: Expression }): string[] {
  if (target.kind === "name") return [target.name];
  if (target.kind === "assign") return boundNames(target);
  if (target.kind === "spread") return boundNames({ target: target.value });
  const parts =
    target.kind === "object"
      ? target.properties.map(({ value }) => value)
      : target.kind === "array"
        ? target.items
        : [];
  return parts.flatMap((part) => boundNames({ target: part }));
}

export type SyntaxNode = Statement | Expression;

function childrenOf(node: SyntaxNode): (SyntaxNode | string | undefined)[] {
  switch (node.kind) {
    case "expression":
    case "return":
    case "throw":
    case "spread":
    case "cast":
      return [node.value];
    case "variable":
    case "assign":
      return [node.target, node.value];
    case "if":
      return [node.condition, ...node.whenTrue, ...node.whenFalse];
    case "loop":
      return [node.iterable, ...node.body];
    case "branches":
      return [node.subject, ...node.bodies.flatMap((body, index) => [node.cases?.[index]?.label, ...body])];
    case "block":
      return node.body;
    case "function":
      return node.declaration.body ?? [];
    case "class":
    case "type": {
      if (!("declaration" in node)) return [];
      const { fields, constructors, methods } = node.declaration;
      return [...fields.map(({ value }) => value), ...[...constructors, ...methods].flatMap(({ body = [] }) => body)];
    }
    case "template":
      return [node.tag, ...node.parts];
    case "member":
      return [node.object];
    case "index":
      return [node.object, node.index];
    case "call":
    case "new":
      return [node.callee, ...[...node.args, ...(node.properties ?? [])].map(({ value }) => value)];
    case "object":
      return node.properties.flatMap(({ key, value }) => [key, value]);
    case "array":
      return node.items;
    case "binary":
      return [node.left, node.right];
    case "unary":
      return [node.operand];
    case "conditional":
      return [node.condition, node.whenTrue, node.whenFalse];
    case "other":
      return node.children;
    default:
      return [];
  }
}

/** Visits the nodes and everything in them, in source order. Returning false skips what a node contains. */
export function visit(nodes: readonly SyntaxNode[], visitor: (node: SyntaxNode) => boolean | void): void {
  const stack = nodes.toReversed();
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (visitor(node) === false) continue;
    for (const child of childrenOf(node).toReversed()) if (typeof child === "object") stack.push(child);
  }
}
