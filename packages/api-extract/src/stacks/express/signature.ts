import { callChain, simpleName, stringOf, substituteType, type Typed, type Value } from "@x/syntax";
import { isSchema } from "../../dto/typescript/schema-builders.js";
import { UNKNOWN, shape, type WireField } from "../../dto/wire-type.js";
import type { Place, Signature } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { HandlerRun, PARTS, partsOf, signatureOf, type Exchange, type Part } from "../node/exchange.js";
import { handlerFunction } from "../node/handlers.js";
import { flatten } from "../node/values.js";
import type { Tracer } from "../trace.js";

export interface ExpressRoute {
  /** Middleware, then the handler. */
  chain: Value[];
  /** Those of `router.get<Params, Response, Body, Query>(...)`. */
  typeArguments?: Typed;
  takesBody: boolean;
  place: Place;
}

const GENERIC_ORDER: Record<string, (keyof Exchange)[] | undefined> = {
  Request: ["params", "response", "body", "query"],
  RequestHandler: ["params", "response", "body", "query"],
  Response: ["response"],
};

/** The arguments of Express's generic types, through the project's aliases and subtypes of them. */
function fromGenerics(scan: Scan, type: Typed | undefined, depth = 0): Exchange {
  if (!type || depth > 4) return {};
  const { ref, context } = type;
  const inner = (part: Typed["ref"], from = context): Exchange =>
    fromGenerics(scan, { ref: part, context: from }, depth + 1);
  if (ref.kind === "intersection") return Object.assign({}, ...ref.types.map((part) => inner(part))) as Exchange;
  if (ref.kind === "object")
    return Object.fromEntries(
      ref.fields
        .filter(({ name }) => PARTS.some((part) => part === name))
        .map((field) => [field.name, scan.types.read(field.type, context)]),
    );
  if (ref.kind !== "named") return {};
  const declaration = scan.project.resolveType(ref, context);
  if (declaration) {
    const bindings = scan.project.bindTypeArguments(declaration.typeParameters, ref.args, context);
    const own: Typed["ref"] = declaration.aliased ?? { kind: "object", fields: declaration.fields, open: false };
    return inner(substituteType({ kind: "intersection", types: [...declaration.bases, own] }, bindings), declaration);
  }
  const found = scan.project.resolve(ref.name, context, "type");
  const name = simpleName(found?.kind === "external" ? found.path : ref.name);
  const order = Object.hasOwn(GENERIC_ORDER, name) ? GENERIC_ORDER[name] : undefined;
  const entries = (order ?? []).flatMap((key, index) => {
    const argument = ref.args[index];
    // `{}` only fills a position.
    return argument && !(argument.kind === "object" && argument.fields.length === 0)
      ? [[key, scan.types.read(argument, context)] as const]
      : [];
  });
  return Object.fromEntries(entries);
}

/** What a validating middleware was made from, as in `validate(schema, "query")`. */
function fromValidator(scan: Scan, middleware: Value, { takesBody, place }: ExpressRoute): Exchange {
  const isMade = middleware.kind === "function" && middleware.scope.context.kind === "function";
  const inputs = isMade
    ? middleware.scope.slots.known()
    : middleware.kind === "opaque"
      ? (middleware.call?.args ?? [])
      : [];
  const maker = isMade && middleware.scope.context.kind === "function" ? middleware.scope.context.name : "";
  const words = [
    ...inputs.map(stringOf),
    maker,
    middleware.kind === "opaque" ? middleware.name : "",
    isMade ? middleware.declaration.text : "",
  ];
  const named = words
    .map((word) => PARTS.filter((part) => word?.toLowerCase().includes(part)))
    .find((parts) => parts.length === 1);
  for (const input of inputs) {
    const isDescribed = (value: Value | undefined): boolean =>
      value !== undefined &&
      (isSchema(value) ||
        (value.kind === "type" && value.declaration.fields.some(({ annotations }) => annotations.length > 0)));
    if (isDescribed(input)) {
      const type = input.kind === "type" ? scan.types.declared(input.declaration) : scan.types.ofValue(input, place);
      return partsOf(type) ?? { [named?.[0] ?? (takesBody ? "body" : "query")]: type };
    }
    const parts = input.kind === "object" ? input.slots.keys().filter((key) => isDescribed(input.slots.get(key))) : [];
    if (input.kind === "object" && parts.length > 0)
      return Object.fromEntries(parts.map((key) => [key, scan.types.ofValue(input.slots.get(key), place)]));
  }
  return {};
}

/** express-validator's `body("email").optional()`. */
function fromFieldChecks({ chain, takesBody, place }: ExpressRoute): Exchange {
  const fields = new Map<Part, WireField[]>();
  for (const value of chain) {
    const [first, ...rest] = value.kind === "opaque" && value.module === "express-validator" ? callChain(value) : [];
    const where = first?.name === "check" && takesBody ? "body" : first?.name === "param" ? "params" : first?.name;
    const part = PARTS.find((own) => own === where);
    const optional = rest.some(({ name }) => name === "optional");
    for (const name of flatten(first?.args[0]).flatMap((own) => stringOf(own)?.split(/[.[]/)[0] ?? [])) {
      const known = (part && fields.get(part)) ?? [];
      if (part && !known.some((field) => field.name === name))
        fields.set(part, [...known, { name, type: UNKNOWN, optional }]);
    }
  }
  return Object.fromEntries(
    [...fields].map(([part, own]) => [part, shape(place, () => ({ fields: own, open: true }))]),
  );
}

/** Declared types come first, then validation, then what the handler is seen to do. */
export function expressSignature(scan: Scan, tracer: Tracer, route: ExpressRoute): Signature {
  const handler = handlerFunction(route.chain.at(-1));
  const run = handler && new HandlerRun(scan, tracer, handler, route.place);
  const declared = [route.typeArguments, handler?.type, run?.request.type, run?.reply.value.type];
  const signature = signatureOf(
    ...declared.map((type) => fromGenerics(scan, type)),
    ...route.chain.slice(0, -1).map((middleware) => fromValidator(scan, middleware, route)),
    run?.validated ?? {},
    fromFieldChecks(route),
    run?.observed() ?? {},
  );
  return route.takesBody ? signature : { ...signature, request: undefined };
}
