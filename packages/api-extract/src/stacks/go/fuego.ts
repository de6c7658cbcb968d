// Fuego's adapters put a route on a Gin or echo router: `fuegogin.Get(engine, router, "/pets/:id", handler)`.
import { nonNullable, type Call, type FunctionDeclaration } from "@x/syntax";
import { withoutNull } from "../../dto/wire-type.js";
import type { Router, Signature } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { writtenAt } from "../written-at.js";
import { templateOf } from "./gin.js";
import type { Routing } from "./routing.js";

const ADAPTER = /^github\.com\/go-fuego\/fuego\/extra\/fuego(gin|echo)$/;

/** `func(c fuego.ContextWithBody[In]) (Out, error)`. Through `c`, it may read anything else of the request. */
function typedSignature({ types }: Scan, handler: FunctionDeclaration): Signature {
  const { parameters, returnType } = handler;
  const context = parameters[0]?.type && nonNullable(parameters[0].type);
  const body = context?.kind === "named" && context.name.endsWith("WithBody") ? context.args[0] : undefined;
  return {
    request: body && withoutNull(types.read(body, handler)),
    binding: { ignoresCase: true, isPartial: true },
    response: returnType?.kind === "tuple" ? withoutNull(types.read(returnType.types[0], handler)) : undefined,
  };
}

/** Whether the call is one of those, and has been read. */
export function readFuegoRoute(
  scan: Scan,
  routing: Routing,
  call: Call,
  module: string,
  router: Router | undefined,
): boolean {
  const [, method] = (ADAPTER.test(module) && /^(Get|Post|Put|Patch|Delete|Options)(Gin|Echo)?$/.exec(call.name)) || [];
  if (method === undefined || !router) return false;
  const [, , path, handler] = call.args;
  const paths = routing.paths(path).map(templateOf);
  const methods = [method.toUpperCase()];
  if (call.name !== method) routing.route(router, call, methods, paths, handler);
  else {
    const declaration = handler?.kind === "function" ? handler.declaration : undefined;
    const signature = declaration && (() => typedSignature(scan, declaration));
    scan.table.route(router, {
      methods,
      paths,
      place: writtenAt(call),
      handler: declaration?.name || undefined,
      signature,
    });
  }
  return true;
}
