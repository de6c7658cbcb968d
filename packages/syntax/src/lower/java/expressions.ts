import type { Node } from "../../parse/node.js";
import type { Argument, Expression, TypeRef } from "../../tree.js";
import {
  NOTHING,
  UNKNOWN_TYPE,
  assignment,
  call,
  construct,
  dottedExpression,
  literal,
  member,
  name,
  named,
  numberLiteral,
  unescape,
  type Lowering,
} from "../build.js";
import { anonymousClass, functionDeclaration } from "./declarations.js";

/** Only Java has `\s`, for a space. */
const unescapeJava = (text: string): string =>
  unescape(text.replace(/\\./g, (escape) => (escape === "\\s" ? " " : escape)));

export function types(node: Node | undefined): TypeRef[] {
  return node?.children.map(type) ?? [];
}

export function type(node: Node | undefined): TypeRef {
  switch (node?.type) {
    case undefined:
      return UNKNOWN_TYPE;
    case "generic_type":
      return named(node.first?.text ?? "", types(node.child("type_arguments")));
    case "array_type":
      return { kind: "array", element: type(node.field("element")) };
    case "wildcard":
    case "annotated_type":
      return type(node.last);
    default:
      return named(node?.text ?? "");
  }
}

export function argumentList(node: Node | undefined, at: Lowering): Argument[] {
  return (node?.children ?? []).map((child) =>
    child.type === "element_value_pair"
      ? { name: child.field("key")?.text, value: expression(child.field("value"), at) }
      : { value: expression(child, at) },
  );
}

export function expression(node: Node | undefined, at: Lowering): Expression {
  if (!node) return NOTHING;
  const part = (fieldName: string): Expression => expression(node.field(fieldName), at);
  const parts = (): Expression[] => node.children.map((child) => expression(child, at));
  switch (node.type) {
    case "identifier":
    case "this":
    case "super":
      return name(node.text);
    case "string_literal":
    case "character_literal": {
      const quote = node.text.startsWith('"""') ? 3 : 1;
      return literal(unescapeJava(node.text.slice(quote, -quote)), node);
    }
    case "decimal_integer_literal":
    case "decimal_floating_point_literal":
      return numberLiteral(node);
    case "true":
    case "false":
      return literal(node.type === "true", node);
    case "null_literal":
      return literal(null, node);
    case "field_access":
      return member(part("object"), node.field("field"));
    case "method_reference":
      return member(expression(node.first, at), node.last);
    case "array_access":
      return { kind: "index", object: part("array"), index: part("index") };
    case "method_invocation": {
      const callee = node.field("object") ? member(part("object"), node.field("name")) : part("name");
      return call(node, callee, argumentList(node.field("arguments"), at), types(node.field("type_arguments")));
    }
    case "explicit_constructor_invocation":
      return call(node, part("constructor"), argumentList(node.field("arguments"), at));
    case "annotation":
    case "marker_annotation":
      return call(
        node,
        dottedExpression(node.field("name")?.text ?? "", node),
        argumentList(node.field("arguments"), at),
      );
    case "object_creation_expression":
      if (node.child("class_body")) anonymousClass(node, at);
      return construct(node, type(node.field("type")), argumentList(node.field("arguments"), at));
    case "array_initializer":
    case "element_value_array_initializer":
      return { kind: "array", items: parts() };
    case "array_creation_expression":
      return part("value");
    case "lambda_expression":
      return { kind: "function", declaration: functionDeclaration(node, at) };
    case "class_literal":
      return { kind: "type", type: type(node.first) };
    case "cast_expression":
      return { kind: "cast", value: part("value"), type: type(node.field("type")) };
    case "binary_expression":
      return { kind: "binary", operator: node.tokens[0] ?? "", left: part("left"), right: part("right") };
    case "unary_expression":
      return { kind: "unary", operator: node.tokens[0] ?? "", operand: part("operand") };
    case "update_expression":
      return assignment("=", expression(node.first, at), NOTHING);
    case "ternary_expression":
      return {
        kind: "conditional",
        condition: part("condition"),
        whenTrue: part("consequence"),
        whenFalse: part("alternative"),
      };
    case "assignment_expression":
      return assignment(node.tokens[0], part("left"), part("right"));
    case "parenthesized_expression":
      return expression(node.first, at);
    default:
      return { kind: "other", children: parts() };
  }
}
