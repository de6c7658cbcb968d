import type { Node } from "../../parse/node.js";
import type {
  Annotation,
  Expression,
  Field,
  FunctionDeclaration,
  Parameter,
  Statement,
  TypeDeclaration,
} from "../../tree.js";
import {
  annotation,
  call,
  declareFunction,
  declareType,
  field,
  fieldOfParameter,
  name,
  parameter,
  type Lowering,
} from "../build.js";
import { argumentList, expression, type, types } from "./expressions.js";
import { statements } from "./statements.js";

export const TYPE_KINDS: ReadonlyMap<string, TypeDeclaration["kind"]> = new Map([
  ["class_declaration", "class"],
  ["interface_declaration", "interface"],
  ["record_declaration", "record"],
  ["enum_declaration", "enum"],
  ["annotation_type_declaration", "annotation"],
]);

function header(node: Node, at: Lowering): { annotations: Annotation[]; modifiers: string[] } {
  const list = node.child("modifiers");
  return {
    annotations: list?.children.map((child) => annotation(expression(child, at), child)) ?? [],
    modifiers: [...(list?.tokens ?? [])],
  };
}

function typeParameters(node: Node): string[] {
  return node.field("type_parameters")?.children.map((child) => child.child("type_identifier")?.text ?? "") ?? [];
}

function parameters(node: Node | undefined, at: Lowering): Parameter[] {
  return (node?.type === "identifier" ? [node] : (node?.children ?? [])).map((child) => {
    if (child.type === "identifier") return parameter(name(child.text), child);
    if (child.type !== "spread_parameter")
      return parameter(name(child.field("name")?.text ?? ""), child, {
        ...header(child, at),
        type: type(child.field("type")),
      });
    const element = type(child.children.find((modifierOrType) => modifierOrType.type !== "modifiers"));
    return parameter(name(child.last?.text ?? ""), child, {
      ...header(child, at),
      type: { kind: "array", element },
      rest: "positional",
    });
  });
}

function functionBody(body: Node | undefined, at: Lowering): Statement[] | undefined {
  if (!body) return undefined;
  return body.type === "block" || body.type === "constructor_body"
    ? statements(body, at)
    : [{ kind: "return", value: expression(body, at), line: body.line }];
}

export function functionDeclaration(node: Node, at: Lowering): FunctionDeclaration {
  const returned = node.field("type");
  return declareFunction(node, at, {
    ...header(node, at),
    typeParameters: typeParameters(node),
    parameters: parameters(node.field("parameters"), at),
    returnType: returned && type(returned),
    throws: types(node.child("throws")),
    body: functionBody(node.field("body"), at),
  });
}

/** The fields or variables of one declaration. */
export function declarators(node: Node, at: Lowering): Field[] {
  const heading = header(node, at);
  // What an interface declares is a constant, whether it says so or not.
  if (node.type === "constant_declaration") heading.modifiers.push("static", "final");
  const declared = node.fields("declarator");
  return (declared.length > 0 ? declared : [node]).map((declarator) => {
    const value = declarator.field("value");
    return field(declarator.field("name") ?? declarator, {
      ...heading,
      type: type(node.field("type")),
      value: value && expression(value, at),
    });
  });
}

function enumConstant(node: Node, owner: TypeDeclaration, at: Lowering): Field {
  const args = node.field("arguments");
  const value: Expression | undefined = args && {
    ...call(node, name(owner.name), argumentList(args, at)),
    kind: "new",
  };
  return field(node.field("name") ?? node, {
    annotations: header(node, at).annotations,
    modifiers: ["static", "final"],
    value,
  });
}

function addMembers(body: Node | undefined, declaration: TypeDeclaration, at: Lowering): void {
  for (const child of body?.children ?? []) {
    const nested = TYPE_KINDS.get(child.type);
    if (nested) typeDeclaration(nested, child, at);
    else if (child.type === "method_declaration") declaration.methods.push(functionDeclaration(child, at));
    else if (child.type === "constructor_declaration") declaration.constructors.push(functionDeclaration(child, at));
    else if (child.type === "enum_constant") declaration.fields.push(enumConstant(child, declaration, at));
    else if (child.type === "enum_body_declarations" || child.type === "ERROR") addMembers(child, declaration, at);
    else if (/^(field|constant|annotation_type_element)_declaration$/.test(child.type))
      declaration.fields.push(...declarators(child, at));
  }
}

/** The class of `new Base() { ... }`, which has no name. It is among the file's types, and no expression holds it. */
export function anonymousClass(node: Node, outer: Lowering): void {
  const [declaration, at] = declareType("class", node, outer, { name: "", bases: [type(node.field("type"))] });
  addMembers(node.child("class_body"), declaration, at);
}

export function typeDeclaration(kind: TypeDeclaration["kind"], node: Node, outer: Lowering): TypeDeclaration {
  const interfaces = node.field("interfaces") ?? node.child("extends_interfaces");
  const [declaration, at] = declareType(kind, node, outer, {
    ...header(node, outer),
    typeParameters: typeParameters(node),
    bases: [...types(node.field("superclass")), ...types(interfaces?.first)],
  });
  if (node.field("superclass")) declaration.modifiers.push("extends");
  if (kind === "record") {
    const components = parameters(node.field("parameters"), at);
    declaration.fields.push(...components.map((component) => fieldOfParameter(component)));
    declaration.constructors.push(
      declareFunction(node, at, { modifiers: ["public", "primary"], parameters: components, body: [], text: "" }),
    );
  }
  addMembers(node.field("body"), declaration, at);
  return declaration;
}
