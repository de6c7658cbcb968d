// Defaults of settings, as the usual configuration libraries declare them.
import { alternatives, callChain, withDefaults, type Call, type Opaque, type Value } from "@x/syntax";
import { propertyOf } from "./values.js";

/** The default in `z.string().default("/api")` or envalid's `str({ default: "/api" })`. */
function declaredDefault(schema: Value | undefined): Value | undefined {
  const calls = callChain(schema);
  return calls.find(({ name }) => name === "default")?.args[0] ?? propertyOf(calls[0]?.args[0], "default");
}

/** Gives the result of `schema.parse(process.env)` or `cleanEnv(process.env, {...})` its defaults. */
export function applyEnvironmentDefaults(
  call: Call,
  result: Opaque,
  member: (value: Value, name: string) => Value,
): void {
  const [source, second] = call.args;
  if (source?.kind !== "opaque" || source.path !== "process.env") return;
  const fields =
    call.name === "cleanEnv"
      ? second
      : callChain(call.receiver).findLast(({ args }) => args[0]?.kind === "object")?.args[0];
  if (fields?.kind !== "object") return;
  // zod's `safeParse` and Joi's `validate` wrap the result.
  const holder =
    call.name === "safeParse" ? member(result, "data") : call.name === "validate" ? member(result, "value") : result;
  for (const name of fields.slots.keys()) {
    const fallback = declaredDefault(fields.slots.get(name));
    const setting = fallback && withDefaults(fallback).kind === "literal" ? member(holder, name) : undefined;
    if (setting?.kind === "opaque") setting.fallback ??= fallback;
  }
}

/** A helper such as `env("PREFIX", "api")` comes to the variable or else to one string, which is its default. */
export function withVariableDefault(value: Value, seen: readonly Value[] = []): Value {
  // In `(path, alias = path)` a default may lead back to the value itself.
  if (seen.includes(value)) return value.kind === "opaque" ? { ...value, fallback: undefined } : value;
  if (value.kind === "opaque" && value.fallback)
    return { ...value, fallback: withVariableDefault(value.fallback, [...seen, value]) };
  const options = alternatives(value);
  const variable = options.find((option) => option.kind === "opaque" && option.path.startsWith("process.env."));
  const fallback = options.find((option) => option.kind === "literal" && typeof option.value === "string");
  const isDefault = value.kind === "choice" && options.length === 2 && (value.test ?? variable) === variable;
  return isDefault && variable?.kind === "opaque" && fallback
    ? { ...variable, fallback: variable.fallback ?? fallback }
    : value;
}
