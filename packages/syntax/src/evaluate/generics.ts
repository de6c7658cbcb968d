// Go's type parameters, so that a generic adapter is seen to decode and send the types of the function that it wraps.
import { dottedName, nonNullable, substituteType } from "../query.js";
import type { CallExpression, Context, FunctionDeclaration, TypeRef } from "../tree.js";
import type { Machine } from "./machine.js";
import { alternatives, type Call, type FunctionValue, type Typed, type Value } from "./value.js";

const MAX_DEPTH = 6;

function typeOf(value: Value | undefined): Typed | undefined {
  const typed = (value ? alternatives(value) : []).map((option): Typed | undefined => {
    if (option.kind !== "function") return "type" in option ? option.type : undefined;
    const { parameters, returnType } = option.declaration;
    const types = parameters.map(({ type }): TypeRef => type ?? { kind: "other", text: "" });
    const args: TypeRef[] = [{ kind: "tuple", types }, ...(returnType ? [returnType] : [])];
    return option.scope.child(option.declaration).typed({ kind: "named", name: "func", args });
  });
  return typed.find(Boolean);
}

/** A method has the type parameters that its receiver names. */
function typeParametersOf({ typeParameters, receiver }: FunctionDeclaration): string[] {
  const receiverType = receiver?.type && nonNullable(receiver.type);
  return receiverType?.kind === "named"
    ? receiverType.args.flatMap((arg) => (arg.kind === "named" ? [arg.name] : []))
    : typeParameters;
}

/** `f[item](x)` parses as an index, and only the declaration of `f` shows that it is a generic call. */
export function withTypeArgument({ project }: Machine, node: CallExpression, context: Context): CallExpression {
  const { callee } = node;
  if (callee.kind !== "index") return node;
  const [generic, name] = [dottedName(callee.object), dottedName(callee.index)];
  if (generic === undefined || name === undefined || project.resolve(generic, context)?.kind !== "function")
    return node;
  return { ...node, callee: callee.object, typeArgs: [{ kind: "named", name, args: [] }] };
}

/** What each type parameter of a Go function stands for in a call: as written there, or else as its arguments show. */
export function inferTypeArguments({ project }: Machine, callee: FunctionValue, call: Call): Map<string, TypeRef> {
  const { declaration, self } = callee;
  const names = typeParametersOf(declaration);
  if (names.length === 0) return new Map();
  const bound = project.bindTypeArguments(names, call.typeArgs, call.context);

  const unify = (pattern: TypeRef | undefined, actual: TypeRef | undefined, from: Typed, depth: number): void => {
    if (!pattern || !actual || depth > MAX_DEPTH) return;
    const pairs = (patterns: TypeRef[], actuals: TypeRef[]): void =>
      patterns.forEach((part, index) => unify(part, actuals[index], from, depth + 1));
    const [wanted, given] = [nonNullable(pattern), nonNullable(actual)];
    if (wanted.kind === "named" && names.includes(wanted.name) && wanted.args.length === 0) {
      project.bindTypeArguments([], [given], from.context);
      if (!bound.has(wanted.name)) bound.set(wanted.name, given);
    } else if (wanted.kind === "array" && given.kind === "array") pairs([wanted.element], [given.element]);
    else if (wanted.kind === "map" && given.kind === "map") pairs([wanted.value], [given.value]);
    else if (wanted.kind === "tuple" && given.kind === "tuple") pairs(wanted.types, given.types);
    else if (wanted.kind === "named" && given.kind === "named") {
      const alias = given.name === "func" ? project.resolveType(wanted, declaration) : undefined;
      if (!alias?.aliased) return pairs(wanted.args, given.args);
      const aliasArguments = project.bindTypeArguments(alias.typeParameters, wanted.args, declaration);
      pairs([substituteType(alias.aliased, aliasArguments)], [given]);
    }
  };

  const values = [self, ...call.args];
  for (const [index, parameter] of [declaration.receiver, ...declaration.parameters].entries()) {
    const typed = typeOf(values[index]);
    if (typed) unify(parameter?.type, typed.ref, typed, 0);
  }
  return bound;
}
