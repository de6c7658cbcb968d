import type { Node } from "../../parse/node.js";
import type { Argument, Expression, Property } from "../../tree.js";
import {
  NOTHING,
  assignment,
  call,
  dottedExpression,
  literal,
  member,
  name,
  numberLiteral,
  splitInterpolated,
  template,
  unescape,
  type Lowering,
} from "../build.js";
import { classDeclaration, functionDeclaration } from "./declarations.js";
import { type, typeArguments } from "./types.js";

/** The text of a name or a quoted key. */
export function keyText(node: Node): string {
  return node.type === "string" ? unescape(node.text.slice(1, -1)) : node.text;
}

function templateParts(node: Node, at: Lowering): (string | Expression)[] {
  const holes = node.ofType("template_substitution");
  return splitInterpolated(node, [node.start + 1, node.end - 1], holes, {
    text: unescape,
    hole: (hole) => expression(hole.first, at),
  });
}

function property(node: Node, at: Lowering): Property {
  const keyNode = node.field("key") ?? node.field("name") ?? node.field("left") ?? node;
  const key = keyNode.type === "computed_property_name" ? expression(keyNode.first, at) : keyText(keyNode);
  if (node.type === "spread_element" || node.type === "rest_pattern") return { value: expression(node, at) };
  return { key, value: expression(node.field("value") ?? node, at) };
}

function argumentList(node: Node | undefined, at: Lowering): Argument[] {
  return node?.children.map((child) => ({ value: expression(child, at) })) ?? [];
}

function callExpression(node: Node, at: Lowering): Expression {
  const callee = expression(node.field("function"), at);
  const args = node.field("arguments");
  if (args?.type === "template_string")
    return { kind: "template", tag: callee, parts: templateParts(args, at), line: args.line };
  return call(node, callee, argumentList(args, at), typeArguments(node.field("type_arguments"), at));
}

function attribute(node: Node, at: Lowering): Property {
  if (node.type === "jsx_expression") return { value: expression(node.first, at) };
  const [key, value] = node.children;
  const given = value?.type === "jsx_expression" ? value.first : value;
  return { key: key?.text ?? "", value: given ? expression(given, at) : literal(true, node) };
}

/** Its text is dropped. */
function element(node: Node, at: Lowering): Expression {
  const opening = node.field("open_tag") ?? node;
  const tag = opening.field("name");
  const attributes = opening.fields("attribute").map((child) => attribute(child, at));
  const content = opening === node ? [] : node.ofType("jsx_expression", "jsx_element", "jsx_self_closing_element");
  const children = [
    ...attributes.map(({ value }) => value),
    ...content.map((child) => expression(child.type === "jsx_expression" ? child.first : child, at)),
  ];
  if (!tag) return { kind: "other", children };
  const isHtml = /^[a-z][^.]*$/.test(tag.text);
  return {
    kind: "other",
    children,
    element: { tag: isHtml ? tag.text : dottedExpression(tag.text, tag), attributes, line: node.line },
  };
}

const parts = (node: Node, at: Lowering): Expression[] => node.children.map((child) => expression(child, at));
const properties = (node: Node, at: Lowering): Property[] => node.children.map((child) => property(child, at));

export function expression(node: Node | undefined, at: Lowering): Expression {
  if (!node) return NOTHING;
  switch (node.type) {
    case "identifier":
    case "shorthand_property_identifier":
    case "shorthand_property_identifier_pattern":
    case "this":
    case "super":
    case "import":
      return name(node.text);
    case "string":
      return literal(keyText(node), node);
    case "template_string":
      return template(templateParts(node, at), node);
    case "number":
      return numberLiteral(node);
    case "true":
    case "false":
      return literal(node.type === "true", node);
    case "null":
      return literal(null, node);
    case "undefined":
      return literal(undefined, node);
    case "regex":
      return { kind: "regex", source: node.field("pattern")?.text ?? "", flags: node.field("flags")?.text ?? "" };
    case "meta_property":
      return name(node.text);
    case "member_expression": {
      const read = member(expression(node.field("object"), at), node.field("property"));
      if (read.kind === "member" && node.field("optional_chain")) read.optional = true;
      return read;
    }
    case "subscript_expression":
      return {
        kind: "index",
        object: expression(node.field("object"), at),
        index: expression(node.field("index"), at),
      };
    case "call_expression":
      return callExpression(node, at);
    case "new_expression":
      return {
        ...call(
          node,
          expression(node.field("constructor"), at),
          argumentList(node.field("arguments"), at),
          typeArguments(node.field("type_arguments"), at),
        ),
        kind: "new",
      };
    case "object":
    case "object_pattern":
      return { kind: "object", properties: properties(node, at) };
    case "array":
    case "array_pattern":
      return { kind: "array", items: parts(node, at) };
    case "spread_element":
    case "rest_pattern":
      return { kind: "spread", value: expression(node.first, at) };
    case "arrow_function":
    case "function_expression":
    case "generator_function":
    case "method_definition":
      return { kind: "function", declaration: functionDeclaration(node, at) };
    case "class":
      return { kind: "class", declaration: classDeclaration(node, at) };
    case "binary_expression":
      return {
        kind: "binary",
        operator: node.tokens[0] ?? "",
        left: expression(node.field("left"), at),
        right: expression(node.field("right"), at),
      };
    case "unary_expression":
      return { kind: "unary", operator: node.tokens[0] ?? "", operand: expression(node.field("argument"), at) };
    case "update_expression":
      return assignment("=", expression(node.field("argument"), at), NOTHING);
    case "ternary_expression":
      return {
        kind: "conditional",
        condition: expression(node.field("condition"), at),
        whenTrue: expression(node.field("consequence"), at),
        whenFalse: expression(node.field("alternative"), at),
      };
    case "assignment_expression":
    case "augmented_assignment_expression":
    case "assignment_pattern":
    case "object_assignment_pattern":
      return assignment(node.tokens[0], expression(node.field("left"), at), expression(node.field("right"), at));
    case "as_expression":
    case "satisfies_expression":
      return node.children.length < 2
        ? expression(node.first, at)
        : { kind: "cast", value: expression(node.first, at), type: type(node.last, at) };
    case "type_assertion":
      return { kind: "cast", value: expression(node.last, at), type: type(node.first?.first, at) };
    case "await_expression":
    case "parenthesized_expression":
    case "non_null_expression":
    case "instantiation_expression":
      return expression(node.first, at);
    case "jsx_element":
    case "jsx_self_closing_element":
      return element(node, at);
    default:
      return { kind: "other", children: parts(node, at) };
  }
}
