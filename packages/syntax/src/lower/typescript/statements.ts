import type { Node } from "../../parse/node.js";
import type { Statement } from "../../tree.js";
import type { Lowering } from "../build.js";
import { sharedStatement } from "../control-flow.js";
import {
  aliasDeclaration,
  classDeclaration,
  enumDeclaration,
  functionDeclaration,
  interfaceDeclaration,
} from "./declarations.js";
import { expression } from "./expressions.js";
import { exportStatement, importStatement, namespaceDeclaration } from "./modules.js";
import { optionalType } from "./types.js";

export function statements(node: Node | undefined, at: Lowering): Statement[] {
  const lowered: Statement[] = [];
  node?.children.forEach((child) => lowered.push(...statement(child, at)));
  return lowered;
}

function variables(node: Node, at: Lowering): Statement[] {
  return node.ofType("variable_declarator").map((declarator) => {
    const target = expression(declarator.field("name"), at);
    const valueNode = declarator.field("value");
    const value = valueNode && expression(valueNode, at);
    if (target.kind === "name" && (value?.kind === "function" || value?.kind === "class"))
      value.declaration.name ||= target.name;
    return {
      kind: "variable",
      target,
      value,
      type: optionalType(declarator.field("type"), at),
      constant: node.has("const"),
      line: declarator.line,
    };
  });
}

function leavesCase(last: Node | undefined): boolean {
  if (last?.type === "statement_block") return leavesCase(last.last);
  return /^(break|continue|return|throw)_statement$/.test(last?.type ?? "");
}

function switchStatement(node: Node, at: Lowering): Statement {
  const clauses = node.field("body")?.children ?? [];
  return {
    kind: "branches",
    subject: expression(node.field("value"), at),
    bodies: clauses.map((clause) => clause.fields("body").flatMap((child) => statement(child, at))),
    cases: clauses.map((clause) => {
      const label = clause.field("value");
      return { label: label && expression(label, at), fallsThrough: !leavesCase(clause.fields("body").at(-1)) };
    }),
  };
}

export function statement(node: Node | undefined, at: Lowering): Statement[] {
  if (!node) return [];
  const body = (fieldName: string): Statement[] => statement(node.field(fieldName), at);
  switch (node.type) {
    case "import_statement":
      importStatement(node, at);
      return [];
    case "export_statement":
      return exportStatement(node, at);
    case "expression_statement":
    case "else_clause":
    case "ERROR":
      return statements(node, at);
    case "lexical_declaration":
    case "variable_declaration":
      return variables(node, at);
    case "function_declaration":
    case "generator_function_declaration":
      return [{ kind: "function", declaration: functionDeclaration(node, at) }];
    case "class_declaration":
    case "abstract_class_declaration":
      return [{ kind: "type", declaration: classDeclaration(node, at) }];
    case "interface_declaration":
      return [{ kind: "type", declaration: interfaceDeclaration(node, at) }];
    case "type_alias_declaration":
      return [{ kind: "type", declaration: aliasDeclaration(node, at) }];
    case "enum_declaration":
      return [{ kind: "type", declaration: enumDeclaration(node, at) }];
    case "internal_module":
      return namespaceDeclaration(node, at);
    case "for_in_statement":
      return [
        {
          kind: "loop",
          [node.has("of") ? "item" : "key"]: expression(node.field("left"), at),
          iterable: expression(node.field("right"), at),
          body: body("body"),
        },
      ];
    case "switch_statement":
      return [switchStatement(node, at)];
    case "try_statement": {
      const clause = (fieldName: string): Statement[] => statement(node.field(fieldName)?.field("body"), at);
      return [{ kind: "branches", bodies: [body("body"), clause("handler")] }, ...clause("finalizer")];
    }
    case "labeled_statement":
      return body("body");
    case "ambient_declaration":
    case "function_signature":
    case "empty_statement":
      return [];
    default:
      return [
        sharedStatement(node, {
          expression: (child) => expression(child, at),
          statement: (child) => statement(child, at),
        }),
      ];
  }
}

export function lowerTypeScript(root: Node, at: Lowering): Statement[] {
  return statements(root, at);
}
