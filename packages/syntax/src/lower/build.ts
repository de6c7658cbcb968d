// Constructors that every language's lowering shares.
import type { Node } from "../parse/node.js";
import { dottedName } from "../query.js";
import type {
  Annotation,
  Argument,
  CallExpression,
  Expression,
  Field,
  FunctionDeclaration,
  Parameter,
  Primitive,
  SourceFile,
  Statement,
  TypeDeclaration,
  TypeRef,
} from "../tree.js";

/** Where the node being lowered stands. */
export interface Lowering {
  file: SourceFile;
  namespace: string;
  owner?: TypeDeclaration;
  /** Shown each method with its block, which may have been left blank to be read later. */
  defer?: (declaration: FunctionDeclaration, block: Node, at: Lowering) => void;
}

export const NOTHING: Expression = { kind: "other", children: [] };
export const UNKNOWN_TYPE: TypeRef = { kind: "other", text: "?" };

export function literal(value: Primitive, node: Node): Expression {
  return { kind: "literal", value, line: node.line };
}

export function numberLiteral(node: Node): Expression {
  const digits = node.text.replaceAll("_", "");
  return literal(Number(/^0x/i.test(digits) ? digits : digits.replace(/[a-z]+$/i, "")), node);
}

export function name(text: string): Expression {
  return { kind: "name", name: text };
}

export function member(object: Expression, property: Node | undefined): Expression {
  return property
    ? { kind: "member", object, name: property.text, line: property.line, column: property.column }
    : object;
}

/** `a.b.c` as a chain of members. */
export function dottedExpression(text: string, { line, column }: Node): Expression {
  const [head = "", ...rest] = dottedText(text).split(".");
  return rest.reduce<Expression>((object, part) => ({ kind: "member", object, name: part, line, column }), name(head));
}

export function call(node: Node, callee: Expression, args: Argument[], typeArgs: TypeRef[] = []): CallExpression {
  const { line, column } = callee.kind === "member" ? callee : node;
  return { kind: "call", callee, args, typeArgs, line, column };
}

export function construct(node: Node, type: TypeRef | undefined, args: Argument[]): CallExpression {
  const callee = type?.kind === "named" ? dottedExpression(type.name, node) : NOTHING;
  return {
    kind: "new",
    callee,
    args,
    typeArgs: type?.kind === "named" ? type.args : [],
    type,
    line: node.line,
    column: node.column,
  };
}

/** A plain literal when nothing is interpolated. */
export function template(parts: (string | Expression)[], node: Node): Expression {
  return parts.every((part) => typeof part === "string")
    ? literal(parts.join(""), node)
    : { kind: "template", parts, line: node.line };
}

/** `a += b` becomes `a = a + b`. */
export function assignment(operator: string | undefined, target: Expression, value: Expression): Expression {
  if (operator === undefined || operator === "=") return { kind: "assign", target, value };
  return {
    kind: "assign",
    target,
    value: { kind: "binary", operator: operator.slice(0, -1), left: target, right: value },
  };
}

export function expressionStatement(value: Expression): Statement {
  return { kind: "expression", value };
}

export function named(text: string, args: TypeRef[] = []): TypeRef {
  return { kind: "named", name: dottedText(text), args };
}

/** Flattens nested unions, and turns one with null into a nullable type. */
export function union(members: TypeRef[]): TypeRef {
  const flat = members
    .map((type) => (type.kind === "nullable" ? type.type : type))
    .flatMap((type) => (type.kind === "union" ? type.types : [type]));
  const types = flat.filter((type) => type.kind !== "literal" || (type.value !== null && type.value !== undefined));
  const [only] = types;
  if (!only) return { kind: "literal", value: null };
  const rest: TypeRef = types.length === 1 ? only : { kind: "union", types };
  return types.length < flat.length || members.some(({ kind }) => kind === "nullable")
    ? { kind: "nullable", type: rest }
    : rest;
}

export function annotation(expression: Expression, node: Node): Annotation {
  const called = expression.kind === "call" ? expression : undefined;
  return {
    name: dottedName(called?.callee ?? expression) ?? "",
    args: called?.args ?? [],
    typeArgs: called?.typeArgs ?? [],
    expression,
    line: node.line,
  };
}

// Every member of a declaration is written out, so that all have one shape. Spreading `details` is several times as slow.

export function parameter(target: Expression, node: Node, details: Partial<Parameter> = {}): Parameter {
  const { type, defaultValue, optional, rest, annotations = [], modifiers = [], line = node.line } = details;
  const declared = details.name ?? (target.kind === "name" ? target.name : "");
  return { name: declared, target, annotations, modifiers, line, type, defaultValue, optional, rest };
}

export function field(nameNode: Node, details: Partial<Field> = {}): Field {
  const { type, value, optional, tag, embedded, annotations = [], modifiers = [], line = nameNode.line } = details;
  return { name: details.name ?? nameNode.text, annotations, modifiers, line, type, value, optional, tag, embedded };
}

/** The field that a record component or a parameter property declares. */
export function fieldOfParameter(
  { name: parameterName, type, annotations, modifiers, optional, line }: Parameter,
  added: string[] = [],
): Field {
  return { name: parameterName, type, annotations, modifiers: [...modifiers, ...added], optional, line };
}

export function declareFunction(
  node: Node,
  { file, owner }: Lowering,
  details: Partial<FunctionDeclaration>,
): FunctionDeclaration {
  const nameNode = node.field("name");
  const { annotations = [], modifiers = [], typeParameters = [], parameters = [], throws = [] } = details;
  return {
    kind: "function",
    name: details.name ?? nameNode?.text ?? "",
    file,
    owner: "owner" in details ? details.owner : owner,
    annotations,
    modifiers,
    typeParameters,
    parameters,
    returnType: details.returnType,
    throws,
    body: details.body,
    receiver: details.receiver,
    line: details.line ?? (nameNode ?? node).line,
    text: details.text ?? node.text,
  };
}

/** Adds a type to the file, and returns it with the lowering for its members. */
export function declareType(
  kind: TypeDeclaration["kind"],
  node: Node,
  outer: Lowering,
  details: Partial<TypeDeclaration> = {},
): [TypeDeclaration, Lowering] {
  const nameNode = node.field("name");
  const declaration: TypeDeclaration = {
    kind,
    name: nameNode?.text ?? "",
    file: outer.file,
    owner: outer.owner,
    namespace: outer.namespace,
    annotations: [],
    modifiers: [],
    typeParameters: [],
    bases: [],
    baseArguments: [],
    fields: [],
    methods: [],
    constructors: [],
    line: (nameNode ?? node).line,
    ...details,
  };
  outer.file.types.push(declaration);
  return [declaration, { ...outer, owner: declaration }];
}

const ESCAPES = new Map(Object.entries({ n: "\n", r: "\r", t: "\t", b: "\b", f: "\f", v: "\v", 0: "\0", "\n": "" }));

/** Reads the backslash escapes that the five languages share. */
export function unescape(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(
    /\\(?:u\{([\da-f]{1,5})\}|u([\da-f]{4})|x([\da-f]{2})|([^]))/gi,
    (_, braced?: string, wide?: string, narrow?: string, char: string = "") => {
      const hex = braced ?? wide ?? narrow;
      return hex === undefined ? (ESCAPES.get(char) ?? char) : String.fromCodePoint(Number.parseInt(hex, 16));
    },
  );
}

/** The text of a string node between `start` and `end`, split around its interpolations. */
export function splitInterpolated(
  node: Node,
  [start, end]: [number, number],
  holes: Node[],
  read: { text(raw: string): string; hole(hole: Node): Expression },
): (string | Expression)[] {
  const parts: (string | Expression)[] = [];
  let at = start;
  for (const hole of holes) {
    parts.push(read.text(node.source.slice(at, hole.start)), read.hole(hole));
    at = hole.end;
  }
  return [...parts, read.text(node.source.slice(at, end))];
}

/** A dotted name as written, less the blanks and comments around its dots. */
export function dottedText(text: string): string {
  return /[\s/]/.test(text) ? text.replace(/\/\*[^]*?\*\/|(\/\/|#).*/g, "").replace(/\s*\.\s*/g, ".") : text;
}
