import type { Node } from "../../parse/node.js";
import type { Statement } from "../../tree.js";
import { dottedText, name, type Lowering } from "../build.js";
import { sharedStatement } from "../control-flow.js";
import { TYPE_KINDS, declarators, functionDeclaration, typeDeclaration } from "./declarations.js";
import { expression, type } from "./expressions.js";

export function statements(node: Node | undefined, outer: Lowering): Statement[] {
  let at = outer;
  return (node?.children ?? []).flatMap((child) => {
    if (child.type !== "file_scoped_namespace_declaration") return statement(child, at);
    at = enterNamespace(child, at);
    return [];
  });
}

function enterNamespace(node: Node, at: Lowering): Lowering {
  const namespace = [at.namespace, dottedText(node.field("name")?.text ?? "")].filter(Boolean).join(".");
  at.file.namespace ||= namespace;
  return { ...at, namespace };
}

function usingDirective(node: Node, { file }: Lowering): void {
  const target = type(node.last);
  if (target.kind === "named")
    file.imports.push({
      module: target.name,
      name: "*",
      local: node.field("name")?.text,
      isStatic: node.has("static"),
      line: node.line,
    });
}

function statement(node: Node | undefined, at: Lowering): Statement[] {
  if (!node) return [];
  const kind = TYPE_KINDS.get(node.type);
  if (kind) return [{ kind: "type", declaration: typeDeclaration(kind, node, at) }];
  const body = (fieldName: string): Statement[] => statement(node.field(fieldName), at);
  switch (node.type) {
    case "using_directive":
      usingDirective(node, at);
      return [];
    case "namespace_declaration":
      return statements(node.field("body"), enterNamespace(node, at));
    case "global_statement":
    case "expression_statement":
    case "local_declaration_statement":
    case "using_statement":
    case "lock_statement":
    case "finally_clause":
    case "preproc_if":
    case "preproc_elif":
    case "preproc_else":
    case "ERROR":
      return statements(node, at);
    case "variable_declaration":
      return declarators(node, at).map((declarator) => ({
        kind: "variable",
        target: name(declarator.name),
        type: declarator.type,
        value: declarator.value,
        constant: false,
        line: declarator.line,
      }));
    case "local_function_statement":
      return [{ kind: "function", declaration: functionDeclaration(node, at) }];
    case "foreach_statement":
      return [
        {
          kind: "loop",
          item: expression(node.field("left"), at),
          iterable: expression(node.field("right"), at),
          body: body("body"),
        },
      ];
    case "switch_statement":
      return [
        ...body("value"),
        { kind: "branches", bodies: node.field("body")?.children.map((section) => statements(section, at)) ?? [] },
      ];
    case "try_statement": {
      const handlers = node.ofType("catch_clause").map((clause) => statement(clause.field("body"), at));
      return [
        { kind: "branches", bodies: [body("body"), ...handlers] },
        ...statement(node.child("finally_clause"), at),
      ];
    }
    default:
      return [
        sharedStatement(node, {
          expression: (child) => expression(child, at),
          statement: (child) => statement(child, at),
        }),
      ];
  }
}

export function lowerCSharp(root: Node, at: Lowering): Statement[] {
  return statements(root, at);
}
