import type { Node } from "../../parse/node.js";
import { simpleName } from "../../query.js";
import type { Statement } from "../../tree.js";
import { dottedText, name, type Lowering } from "../build.js";
import { sharedStatement } from "../control-flow.js";
import { TYPE_KINDS, declarators, typeDeclaration } from "./declarations.js";
import { expression } from "./expressions.js";

export function statements(node: Node | undefined, at: Lowering): Statement[] {
  return node?.children.flatMap((child) => statement(child, at)) ?? [];
}

function importDeclaration(node: Node, { file }: Lowering): void {
  const path = dottedText(node.first?.text ?? "");
  const shared = { isStatic: node.has("static"), line: node.line };
  const local = simpleName(path);
  file.imports.push(
    node.child("asterisk")
      ? { module: path, name: "*", ...shared }
      : { module: path.slice(0, -local.length - 1), name: local, local, ...shared },
  );
}

function statement(node: Node | undefined, at: Lowering): Statement[] {
  if (!node) return [];
  const kind = TYPE_KINDS.get(node.type);
  if (kind) return [{ kind: "type", declaration: typeDeclaration(kind, node, at) }];
  const body = (fieldName: string): Statement[] => statement(node.field(fieldName), at);
  switch (node.type) {
    case "package_declaration":
    case "switch_label":
      return [];
    case "import_declaration":
      importDeclaration(node, at);
      return [];
    case "expression_statement":
    case "resource_specification":
    case "finally_clause":
    case "synchronized_statement":
    case "ERROR":
      return statements(node, at);
    case "local_variable_declaration":
    case "resource":
      return declarators(node, at).map((declarator) => ({
        kind: "variable",
        target: name(declarator.name),
        type: declarator.type?.kind === "named" && declarator.type.name === "var" ? undefined : declarator.type,
        value: declarator.value,
        constant: declarator.modifiers.includes("final"),
        line: declarator.line,
      }));
    case "enhanced_for_statement":
      return [
        {
          kind: "loop",
          item: expression(node.field("name"), at),
          iterable: expression(node.field("value"), at),
          body: body("body"),
        },
      ];
    case "switch_expression":
      return [
        ...body("condition"),
        { kind: "branches", bodies: node.field("body")?.children.map((group) => statements(group, at)) ?? [] },
      ];
    case "try_statement":
    case "try_with_resources_statement": {
      const handlers = node.ofType("catch_clause").map((clause) => statement(clause.field("body"), at));
      return [
        ...body("resources"),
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

export function lowerJava(root: Node, { file }: Lowering): Statement[] {
  file.namespace = dottedText(root.child("package_declaration")?.last?.text ?? "");
  return statements(root, { file, namespace: file.namespace });
}
