// The object types that a client declares for what it sends and receives.
import { memoize, memoizeWeakly } from "@x/core/collections";
import {
  fileOf,
  nonNullable,
  substituteType,
  type CallSite,
  type Context,
  type Field,
  type Project,
  type TypeDeclaration,
  type TypeRef,
  type Typed,
} from "@x/syntax";
import type { DeclaredType } from "../facts.js";

const MAX_DEPTH = 3;
const HOLDERS = /^(Array|ReadonlyArray|Readonly|Promise|Observable)$/;

/** Fills in a wrapper's type parameters, such as the `T` of `request<T>()`, from the calls that led to it. */
export function withTypeArguments(project: Project, typed: Typed, frames: readonly CallSite[]): Typed {
  let { ref } = typed;
  const start = frames.findIndex(({ context }) => context === typed.context);
  for (const [index, { context }] of start === -1 ? [] : frames.slice(start).entries()) {
    const caller = frames[start + index + 1];
    if (context.kind === "function" && caller?.node)
      ref = substituteType(
        ref,
        project.bindTypeArguments(context.typeParameters, caller.node.typeArgs, caller.context),
      );
  }
  return { ...typed, ref };
}

function fieldsOf(
  project: Project,
  fields: Field[],
  owner: Context,
  bound: ReadonlyMap<string, TypeRef>,
  depth: number,
): DeclaredType["fields"] {
  return fields.map(({ name, optional = false, type, line }) => ({
    name,
    optional,
    place: { file: fileOf(owner).path, line },
    type: type && declaredType(project, { ref: substituteType(type, bound), context: owner }, depth + 1),
  }));
}

/** Those that take no type arguments, by the depth at which they were met. */
const plainTypes: (project: Project) => (declaration: TypeDeclaration) => (DeclaredType | undefined)[] = memoizeWeakly(
  () => memoize(() => []),
);

export function declaredType(
  project: Project,
  { ref: written, context: from }: Typed,
  depth: number = 0,
): DeclaredType | undefined {
  if (depth > MAX_DEPTH) return undefined;
  const ref = nonNullable(written);
  const context = project.originOf(ref, project.originOf(written, from));
  if (ref.kind === "array") return declaredType(project, { ref: ref.element, context }, depth);
  if (ref.kind === "object") return { name: "", fields: fieldsOf(project, ref.fields, context, new Map(), depth) };
  if (ref.kind !== "named") return undefined;
  if (HOLDERS.test(ref.name)) return ref.args[0] && declaredType(project, { ref: ref.args[0], context }, depth);

  const declaration = project.resolveType(ref, context);
  if (!declaration || declaration.kind === "enum") return undefined;
  const bound = project.bindTypeArguments(declaration.typeParameters, ref.args, context);
  if (bound.size > 0) return ofDeclaration(project, declaration, bound, depth);
  return (plainTypes(project)(declaration)[depth] ??= ofDeclaration(project, declaration, bound, depth));
}

function ofDeclaration(
  project: Project,
  declaration: TypeDeclaration,
  bound: ReadonlyMap<string, TypeRef>,
  depth: number,
): DeclaredType | undefined {
  const { name, aliased } = declaration;
  if (aliased) {
    // An alias of an alias counts as a level, so that a circle of them ends.
    const type = declaredType(
      project,
      { ref: substituteType(aliased, bound), context: declaration },
      depth + (aliased.kind === "object" ? 0 : 1),
    );
    return type && { ...type, name: type.name || name };
  }
  const ancestors = project.ancestors(declaration, bound);
  // What a class gives a value is its own state, and not expected of the server.
  const fields = ancestors.flatMap(({ declaration: owner, typeArguments }) =>
    fieldsOf(
      project,
      owner.fields.filter(({ value }) => !value),
      owner,
      typeArguments,
      depth,
    ),
  );
  return { name, fields };
}
