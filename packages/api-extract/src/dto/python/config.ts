import { findArgument, type Evaluator, type TypeDeclaration, type Value } from "@x/syntax";

/** From the class's keywords, its `model_config`, or its nested `Config`. */
function declaredSetting(evaluator: Evaluator, declaration: TypeDeclaration, key: string): Value | undefined {
  const keyword = findArgument({ args: declaration.baseArguments }, key);
  if (keyword) return evaluator.evaluate(keyword, declaration);
  const written = declaration.fields.find(({ name }) => name === "model_config")?.value;
  const config = written && evaluator.evaluate(written, declaration);
  if (config?.kind === "object") return config.slots.get(key);
  // A configuration that a library holds may set anything.
  if (config?.kind === "opaque")
    return config.call && !config.call.named.has("**") ? config.call.named.get(key) : evaluator.member(config, key);
  const nested = declaration.file.types.find(({ owner, name }) => owner === declaration && name === "Config");
  return nested && evaluator.project.memberOf(nested, key)
    ? evaluator.member(evaluator.typeValue(nested), key)
    : undefined;
}

/** A setting of a Pydantic model, under any of its names, from the nearest class that has it. */
export function modelSetting(evaluator: Evaluator, model: TypeDeclaration, ...keys: string[]): Value | undefined {
  return evaluator.project
    .ancestors(model)
    .flatMap(({ declaration }) => keys.map((key) => declaredSetting(evaluator, declaration, key)))
    .find(Boolean);
}
