import { fileOf, nonNullable } from "../query.js";
import { nearest } from "../resolve/definition.js";
import type { FunctionDeclaration, Parameter } from "../tree.js";
import type { Call, Value } from "./value.js";

/** Types are not checked, but a string is never a function, nor a function a string. */
function mayTake({ type }: Parameter, value: Value | undefined): boolean {
  const declared = type && nonNullable(type);
  const name = declared?.kind === "named" ? declared.name : "";
  if (value?.kind === "function") return !/^[sS]tring$/.test(name);
  const isText = value?.kind === "text" || (value?.kind === "literal" && typeof value.value === "string");
  return !isText || !/^(Delegate|RequestDelegate|Func|Action)$/.test(name);
}

/** In Java and C#, the overload that takes these arguments. Of extension methods that fit equally, the nearest. */
export function overloadFor(
  candidates: FunctionDeclaration[],
  { args, named, context }: Call,
): FunctionDeclaration | undefined {
  const count = args.length + named.size;
  const fitting = candidates.filter(
    ({ parameters }) =>
      count >= parameters.filter((parameter) => !parameter.defaultValue && !parameter.rest).length &&
      (count <= parameters.length || parameters.some(({ rest }) => rest)) &&
      parameters.every((parameter, index) => mayTake(parameter, args[index])),
  );
  const exact = fitting.filter(({ parameters }) => parameters.length === count);
  return nearest(exact.length > 0 ? exact : fitting, ({ file }) => file.path, fileOf(context).path);
}
