import type { Node } from "../../parse/node.js";
import type { FunctionDeclaration, Parameter, Statement, TypeDeclaration, TypeRef } from "../../tree.js";
import {
  NOTHING,
  UNKNOWN_TYPE,
  assignment,
  declareFunction,
  declareType,
  expressionStatement,
  name,
  parameter,
  type Lowering,
} from "../build.js";
import { expression, stringText, structFields, type } from "./expressions.js";

function typeParameters(node: Node): string[] {
  return node.field("type_parameters")?.children.flatMap((child) => child.fields("name").map(({ text }) => text)) ?? [];
}

function parameters(list: Node | undefined): Parameter[] {
  return (list?.children ?? []).flatMap((child) => {
    const declared = type(child.field("type"));
    const details: Partial<Parameter> = child.type.startsWith("variadic")
      ? { type: { kind: "array", element: declared }, rest: "positional" }
      : { type: declared };
    const names = child.fields("name").map(({ text }) => text);
    return (names.length > 0 ? names : ["_"]).map((parameterName) => parameter(name(parameterName), child, details));
  });
}

function resultType(result: Node | undefined): TypeRef | undefined {
  if (result?.type !== "parameter_list") return result && type(result);
  const types = parameters(result).map((declared) => declared.type ?? UNKNOWN_TYPE);
  return types.length === 1 ? types[0] : { kind: "tuple", types };
}

/** Written as `func<[parameters], result>`, so that type parameters in it can be matched and replaced. */
export function functionType(node: Node): TypeRef {
  const types = parameters(node.field("parameters")).map((declared) => declared.type ?? UNKNOWN_TYPE);
  const result = resultType(node.field("result"));
  return { kind: "named", name: "func", args: [{ kind: "tuple", types }, ...(result ? [result] : [])] };
}

export function functionDeclaration(node: Node, at: Lowering): FunctionDeclaration {
  const body = node.field("body");
  const result = node.field("result");
  // Named results are variables of the function.
  const results =
    result?.type === "parameter_list" ? parameters(result).filter((declared) => declared.name !== "_") : [];
  const variables = results.map(({ target, type: resultType, line }): Statement => ({
    kind: "variable",
    target,
    type: resultType,
    constant: false,
    line,
  }));
  return declareFunction(node, at, {
    typeParameters: typeParameters(node),
    receiver: parameters(node.field("receiver"))[0],
    parameters: parameters(node.field("parameters")),
    returnType: resultType(result),
    body: body && [...variables, ...statements(body, at)],
  });
}

function typeDeclaration(node: Node, outer: Lowering): TypeDeclaration {
  const body = node.field("type");
  const kind = body?.type === "struct_type" ? "struct" : body?.type === "interface_type" ? "interface" : "alias";
  const [declaration, at] = declareType(kind, node, outer, { typeParameters: typeParameters(node) });
  if (node.type === "type_alias") declaration.modifiers.push("=");
  if (!body || kind === "alias") declaration.aliased = type(body);
  else if (kind === "struct") declaration.fields = structFields(body);
  else {
    declaration.methods = body.ofType("method_elem").map((method) => functionDeclaration(method, at));
    declaration.bases = body.ofType("type_elem").map(type);
  }
  return declaration;
}

function variables(node: Node, at: Lowering): Statement[] {
  const names = node.fields("name");
  const values = node.field("value")?.children ?? [];
  const declared = node.field("type");
  const shared = {
    kind: "variable",
    type: declared && type(declared),
    constant: node.type === "const_spec",
    line: node.line,
  } as const;
  if (values.length === 1 && names.length > 1) {
    return [
      {
        ...shared,
        target: { kind: "array", items: names.map(({ text }) => name(text)) },
        value: expression(values[0], at),
      },
    ];
  }
  return names.map((variableName, index) => ({
    ...shared,
    target: name(variableName.text),
    value: values[index] && expression(values[index], at),
  }));
}

function importSpec(node: Node, { file }: Lowering): void {
  const module = stringText(node.field("path") ?? node);
  const alias = node.field("name")?.text;
  // A package is usually named after the last element of its path, less any version and `go-` affix.
  const conventional = module.replace(/[/.]v\d+$/, "").replace(/^.*\/(go-)?|[-.]go$/g, "");
  file.imports.push({ module, name: "*", local: alias === "." ? undefined : (alias ?? conventional), line: node.line });
}

function loop(node: Node, at: Lowering): Statement {
  const body = statements(node.field("body"), at);
  const range = node.child("range_clause");
  if (!range) return { kind: "loop", body: [...statements(node.child("for_clause"), at), ...body] };
  const [key, item] = range.field("left")?.children.map((child) => expression(child, at)) ?? [];
  return { kind: "loop", key, item, iterable: expression(range.field("right"), at), body };
}

function statements(node: Node | undefined, at: Lowering): Statement[] {
  return node?.children.flatMap((child) => statement(child, at)) ?? [];
}

function statement(node: Node | undefined, at: Lowering): Statement[] {
  if (!node) return [];
  const body = (fieldName: string): Statement[] => statement(node.field(fieldName), at);
  const part = (fieldName: string): ReturnType<typeof expression> => expression(node.field(fieldName), at);
  switch (node.type) {
    case "package_clause":
      return [];
    case "import_spec":
      importSpec(node, at);
      return [];
    case "import_declaration":
    case "import_spec_list":
    case "const_declaration":
    case "var_declaration":
    case "var_spec_list":
    case "type_declaration":
    case "statement_list":
    case "expression_statement":
    case "go_statement":
    case "defer_statement":
    case "labeled_statement":
    case "ERROR":
      return statements(node, at);
    case "const_spec":
    case "var_spec":
      return variables(node, at);
    case "type_spec":
    case "type_alias":
      return [{ kind: "type", declaration: typeDeclaration(node, at) }];
    case "function_declaration":
    case "method_declaration":
      return [{ kind: "function", declaration: functionDeclaration(node, at) }];
    case "short_var_declaration":
      return [{ kind: "variable", target: part("left"), value: part("right"), constant: false, line: node.line }];
    case "assignment_statement":
      return [expressionStatement(assignment(node.tokens[0], part("left"), part("right")))];
    case "inc_statement":
    case "dec_statement":
      return [expressionStatement(assignment("=", expression(node.first, at), NOTHING))];
    case "return_statement":
      return [{ kind: "return", value: node.first && expression(node.first, at), line: node.line }];
    case "if_statement":
      return [
        {
          kind: "block",
          body: [
            ...body("initializer"),
            { kind: "if", condition: part("condition"), whenTrue: body("consequence"), whenFalse: body("alternative") },
          ],
        },
      ];
    case "for_statement":
      return [loop(node, at)];
    case "expression_switch_statement":
    case "type_switch_statement":
    case "select_statement": {
      const cases = node.children.filter((child) => child.type.endsWith("_case"));
      const bodies = cases.map((clause) => statements(clause.child("statement_list"), at));
      // `switch v := x.(type)` declares `v`.
      const subject: Statement[] = node.field("alias")
        ? [{ kind: "variable", target: part("alias"), value: part("value"), constant: false, line: node.line }]
        : body("value");
      return [{ kind: "block", body: [...body("initializer"), ...subject, { kind: "branches", bodies }] }];
    }
    case "block":
      return [{ kind: "block", body: statements(node, at) }];
    default:
      return [expressionStatement(expression(node, at))];
  }
}

export function lowerGo(root: Node, { file }: Lowering): Statement[] {
  file.namespace = root.child("package_clause")?.first?.text ?? "";
  return statements(root, { file, namespace: file.namespace });
}
