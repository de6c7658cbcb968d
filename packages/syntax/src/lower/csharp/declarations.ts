import type { Node } from "../../parse/node.js";
import type { Annotation, Field, FunctionDeclaration, Parameter, Statement, TypeDeclaration } from "../../tree.js";
import {
  annotation,
  call,
  declareFunction,
  declareType,
  expressionStatement,
  field,
  fieldOfParameter,
  name,
  parameter,
  type Lowering,
} from "../build.js";
import { argumentList, expression, identifier, isEmptyString, type } from "./expressions.js";
import { statements } from "./statements.js";

export const TYPE_KINDS: ReadonlyMap<string, TypeDeclaration["kind"]> = new Map([
  ["class_declaration", "class"],
  ["interface_declaration", "interface"],
  ["record_declaration", "record"],
  ["struct_declaration", "struct"],
  ["enum_declaration", "enum"],
]);

function header(node: Node, at: Lowering): { annotations: Annotation[]; modifiers: string[] } {
  const attributes = node.ofType("attribute_list").flatMap((list) => list.ofType("attribute"));
  return {
    annotations: attributes.map((attribute) => annotation(expression(attribute, at), attribute)),
    modifiers: node.ofType("modifier").map(({ text }) => text),
  };
}

function typeParameters(node: Node): string[] {
  return node.child("type_parameter_list")?.children.map((child) => identifier(child.field("name"))) ?? [];
}

function parameters(list: Node | undefined, at: Lowering): Parameter[] {
  if (!list) return [];
  if (list.type === "implicit_parameter") return [parameter(name(list.text), list)];
  const declared = list.ofType("parameter").map((child) => {
    const declaredType = child.field("type");
    const defaultValue = child.has("=") ? expression(child.last, at) : undefined;
    return parameter(name(identifier(child.field("name"))), child, {
      ...header(child, at),
      type: declaredType && type(declaredType),
      defaultValue,
    });
  });
  // The grammar puts a `params` array directly in the list.
  const rest = list.field("name");
  return rest
    ? [...declared, parameter(name(identifier(rest)), rest, { type: type(list.field("type")), rest: "positional" })]
    : declared;
}

function functionBody(node: Node, at: Lowering): Statement[] | undefined {
  const body = node.field("body") ?? node.child("block");
  if (!body) return undefined;
  const written: Statement[] =
    body.type === "block" ? statements(body, at) : [{ kind: "return", value: expression(body, at), line: body.line }];
  const chained = node.child("constructor_initializer");
  if (!chained) return written;
  return [
    expressionStatement(call(chained, name(chained.has("base") ? "super" : "this"), argumentList(chained.first, at))),
    ...written,
  ];
}

export function functionDeclaration(node: Node, at: Lowering): FunctionDeclaration {
  const returned = node.field("returns") ?? node.field("type");
  const declaration = declareFunction(node, at, {
    ...header(node, at),
    typeParameters: typeParameters(node),
    parameters: parameters(node.field("parameters"), at),
    returnType: returned && type(returned),
    body: functionBody(node, at),
  });
  const block = node.type === "method_declaration" ? node.field("body") : undefined;
  if (block) at.defer?.(declaration, block, at);
  return declaration;
}

/** The fields or variables of a `variable_declaration`. */
export function declarators(node: Node | undefined, at: Lowering): Field[] {
  const declared = node?.field("type");
  return (node?.ofType("variable_declarator") ?? []).map((declarator) =>
    field(declarator, {
      name: identifier(declarator.first),
      type: declared?.type === "implicit_type" ? undefined : type(declared),
      value: declarator.has("=") ? expression(declarator.last, at) : undefined,
    }),
  );
}

/** Accessors that are as visible as the property become its modifiers; a narrower one is `private set` and the like. */
function property(node: Node, at: Lowering): Field {
  const { annotations, modifiers } = header(node, at);
  const accessors = node.field("accessors")?.children.map((accessor) => {
    const keyword = accessor.tokens.find((token) => /^(get|set|init)$/.test(token)) ?? "";
    return [...accessor.ofType("modifier").map(({ text }) => text), keyword].join(" ");
  });
  const value = node.field("value");
  // `= string.Empty` only quiets the compiler where settings or a request will fill the property.
  const isPlaceholder = value && isEmptyString(value) && accessors?.some((accessor) => accessor !== "get");
  const key = node.field("name") ?? node;
  const isCoded = node.field("accessors")?.children.some((accessor) => accessor.field("body") && !accessor.has("get"));
  return field(key, {
    name: identifier(key),
    annotations,
    modifiers: [
      ...modifiers,
      ...(accessors ?? ["get"]),
      ...(isPlaceholder ? ["empty"] : []),
      ...(isCoded ? ["coded"] : []),
    ],
    type: type(node.field("type")),
    value: value && !isPlaceholder ? expression(value, at) : undefined,
  });
}

/** The methods of C# 14's `extension(T receiver) { ... }`, as the extension methods that they are compiled to. */
function extensionMethods(node: Node, at: Lowering): FunctionDeclaration[] {
  const receiver = node.child("receiver_parameter") ?? node;
  const self = parameter(name(identifier(receiver.field("name"))), receiver, {
    modifiers: ["this"],
    type: type(receiver.field("type")),
  });
  return (node.child("extension_body")?.ofType("method_declaration") ?? [])
    .map((method) => functionDeclaration(method, at))
    .filter(({ modifiers }) => !modifiers.includes("static"))
    .map((method) =>
      Object.assign(method, { modifiers: [...method.modifiers, "static"], parameters: [self, ...method.parameters] }),
    );
}

function addMembers(body: Node | undefined, declaration: TypeDeclaration, at: Lowering): void {
  for (const child of body?.children ?? []) {
    const nested = TYPE_KINDS.get(child.type);
    if (nested) typeDeclaration(nested, child, at);
    else if (child.type === "method_declaration") declaration.methods.push(functionDeclaration(child, at));
    else if (child.type === "extension_declaration") declaration.methods.push(...extensionMethods(child, at));
    else if (child.type === "constructor_declaration") declaration.constructors.push(functionDeclaration(child, at));
    else if (child.type === "property_declaration") declaration.fields.push(property(child, at));
    else if (child.type === "field_declaration") {
      declaration.fields.push(
        ...declarators(child.child("variable_declaration"), at).map((declarator) => ({
          ...declarator,
          ...header(child, at),
        })),
      );
    } else if (child.type === "enum_member_declaration") {
      const value = child.field("value");
      declaration.fields.push(
        field(child.field("name") ?? child, {
          ...header(child, at),
          modifiers: ["const"],
          value: value && expression(value, at),
        }),
      );
    } else if (child.type.startsWith("preproc_") || child.type === "ERROR") addMembers(child, declaration, at);
  }
}

export function typeDeclaration(kind: TypeDeclaration["kind"], node: Node, outer: Lowering): TypeDeclaration {
  const baseList = node.child("base_list");
  const [declaration, at] = declareType(kind, node, outer, {
    ...header(node, outer),
    typeParameters: typeParameters(node),
    bases: baseList?.children.filter((child) => child.type !== "argument_list").map(type) ?? [],
    baseArguments: argumentList(baseList?.child("argument_list") ?? baseList?.first?.child("argument_list"), outer),
  });
  const primary = node.child("parameter_list");
  if (primary) {
    const primaryParameters = parameters(primary, at);
    const body =
      declaration.baseArguments.length > 0
        ? [expressionStatement(call(primary, name("super"), declaration.baseArguments))]
        : [];
    declaration.constructors.push(
      declareFunction(node, at, { modifiers: ["public", "primary"], parameters: primaryParameters, body, text: "" }),
    );
    if (kind === "record")
      declaration.fields.push(
        ...primaryParameters.map((component) => fieldOfParameter(component, ["public", "get", "init"])),
      );
  }
  addMembers(node.field("body"), declaration, at);
  return declaration;
}
