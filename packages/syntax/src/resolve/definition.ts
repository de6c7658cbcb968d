import { memoizeWeakly } from "@x/core/collections";
import type { Workspace } from "@x/core/files";
import { boundNames } from "../query.js";
import type {
  Context,
  Field,
  FunctionDeclaration,
  SourceFile,
  Statement,
  TypeDeclaration,
  VariableStatement,
} from "../tree.js";

export type Definition =
  | { kind: "type"; declaration: TypeDeclaration }
  | { kind: "function"; declaration: FunctionDeclaration }
  | { kind: "variable"; statement: VariableStatement; name: string; file: SourceFile }
  | { kind: "field"; field: Field; owner: TypeDeclaration }
  /** A file, or the folder of a Go or Python package. */
  | { kind: "module"; path: string; from: SourceFile }
  /** Something imported from outside the project. `path` is the dotted name in `module`, empty for the module itself. */
  | { kind: "external"; module: string; path: string };

/** TypeScript lets a type and a value share a name. */
export type Meaning = "type" | "value";

/** One language's rules for finding what a name means. */
export interface Resolver {
  /** A name that is not local to a function or a member of a type. */
  lookup(name: string, context: Context, meaning: Meaning): Definition | undefined;
  /** A module by its name, where the language can load one at run time. */
  module?(name: string, context: Context): Definition | undefined;
  /** A member of a module. */
  member?(module: Extract<Definition, { kind: "module" }>, name: string, meaning: Meaning): Definition | undefined;
  /** A type by its full name, where the language allows one with no import. */
  qualified?(name: string, context: Context): TypeDeclaration | undefined;
  /** Methods that are declared apart from their type. Given a name, it may leave out the others. */
  detachedMethods?(declaration: TypeDeclaration, name?: string): FunctionDeclaration[];
}

export interface Files {
  workspace: Workspace;
  file(path: string): SourceFile | undefined;
  outlineOf(path: string): SourceFile | undefined;
}

function* definitionsIn(body: Statement[], file: SourceFile): Generator<[string, Definition]> {
  for (const statement of body) {
    if (statement.kind === "type") yield [statement.declaration.name, statement];
    else if (statement.kind === "function" && !statement.declaration.receiver)
      yield [statement.declaration.name, statement];
    else if (statement.kind === "variable")
      for (const name of boundNames(statement)) yield [name, { kind: "variable", statement, name, file }];
    // Python has no block scope.
    else if (file.language === "python" && statement.kind === "if")
      yield* definitionsIn([...statement.whenTrue, ...statement.whenFalse], file);
    else if (file.language === "python" && statement.kind === "branches")
      yield* definitionsIn(statement.bodies.flat(), file);
  }
}

const topLevelOf = memoizeWeakly((file: SourceFile) => {
  const byName = new Map<string, Definition[]>();
  for (const [name, definition] of definitionsIn(file.body, file))
    byName.set(name, [...(byName.get(name) ?? []), definition]);
  return byName;
});

/** What the file itself declares under a name, at its top level. */
export function declaredIn(file: SourceFile, name: string, meaning: Meaning): Definition | undefined {
  const byName = topLevelOf(file);
  const found = byName.get(name);
  return found?.find(({ kind }) => (kind === "type") === (meaning === "type")) ?? found?.[0];
}

/** `Namespace.Outer.Name`. */
export function qualifiedName({ name, namespace, owner }: TypeDeclaration): string {
  return [owner ? qualifiedName(owner) : namespace, name].filter(Boolean).join(".");
}

/** Of several candidates, the one whose path shares most with `path`: in a monorepo, the one in the same service. */
export function nearest<T>(candidates: readonly T[], pathOf: (candidate: T) => string, path: string): T | undefined {
  const shared = (candidate: T): number => {
    const other = pathOf(candidate);
    let length = 0;
    while (length < path.length && other[length] === path[length]) length++;
    return length;
  };
  return candidates.toSorted((a, b) => shared(b) - shared(a))[0];
}
