import type { Node } from "../../parse/node.js";
import { COMPREHENSION_FILTER, type Argument, type Expression, type Statement, type TypeRef } from "../../tree.js";
import {
  NOTHING,
  UNKNOWN_TYPE,
  assignment,
  call,
  declareFunction,
  literal,
  member,
  name,
  named,
  numberLiteral,
  splitInterpolated,
  template,
  unescape,
  union,
  type Lowering,
} from "../build.js";
import { functionDeclaration } from "./statements.js";

const OPERATORS = new Map(Object.entries({ and: "&&", or: "||", is: "==", "is not": "!=" }));

/** A forward reference such as `"list[User]"` or `"User | None"`. */
function quotedType(text: string): TypeRef | undefined {
  if (/^[\w.]+$/.test(text)) return named(text);
  const [, nullable] = /^(.+?)\s*\|\s*None$/.exec(text) ?? [];
  const [, outer, inner] = /^([\w.]+)\[(.+)\]$/.exec(text) ?? [];
  const nested = nullable ?? inner;
  const argument = nested === undefined ? undefined : quotedType(nested);
  return (
    argument &&
    (outer !== undefined && nullable === undefined ? named(outer, [argument]) : { kind: "nullable", type: argument })
  );
}

export function type(node: Node | undefined, at: Lowering): TypeRef {
  if (!node) return UNKNOWN_TYPE;
  const types = (nodes: readonly Node[]): TypeRef[] => nodes.map((child) => type(child, at));
  switch (node.type) {
    case "type":
    case "parenthesized_expression":
      return type(node.first, at);
    case "identifier":
    case "attribute":
    case "member_type":
      return named(node.text);
    case "generic_type":
    case "subscript": {
      const typeName = node.first?.text ?? "";
      const args = node.type === "subscript" ? node.fields("subscript") : (node.last?.children ?? []);
      // The strings in `Literal[...]` are values, not forward references.
      if (/\bLiteral$/.test(typeName))
        return union(args.map((arg) => valueType(arg.type === "type" ? arg.first : arg, at)));
      return named(typeName, types(args));
    }
    case "union_type":
    case "binary_operator":
      return union(types(node.children));
    case "string":
      return quotedType(node.child("string_content")?.text ?? "") ?? valueType(node, at);
    default:
      return valueType(node, at);
  }
}

function valueType(node: Node | undefined, at: Lowering): TypeRef {
  const value = expression(node, at);
  return value.kind === "literal" ? { kind: "literal", value: value.value } : { kind: "value", expression: value };
}

function stringParts(node: Node, at: Lowering): (string | Expression)[] {
  const prefix = node.first?.text.toLowerCase() ?? "";
  const text = (raw: string): string => {
    const read = prefix.includes("r")
      ? raw
      : unescape(raw.replace(/\\[^]/g, (escape) => (/[\n\\'"nrtbfvxu0]$/.test(escape) ? escape : `\\${escape}`)));
    return prefix.includes("f") ? read.replace(/([{}])\1/g, "$1") : read;
  };
  const range: [number, number] = [node.first?.end ?? node.start, node.last?.start ?? node.end];
  return splitInterpolated(node, range, node.ofType("interpolation"), {
    text,
    hole: (hole) => expression(hole.first, at),
  });
}

export function argumentList(node: Node | undefined, at: Lowering): Argument[] {
  if (node?.type === "generator_expression") return [{ value: expression(node, at) }];
  return (node?.children ?? []).map((child) =>
    child.type === "keyword_argument"
      ? { name: child.field("name")?.text, value: expression(child.field("value"), at) }
      : child.type === "dictionary_splat"
        ? { name: "**", value: expression(child.first, at) }
        : { value: expression(child, at) },
  );
}

/** `x[a:b]` reads as `x.slice(a, b)`. One with a step has no known value. */
function slice(node: Node, bounds: Node, at: Lowering): Expression {
  const object = expression(node.field("value"), at);
  if (bounds.tokens.length > 1) return { kind: "other", children: [object] };
  const given = bounds.children.map((child) => expression(child, at));
  const args = (bounds.text.startsWith(":") ? [literal(0, node), ...given] : given).map((value) => ({ value }));
  return call(node, { kind: "member", object, name: "slice", line: node.line, column: node.column }, args);
}

/** `[f(x) for x in xs]` reads as `xs.map(x => f(x))`, and a dictionary's as a list of pairs. One that nests has no known value. */
function comprehension(node: Node, at: Lowering): Expression {
  const clause = node.child("for_in_clause") ?? node;
  const target = expression(clause.field("left"), at);
  const apply = (object: Expression, method: string, value: Expression): Expression => {
    const body: Statement[] = [{ kind: "return", value, line: node.line }];
    const declaration = declareFunction(node, at, {
      parameters: [{ name: "", target, annotations: [], modifiers: [], line: node.line }],
      body,
    });
    const callee: Expression = { kind: "member", object, name: method, line: node.line, column: node.column };
    return call(node, callee, [{ value: { kind: "function", declaration } }]);
  };
  const kept = node
    .ofType("if_clause")
    .reduce(
      (items, test) => apply(items, COMPREHENSION_FILTER, expression(test.first, at)),
      expression(clause.field("right"), at),
    );
  const mapped = apply(kept, "map", expression(node.field("body"), at));
  if (node.ofType("for_in_clause").length > 1) return { kind: "other", children: [mapped] };
  return node.type === "dictionary_comprehension" ? call(node, name("dict"), [{ value: mapped }]) : mapped;
}

export function expression(node: Node | undefined, at: Lowering): Expression {
  if (!node) return NOTHING;
  const part = (fieldName: string): Expression => expression(node.field(fieldName), at);
  const parts = (): Expression[] => node.children.map((child) => expression(child, at));
  switch (node.type) {
    case "identifier":
      return name(node.text);
    case "string":
      return template(stringParts(node, at), node);
    case "concatenated_string":
      return template(
        node.children.flatMap((child) => stringParts(child, at)),
        node,
      );
    case "integer":
    case "float":
      return numberLiteral(node);
    case "true":
    case "false":
      return literal(node.type === "true", node);
    case "none":
      return literal(null, node);
    case "attribute":
      return member(part("object"), node.field("attribute"));
    case "subscript":
      if (node.last?.type === "slice") return slice(node, node.last, at);
      return node.fields("subscript").length === 1
        ? { kind: "index", object: part("value"), index: part("subscript") }
        : { kind: "type", type: type(node, at) };
    case "call":
      return node.field("function")?.text === "super"
        ? name("super")
        : call(node, part("function"), argumentList(node.field("arguments"), at));
    case "list":
    case "tuple":
    case "set":
    case "pair":
    case "expression_list":
    case "pattern_list":
    case "tuple_pattern":
    case "list_pattern":
      return { kind: "array", items: parts() };
    case "list_comprehension":
    case "set_comprehension":
    case "dictionary_comprehension":
    case "generator_expression":
      return comprehension(node, at);
    case "dictionary":
      return {
        kind: "object",
        properties: node.children.map((child) =>
          child.type === "pair"
            ? { key: expression(child.first, at), value: expression(child.last, at) }
            : { value: expression(child, at) },
        ),
      };
    case "list_splat":
    case "dictionary_splat":
    case "list_splat_pattern":
    case "dictionary_splat_pattern":
      return { kind: "spread", value: expression(node.first, at) };
    case "lambda":
      return { kind: "function", declaration: functionDeclaration(node, at) };
    case "binary_operator":
    case "boolean_operator":
    case "comparison_operator": {
      const operator = node.tokens.join(" ");
      return {
        kind: "binary",
        operator: OPERATORS.get(operator) ?? operator,
        left: expression(node.first, at),
        right: expression(node.last, at),
      };
    }
    case "not_operator":
    case "unary_operator":
      return { kind: "unary", operator: node.has("not") ? "!" : (node.tokens[0] ?? ""), operand: part("argument") };
    case "conditional_expression": {
      const [whenTrue = NOTHING, condition = NOTHING, whenFalse = NOTHING] = parts();
      return { kind: "conditional", condition, whenTrue, whenFalse };
    }
    case "assignment":
    case "augmented_assignment":
      return assignment(node.tokens.at(-1), part("left"), part("right"));
    case "named_expression":
      return assignment("=", part("name"), part("value"));
    case "await":
    case "parenthesized_expression":
    case "as_pattern_target":
      return expression(node.first, at);
    default:
      return { kind: "other", children: parts() };
  }
}
