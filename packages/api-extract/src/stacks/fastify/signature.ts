import type { Typed, Value } from "@x/syntax";
import { bodyOf, unionOf, type WireType } from "../../dto/wire-type.js";
import type { Scan } from "../../scan.js";
import type { Convention } from "../node/exchange/conventions.js";
import type { Exchange } from "../node/exchange/parts.js";

/** `(request, reply)`, which sends what it returns too. */
export const fastifyConvention: Convention = ({ inputs, replies, place, next }) => ({
  args: [inputs.request, replies.response, next],
  onReturn: (returned: Value) => replies.sendReturned(returned, place),
});

/** `Reply` may map status codes to types. */
function successOf(reply: WireType | undefined): WireType | undefined {
  const fields = reply?.kind === "shape" ? reply.body().fields : [];
  const isByStatus = fields.length > 0 && fields.every(({ name }) => /^\d(\d\d|xx)$/.test(name));
  return isByStatus ? unionOf(fields.filter(({ name }) => name.startsWith("2")).map(({ type }) => type)) : reply;
}

export function fromGeneric(scan: Scan, generic: Typed): Exchange {
  const { fields } = bodyOf(scan.types.read(generic.ref, generic.context));
  const part = (name: string): WireType | undefined => fields.find((field) => field.name === name)?.type;
  return { body: part("Body"), query: part("Querystring"), params: part("Params"), response: successOf(part("Reply")) };
}

/** The `T` of `FastifyRequest<T>` or `RouteHandler<T>`, through the project's aliases. */
export function genericOf(scan: Scan, type: Typed | undefined, depth = 0): Typed | undefined {
  if (type?.ref.kind !== "named" || depth > 4) return undefined;
  const [ref] = type.ref.args;
  const alias = ref ? undefined : scan.project.resolveType(type.ref, type.context);
  return alias?.aliased
    ? genericOf(scan, { ref: alias.aliased, context: alias }, depth + 1)
    : ref && { ref, context: type.context };
}
