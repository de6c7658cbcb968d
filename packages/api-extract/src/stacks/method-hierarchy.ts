import { nonNullable, simpleName, substituteType } from "@x/syntax";
import type { Ancestor, FunctionDeclaration, TypeRef } from "@x/syntax";

/** A method as a class inherits it. */
export interface InheritedMethod {
  declaration: FunctionDeclaration;
  /** Its types, with the class's type arguments in place. */
  parameterTypes: (TypeRef | undefined)[];
  returnType: TypeRef | undefined;
}

/** A method, then those that it overrides, nearest first. */
export type OverrideChain = [InheritedMethod, ...InheritedMethod[]];

function erasure(ref: TypeRef | undefined): string {
  const type = ref && nonNullable(ref);
  return type?.kind === "array" ? `${erasure(type.element)}[]` : type?.kind === "named" ? simpleName(type.name) : "?";
}

/** The methods of a class and its ancestors. `overrides` says whether a method takes the place of one with its signature. */
export function overrideChains(
  ancestors: readonly Ancestor[],
  overrides: (method: FunctionDeclaration) => boolean = () => true,
): OverrideChain[] {
  const chains: OverrideChain[] = [];
  const open = new Map<string, OverrideChain>();
  for (const { declaration: owner, typeArguments } of ancestors) {
    for (const declaration of owner.methods) {
      const bound = (type: TypeRef | undefined): TypeRef | undefined => type && substituteType(type, typeArguments);
      const parameterTypes = declaration.parameters.map(({ type }) => bound(type));
      const method = { declaration, parameterTypes, returnType: bound(declaration.returnType) };
      const signature = `${declaration.name}(${parameterTypes.map(erasure).join()})`;
      const known = open.get(signature);
      const chain: OverrideChain = known ?? [method];
      if (known) known.push(method);
      else chains.push(chain);
      if (overrides(declaration)) open.set(signature, chain);
      else open.delete(signature);
    }
  }
  return chains;
}
