import { findArgument, type Call, type FunctionDeclaration, type FunctionValue } from "@x/syntax";
import { typeOfExpression } from "../../dto/python/annotations.js";
import { withoutAliases } from "../../dto/python/input.js";
import { EMPTY, isKnown, withoutNull, type WireType } from "../../dto/wire-type.js";
import type { Signature } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import type { Tracer } from "../trace.js";
import { argument } from "./dialect.js";
import { bypassesModel } from "./bypass.js";
import { Inputs } from "./fastapi-inputs.js";
import { returnedType, statusOf, watchHandler } from "./returned.js";
import { isResultWrapped } from "./wrappers.js";

type Response = Pick<Signature, "response" | "isResponseUncertain">;

/** `dict`, `dict[str, Any]` and `list[dict]` say less than what the handler returns. */
function isVague(type: WireType): boolean {
  const inner = withoutNull(type);
  return inner.kind === "list" ? isVague(inner.of) : inner.kind === "map" ? !isKnown(inner.of) : !isKnown(inner);
}

function declaredModel(scan: Scan, route: Call, handler: FunctionDeclaration | undefined): WireType | undefined {
  const model = argument(route, "response_model");
  // The value is right where a factory is handed the model; the source is right for `list[Model]`.
  if (model?.kind === "type" && model.declaration.typeParameters.length === 0)
    return scan.types.declared(model.declaration);
  const written = model && findArgument(route.node, "response_model");
  if (!model && route.named.has("response_model")) return undefined;
  if (model) return written && scan.types.read(typeOfExpression(written), route.context);
  const returnType = handler?.returnType;
  if (returnType?.kind === "literal" && returnType.value === null) return EMPTY;
  return handler && scan.types.read(returnType, handler);
}

/** The model in `responses={200: {"model": Item}}`. */
function documentedResponse({ constants, types }: Scan, route: Call): WireType | undefined {
  const responses = argument(route, "responses");
  if (responses?.kind !== "object") return undefined;
  const success = responses.slots.keys().find((status) => /^2\d\d$/.test(status));
  const model = success === undefined ? undefined : constants.member(constants.member(responses, success), "model");
  return model?.kind === "type" ? types.declared(model.declaration) : undefined;
}

function responseOf(scan: Scan, tracer: Tracer, route: Call, handler: FunctionValue | undefined): Response {
  if (statusOf(argument(route, "status_code")) === 204) return { response: EMPTY };
  const declared = declaredModel(scan, route, handler?.declaration);
  if (declared && !isVague(declared)) {
    const byAlias = argument(route, "response_model_by_alias");
    return {
      response: byAlias?.kind === "literal" && !byAlias.value ? withoutAliases(scan, declared) : declared,
      isResponseUncertain:
        (byAlias && byAlias.kind !== "literal") || (handler && bypassesModel(scan, handler.declaration)),
    };
  }
  // A model that could not be read still filters what the handler returns.
  const isFiltered = argument(route, "response_model") !== undefined && !isKnown(declared);
  const returned =
    handler && !isFiltered ? returnedType(scan, watchHandler(scan, tracer, handler), handler) : undefined;
  if (handler && isKnown(returned) && returned.kind !== "empty" && !isVague(returned))
    return { response: returned, isResponseUncertain: isResultWrapped(scan, handler.declaration) };
  const documented = isKnown(declared) ? undefined : documentedResponse(scan, route);
  if (documented) return { response: documented, isResponseUncertain: true };
  return { response: isKnown(declared) || returned?.kind === "empty" ? declared : returned };
}

export function fastApiSignature(
  scan: Scan,
  tracer: Tracer,
  route: Call,
  handler: FunctionValue | undefined,
): Signature {
  const inputs = new Inputs(scan);
  if (handler) inputs.addFunction(handler.declaration);
  inputs.addListed(route);
  const signature = { ...inputs.signature(route), ...responseOf(scan, tracer, route, handler) };
  const { response } = signature;
  // fastapi-pagination adds its parameters to every route that sends its `Page`.
  const mayBePaged = response?.kind === "shape" && response.args.length > 0 && response.body().open;
  return handler && !mayBePaged ? signature : { ...signature, listsWholeQuery: false };
}

/** What the `dependencies` of a router, of its inclusion or of an application read. */
export function sharedInputs(scan: Scan, call: Call): Signature {
  const inputs = new Inputs(scan);
  inputs.addListed(call);
  return inputs.signature(call);
}
