import type { Node } from "../../parse/node.js";
import type {
  Annotation,
  Expression,
  FunctionDeclaration,
  Import,
  Parameter,
  Statement,
  TypeDeclaration,
  VariableStatement,
} from "../../tree.js";
import {
  dottedText,
  annotation,
  declareFunction,
  declareType,
  expressionStatement,
  name,
  parameter,
  type Lowering,
} from "../build.js";
import { argumentList, expression, type } from "./expressions.js";

function parameters(list: Node | undefined, at: Lowering): Parameter[] {
  return (list?.children ?? [])
    .filter((child) => !child.type.endsWith("_separator"))
    .map((child) => {
      const bound = child.type.endsWith("_parameter") ? (child.first ?? child) : child;
      const target = expression(bound, at);
      const declared = child.field("type");
      const value = child.field("value");
      return parameter(target.kind === "spread" ? target.value : target, child, {
        type: declared && type(declared, at),
        defaultValue: value && expression(value, at),
        rest: target.kind !== "spread" ? undefined : bound.type.startsWith("dictionary") ? "named" : "positional",
      });
    });
}

export function functionDeclaration(node: Node, at: Lowering, annotations: Annotation[] = []): FunctionDeclaration {
  const returned = node.field("return_type");
  const body = node.field("body");
  return declareFunction(node, at, {
    annotations,
    parameters: parameters(node.field("parameters"), at),
    returnType: returned && type(returned, at),
    body:
      node.type === "lambda"
        ? [{ kind: "return", value: expression(body, at), line: node.line }]
        : statements(body, at),
  });
}

/** `self` or `cls` is a method's receiver, not one of its parameters. */
function addMethod(declaration: TypeDeclaration, method: FunctionDeclaration): void {
  const decorated = (name: string): boolean => method.annotations.some((decorator) => decorator.name === name);
  if (decorated("staticmethod") || decorated("classmethod")) method.modifiers.push("static");
  if (decorated("property") || decorated("cached_property")) method.modifiers.push("get");
  if (!decorated("staticmethod")) method.receiver = method.parameters.shift();
  (method.name === "__init__" ? declaration.constructors : declaration.methods).push(method);
}

/** What a class body defines under a condition is taken to be there. */
function unconditional(body: Statement[]): Statement[] {
  return body.flatMap((step) => (step.kind === "if" ? unconditional([...step.whenTrue, ...step.whenFalse]) : step));
}

function classDeclaration(node: Node, outer: Lowering, annotations: Annotation[]): TypeDeclaration {
  const heritage = node.field("superclasses");
  const bases =
    heritage?.children.filter((child) => child.type !== "keyword_argument").map((child) => type(child, outer)) ?? [];
  const generic = bases.flatMap((base) => (base.kind === "named" && /\bGeneric$/.test(base.name) ? base.args : []));
  const [declaration, at] = declareType("class", node, outer, {
    annotations,
    bases,
    baseArguments: argumentList(heritage, outer).filter(({ name }) => name !== undefined),
    typeParameters:
      node.field("type_parameters")?.children.map(({ text }) => text.replace(/\W.*/, "")) ??
      generic.flatMap((argument) => (argument.kind === "named" ? [argument.name] : [])),
  });
  for (const member of unconditional(statements(node.field("body"), at))) {
    if (member.kind === "function") addMethod(declaration, member.declaration);
    else if (member.kind === "variable" && member.target.kind === "name") {
      declaration.fields.push({
        name: member.target.name,
        type: member.type,
        value: member.value,
        annotations: [],
        modifiers: [],
        line: member.line,
      });
    }
  }
  return declaration;
}

function definition(node: Node | undefined, at: Lowering, annotations: Annotation[] = []): Statement[] {
  if (!node) return [];
  return node.type === "class_definition"
    ? [{ kind: "type", declaration: classDeclaration(node, at, annotations) }]
    : [{ kind: "function", declaration: functionDeclaration(node, at, annotations) }];
}

/** A name that is imported again, from elsewhere, is bound anew where that happens, as `bp` is in an app factory. */
function addImport(entry: Import & { local: string }, { file }: Lowering): Statement[] {
  const { local, line } = entry;
  const isTaken = file.imports.some(
    (known) => known.local === local && (known.module !== entry.module || known.name !== entry.name),
  );
  const unique = `${local}#${line}`;
  file.imports.push(isTaken ? { ...entry, local: unique } : entry);
  if (!isTaken) return [];
  return [
    { kind: "block", body: [{ kind: "variable", target: name(local), value: name(unique), constant: false, line }] },
  ];
}

function importStatement(node: Node, at: Lowering): Statement[] {
  const { file } = at;
  const module = node.field("module_name");
  const from = module && dottedText(module.text);
  const { line } = node;
  if (from !== undefined && node.child("wildcard_import")) file.imports.push({ module: from, name: "*", line });
  return node.fields("name").flatMap((imported) => {
    const alias = imported.field("alias")?.text;
    const path = dottedText((imported.field("name") ?? imported).text);
    // `import a.b` binds `a`.
    const module = alias === undefined ? path.replace(/\..*/, "") : path;
    return addImport(
      from === undefined
        ? { module, name: "*", local: alias ?? module, line }
        : { module: from, name: path, local: alias ?? path, line },
      at,
    );
  });
}

function variable(target: Expression, value: Node | undefined, node: Node, at: Lowering): VariableStatement {
  const declared = node.field("type");
  return {
    kind: "variable",
    target,
    value: value && expression(value, at),
    type: declared && type(declared, at),
    constant: false,
    line: node.line,
  };
}

function ifChain([clause, ...rest]: Node[], at: Lowering): Statement[] {
  if (!clause || clause.type === "else_clause") return statements(clause?.field("body"), at);
  return [
    {
      kind: "if",
      condition: expression(clause.field("condition"), at),
      whenTrue: statements(clause.field("consequence"), at),
      whenFalse: ifChain(rest, at),
    },
  ];
}

const CONTINUE: Statement = { kind: "block", body: [] };

/** `if done: continue` leaves the rest of a loop's body to its `else`. */
function withoutContinue(body: Statement[]): Statement[] {
  const index = body.findIndex((step) => step.kind === "if" && step.whenTrue.at(-1) === CONTINUE);
  const guard = body[index];
  if (guard?.kind !== "if") return body;
  const whenFalse = withoutContinue([...guard.whenFalse, ...body.slice(index + 1)]);
  return [...body.slice(0, index), { ...guard, whenFalse }];
}

function statements(node: Node | undefined, at: Lowering): Statement[] {
  return node?.children.flatMap((child) => statement(child, at)) ?? [];
}

function statement(node: Node, at: Lowering): Statement[] {
  const body = (): Statement[] => statements(node.field("body"), at);
  switch (node.type) {
    case "import_statement":
    case "import_from_statement":
      return importStatement(node, at);
    case "function_definition":
    case "class_definition":
      return definition(node, at);
    case "decorated_definition":
      return definition(
        node.field("definition"),
        at,
        node.ofType("decorator").map((decorator) => annotation(expression(decorator.first, at), decorator)),
      );
    case "type_alias_statement":
      return [
        {
          kind: "type",
          declaration: declareType("alias", node, at, {
            name: node.first?.text.replace(/\W.*/, ""),
            aliased: type(node.last, at),
          })[0],
        },
      ];
    case "assignment": {
      const target = expression(node.field("left"), at);
      if (target.kind === "name" || target.kind === "array") return [variable(target, node.field("right"), node, at)];
      return node.field("right") ? [expressionStatement(expression(node, at))] : [];
    }
    case "as_pattern":
      return [variable(expression(node.last, at), node.first, node, at)];
    case "expression_statement":
    case "with_statement":
    case "with_clause":
    case "with_item":
    case "block":
    case "ERROR":
      return statements(node, at);
    case "return_statement":
    case "raise_statement":
      return [
        {
          kind: node.type === "raise_statement" ? "throw" : "return",
          value: node.first && expression(node.first, at),
          line: node.line,
        },
      ];
    case "if_statement":
      return ifChain([node, ...node.fields("alternative")], at);
    case "for_statement":
      return [
        {
          kind: "loop",
          item: expression(node.field("left"), at),
          iterable: expression(node.field("right"), at),
          body: withoutContinue(body()),
        },
      ];
    case "continue_statement":
      return [CONTINUE];
    case "while_statement":
      return [{ kind: "loop", body: body() }];
    case "match_statement":
      return [
        {
          kind: "branches",
          bodies: node.field("body")?.children.map((clause) => statements(clause.field("consequence"), at)) ?? [],
        },
      ];
    case "try_statement": {
      const blocks = (clause: string): Statement[][] =>
        node.ofType(clause).map((handler) => statements(handler.child("block"), at));
      return [
        { kind: "branches", bodies: [[...body(), ...blocks("else_clause").flat()], ...blocks("except_clause")] },
        ...blocks("finally_clause").flat(),
      ];
    }
    default:
      return [expressionStatement(expression(node, at))];
  }
}

export function lowerPython(root: Node, at: Lowering): Statement[] {
  return statements(root, at);
}
