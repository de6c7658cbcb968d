import type { Node } from "../../parse/node.js";
import { simpleName } from "../../query.js";
import type { Expression, Field, Property, TypeRef } from "../../tree.js";
import {
  NOTHING,
  UNKNOWN_TYPE,
  call,
  construct,
  field,
  literal,
  member,
  name,
  named,
  numberLiteral,
  unescape,
  type Lowering,
} from "../build.js";
import { functionDeclaration, functionType } from "./statements.js";

export function stringText(node: Node): string {
  const inner = node.text.slice(1, -1);
  return node.type === "raw_string_literal" ? inner : unescape(inner);
}

export function structFields(node: Node): Field[] {
  return (node.first?.ofType("field_declaration") ?? []).flatMap((fieldNode) => {
    const tag = fieldNode.field("tag");
    const declared = type(fieldNode.field("type"));
    const shared = { type: declared, tag: tag && stringText(tag) };
    const names = fieldNode.fields("name");
    if (names.length > 0) return names.map((key) => field(key, shared));
    const embedded = { name: declared.kind === "named" ? simpleName(declared.name) : "", embedded: true };
    return [
      field(fieldNode, {
        ...shared,
        ...embedded,
        type: fieldNode.has("*") ? { kind: "nullable", type: declared } : declared,
      }),
    ];
  });
}

function typeArguments(node: Node | undefined): TypeRef[] {
  return node?.field("type_arguments")?.children.map(type) ?? [];
}

export function type(node: Node | undefined): TypeRef {
  switch (node?.type) {
    case undefined:
      return UNKNOWN_TYPE;
    case "type_identifier":
    case "qualified_type":
      return named(node.text);
    case "generic_type":
      return named(node.first?.text ?? "", typeArguments(node));
    case "pointer_type":
      return { kind: "nullable", type: type(node.first) };
    case "slice_type":
    case "array_type":
    case "implicit_length_array_type":
      return { kind: "array", element: type(node.field("element")) };
    case "map_type":
      return { kind: "map", key: type(node.field("key")), value: type(node.field("value")) };
    case "struct_type":
      return { kind: "object", fields: structFields(node), open: false };
    case "function_type":
      return functionType(node);
    case "type_elem":
    case "parenthesized_type":
      return type(node.first);
    default:
      return node?.text === "interface{}" ? named("any") : { kind: "other", text: node?.text ?? "" };
  }
}

/** Elements may leave out their type, which the enclosing slice or map then supplies. */
function compositeLiteral(body: Node, declared: TypeRef | undefined, at: Lowering): Expression {
  const pointee = declared?.kind === "nullable" ? declared.type : declared;
  const inner = pointee?.kind === "array" ? pointee.element : pointee?.kind === "map" ? pointee.value : undefined;
  const element = (node: Node | undefined): Expression =>
    node?.first?.type === "literal_value" ? compositeLiteral(node.first, inner, at) : expression(node?.first, at);
  const properties = body.children.map((child): Property => {
    if (child.type !== "keyed_element") return { value: element(child) };
    const key = element(child.first);
    return { key: key.kind === "name" && pointee?.kind !== "map" ? key.name : key, value: element(child.last) };
  });
  return { ...construct(body, pointee, []), properties };
}

export function expression(node: Node | undefined, at: Lowering): Expression {
  if (!node) return NOTHING;
  const part = (fieldName: string): Expression => expression(node.field(fieldName), at);
  const parts = (): Expression[] => node.children.map((child) => expression(child, at));
  switch (node.type) {
    case "identifier":
      return name(node.text);
    case "interpreted_string_literal":
    case "raw_string_literal":
      return literal(stringText(node), node);
    case "int_literal":
    case "float_literal":
      return numberLiteral(node);
    case "true":
    case "false":
      return literal(node.type === "true", node);
    case "nil":
      return literal(null, node);
    case "selector_expression":
      return member(part("operand"), node.field("field"));
    case "index_expression":
      return { kind: "index", object: part("operand"), index: part("index") };
    case "call_expression": {
      const args = node.field("arguments")?.children.map((child) => ({ value: expression(child, at) })) ?? [];
      const callee = node.field("function");
      // `f[T](x)` parses as an index, since the grammar cannot know that T is a type.
      const index = callee?.type === "index_expression" ? callee.field("index")?.text : undefined;
      if (index !== undefined && /^(\w+\.)?[A-Z]\w*$/.test(index))
        return call(node, expression(callee?.first, at), args, [named(index)]);
      return call(node, part("function"), args, typeArguments(node));
    }
    case "type_conversion_expression": {
      const converted = type(node.field("type"));
      // With one argument, `f[T](x)` may also parse as a conversion. It is far more often a call.
      if (converted.kind !== "named" || converted.args.length === 0)
        return { kind: "cast", value: part("operand"), type: converted };
      return { ...construct(node, converted, [{ value: part("operand") }]), kind: "call", type: undefined };
    }
    case "type_assertion_expression":
      return { kind: "cast", value: part("operand"), type: type(node.field("type")) };
    case "composite_literal":
      return compositeLiteral(node.field("body") ?? node, type(node.field("type")), at);
    case "func_literal":
      return { kind: "function", declaration: functionDeclaration(node, at) };
    case "variadic_argument":
      return { kind: "spread", value: expression(node.first, at) };
    case "binary_expression":
      return { kind: "binary", operator: node.tokens[0] ?? "", left: part("left"), right: part("right") };
    case "unary_expression":
      return node.has("&") || node.has("*")
        ? part("operand")
        : { kind: "unary", operator: node.tokens[0] ?? "", operand: part("operand") };
    case "expression_list":
      return node.children.length === 1 ? expression(node.first, at) : { kind: "array", items: parts() };
    case "parenthesized_expression":
      return expression(node.first, at);
    default:
      return /(_type|^type_identifier)$/.test(node.type)
        ? { kind: "type", type: type(node) }
        : { kind: "other", children: parts() };
  }
}
