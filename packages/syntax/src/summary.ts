// What a piece of code mentions, taken from its tree. Unlike its text, this does not change with comments or layout.
import { memoizeWeakly } from "@x/core/collections";
import { dottedName, simpleName, typeText, visit, type SyntaxNode } from "./query.js";
import type { Annotation, FunctionDeclaration, SourceFile, TypeDeclaration, TypeRef } from "./tree.js";

export interface Summary {
  /** The modules that it imports or requires. */
  imports: ReadonlySet<string>;
  /** Every variable, member, key, parameter, type and annotation that it names. */
  names: ReadonlySet<string>;
  /** What it calls or constructs, both as `get` and, where the callee is a chain of names, as `app.get`. */
  calls: ReadonlySet<string>;
  /** Its string literals, and the fixed parts of its templates. */
  strings: ReadonlySet<string>;
  /** The number of statements and expressions. */
  size: number;
}

function summarize(code: SourceFile | FunctionDeclaration): Summary {
  const imports = new Set<string>();
  const names = new Set<string>();
  const calls = new Set<string>();
  const strings = new Set<string>();
  let size = 0;

  const addType = (type: TypeRef | undefined): void => {
    if (type) for (const name of typeText(type).match(/[\w$]+/g) ?? []) names.add(name);
  };
  const addDeclared = (declared: { name: string; annotations: Annotation[]; type?: TypeRef }): void => {
    names.add(declared.name);
    addType(declared.type);
    for (const { name } of declared.annotations) names.add(simpleName(name));
    visit(
      declared.annotations.map(({ expression }) => expression),
      addNode,
    );
  };
  const addSignature = (declaration: FunctionDeclaration): void => {
    [declaration, ...declaration.parameters].forEach(addDeclared);
    addType(declaration.returnType);
    visit(
      declaration.parameters.flatMap(({ target, defaultValue }) => (defaultValue ? [target, defaultValue] : target)),
      addNode,
    );
  };
  const addMembers = (type: TypeDeclaration): void => {
    [type, ...type.fields].forEach(addDeclared);
    [...type.bases, type.aliased].forEach(addType);
    [...type.constructors, ...type.methods].forEach(addSignature);
  };
  function addNode(node: SyntaxNode): void {
    size++;
    if (node.kind === "name" || node.kind === "member") names.add(node.name);
    else if (node.kind === "literal" && typeof node.value === "string") strings.add(node.value);
    else if (node.kind === "template") {
      for (const part of node.parts) if (typeof part === "string") strings.add(part);
    } else if (node.kind === "object") {
      for (const { key } of node.properties) if (typeof key === "string") names.add(key);
    } else if (node.kind === "function") addSignature(node.declaration);
    else if ("declaration" in node) addMembers(node.declaration);
    else if ("callee" in node) {
      const { callee, args } = node;
      const name = "name" in callee ? callee.name : "";
      calls.add(name).add(dottedName(callee) ?? name);
      [node.type, ...node.typeArgs].forEach(addType);
      for (const argument of args) if (argument.name) names.add(argument.name);
      const first = args[0]?.value;
      if ((name === "require" || name === "import") && first?.kind === "literal") imports.add(String(first.value));
    } else if ("type" in node) addType(node.type);
  }

  if (code.kind === "function") addSignature(code);
  else {
    for (const { module } of [...code.imports, ...code.exports]) if (module !== undefined) imports.add(module);
    const nested = code.types.filter(({ owner }) => owner);
    visit(
      nested.map((declaration) => ({ kind: "class", declaration })),
      addNode,
    );
  }
  visit(code.body ?? [], addNode);
  return { imports, names, calls, strings, size };
}

/** Covers the functions and classes written inside it too. */
export const summaryOf: (code: SourceFile | FunctionDeclaration) => Summary = memoizeWeakly(summarize);

/** Whether a file imports or requires a module whose name matches. */
export function importsModule(file: SourceFile, pattern: RegExp): boolean {
  if (file.imports.some(({ module }) => pattern.test(module))) return true;
  return file.language === "typescript" && [...summaryOf(file).imports].some((module) => pattern.test(module));
}
