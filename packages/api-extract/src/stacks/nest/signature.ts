import { stringOf, substituteType, type Evaluator, type TypeRef, type Value } from "@x/syntax";
import {
  EMPTY,
  UNKNOWN,
  bodyOf,
  isKnown,
  listOf,
  mergeBodies,
  shape,
  type WireField,
  type WireType,
} from "../../dto/wire-type.js";
import type { Signature } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { statusOf } from "../node/exchange/status.js";
import { isLiteral, propertyOf } from "../node/values.js";
import type { Action } from "./controllers.js";
import { decoratorsOf, findDecorator } from "./decorators.js";

/** The `type` in the options of a Swagger decorator. */
function documentedType(scan: Scan, options: Value | undefined): WireType {
  const given = propertyOf(options, "type");
  const named = given?.kind === "function" ? scan.constants.call(given) : given;
  const element = named?.kind === "list" ? named.items[0] : named;
  if (element?.kind !== "type") return UNKNOWN;
  const type = scan.types.declared(element.declaration);
  return named?.kind === "list" || isLiteral(propertyOf(options, "isArray"), true) ? listOf(type) : type;
}

/** What `@ApiOkResponse({ type })` and its kin document. */
function documentedResponse(scan: Scan, { decorators }: Action): WireType {
  for (const { name, args } of decorators) {
    const [options] = /^Api(Ok|Created|Accepted|)Response$/.test(name) ? args() : [];
    const status = propertyOf(options, "status");
    const type = status && statusOf(status) !== "success" ? UNKNOWN : documentedType(scan, options);
    if (isKnown(type)) return type;
  }
  return UNKNOWN;
}

/** What the method is seen to return, usually by the declared type of the service method that it calls. */
function inferredResponse(scan: Scan, evaluator: Evaluator, { controller, declaration, place }: Action): WireType {
  const method = evaluator.member(evaluator.instance(controller.declaration), declaration.name);
  if (method.kind !== "function") return UNKNOWN;
  if (!/\breturn\b[ \t]*[^\s;}]/.test(declaration.text))
    return declaration.body?.at(-1)?.kind === "throw" ? UNKNOWN : EMPTY;
  return scan.types.ofValue(
    evaluator.afresh(() => evaluator.call(method)),
    place,
  );
}

/** `evaluator` runs methods that declare no return type. */
export function nestSignature(scan: Scan, evaluator: Evaluator, action: Action): Signature {
  const { controller, owner, declaration, decorators, place } = action;
  const bindings = scan.project
    .ancestors(controller.declaration)
    .find((own) => own.declaration === owner.declaration)?.typeArguments;
  const read = (ref: TypeRef | undefined): WireType =>
    scan.types.read(ref && bindings ? substituteType(ref, bindings) : ref, declaration);
  const signature: Signature & Required<Pick<Signature, "parameters" | "parameterObjects">> = {
    parameters: [],
    parameterObjects: [],
  };
  const bodyFields: WireField[] = [];
  const bodies: WireType[] = [];
  // With these, what the method returns is not the body.
  let sendsItself = decorators.some(({ name }) => name === "Render" || name === "Redirect");

  for (const parameter of declaration.parameters) {
    for (const { name, args } of decoratorsOf(scan.constants, owner, parameter)) {
      if (name === "Res" || name === "Response") sendsItself ||= !isLiteral(propertyOf(args()[0], "passthrough"), true);
      if (name !== "Body" && name !== "Query" && name !== "Param") continue;
      const [key, ...pipes] = args();
      const field = stringOf(key);
      const type = read(parameter.type);
      const hasDefault = pipes.some(
        (pipe) =>
          pipe.kind === "opaque" &&
          (pipe.name === "DefaultValuePipe" || isLiteral(propertyOf(pipe.call?.args[0], "optional"), true)),
      );
      const optional =
        parameter.optional === true || parameter.defaultValue !== undefined || hasDefault || type.kind === "nullable";
      const where = name === "Query" ? "query" : "path";
      if (name === "Body" && field === undefined) bodies.push(type);
      else if (name === "Body" && field !== undefined) bodyFields.push({ name: field, type, optional });
      else if (field === undefined) signature.parameterObjects.push({ in: where, type });
      else signature.parameters.push({ name: field, in: where, type, optional });
    }
  }
  // Each `@Body()` parameter takes its own fields from the one body.
  if (bodies.length === 1 && bodyFields.length === 0) signature.request = bodies[0];
  else if (bodies.length + bodyFields.length > 0)
    signature.request = shape(place, () => mergeBodies([...bodies.map(bodyOf), { fields: bodyFields, open: false }]));
  const documented = documentedType(scan, findDecorator(decorators, "ApiBody")?.args()[0]);
  if (!isKnown(signature.request) && isKnown(documented)) signature.request = documented;

  const sources = [
    () => (statusOf(findDecorator(decorators, "HttpCode")?.args()[0]) === "empty" ? EMPTY : UNKNOWN),
    () => (sendsItself ? UNKNOWN : read(declaration.returnType)),
    () => documentedResponse(scan, action),
    () => (sendsItself || declaration.returnType ? UNKNOWN : inferredResponse(scan, evaluator, action)),
  ];
  for (const source of sources) if (!isKnown(signature.response)) signature.response = source();
  return signature;
}
