import { findAnnotation, stringOf, type Call, type FunctionValue, type Value } from "@x/syntax";
import { asInput } from "../../dto/python/input.js";
import { INTEGER, NUMBER, STRING, listOf, withoutNull, type WireType } from "../../dto/wire-type.js";
import type { DeclaredParameter, Signature } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import type { Tracer } from "../trace.js";
import { argument } from "./dialect.js";
import { returnedType, watchHandler } from "./returned.js";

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

/** `converters` has the converter of each variable in the rule. */
export function flaskSignature(
  scan: Scan,
  tracer: Tracer,
  handler: FunctionValue | undefined,
  converters: ReadonlyMap<string, string>,
): Signature {
  const parameters = [...converters].map(([name, converter]): DeclaredParameter => ({
    name,
    in: "path",
    type: CONVERTED.get(converter) ?? STRING,
  }));
  if (!handler) return { parameters };
  const { declaration } = handler;
  // Flask-Pydantic and flask-openapi3 hand over validated models by these names.
  const validated = (name: string): WireType | undefined => {
    const type = withoutNull(
      scan.types.read(declaration.parameters.find((own) => own.name === name)?.type, declaration),
    );
    return type.kind === "shape" ? asInput(scan, type) : undefined;
  };
  let request = validated("body");
  const returned = watchHandler(tracer, handler, (call) => {
    parameters.push(...queryParameter(call));
    const { receiver, name, args, named, node, context } = call;
    const spreadsBody = node && isBody(named.get("**"));
    const model = /^(model_validate(_json)?|parse_(obj|raw))$/.test(name) && isBody(args[0]) ? receiver : undefined;
    const type = spreadsBody ? tracer.evaluator.evaluate(node.callee, context) : model;
    if (type?.kind === "type") request ??= asInput(scan, scan.types.declared(type.declaration));
  });
  const query = validated("query");
  // A decorator that marshals the result decides what is sent.
  const isMarshalled = findAnnotation(declaration, "marshal_with", "marshal_list_with", "response", "output");
  return {
    request,
    response: isMarshalled ? undefined : returnedType(scan, returned, handler),
    parameters,
    parameterObjects: query ? [{ in: "query", type: query }] : [],
  };
}
