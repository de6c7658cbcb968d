// What the pipes of one parameter demand of a request.
import { callChain, type TypeRef, type Value } from "@x/syntax";
import { EMPTY, bodyOf, withoutNull, type WireType } from "../../dto/wire-type.js";
import type { Scan } from "../../scan.js";
import type { Convention } from "../node/exchange/conventions.js";
import type { Part } from "../node/exchange/parts.js";
import { HandlerRun } from "../node/exchange/run.js";
import { isLiteral, propertyOf } from "../node/values.js";
import type { Tracer } from "../trace.js";
import type { Action } from "./controllers.js";

export interface Validation {
  /** The schema that a pipe was made with, which says more than the parameter's type. */
  type?: WireType;
  isValidated?: boolean;
  /** Keys that the type lacks never reach the handler. */
  dropsOtherKeys?: boolean;
  refusesOtherKeys?: boolean;
  /** A pipe that was not understood may change what the others see. */
  isRewritten?: boolean;
}

/** The options of `ValidationPipe` that leave every rule in force. */
const STRICT_OPTIONS =
  /^(transform(Options)?|whitelist|forbid\w+|disableErrorMessages|errorHttpStatusCode|exceptionFactory|stopAtFirstError|validationError|enableDebugMessages|dismissDefaultMessages|always|validateCustomDecorators)$/;

const libraryName = (pipe: Value): string | undefined =>
  pipe.kind === "opaque" && pipe.module ? pipe.name : undefined;
const optionsOf = (pipe: Value, index = 0): Value | undefined => callChain(pipe)[0]?.args[index];

/** Whether a request without a parameter that has these pipes is refused, as by `ParseIntPipe`. */
export function refusesAbsence(pipes: readonly Value[]): boolean {
  const isStrict = (pipe: Value): boolean => {
    const name = libraryName(pipe) ?? "";
    const options = optionsOf(pipe, name === "ParseEnumPipe" ? 1 : 0);
    const isPlain = !options || (options.kind === "object" && !options.open && !propertyOf(options, "optional"));
    return /^Parse(Int|Float|Bool|UUID|Enum|Date)Pipe$/.test(name) && isPlain;
  };
  return pipes.length > 0 && pipes.every(isStrict);
}

/** Whether each object in a type is validated in turn. The others are handed over with whatever keys they have. */
function isValidatedThroughout(type: WireType, seen = new Set<WireType>()): boolean {
  const holdsObject = (inner: WireType): boolean =>
    "of" in inner ? inner.kind === "map" || holdsObject(inner.of) : inner.kind !== "scalar" && inner.kind !== "unknown";
  if (seen.has(type)) return true;
  seen.add(type);
  if ("of" in type) return isValidatedThroughout(type.of, seen);
  return bodyOf(type).fields.every(
    (field) => !holdsObject(field.type) || (!field.stopsValidation && isValidatedThroughout(field.type, seen)),
  );
}

/** Which library's rules a parameter's class has. Any other type leaves no trace at run time, so nothing checks it. */
function rulesOf(
  { project }: Scan,
  { declaration }: Action,
  ref: TypeRef | undefined,
): "zod" | "decorators" | undefined {
  const type = ref?.kind === "named" ? project.resolveType(ref, declaration) : undefined;
  const isErased = declaration.file.imports.some(
    ({ local, isTypeOnly }) => isTypeOnly && ref?.kind === "named" && local === ref.name,
  );
  if (type?.kind !== "class" || isErased) return undefined;
  const isZod = project
    .ancestors(type)
    .some(
      ({ declaration: { bases, file } }) =>
        bases[0]?.kind === "value" && file.imports.some(({ module }) => /zod/.test(module)),
    );
  return isZod ? "zod" : "decorators";
}

/** `transform(value)` is given the part, and lets the request through by returning. */
const pipeConvention =
  (part: Part): Convention =>
  ({ inputs, replies }) => ({ args: [inputs[part]], onReturn: () => replies.send(EMPTY) });

/** A pipe of the project's, as in `new ZodPipe(schema)`, is run. */
function projectValidation(scan: Scan, tracer: Tracer, { place }: Action, pipe: Value, part: Part): Validation {
  const transform = pipe.kind === "object" ? tracer.evaluator.member(pipe, "transform") : undefined;
  if (transform?.kind !== "function") return { isRewritten: true };
  const run = new HandlerRun({ scan, tracer, function: transform, convention: pipeConvention(part), place });
  const [found] = run.inputs.validated(() => run.refuses({ fails: part }));
  const type = found?.[part];
  return type ? { type, isValidated: found.isValidated, dropsOtherKeys: true } : { isRewritten: true };
}

export function validationOf(
  scan: Scan,
  tracer: Tracer,
  action: Action,
  parameter: { part: Part; ref: TypeRef | undefined; type: WireType; pipes: readonly Value[] },
): Validation {
  const { part, ref, type, pipes } = parameter;
  const rules = rulesOf(scan, action, ref);
  const effects = pipes.map((pipe): Validation => {
    const name = libraryName(pipe);
    if (name === undefined) return projectValidation(scan, tracer, action, pipe, part);
    const options = optionsOf(pipe);
    if (name === "ZodValidationPipe")
      return rules === "zod" && !options ? { isValidated: true, dropsOtherKeys: true } : {};
    if (name !== "ValidationPipe") return { isRewritten: pipe.kind === "opaque" && pipe.module !== "@nestjs/common" };
    const isStrict =
      !options ||
      (options.kind === "object" && !options.open && options.slots.keys().every((key) => STRICT_OPTIONS.test(key)));
    if (rules !== "decorators" || !isStrict) return {};
    const drops = isLiteral(propertyOf(options, "whitelist"), true) && isValidatedThroughout(withoutNull(type));
    const refuses = drops && isLiteral(propertyOf(options, "forbidNonWhitelisted"), true);
    return { isValidated: true, ...(drops && { dropsOtherKeys: true }), ...(refuses && { refusesOtherKeys: true }) };
  });
  // What class-validator enforces says nothing of a schema beside it.
  const bySchema = effects.find((effect) => effect.type);
  const merged = Object.assign({}, ...effects.filter((effect) => !effect.type && !effect.isRewritten)) as Validation;
  return { ...(bySchema ?? merged), isRewritten: effects.some((effect) => effect.isRewritten) };
}
