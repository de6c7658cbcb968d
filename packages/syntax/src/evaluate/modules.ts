import { posix } from "node:path";
import { isRecord, parseJson } from "@x/core/json";
import { writtenByTag } from "../parse/template-tags.js";
import { dottedName, fileOf } from "../query.js";
import type { Definition } from "../resolve/definition.js";
import type { Context, SourceFile, Statement, TypeDeclaration } from "../tree.js";
import { evaluate } from "./expressions.js";
import { ownLocation } from "./file-paths.js";
import type { Machine } from "./machine.js";
import { memberOf, staticMember } from "./members.js";
import { pageGlobal } from "./page-globals.js";
import { Scope } from "./scope.js";
import { declareLazily, hoist, run } from "./statements.js";
import { constant, list, opaque, type TypeValue, type Value } from "./value.js";

const assignsExport = (statement: Statement): boolean =>
  statement.kind === "expression" &&
  statement.value.kind === "assign" &&
  /^(module\.)?exports\b/.test(dottedName(statement.value.target) ?? "");

/** A file's top-level scope. Its top-level code runs the first time. */
export function moduleScope(machine: Machine, file: SourceFile): Scope {
  const known = machine.modules.get(file);
  if (known) return known;
  const scope = new Scope(machine.journal, file);
  machine.modules.set(file, scope);
  if (file.language === "typescript") {
    const exports = machine.object();
    scope.slots.define("exports", exports);
    scope.slots.define("module", machine.object([["exports", exports]], true));
  }
  machine.isolated(() => {
    // Go's package variables may be declared in any order.
    if (!machine.options.lazy && file.language !== "go") return run(machine, file.body, scope, []);
    hoist(machine, file.body, scope);
    declareLazily(machine, file.body, scope);
    const needed = (statement: Statement): boolean =>
      assignsExport(statement) || (statement.kind === "block" && file.language === "typescript");
    return run(machine, file.body.filter(needed), scope, []);
  });
  return scope;
}

export function typeValue(machine: Machine, declaration: TypeDeclaration, scope?: Scope): TypeValue {
  const home = scope ?? moduleScope(machine, declaration.file);
  // A class made inside a function differs on each call, as its closure does.
  if (home.context.kind === "function") return { kind: "type", declaration, scope: home };
  const value = machine.types.get(declaration) ?? { kind: "type", declaration, scope: home };
  machine.types.set(declaration, value);
  return value;
}

function jsonValue(machine: Machine, json: unknown): Value {
  if (Array.isArray(json)) return list(json.map((item) => jsonValue(machine, item)));
  if (!isRecord(json)) return constant(json as string | number | boolean | null);
  const object = machine.object();
  for (const [key, value] of Object.entries(json)) object.slots.define(key, () => jsonValue(machine, value));
  return object;
}

function readJson(machine: Machine, path: string): Value {
  try {
    return jsonValue(machine, parseJson(machine.project.workspace.read(path) ?? "", path, { lenient: true }));
  } catch {
    return opaque(posix.basename(path));
  }
}

/** What `require` gives for a JSON or CommonJS file. Undefined for an ES module. */
function commonJsValue(machine: Machine, path: string): Value | undefined {
  if (path.endsWith(".json")) {
    const known = machine.jsonFiles.get(path) ?? readJson(machine, path);
    machine.jsonFiles.set(path, known);
    return known;
  }
  const file = machine.project.file(path);
  const module = file?.exports.length === 0 ? moduleScope(machine, file).slots.get("module") : undefined;
  return module && memberOf(machine, module, "exports");
}

function externalValue(machine: Machine, { module, path }: Extract<Definition, { kind: "external" }>): Value {
  const root = machine.libraries(module);
  if (!path.includes(".")) return path === "" ? root : memberOf(machine, root, path);
  return path.split(".").reduce((parent, name) => memberOf(machine, parent, name), root);
}

export function definitionValue(machine: Machine, definition: Definition): Value {
  switch (definition.kind) {
    case "external":
      return externalValue(machine, definition);
    case "module":
      return (
        (definition.from.language === "typescript" && commonJsValue(machine, definition.path)) || {
          kind: "module",
          definition,
        }
      );
    case "variable":
      return moduleScope(machine, definition.file).slots.get(definition.name) ?? opaque(definition.name);
    case "field":
      return staticMember(machine, typeValue(machine, definition.owner), definition.field.name);
    case "type":
      return typeValue(machine, definition.declaration);
    case "function": {
      const { declaration } = definition;
      const scope = moduleScope(machine, declaration.file);
      return (!declaration.owner && scope.slots.get(declaration.name)) || { kind: "function", declaration, scope };
    }
  }
}

/** What `require(specifier)` or `import(specifier)` gives. */
export function requireModule(machine: Machine, specifier: string, from: SourceFile): Value {
  const path = machine.project.findModule(specifier, from.path);
  const file = path === undefined ? undefined : machine.project.file(path);
  if (file && !machine.options.lazy) moduleScope(machine, file);
  return definitionValue(
    machine,
    path === undefined ? { kind: "external", module: specifier, path: "" } : { kind: "module", path, from },
  );
}

/** A name that no scope has: an import, a member of the package, or a global. */
export function outerName(machine: Machine, name: string, context: Context): Value {
  const definition = machine.project.resolve(name, context);
  return definition ? definitionValue(machine, definition) : undeclared(machine, name, fileOf(context));
}

function undeclared(machine: Machine, name: string, file: SourceFile): Value {
  // A named import from a CommonJS module is known only once that module has run.
  const entry = file.language === "typescript" ? file.imports.find(({ local }) => local === name) : undefined;
  if (entry) return memberOf(machine, requireModule(machine, entry.module, file), entry.name);
  const location = file.language === "typescript" && name.startsWith("__") && ownLocation(name.slice(2), file.path);
  if (location) return location;
  const written = writtenByTag(name);
  if (written) return "path" in written ? constant(written.path) : opaque(written.name);
  return pageGlobal(machine, name, file) ?? machine.globals(file.language)(name);
}

/** The scope in which an annotation, a field's initializer or other code outside a function body is evaluated. */
function scopeOf(machine: Machine, context: Context): Scope {
  const home = moduleScope(machine, fileOf(context));
  return context.kind === "file" ? home : home.child(context);
}

export function evaluateIn(machine: Machine, expression: Parameters<typeof evaluate>[1], context: Context): Value {
  return machine.isolated(() => evaluate(machine, expression, scopeOf(machine, context)));
}
