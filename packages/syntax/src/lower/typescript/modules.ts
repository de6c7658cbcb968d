import type { Node } from "../../parse/node.js";
import { boundNames } from "../../query.js";
import type { Import, Statement } from "../../tree.js";
import { assignment, dottedExpression, expressionStatement, name, type Lowering } from "../build.js";
import { decorators } from "./declarations.js";
import { expression, keyText } from "./expressions.js";
import { statement } from "./statements.js";

export function importStatement(node: Node, { file }: Lowering): void {
  const clause = node.child("import_clause") ?? node.child("import_require_clause");
  const source = node.field("source") ?? clause?.field("source");
  if (!source) return;
  const add = (imported: string, local?: string, isTypeOnly = node.has("type")): void => {
    const entry: Import = { module: keyText(source), name: imported, local, line: node.line };
    file.imports.push(isTypeOnly ? { ...entry, isTypeOnly } : entry);
  };
  if (!clause) add("default");
  for (const child of clause?.children ?? []) {
    if (child.type === "identifier") add("default", child.text);
    else if (child.type === "namespace_import") add("*", child.first?.text);
    else
      for (const specifier of child.ofType("import_specifier"))
        add(keyText(specifier.first ?? specifier), specifier.last?.text, node.has("type") || specifier.has("type"));
  }
}

function declaredNames(declared: Statement): string[] {
  if (declared.kind === "function" || declared.kind === "type") return [declared.declaration.name];
  return declared.kind === "variable" ? boundNames(declared) : [];
}

export function exportStatement(node: Node, at: Lowering): Statement[] {
  const exports = at.namespace === "" ? at.file.exports : [];
  const source = node.field("source");
  const module = source && keyText(source);
  const declaration = node.field("declaration");
  const clause = node.child("export_clause");

  if (declaration) {
    const declared = statement(declaration, at);
    for (const binding of declared) {
      if (binding.kind === "type") binding.declaration.annotations.unshift(...decorators(node.children, at));
      for (const local of declaredNames(binding))
        exports.push({ name: node.has("default") ? "default" : local, source: local });
    }
    return declared;
  }
  if (clause) {
    for (const specifier of clause.children)
      exports.push({
        name: keyText(specifier.last ?? specifier),
        source: keyText(specifier.first ?? specifier),
        module,
      });
    return [];
  }
  if (module !== undefined) {
    exports.push({ name: node.child("namespace_export")?.first?.text ?? "*", source: "*", module });
    return [];
  }
  const value = expression(node.last, at);
  if (!node.has("default"))
    return [expressionStatement(assignment("=", dottedExpression("module.exports", node), value))];
  if (value.kind === "class") value.declaration.annotations.unshift(...decorators(node.children, at));
  // `default` is a keyword, so no local variable has that name.
  exports.push({ name: "default", source: value.kind === "name" ? value.name : "default" });
  return value.kind === "name"
    ? []
    : [{ kind: "variable", target: name("default"), value, constant: true, line: node.line }];
}

/** A namespace reads as a constant that holds what is declared in it. */
export function namespaceDeclaration(node: Node, at: Lowering): Statement[] {
  const exportedName = node.field("name")?.text ?? "";
  const inner = { ...at, namespace: at.namespace === "" ? exportedName : `${at.namespace}.${exportedName}` };
  const body = node.field("body")?.children.flatMap((child) => statement(child, inner)) ?? [];
  const properties = body.flatMap(declaredNames).map((key) => ({ key, value: name(key) }));
  const target = name(exportedName);
  return [
    { kind: "variable", target, constant: true, line: node.line },
    { kind: "block", body: [...body, expressionStatement(assignment("=", target, { kind: "object", properties }))] },
  ];
}
