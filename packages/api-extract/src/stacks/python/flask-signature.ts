import {
  dottedName,
  findAnnotation,
  stringOf,
  summaryOf,
  type Expression,
  type Call,
  type FunctionValue,
  type Value,
} from "@x/syntax";
import { asInput } from "../../dto/python/input.js";
import { INTEGER, NUMBER, STRING, listOf, withoutNull, type WireType } from "../../dto/wire-type.js";
import type { DeclaredParameter, Signature, Traits } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import type { Tracer } from "../trace.js";
import { argument } from "./dialect.js";
import { dictionaryBody } from "../dictionary-body.js";
import { returnedType, watchHandler } from "./returned.js";
import { decoratorsOf, isResultWrapped, traitsOf } from "./wrappers.js";

const CONVERTED = new Map([
  ["int", INTEGER],
  ["float", NUMBER],
]);

function isFromRequest(value: Value | undefined, path: RegExp): boolean {
  if (value?.kind === "choice") return value.options.some((option) => isFromRequest(option, path));
  return value?.kind === "opaque" && value.module === "flask" && path.test(value.path);
}

const isBody = (value: Value | undefined): boolean =>
  isFromRequest(value, /^request\.(json|data|get_(json|data)\(\))$/);

function queryParameter(call: Call): DeclaredParameter[] {
  const name = stringOf(argument(call, "key", 0));
  if (name === undefined || !/^get(list)?$/.test(call.name) || !isFromRequest(call.receiver, /^request\.args$/))
    return [];
  const conversion = argument(call, "type");
  const type = conversion?.kind === "opaque" ? CONVERTED.get(conversion.name) : STRING;
  return [{ name, in: "query", type: call.name === "getlist" ? listOf(type) : type, optional: true }];
}

const readsJson = (expression: Expression): boolean =>
  expression.kind === "call"
    ? dottedName(expression.callee) === "request.get_json"
    : dottedName(expression) === "request.json";

interface Watched {
  returned: Value;
  parameters: DeclaredParameter[];
  /** The model that the body is given to. */
  model?: WireType;
  /** What of the request may be read in a way that was not followed. */
  hasOtherQuery: boolean;
  hasOtherBody: boolean;
}

function watchRequest(scan: Scan, tracer: Tracer, handler: FunctionValue): Watched {
  const parameters: DeclaredParameter[] = [];
  const reads = { query: 0, body: 0 };
  let model: Watched["model"];
  let isHandedOn = false;
  const onCall = (call: Call): void => {
    parameters.push(...queryParameter(call));
    const { callee, receiver, name, args, named, node, context } = call;
    // `request` is a global, so a function that is not run may read it too.
    isHandedOn ||= callee.kind === "function" && summaryOf(callee.declaration).names.has("request");
    isHandedOn ||= args.some((given) => isFromRequest(given, /^request$/));
    if (name === "get_json") reads.body++;
    const spreadsBody = node && isBody(named.get("**"));
    const parser = /^(model_validate(_json)?|parse_(obj|raw))$/.test(name) && isBody(args[0]) ? receiver : undefined;
    const type = spreadsBody ? tracer.evaluator.evaluate(node.callee, context) : parser;
    if (type?.kind === "type") model ??= asInput(scan, scan.types.declared(type.declaration));
  };
  const returned = watchHandler(scan, tracer, handler, onCall, (value) => {
    if (isFromRequest(value, /^request\.(args|values|query_string)$/)) reads.query++;
    if (isFromRequest(value, /^request\.(json|data)$/)) reads.body++;
  });
  const decorators = decoratorsOf(scan, handler.declaration).map((decorator) => summaryOf(decorator).names);
  const isDecorated = (...names: string[]): boolean =>
    decorators.some((named) => named.has("request") && names.some((name) => named.has(name)));
  return {
    returned,
    parameters,
    model,
    hasOtherQuery: isHandedOn || reads.query !== parameters.length || isDecorated("args", "values"),
    hasOtherBody: isHandedOn || reads.body > 1 || isDecorated("json", "get_json"),
  };
}

/** `converters` has the converter of each variable in the rule. */
export function flaskSignature(
  scan: Scan,
  tracer: Tracer,
  handler: FunctionValue | undefined,
  converters: ReadonlyMap<string, string>,
): Signature {
  const inPath = [...converters].map(([name, converter]): DeclaredParameter => ({
    name,
    in: "path",
    type: CONVERTED.get(converter) ?? STRING,
  }));
  if (!handler) return { parameters: inPath };
  const { declaration } = handler;
  // Flask-Pydantic and flask-openapi3 hand over validated models by these names.
  const validated = (name: string): WireType | undefined => {
    const written = declaration.parameters.find((parameter) => parameter.name === name)?.type;
    const type = withoutNull(scan.types.read(written, declaration));
    return type.kind === "shape" ? asInput(scan, type) : undefined;
  };
  const [body, query] = [validated("body"), validated("query")];
  const { returned, parameters, model, hasOtherQuery, hasOtherBody } = watchRequest(scan, tracer, handler);
  // A decorator that marshals the result decides what is sent.
  const isMarshalled = findAnnotation(declaration, "marshal_with", "marshal_list_with", "response", "output");
  // A library's decorator may parse the request, and then passes what it found as an argument.
  const isGivenMore = declaration.parameters.some(
    ({ name }) => !converters.has(name) && !/^(self|body|query)$/.test(name),
  );
  // Flask-RESTful's parsers and Flask-SQLAlchemy's `paginate` read the request themselves.
  const { calls } = summaryOf(declaration);
  const isParsed = isGivenMore || calls.has("parse_args") || calls.has("paginate");
  const read = body || model ? undefined : dictionaryBody(declaration, readsJson);
  return {
    request: body ?? model ?? read?.type,
    // The handler may change the dictionary before a model sees it.
    binding: {
      checks: body ? ["validator"] : [],
      demanded: read?.demanded,
      isPartial: hasOtherBody || isParsed || (!body && model !== undefined),
    },
    response: isMarshalled ? undefined : returnedType(scan, returned, handler),
    isResponseUncertain: isResultWrapped(scan, declaration),
    parameters: [...inPath, ...parameters],
    parameterObjects: query ? [{ in: "query", type: query, checks: ["validator"] }] : [],
    listsWholeQuery: !hasOtherQuery && !isParsed,
  };
}

/** What a `before_request` or `after_request` function does to the routes that it runs for. */
export function hookTraits(scan: Scan, tracer: Tracer, hook: Value | undefined, decorator: string): Traits {
  const traits = traitsOf(scan, hook);
  if (hook?.kind !== "function" || !decorator.startsWith("before")) return traits;
  const read = (): Signature => {
    const { parameters, hasOtherQuery } = watchRequest(scan, tracer, hook);
    return { parameters, listsWholeQuery: !hasOtherQuery };
  };
  return { ...traits, middleware: [read] };
}
