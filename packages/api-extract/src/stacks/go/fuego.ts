// Fuego's adapters put a route on a Gin or echo router: `fuegogin.Get(engine, router, "/pets/:id", handler)`.
import type { Call } from "@x/syntax";
import type { Router } from "../../routes/table.js";
import { templateOf } from "./gin.js";
import type { Routing } from "./routing.js";

const ADAPTER = /^github\.com\/go-fuego\/fuego\/extra\/fuego(gin|echo)$/;

/** Whether the call is one of those, and has been read. */
export function readFuegoRoute(routing: Routing, call: Call, module: string, router: Router | undefined): boolean {
  const [, method] = (ADAPTER.test(module) && /^(Get|Post|Put|Patch|Delete|Options)(Gin|Echo)?$/.exec(call.name)) || [];
  if (method === undefined || !router) return false;
  const [, , path, handler] = call.args;
  // Fuego binds and sends for its own kind of handler, so only a plain one shows what it does.
  const isPlain = call.name !== method;
  routing.route(
    router,
    call,
    [method.toUpperCase()],
    routing.paths(path).map(templateOf),
    isPlain ? handler : undefined,
  );
  return true;
}
