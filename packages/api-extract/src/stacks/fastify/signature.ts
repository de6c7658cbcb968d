import type { Typed, Value } from "@x/syntax";
import { bodyOf, unionOf, type WireType } from "../../dto/wire-type.js";
import type { Place, Signature } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { HandlerRun, signatureOf, type Exchange } from "../node/exchange.js";
import { handlerFunction } from "../node/handlers.js";
import { propertyOf } from "../node/values.js";
import type { Tracer } from "../trace.js";
import type { RouteSchemas } from "./schemas.js";

export interface FastifyRoute {
  options: Value | undefined;
  handler: Value | undefined;
  /** That of `fastify.post<{ Body, Reply }>(...)`. */
  generic: Typed | undefined;
  takesBody: boolean;
  place: Place;
}

/** `Reply` may map status codes to types. */
function successOf(reply: WireType | undefined): WireType | undefined {
  const fields = reply?.kind === "shape" ? reply.body().fields : [];
  const isByStatus = fields.length > 0 && fields.every(({ name }) => /^\d(\d\d|xx)$/.test(name));
  return isByStatus ? unionOf(fields.filter(({ name }) => name.startsWith("2")).map(({ type }) => type)) : reply;
}

function fromGeneric(scan: Scan, generic: Typed): Exchange {
  const { fields } = bodyOf(scan.types.read(generic.ref, generic.context));
  const part = (name: string): WireType | undefined => fields.find((field) => field.name === name)?.type;
  return { body: part("Body"), query: part("Querystring"), params: part("Params"), response: successOf(part("Reply")) };
}

/** The `T` of `FastifyRequest<T>` or `RouteHandler<T>`, through the project's aliases. */
function genericOf(scan: Scan, type: Typed | undefined, depth = 0): Typed | undefined {
  if (type?.ref.kind !== "named" || depth > 4) return undefined;
  const [ref] = type.ref.args;
  const alias = ref ? undefined : scan.project.resolveType(type.ref, type.context);
  return alias?.aliased
    ? genericOf(scan, { ref: alias.aliased, context: alias }, depth + 1)
    : ref && { ref, context: type.context };
}

/** The schema comes first, since Fastify enforces it. Then declared types, then what the handler is seen to do. */
export function fastifySignature(scan: Scan, tracer: Tracer, schemas: RouteSchemas, route: FastifyRoute): Signature {
  const handler = handlerFunction(route.handler);
  const run = handler && new HandlerRun(scan, tracer, handler, route.place);
  run?.sendReturned();
  const generics = [route.generic, genericOf(scan, handler?.type), genericOf(scan, run?.request.type)];
  const signature = signatureOf(
    schemas.exchangeOf(propertyOf(route.options, "schema"), route.place),
    ...generics.flatMap((generic) => (generic ? [fromGeneric(scan, generic)] : [])),
    run?.validated ?? {},
    run?.observed() ?? {},
  );
  return route.takesBody ? signature : { ...signature, request: undefined };
}
