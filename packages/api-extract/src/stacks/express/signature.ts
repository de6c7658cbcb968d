import { simpleName, stringOf, substituteType, summaryOf } from "@x/syntax";
import type { Call, FunctionValue, Typed, Value } from "@x/syntax";
import { isSchema } from "../../dto/typescript/schema-builders.js";
import { placeOf, type Place } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { PARTS, partsOf, takesBody, type Exchange, type Part } from "../node/exchange/parts.js";
import type { HandlerRun } from "../node/exchange/run.js";
import { flatten } from "../node/values.js";
import { fromFieldChecks } from "./field-checks.js";

export interface ExpressRoute {
  call: Call;
  /** Middleware, then the handler. */
  handlers: Value[];
  method: string | undefined;
  handler: FunctionValue | undefined;
  run: HandlerRun | undefined;
}

const VALIDATING_LIBRARY =
  /^(celebrate|express-validation|express-joi-validation|zod-express-middleware|express-zod-safe)$/;
const GENERIC_ORDER: Record<string, (Part | "response")[] | undefined> = {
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
    const members: Typed["ref"] = declaration.aliased ?? { kind: "object", fields: declaration.fields, open: false };
    return inner(
      substituteType({ kind: "intersection", types: [...declaration.bases, members] }, bindings),
      declaration,
    );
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
function fromValidator(scan: Scan, middleware: Value, usualPart: Part, place: Place): Exchange {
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
    isMade ? PARTS.filter((part) => summaryOf(middleware.declaration).names.has(part)).join() : "",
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
      return partsOf(type) ?? { [named?.[0] ?? usualPart]: type };
    }
    const parts = input.kind === "object" ? input.slots.keys().filter((key) => isDescribed(input.slots.get(key))) : [];
    if (input.kind === "object" && parts.length > 0)
      return Object.fromEntries(parts.map((key) => [key, scan.types.ofValue(input.slots.get(key), place)]));
  }
  return {};
}

/** Declared types come first, then validation. */
export function declaredExchanges(
  scan: Scan,
  { call, handlers, method = "ANY", handler, run }: ExpressRoute,
): Exchange[] {
  const chain = handlers.flatMap((value) => flatten(value));
  const place = placeOf(call);
  const usualPart = takesBody(method) ? "body" : "query";
  // Those of `router.get<Params, Response, Body, Query>(…)`.
  const typeArguments: Typed = {
    ref: { kind: "named", name: "RequestHandler", args: call.typeArgs },
    context: call.context,
  };
  const types = [typeArguments, handler?.type, run?.inputs.request.type, run?.replies.response.type];
  return [
    ...types.map((type) => fromGenerics(scan, type)),
    ...chain.slice(0, -1).map((middleware) => {
      // The project's own validators are run, which shows what they enforce.
      const isValidated = middleware.kind === "opaque" && VALIDATING_LIBRARY.test(middleware.module ?? "");
      return {
        ...fromValidator(scan, middleware, usualPart, place),
        isValidated,
        isGuess: !isValidated,
        mayFillIn: true,
      };
    }),
    fromFieldChecks(chain, usualPart, place, () => run?.refuses({ fails: "field checks" }) === true),
  ];
}
