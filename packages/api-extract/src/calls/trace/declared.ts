// The object types that a client declares for what it sends and receives.
import {
  fileOf,
  nonNullable,
  substituteType,
  type CallSite,
  type Context,
  type Field,
  type Project,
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

export function declaredType(
  project: Project,
  { ref: written, context: from }: Typed,
  depth: number = 0,
): DeclaredType | undefined {
  if (depth > MAX_DEPTH) return undefined;
  const ref = nonNullable(written);
  const context = project.originOf(ref, project.originOf(written, from));
  const fieldsOf = (fields: Field[], owner: Context, bound: ReadonlyMap<string, TypeRef>): DeclaredType["fields"] =>
    fields.map(({ name, optional = false, type, line }) => ({
      name,
      optional,
      place: { file: fileOf(owner).path, line },
      type: type && declaredType(project, { ref: substituteType(type, bound), context: owner }, depth + 1),
    }));
  if (ref.kind === "array") return declaredType(project, { ref: ref.element, context }, depth);
  if (ref.kind === "object") return { name: "", fields: fieldsOf(ref.fields, context, new Map()) };
  if (ref.kind !== "named") return undefined;
  if (HOLDERS.test(ref.name)) return ref.args[0] && declaredType(project, { ref: ref.args[0], context }, depth);

  const declaration = project.resolveType(ref, context);
  if (!declaration || declaration.kind === "enum") return undefined;
  const { name, aliased, typeParameters } = declaration;
  const bound = project.bindTypeArguments(typeParameters, ref.args, context);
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
      owner.fields.filter(({ value }) => !value),
      owner,
      typeArguments,
    ),
  );
  return { name, fields };
}
