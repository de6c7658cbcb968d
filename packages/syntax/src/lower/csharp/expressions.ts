import type { Node } from "../../parse/node.js";
import { simpleName } from "../../query.js";
import type { Argument, Expression, Property, TypeRef } from "../../tree.js";
import {
  dottedText,
  NOTHING,
  UNKNOWN_TYPE,
  assignment,
  call,
  construct,
  literal,
  member,
  name,
  named,
  numberLiteral,
  splitInterpolated,
  template,
  unescape,
  type Lowering,
} from "../build.js";
import { functionDeclaration } from "./declarations.js";

/** A leading `@` only escapes a keyword. */
export function identifier(node: Node | undefined): string {
  return node?.text.replace(/^@/, "") ?? "";
}

function typeArguments(node: Node | undefined): TypeRef[] {
  return node?.child("type_argument_list")?.children.map(type) ?? [];
}

export function type(node: Node | undefined): TypeRef {
  switch (node?.type) {
    case undefined:
      return UNKNOWN_TYPE;
    case "generic_name":
      return named(node.first?.text ?? "", typeArguments(node));
    case "qualified_name":
      return named(
        `${node.field("qualifier")?.text.replace("global::", "")}.${(node.last?.first ?? node.last)?.text}`,
        typeArguments(node.last),
      );
    case "nullable_type":
      return { kind: "nullable", type: type(node.first) };
    case "array_type":
      return { kind: "array", element: type(node.first) };
    case "tuple_type":
      return { kind: "tuple", types: node.children.map((element) => type(element.field("type"))) };
    case "primary_constructor_base_type":
      return type(node.first);
    default:
      return named(node?.text.replace("global::", "") ?? "");
  }
}

export function argumentList(node: Node | undefined, at: Lowering): Argument[] {
  return node?.children.map((child) => ({ name: child.field("name")?.text, value: expression(child.last, at) })) ?? [];
}

function stringText(text: string): string {
  if (text.startsWith('"""')) return text.replace(/^"+|"+$/g, "");
  return text.startsWith("@")
    ? text.slice(2, -1).replaceAll('""', '"')
    : unescape(text.slice(1, text.lastIndexOf(text.charAt(0))));
}

function interpolatedString(node: Node, at: Lowering): Expression {
  const [, prefix = "", quotes = ""] = /^([$@]+)("{3,}|")/.exec(node.text) ?? [];
  const text = (raw: string): string => {
    if (quotes.length > 1) return raw;
    return (prefix.includes("@") ? raw.replaceAll('""', '"') : unescape(raw)).replace(/([{}])\1/g, "$1");
  };
  const hole = (interpolation: Node): Expression =>
    expression(
      interpolation.children.find((child) => !child.type.startsWith("interpolation_")),
      at,
    );
  const range: [number, number] = [node.start + prefix.length + quotes.length, node.end - quotes.length];
  return template(splitInterpolated(node, range, node.ofType("interpolation"), { text, hole }), node);
}

function invocation(node: Node, at: Lowering): Expression {
  const target = node.field("function");
  const args = argumentList(node.field("arguments"), at);
  if (target?.text === "nameof")
    return literal(simpleName(dottedText(node.field("arguments")?.first?.text ?? "")), node);
  const last = target?.type === "conditional_access_expression" ? target.last?.last : (target?.field("name") ?? target);
  return call(node, expression(target, at), args, typeArguments(last));
}

function initializer(node: Node | undefined, at: Lowering): Property[] | undefined {
  return node?.children.map((child) =>
    child.type === "assignment_expression"
      ? { key: identifier(child.field("left")), value: expression(child.field("right"), at) }
      : { value: expression(child, at) },
  );
}

/** In `new { e.A, B = 1 }` the grammar lists names and values side by side, and only the `=` between tells them apart. */
function anonymousObject(node: Node, at: Lowering): Expression {
  const properties: Property[] = [];
  let key: string | undefined;
  for (const [index, child] of node.children.entries()) {
    const next = node.children[index + 1];
    if (next && node.source.slice(child.end, next.start).trim() === "=") key = identifier(child);
    else {
      properties.push({ key: key ?? simpleName(dottedText(child.text)), value: expression(child, at) });
      key = undefined;
    }
  }
  return { kind: "object", properties };
}

/** `x is null` is a comparison, and `x is T name` gives the name its value. Other patterns are unknown. */
function patternTest(value: Expression, pattern: Node | undefined, node: Node): Expression {
  const test = /^(not\s+)?null$/.exec(pattern?.text ?? "");
  if (test) return { kind: "binary", operator: test[1] ? "!=" : "==", left: value, right: literal(null, node) };
  const bound = pattern?.type === "declaration_pattern" ? pattern.field("name") : undefined;
  const cast: Expression = { kind: "cast", value, type: type(pattern?.field("type")) };
  return { kind: "other", children: [bound ? assignment("=", name(identifier(bound)), cast) : value] };
}

/** Any of the arms that give a value. */
function switchExpression(node: Node, at: Lowering): Expression {
  const [first = NOTHING, ...others] = node
    .ofType("switch_expression_arm")
    .flatMap(({ last }) => (last?.type === "throw_expression" ? [] : [expression(last, at)]));
  const condition: Expression = { kind: "other", children: [expression(node.first, at)] };
  return others.reduce((whenTrue, whenFalse) => ({ kind: "conditional", condition, whenTrue, whenFalse }), first);
}

export function isEmptyString({ text }: Node): boolean {
  return text === "string.Empty" || text === "String.Empty";
}

const withoutTypeArguments = (node: Node | undefined): Node | undefined =>
  node?.type === "generic_name" ? node.first : node;

export function expression(node: Node | undefined, at: Lowering): Expression {
  if (!node) return NOTHING;
  // `this` and `base` are keywords, not nodes, in the grammar.
  const part = (fieldName: string): Expression => {
    const child = node.field(fieldName);
    return child ? expression(child, at) : node.has("this") ? name("this") : node.has("base") ? name("super") : NOTHING;
  };
  const parts = (): Expression[] => node.children.map((child) => expression(child, at));
  switch (node.type) {
    case "identifier":
    case "predefined_type":
      return name(identifier(node));
    case "generic_name":
      return name(identifier(node.first));
    case "string_literal":
    case "verbatim_string_literal":
    case "raw_string_literal":
    case "character_literal":
      return literal(stringText(node.text), node);
    case "interpolated_string_expression":
      return interpolatedString(node, at);
    case "integer_literal":
    case "real_literal":
      return numberLiteral(node);
    case "boolean_literal":
      return literal(node.text === "true", node);
    case "null_literal":
      return literal(null, node);
    case "member_access_expression":
      if (isEmptyString(node)) return literal("", node);
      return member(part("expression"), withoutTypeArguments(node.field("name")));
    case "qualified_name":
      return member(part("qualifier"), withoutTypeArguments(node.field("name")));
    case "conditional_access_expression":
      return member(part("condition"), withoutTypeArguments(node.last?.field("name")));
    case "element_access_expression":
      return { kind: "index", object: part("expression"), index: expression(node.field("subscript")?.first?.last, at) };
    case "invocation_expression":
      return invocation(node, at);
    case "attribute":
      return call(
        node,
        part("name"),
        argumentList(node.child("attribute_argument_list"), at),
        typeArguments(node.field("name")),
      );
    case "object_creation_expression":
    case "implicit_object_creation_expression": {
      const created = node.field("type");
      const args = argumentList(node.child("argument_list"), at);
      return {
        ...construct(node, created && type(created), args),
        properties: initializer(node.child("initializer_expression"), at),
      };
    }
    case "anonymous_object_creation_expression":
      return anonymousObject(node, at);
    case "array_creation_expression":
    case "implicit_array_creation_expression":
      return expression(node.child("initializer_expression"), at);
    case "initializer_expression":
    case "collection_expression":
    case "tuple_expression":
    case "tuple_pattern":
      return { kind: "array", items: parts() };
    case "spread_element":
      return { kind: "spread", value: expression(node.first, at) };
    case "lambda_expression":
    case "anonymous_method_expression":
      return { kind: "function", declaration: functionDeclaration(node, at) };
    case "typeof_expression":
      return { kind: "type", type: type(node.first) };
    case "cast_expression":
      return { kind: "cast", value: part("value"), type: type(node.field("type")) };
    case "as_expression":
      return { kind: "cast", value: part("left"), type: type(node.field("right")) };
    case "is_pattern_expression":
      return patternTest(part("expression"), node.field("pattern"), node);
    case "binary_expression":
      return { kind: "binary", operator: node.tokens[0] ?? "", left: part("left"), right: part("right") };
    case "prefix_unary_expression":
      return { kind: "unary", operator: node.tokens[0] ?? "", operand: expression(node.first, at) };
    case "postfix_unary_expression":
      return node.has("!") ? expression(node.first, at) : assignment("=", expression(node.first, at), NOTHING);
    case "conditional_expression":
      return {
        kind: "conditional",
        condition: part("condition"),
        whenTrue: part("consequence"),
        whenFalse: part("alternative"),
      };
    case "switch_expression":
      return switchExpression(node, at);
    case "assignment_expression":
      return assignment(node.tokens[0], part("left"), part("right"));
    case "await_expression":
    case "parenthesized_expression":
    case "argument":
    case "collection_element":
    case "expression_element":
    case "arrow_expression_clause":
      return node.last ? expression(node.last, at) : part("expression");
    default:
      return { kind: "other", children: parts() };
  }
}
