import type {
  Annotation,
  Argument,
  Context,
  Expression,
  SourceFile,
  Statement,
  TypeDeclaration,
  TypeRef,
} from "./tree.js";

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

/** `b` for `a.b` and for `b`. */
export function lastName(expression: Expression | undefined): string {
  return expression?.kind === "name" || expression?.kind === "member" ? expression.name : "";
}

/** The text that a string or a template starts with. */
export function leadingText(expression: Expression | undefined): string | undefined {
  const start = expression?.kind === "template" ? expression.parts[0] : expression;
  if (typeof start === "string") return start;
  return start?.kind === "literal" && typeof start.value === "string" ? start.value : undefined;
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

/** Those that are absent, and the fixed parts of a template, are passed over. */
type Pending = (SyntaxNode | string | undefined)[];

function pushReversed(stack: Pending, nodes: Readonly<Pending> = []): void {
  for (let index = nodes.length - 1; index >= 0; index--) stack.push(nodes[index]);
}

function pushValues(stack: Pending, holders: readonly { value?: Expression }[] = []): void {
  for (let index = holders.length - 1; index >= 0; index--) stack.push(holders[index]?.value);
}

function membersOf({ fields, constructors, methods }: TypeDeclaration): Pending {
  return [...fields.map(({ value }) => value), ...[...constructors, ...methods].flatMap(({ body = [] }) => body)];
}

function partsOf({ subject, bodies, cases }: Extract<Statement, { kind: "branches" }>): Pending {
  return [subject, ...bodies.flatMap((body, index) => [cases?.[index]?.label, ...body])];
}

/** Last to first, so that they come off the stack in source order. */
function pushChildren(stack: Pending, node: SyntaxNode): unknown {
  switch (node.kind) {
    case "name":
    case "literal":
    case "regex":
      return undefined;
    case "member":
      return stack.push(node.object);
    case "call":
    case "new":
      pushValues(stack, node.properties);
      pushValues(stack, node.args);
      return stack.push(node.callee);
    case "expression":
    case "return":
    case "throw":
    case "spread":
    case "cast":
      return stack.push(node.value);
    case "variable":
    case "assign":
      return stack.push(node.value, node.target);
    case "binary":
      return stack.push(node.right, node.left);
    case "if":
      pushReversed(stack, node.whenFalse);
      pushReversed(stack, node.whenTrue);
      return stack.push(node.condition);
    case "block":
      return pushReversed(stack, node.body);
    case "function":
      return pushReversed(stack, node.declaration.body);
    case "object":
      for (const { key, value } of node.properties.toReversed()) stack.push(value, key);
      return undefined;
    case "other":
      return pushReversed(stack, node.children);
    case "unary":
      return stack.push(node.operand);
    case "array":
      return pushReversed(stack, node.items);
    case "template":
      pushReversed(stack, node.parts);
      return stack.push(node.tag);
    case "index":
      return stack.push(node.index, node.object);
    case "conditional":
      return stack.push(node.whenFalse, node.whenTrue, node.condition);
    case "loop":
      pushReversed(stack, node.body);
      return stack.push(node.iterable);
    case "branches":
      return pushReversed(stack, partsOf(node));
    case "class":
    case "type":
      return "declaration" in node && pushReversed(stack, membersOf(node.declaration));
  }
}

/** Visits the nodes and everything in them, in source order. Returning false skips what a node contains. */
export function visit(nodes: readonly SyntaxNode[], visitor: (node: SyntaxNode) => boolean | void): void {
  const stack: Pending = nodes.toReversed();
  while (stack.length > 0) {
    const node = stack.pop();
    if (typeof node === "object" && visitor(node) !== false) pushChildren(stack, node);
  }
}
