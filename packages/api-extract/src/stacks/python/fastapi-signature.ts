import {
  findArgument,
  simpleName,
  type Call,
  type Context,
  type Expression,
  type FunctionDeclaration,
  type FunctionValue,
  type Parameter,
  type Value,
} from "@x/syntax";
import { expandAnnotation, typeOfExpression } from "../../dto/python/annotations.js";
import { asInput } from "../../dto/python/input.js";
import { EMPTY, bodyOf, isKnown, shape, withoutNull, type WireField, type WireType } from "../../dto/wire-type.js";
import { placeOf, type DeclaredParameter, type Signature } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import type { Tracer } from "../trace.js";
import { argument } from "./dialect.js";
import { returnedType, watchHandler } from "./returned.js";

const MARKER = /^(Query|Path|Body|Form|File|Header|Cookie|Depends|Security)$/;
const INJECTED = /^(Request|Response|WebSocket|HTTPConnection|BackgroundTasks|SecurityScopes|UploadFile)$/;

interface Marker {
  kind: string;
  call: Extract<Expression, { kind: "call" | "new" }>;
  context: Context;
}

function isScalar(type: WireType): boolean {
  const inner = withoutNull(type);
  return inner.kind === "union" ? inner.types.every(isScalar) : inner.kind === "scalar" || inner.kind === "unknown";
}

/** Where a parameter with no marker comes from. A library's type may be a file, a model or a dependency. */
function impliedSource(type: WireType): "auto" | "Body" | "unknown" {
  if (isScalar(type)) return "auto";
  const inner = withoutNull(type);
  return (inner.kind === "list" ? withoutNull(inner.of) : inner).kind === "library" ? "unknown" : "Body";
}

/** Sorts the parameters of an endpoint, and of its dependencies, by where FastAPI takes each from. */
class Inputs {
  readonly parameters: DeclaredParameter[] = [];
  private readonly bodies = new Map<string, WireField & { embed: boolean }>();
  private readonly seen = new Set<unknown>();

  constructor(private readonly scan: Scan) {}

  /** A lone body parameter is the body. Several are its fields. */
  body(call: Call): WireType | undefined {
    const fields = [...this.bodies.values()];
    const [only] = fields;
    if (fields.length <= 1 && !only?.embed) return only && asInput(this.scan, withoutNull(only.type));
    return asInput(
      this.scan,
      shape(placeOf(call), () => ({ fields, open: false })),
    );
  }

  addFunction(declaration: FunctionDeclaration): void {
    if (this.seen.has(declaration)) return;
    this.seen.add(declaration);
    for (const parameter of declaration.parameters) if (!parameter.rest) this.addParameter(parameter, declaration);
  }

  addDependency(dependency: Value): void {
    const { project, constants, types } = this.scan;
    const callee = dependency.kind === "object" ? constants.member(dependency, "__call__") : dependency;
    if (callee.kind === "function") this.addFunction(callee.declaration);
    if (callee.kind !== "type") return;
    const [constructor] = project.ancestors(callee.declaration).flatMap((own) => own.declaration.constructors);
    if (constructor) return this.addFunction(constructor);
    for (const field of bodyOf(types.declared(callee.declaration)).fields)
      if (isScalar(field.type)) this.parameters.push({ ...field, in: "auto" });
  }

  private markerOf(call: Expression | undefined, context: Context): Marker | undefined {
    if (call?.kind !== "call") return undefined;
    const callee = this.scan.constants.evaluate(call.callee, context);
    return callee.kind === "opaque" && MARKER.test(callee.name) ? { kind: callee.name, call, context } : undefined;
  }

  private addParameter({ name, type: written, defaultValue }: Parameter, owner: FunctionDeclaration): void {
    const { project, constants, types } = this.scan;
    const annotation = written && expandAnnotation(project, { ref: written, context: owner });
    const asDefault = this.markerOf(defaultValue, owner);
    const marker =
      asDefault ?? annotation?.metadata.map((own) => this.markerOf(own.expression, own.context)).find(Boolean);
    if (marker?.kind === "Depends" || marker?.kind === "Security") {
      const given = findArgument(marker.call, "dependency", 0);
      const declared = annotation && project.resolveType(annotation.ref, annotation.context);
      if (given) this.addDependency(constants.evaluate(given, marker.context));
      else if (declared) this.addDependency(constants.typeValue(declared));
      return;
    }
    const type = types.read(written, owner);
    const inner = withoutNull(type);
    if (annotation?.ref.kind === "named" && INJECTED.test(simpleName(annotation.ref.name))) return;
    const fallback = asDefault ? findArgument(asDefault.call, "default", "default_factory", 0) : defaultValue;
    const optional = fallback !== undefined && fallback.kind !== "other";
    const alias = marker && constants.string(findArgument(marker.call, "alias"), marker.context);
    const field = { name: alias ?? name, type, optional };
    const source = marker?.kind ?? impliedSource(type);

    if (source === "Body") {
      const embed = findArgument(marker?.call, "embed");
      this.bodies.set(field.name, { ...field, embed: embed?.kind === "literal" && embed.value === true });
    } else if (source === "Query" && inner.kind === "shape")
      this.parameters.push(
        ...bodyOf(asInput(this.scan, inner)).fields.map((own): DeclaredParameter => ({ ...own, in: "query" })),
      );
    else if (source === "Query" || source === "Path" || source === "auto")
      this.parameters.push({ ...field, in: source === "Query" ? "query" : source === "Path" ? "path" : "auto" });
  }
}

function responseOf(scan: Scan, tracer: Tracer, route: Call, handler: FunctionValue | undefined): WireType | undefined {
  const status = argument(route, "status_code");
  if (
    status?.kind === "literal" ? status.value === 204 : status?.kind === "opaque" && /204|NO_CONTENT/.test(status.name)
  )
    return EMPTY;
  const model = argument(route, "response_model");
  // The value is right where a factory is handed the model; the source is right for `list[Model]`.
  if (model?.kind === "type" && model.declaration.typeParameters.length === 0)
    return scan.types.declared(model.declaration);
  const written = model && findArgument(route.node, "response_model");
  if (model) return written && scan.types.read(typeOfExpression(written), route.context);
  if (!handler) return undefined;
  const { returnType } = handler.declaration;
  if (returnType?.kind === "literal" && returnType.value === null) return EMPTY;
  const declared = scan.types.read(returnType, handler.declaration);
  const inner = withoutNull(declared);
  if (isKnown(declared) && (inner.kind !== "map" || isKnown(inner.of))) return declared;
  const returned = returnedType(scan, watchHandler(tracer, handler), handler);
  return isKnown(returned) && returned.kind !== "empty" ? returned : declared;
}

/** The model in `responses={200: {"model": Item}}`. */
function documentedResponse({ constants, types }: Scan, route: Call): WireType | undefined {
  const responses = argument(route, "responses");
  if (responses?.kind !== "object") return undefined;
  const success = responses.slots.keys().find((status) => /^2\d\d$/.test(status));
  const model = success === undefined ? undefined : constants.member(constants.member(responses, success), "model");
  return model?.kind === "type" ? types.declared(model.declaration) : undefined;
}

export function fastApiSignature(
  scan: Scan,
  tracer: Tracer,
  route: Call,
  handler: FunctionValue | undefined,
): Signature {
  const inputs = new Inputs(scan);
  if (handler) inputs.addFunction(handler.declaration);
  const dependencies = argument(route, "dependencies");
  for (const item of dependencies?.kind === "list" ? dependencies.items : []) {
    const dependency = item.kind === "opaque" && item.call && argument(item.call, "dependency", 0);
    if (dependency) inputs.addDependency(dependency);
  }
  const response = responseOf(scan, tracer, route, handler);
  return {
    request: inputs.body(route),
    response: isKnown(response) ? response : (documentedResponse(scan, route) ?? response),
    parameters: inputs.parameters,
  };
}
