import type { Diagnostic } from "@x/core";
import { lazy, memoize, memoizeWeakly } from "@x/core/collections";
import { isHtmlPage, type Workspace } from "@x/core/files";
import { languageOf, type Language } from "./language.js";
import { loadRuntime } from "./parse/grammars.js";
import { parseOutline, type Outline } from "./parse/outline.js";
import { parseFile, syntaxError } from "./parse/parse-file.js";
import { fileOf, nonNullable, substituteType } from "./query.js";
import { autoImportFinder } from "./resolve/auto-imports.js";
import { csharpResolver, type CSharpResolver } from "./resolve/csharp.js";
import type { Definition, Meaning, Resolver } from "./resolve/definition.js";
import { goResolver } from "./resolve/go.js";
import { javaResolver } from "./resolve/java.js";
import { moduleFinder } from "./resolve/node-modules.js";
import { pythonResolver } from "./resolve/python.js";
import { typescriptResolver, type Finders } from "./resolve/typescript.js";
import type { Context, FunctionDeclaration, SourceFile, TypeDeclaration, TypeRef } from "./tree.js";

/** A type in a hierarchy, with what its type parameters stand for there. */
export interface Ancestor {
  declaration: TypeDeclaration;
  /** Each argument is written in the subtype that supplied it; `Project.resolveType` knows which. */
  typeArguments: ReadonlyMap<string, TypeRef>;
}

const definitionsByContext = (): ((context: Context) => Map<string, Definition | undefined>) =>
  memoize(() => new Map());

/** The first member of each name: a field before a method, and a method before a nested type. */
const ownMembersOf = memoizeWeakly((owner: TypeDeclaration): ReadonlyMap<string, Definition> => {
  const members = new Map<string, Definition>();
  for (const declaration of owner.file.types.filter((type) => type.owner === owner).reverse())
    members.set(declaration.name, { kind: "type", declaration });
  for (const declaration of owner.methods.toReversed())
    members.set(declaration.name, { kind: "function", declaration });
  for (const field of owner.fields.toReversed()) members.set(field.name, { kind: "field", field, owner });
  return members;
});

/** The source files of one tree, parsed on demand, and the names that lead from one to another. It holds nothing to release. */
export class Project {
  /** The project file behind a JavaScript or TypeScript import. */
  readonly findModule: (specifier: string, from: string) => string | undefined;
  private readonly resolvers: Record<Exclude<Language, "csharp">, () => Resolver> & { csharp: () => CSharpResolver };
  /** Where a type argument was written, once it has been carried into another file. */
  private readonly origins = new WeakMap<TypeRef, Context>();
  private readonly unparsed: Diagnostic[] = [];
  private readonly outlines = new Map<string, Outline | undefined>();
  private readonly resolvingBases = new Set<TypeDeclaration>();

  private constructor(
    readonly workspace: Workspace,
    private readonly finders: Finders,
  ) {
    const memberOf = (type: TypeDeclaration, name: string): Definition | undefined => this.memberOf(type, name);
    this.findModule = finders.findModule;
    this.resolvers = {
      typescript: lazy(() => typescriptResolver(this, finders)),
      java: lazy(() => javaResolver(this, memberOf)),
      csharp: lazy(() => csharpResolver(this, memberOf)),
      go: lazy(() => goResolver(this)),
      python: lazy(() => pythonResolver(this)),
    };
  }

  static async open(workspace: Workspace): Promise<Project> {
    await loadRuntime();
    return new Project(workspace, {
      findModule: moduleFinder(workspace),
      findAutoImport: autoImportFinder(workspace),
      exports: new Map(),
    });
  }

  /** Syntax errors in what was parsed so far. */
  get diagnostics(): Diagnostic[] {
    const inBodies = [...this.outlines].flatMap(([path, outline]) =>
      (outline?.file.errorLines ?? []).slice(0, 1).map((line) => syntaxError(path, line)),
    );
    return [...this.unparsed, ...inBodies];
  }

  /** The same project, read through a unit's view of the workspace. Where imports lead is not worked out again. */
  within(view: Workspace): Project {
    return new Project(view, this.finders);
  }

  /** Undefined when the file cannot be read or is in no known language. */
  readonly file: (path: string) => SourceFile | undefined = memoize((path: string) => {
    const outline = this.outlines.get(path);
    outline?.complete();
    if (outline) return outline.file;
    this.outlines.set(path, undefined);
    const language = isHtmlPage(path) ? "typescript" : languageOf(path);
    const parsed = language && this.workspace.perFile(path, "tree", (text) => parseFile(path, language, text));
    if (parsed?.diagnostic) this.unparsed.push(parsed.diagnostic);
    return parsed?.file;
  });

  /** @internal The same C# file, whose methods' bodies may be parsed only when they are read. */
  outlineOf(path: string): SourceFile | undefined {
    if (!this.outlines.has(path)) {
      const shared = this.workspace.perFile(path, "outline", (text) => parseOutline(path, text));
      // An error in a body that another project has read is not this one's.
      const isSpoilt = shared !== undefined && shared.file.errorLines.length > 0;
      this.outlines.set(path, isSpoilt ? parseOutline(path, shared.file.text) : shared);
    }
    return this.outlines.get(path)?.file ?? this.file(path);
  }

  /** What a name, dotted or not, means at a place. Variables local to a function are the evaluator's business. */
  resolve(name: string, context: Context, meaning: Meaning = "value"): Definition | undefined {
    const file = fileOf(context);
    // In TypeScript a name means the same throughout a file.
    const known = this.resolved[meaning](file.language === "typescript" ? file : context);
    if (known.has(name)) return known.get(name);
    const found = this.lookUp(name, context, meaning);
    // While a base's name is being resolved, inherited members are not all known.
    if (this.resolvingBases.size === 0) known.set(name, found);
    return found;
  }

  private readonly resolved = { type: definitionsByContext(), value: definitionsByContext() };

  private lookUp(name: string, context: Context, meaning: Meaning): Definition | undefined {
    const resolver = this.resolvers[fileOf(context).language]();
    const [head = "", ...rest] = name.split(".");
    let found = this.inEnclosingTypes(head, context, meaning) ?? resolver.lookup(head, context, meaning);
    for (const part of rest) found = found && this.member(found, part, meaning);
    const qualified = found ? undefined : resolver.qualified?.(name, context);
    return qualified ? { kind: "type", declaration: qualified } : found;
  }

  /** The project's Python module of that name. */
  module(name: string, context: Context): Definition | undefined {
    return this.resolvers[fileOf(context).language]().module?.(name, context);
  }

  /** A member of a module or type. */
  member(parent: Definition, name: string, meaning: Meaning = "value"): Definition | undefined {
    if (parent.kind === "external") return { ...parent, path: parent.path === "" ? name : `${parent.path}.${name}` };
    if (parent.kind === "module") return this.resolvers[parent.from.language]().member?.(parent, name, meaning);
    return parent.kind === "type" ? this.memberOf(parent.declaration, name) : undefined;
  }

  /** The project's declaration of a named type, nullable or not. Undefined for a library's type. */
  resolveType(reference: TypeRef, context: Context): TypeDeclaration | undefined {
    const type = nonNullable(reference);
    if (type.kind !== "named") return undefined;
    const found = this.resolve(type.name, this.originOf(type, context), "type");
    if (found?.kind === "variable" && found.statement.value?.kind === "class") return found.statement.value.declaration;
    if (found?.kind !== "type") return undefined;
    const { declaration } = found;
    if (declaration.file.language !== "csharp" || declaration.typeParameters.length === type.args.length)
      return declaration;
    return this.resolvers
      .csharp()
      .namesakes(declaration)
      .find(({ typeParameters }) => typeParameters.length === type.args.length);
  }

  /** Where a type's names are to be looked up: in `context`, unless it came there as a type argument. */
  originOf(type: TypeRef, context: Context): Context {
    return this.origins.get(type) ?? context;
  }

  /** Pairs type parameters with arguments written in `context`, for `substituteType`. They keep resolving from there. */
  bindTypeArguments(parameters: readonly string[], args: readonly TypeRef[], context: Context): Map<string, TypeRef> {
    const pin = (type: TypeRef): void => {
      if (!this.origins.has(type)) this.origins.set(type, context);
      if (type.kind === "named") type.args.forEach(pin);
      else if (type.kind === "array") pin(type.element);
      else if (type.kind === "nullable") pin(type.type);
      else if (type.kind === "map") pin(type.value);
      else if ("types" in type) type.types.forEach(pin);
    };
    args.forEach(pin);
    return new Map(parameters.flatMap((parameter, index) => (args[index] ? [[parameter, args[index]] as const] : [])));
  }

  /** The type itself (every part, if it is partial), then its bases that the project declares, depth first. */
  ancestors(declaration: TypeDeclaration, typeArguments: ReadonlyMap<string, TypeRef> = new Map()): Ancestor[] {
    const known = typeArguments.size === 0 ? this.knownAncestors.get(declaration) : undefined;
    if (known) return [...known];
    const found: Ancestor[] = [];
    const add = (type: TypeDeclaration, bound: ReadonlyMap<string, TypeRef>): void => {
      if (found.some((known) => known.declaration === type)) return;
      const parts = this.partsOf(type);
      found.push(...parts.map((part) => ({ declaration: part, typeArguments: bound })));
      for (const part of parts) {
        for (const { base, reference } of this.basesOf(part)) {
          const args = reference.kind === "named" ? reference.args : [];
          this.bindTypeArguments([], args, part);
          add(
            base,
            this.bindTypeArguments(
              base.typeParameters,
              args.map((arg) => substituteType(arg, bound)),
              part,
            ),
          );
        }
      }
    };
    add(declaration, typeArguments);
    // While a base's name is being resolved, the hierarchy is not whole.
    if (typeArguments.size === 0 && this.resolvingBases.size === 0) this.knownAncestors.set(declaration, [...found]);
    return found;
  }

  /** Its own methods, Go's included. */
  readonly methodsOf: (declaration: TypeDeclaration) => FunctionDeclaration[] = memoize(
    (declaration: TypeDeclaration) => [
      ...declaration.methods,
      ...(this.resolvers[declaration.file.language]().detachedMethods?.(declaration) ?? []),
    ],
  );

  /** One of those, for which only the Go file that declares it is parsed. */
  methodNamed(declaration: TypeDeclaration, name: string): FunctionDeclaration | undefined {
    const isNamed = (method: FunctionDeclaration): boolean => method.name === name;
    const resolver = this.resolvers[declaration.file.language]();
    return declaration.methods.find(isNamed) ?? resolver.detachedMethods?.(declaration, name).find(isNamed);
  }

  /** A field, method or nested type, inherited or not. */
  memberOf(declaration: TypeDeclaration, name: string): Definition | undefined {
    for (const { declaration: owner } of this.knownAncestors.get(declaration) ?? this.ancestors(declaration)) {
      const member = ownMembersOf(owner).get(name);
      if (member && member.kind !== "type") return member;
      const method = owner.file.language === "go" ? this.methodNamed(owner, name) : undefined;
      if (method ?? member) return method ? { kind: "function", declaration: method } : member;
    }
    return undefined;
  }

  /** C# extension methods of that name that are in scope at `context`. */
  extensionMethods(name: string, context: Context): FunctionDeclaration[] {
    return this.resolvers.csharp().extensionMethods(name, context);
  }

  private partsOf(type: TypeDeclaration): TypeDeclaration[] {
    if (!type.modifiers.includes("partial")) return [type];
    return this.resolvers
      .csharp()
      .namesakes(type)
      .filter(({ typeParameters }) => typeParameters.length === type.typeParameters.length);
  }

  private readonly knownAncestors = new Map<TypeDeclaration, Ancestor[]>();
  private readonly knownBases = new Map<TypeDeclaration, { base: TypeDeclaration; reference: TypeRef }[]>();

  private basesOf(type: TypeDeclaration): { base: TypeDeclaration; reference: TypeRef }[] {
    const known = this.knownBases.get(type);
    // Resolving a base's name may ask for the members of this very type.
    if (known || this.resolvingBases.has(type)) return known ?? [];
    this.resolvingBases.add(type);
    const bases = type.bases.flatMap((reference) => {
      const base = this.resolveType(reference, type);
      return base ? [{ base, reference }] : [];
    });
    this.resolvingBases.delete(type);
    this.knownBases.set(type, bases);
    return bases;
  }

  /** In Java and C#, a bare name may be a member of any type around it. */
  private inEnclosingTypes(name: string, context: Context, meaning: Meaning): Definition | undefined {
    if (context.kind === "file" || (context.file.language !== "java" && context.file.language !== "csharp"))
      return undefined;
    for (let type = context.kind === "function" ? context.owner : context; type; type = type.owner) {
      const found = this.memberOf(type, name);
      if (found && (meaning === "value" || found.kind === "type")) return found;
    }
    return undefined;
  }
}
