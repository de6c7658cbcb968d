import type { Node } from "../../parse/node.js";
import type { Annotation, FunctionDeclaration, Parameter, Statement, TypeDeclaration, TypeRef } from "../../tree.js";
import {
  annotation,
  declareFunction,
  declareType,
  field,
  fieldOfParameter,
  name,
  parameter,
  type Lowering,
} from "../build.js";
import { expression, keyText } from "./expressions.js";
import { statements } from "./statements.js";
import { optionalType, signatureFields, type, typeArguments } from "./types.js";

const MODIFIERS = new Set(["abstract", "async", "declare", "get", "readonly", "set", "static"]);

export function decorators(nodes: readonly Node[], at: Lowering): Annotation[] {
  return nodes.filter((node) => node.type === "decorator").map((node) => annotation(expression(node.first, at), node));
}

function modifiers(node: Node): string[] {
  return [
    ...node.ofType("accessibility_modifier").map(({ text }) => text),
    ...node.tokens.filter((token) => MODIFIERS.has(token)),
  ];
}

function typeParameters(node: Node): string[] {
  return node.field("type_parameters")?.children.map((child) => child.field("name")?.text ?? "") ?? [];
}

function parameters(node: Node, at: Lowering): Parameter[] {
  const single = node.field("parameter");
  if (single) return [parameter(name(single.text), single)];
  return (node.field("parameters")?.children ?? [])
    .filter((child) => child.field("pattern")?.type !== "this")
    .map((child) => {
      const target = expression(child.field("pattern"), at);
      const value = child.field("value");
      return parameter(target.kind === "spread" ? target.value : target, child, {
        type: optionalType(child.field("type"), at),
        defaultValue: value && expression(value, at),
        optional: child.type === "optional_parameter",
        rest: target.kind === "spread" ? "positional" : undefined,
        annotations: decorators(child.children, at),
        modifiers: modifiers(child),
      });
    });
}

function functionBody(body: Node | undefined, at: Lowering): Statement[] | undefined {
  if (!body) return undefined;
  return body.type === "statement_block"
    ? statements(body, at)
    : [{ kind: "return", value: expression(body, at), line: body.line }];
}

export function functionDeclaration(node: Node, at: Lowering, annotations: Annotation[] = []): FunctionDeclaration {
  return declareFunction(node, at, {
    annotations,
    modifiers: node.type === "arrow_function" ? [...modifiers(node), "arrow"] : modifiers(node),
    typeParameters: typeParameters(node),
    parameters: parameters(node, at),
    returnType: optionalType(node.field("return_type"), at),
    body: functionBody(node.field("body"), at),
  });
}

function heritage(node: Node | undefined, at: Lowering): TypeRef[] {
  const extended = node?.child("extends_clause");
  const base = extended && type(extended.field("value"), at);
  const implemented = typeArguments(node?.child("implements_clause"), at);
  if (!base) return implemented;
  return [
    base.kind === "named" ? { ...base, args: typeArguments(extended.field("type_arguments"), at) } : base,
    ...implemented,
  ];
}

export function classDeclaration(node: Node, outer: Lowering): TypeDeclaration {
  const [declaration, at] = declareType("class", node, outer, {
    annotations: decorators(node.children, outer),
    modifiers: [...modifiers(node), ...(node.child("class_heritage")?.child("extends_clause") ? ["extends"] : [])],
    typeParameters: typeParameters(node),
    bases: heritage(node.child("class_heritage"), outer),
  });
  // A method's decorators are its siblings in the grammar, while a field's are its children.
  let pending: Node[] = [];
  for (const child of node.field("body")?.children ?? []) {
    const key = child.field("name");
    if (!key) {
      pending.push(child);
      continue;
    }
    const annotations = decorators([...pending, ...child.children], at);
    pending = [];
    if (child.type === "public_field_definition") {
      const value = child.field("value");
      const details = { name: keyText(key), type: optionalType(child.field("type"), at), optional: child.has("?") };
      declaration.fields.push(
        field(key, { ...details, value: value && expression(value, at), annotations, modifiers: modifiers(child) }),
      );
    } else if (child.type !== "method_signature") {
      const method = functionDeclaration(child, at, annotations);
      (method.name === "constructor" ? declaration.constructors : declaration.methods).push(method);
    }
  }
  const properties = declaration.constructors
    .flatMap((constructor) => constructor.parameters)
    .filter((declared) => declared.modifiers.length > 0);
  declaration.fields.push(...properties.map((declared) => fieldOfParameter(declared)));
  return declaration;
}

export function interfaceDeclaration(node: Node, outer: Lowering): TypeDeclaration {
  const [declaration, at] = declareType("interface", node, outer, { typeParameters: typeParameters(node) });
  const body = node.field("body");
  declaration.bases = typeArguments(node.child("extends_type_clause"), at);
  declaration.fields = signatureFields(body, at);
  declaration.methods = body?.ofType("method_signature").map((method) => functionDeclaration(method, at)) ?? [];
  if (body?.child("index_signature")) declaration.modifiers.push("open");
  return declaration;
}

export function aliasDeclaration(node: Node, at: Lowering): TypeDeclaration {
  return declareType("alias", node, at, {
    typeParameters: typeParameters(node),
    aliased: type(node.field("value"), at),
  })[0];
}

export function enumDeclaration(node: Node, at: Lowering): TypeDeclaration {
  const fields = (node.field("body")?.children ?? []).map((child) => {
    const key = child.field("name") ?? child;
    const value = child.field("value");
    return field(key, { name: keyText(key), value: value && expression(value, at), modifiers: ["static"] });
  });
  return declareType("enum", node, at, { fields })[0];
}
