// C# classes as EF Core's conventions see them.
import {
  nonNullable,
  simpleName,
  substituteType,
  type Annotation,
  type Project,
  type TypeDeclaration,
  type TypeRef,
} from "@x/syntax";
import type { Place } from "@x/core/facts";
import { placeOf } from "../../source/values.js";

/** A class of the project, or the name of a library's. */
export type ClassKey = TypeDeclaration | string;

export interface Member {
  name: string;
  type?: TypeRef;
  annotations: Annotation[];
  /** Absent for a library's member. */
  owner?: TypeDeclaration;
  /** A public property with a getter. */
  isVisible: boolean;
  isWritable: boolean;
  /** The project's class that it holds, or holds several of. */
  target?: TypeDeclaration;
  /** The name of the type that it holds, when that is a library's. */
  libraryType?: string;
  isList: boolean;
  place: Place;
}

const COLLECTION =
  /^(I?(ReadOnly)?(Collection|List|Set)|IEnumerable|HashSet|SortedSet|ObservableCollection|ObservableHashSet|LinkedList|IQueryable)$/;

export const nameOf = (key: ClassKey): string => (typeof key === "string" ? key : key.name);

function heldType(ref: TypeRef): { held: TypeRef; isList: boolean } {
  const type = nonNullable(ref);
  const element =
    type.kind === "array"
      ? type.element
      : type.kind === "named" && COLLECTION.test(simpleName(type.name))
        ? type.args[0]
        : undefined;
  return { held: element ?? type, isList: element !== undefined };
}

/** The class's members, inherited ones first. */
export function membersOf(project: Project, declaration: TypeDeclaration): Member[] {
  const members = new Map<string, Member>();
  for (const { declaration: owner, typeArguments } of project.ancestors(declaration).toReversed()) {
    for (const { name, type: written, annotations, modifiers, line } of owner.kind === "interface"
      ? []
      : owner.fields) {
      if (modifiers.includes("static") || modifiers.includes("const") || !written) continue;
      const type = substituteType(written, typeArguments);
      const { held, isList } = heldType(type);
      const found = project.resolveType(held, owner);
      const inherited = members.get(name);
      const isOverride = modifiers.includes("override");
      members.set(name, {
        name,
        type,
        annotations: [...annotations, ...(isOverride ? (inherited?.annotations ?? []) : [])],
        owner: isOverride ? (inherited?.owner ?? owner) : owner,
        isVisible: modifiers.includes("public") && modifiers.includes("get"),
        isWritable:
          modifiers.some((modifier) => /(set|init)$/.test(modifier)) || (isOverride && inherited?.isWritable === true),
        target: found && found.kind !== "enum" && found.kind !== "struct" ? found : undefined,
        libraryType: !found && held.kind === "named" ? simpleName(held.name) : undefined,
        isList,
        place: placeOf(owner, line),
      });
    }
  }
  return [...members.values()];
}

/** The class and its base classes in the project, with every part of a partial one. */
export function lineageOf(project: Project, declaration: TypeDeclaration): TypeDeclaration[] {
  return project
    .ancestors(declaration)
    .flatMap((ancestor) => (ancestor.declaration.kind === "interface" ? [] : [ancestor.declaration]));
}

/** The library class that a class derives from, with its type arguments. Interfaces are told by their `I`. */
export function libraryBase(
  project: Project,
  declaration: TypeDeclaration,
): { name: string; args: TypeRef[]; context: TypeDeclaration } | undefined {
  for (const { declaration: context, typeArguments } of project.ancestors(declaration)) {
    const [base] = context.kind === "interface" ? [] : context.bases;
    if (base?.kind === "named" && !/^I[A-Z]/.test(simpleName(base.name)) && !project.resolveType(base, context))
      return { name: simpleName(base.name), args: base.args.map((arg) => substituteType(arg, typeArguments)), context };
  }
  return undefined;
}
