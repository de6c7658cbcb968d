import { opaque, substituteType, visit, type FunctionDeclaration } from "@x/syntax";
import { EMPTY, UNKNOWN, isKnown } from "../../dto/wire-type.js";
import type { Signature } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import type { Convention } from "../node/exchange/conventions.js";
import { HandlerRun } from "../node/exchange/run.js";
import { statusOf } from "../node/exchange/status.js";
import { isLiteral, propertyOf } from "../node/values.js";
import type { Tracer } from "../trace.js";
import type { Action } from "./controllers.js";
import { decoratorsOf, findDecorator } from "./decorators.js";
import type { Enhancers } from "./enhancers.js";
import { requestOf, type Read } from "./request.js";
import { documentedResponse } from "./swagger.js";

/** A controller leaves its work to a service, and that to a repository. */
const INFERENCE_DEPTH = 3;

/** What a method returns is sent, unless it takes the response to send through that. */
function conventionOf(
  { declaration }: Action,
  roles: readonly (string | undefined)[],
  sendsItself: boolean,
): Convention {
  return ({ inputs, replies, place }) => ({
    args: declaration.parameters.map(({ name, type }, index) => {
      if (roles[index] === "Res" || roles[index] === "Response") return replies.response;
      if (roles[index] === "Req" || roles[index] === "Request") return inputs.request;
      return opaque(name, { type: type && { ref: type, context: declaration } });
    }),
    onReturn: (returned) => (sendsItself ? undefined : replies.sendReturned(returned, place)),
  });
}

function returnsValue({ body = [] }: FunctionDeclaration): boolean {
  let found = body.at(-1)?.kind === "throw";
  visit(body, (node) => void (found ||= node.kind === "return" && node.value !== undefined));
  return found;
}

function responseOf(scan: Scan, tracer: Tracer, action: Action, read: Read): Signature {
  const { controller, owner, declaration, decorators, place } = action;
  if (statusOf(findDecorator(decorators, "HttpCode")?.args()[0]) === "empty") return { response: EMPTY };
  const marks = declaration.parameters.map((parameter) => decoratorsOf(scan.constants, owner, parameter)[0]);
  const isPage = decorators.some(({ name }) => name === "Render" || name === "Redirect");
  const sendsItself = marks.some(
    (mark) => /^Res(ponse)?$/.test(mark?.name ?? "") && !isLiteral(propertyOf(mark?.args()[0], "passthrough"), true),
  );
  const declared = isPage || sendsItself ? UNKNOWN : read(declaration.returnType);
  if (isKnown(declared)) return { response: declared };
  const documented = documentedResponse(scan, action);
  if (isKnown(documented) || isPage) return { response: documented, isResponseUncertain: true };
  if (!sendsItself && !returnsValue(declaration)) return { response: EMPTY };

  const { evaluator } = tracer;
  const method = tracer.listening({}, () =>
    evaluator.member(evaluator.instance(controller.declaration), declaration.name),
  );
  if (method.kind !== "function") return {};
  const convention = conventionOf(
    action,
    marks.map((mark) => mark?.name),
    sendsItself,
  );
  const run = new HandlerRun({ scan, tracer, function: method, convention, place, inferenceDepth: INFERENCE_DEPTH });
  const { response, otherResponses, isResponseUncertain } = run.signature();
  return { response, otherResponses, isResponseUncertain };
}

/** `tracer` runs the methods that declare no return type, and the project's pipes. */
export function nestSignature(scan: Scan, tracer: Tracer, action: Action, enhancers: Enhancers): Signature {
  const { controller, owner, declaration } = action;
  const bindings = scan.project
    .ancestors(controller.declaration)
    .find((ancestor) => ancestor.declaration === owner.declaration)?.typeArguments;
  const read: Read = (ref) => scan.types.read(ref && bindings ? substituteType(ref, bindings) : ref, declaration);
  const response = responseOf(scan, tracer, action, read);
  return {
    ...requestOf(scan, tracer, action, read, enhancers),
    ...response,
    isResponseUncertain: response.isResponseUncertain === true || enhancers.rewritesResponses,
  };
}
