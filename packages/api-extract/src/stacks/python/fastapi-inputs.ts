// Where FastAPI takes each parameter of an endpoint, and of its dependencies, from.
import { alternatives, dottedName, findArgument, typeText } from "@x/syntax";
import type { Call, CallExpression, Context, Expression, FunctionDeclaration, Parameter, Value } from "@x/syntax";
import { limitedTo, valuesOfPattern } from "../../dto/patterns.js";
import { expandAnnotation } from "../../dto/python/annotations.js";
import { isConvertedBy } from "../../dto/python/fields.js";
import { asInput } from "../../dto/python/input.js";
import { bodyOf, isKnown, shape, withoutNull, type WireField, type WireType } from "../../dto/wire-type.js";
import { placeOf, type DeclaredParameter, type Signature } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { membersRead } from "../members-read.js";
import { argument } from "./dialect.js";
import { dictionaryBody } from "../dictionary-body.js";
import { isSignatureHidden } from "./wrappers.js";

const MARKER = /^(Query|Path|Body|Form|File|Header|Cookie|Depends|Security)$/;
const INJECTED = /^(Request|Response|WebSocket|HTTPConnection|BackgroundTasks|SecurityScopes|UploadFile)$/;

interface Marker {
  kind: string;
  call: CallExpression;
  context: Context;
}

function isScalar(type: WireType, orUnknown: boolean = true): boolean {
  const inner = withoutNull(type);
  if (inner.kind === "union") return inner.types.every((option) => isScalar(option, orUnknown));
  return inner.kind === "scalar" || (orUnknown && inner.kind === "unknown");
}

/** Where a parameter with no marker comes from. A library's type may be a file, a model or a dependency. */
function impliedSource(type: WireType): "auto" | "Body" | "unknown" {
  if (isScalar(type)) return "auto";
  const inner = withoutNull(type);
  const item = inner.kind === "list" ? withoutNull(inner.of) : inner;
  const isLibraryGeneric = item.kind === "shape" && item.args.length > 0 && item.body().fields.length === 0;
  return item.kind === "library" || isLibraryGeneric ? "unknown" : "Body";
}

export class Inputs {
  private readonly parameters: DeclaredParameter[] = [];
  private readonly bodies = new Map<string, WireField & { embed: boolean; demanded?: string[] }>();
  private readonly seen = new Set<unknown>();
  /** What may be read in a way that is not listed. */
  private readonly unlisted = new Set<"query" | "body">();
  /** A parameter of unknown source may be part of the body, and then each other part lies under its own name. */
  private isBodyUncertain = false;

  constructor(private readonly scan: Scan) {}

  /** A lone body parameter is the body. Several are its fields. */
  signature(call: Call): Signature {
    const fields = [...this.bodies.values()];
    const [only] = fields;
    const isWhole = fields.length <= 1 && !only?.embed;
    const body = isWhole ? only && withoutNull(only.type) : shape(placeOf(call), () => ({ fields, open: false }));
    const isPartial = this.isBodyUncertain || this.unlisted.has("body");
    const demanded = isWhole && !this.isBodyUncertain ? only?.demanded : undefined;
    const isOptional = fields.every(({ optional }) => optional);
    return {
      request: body && asInput(this.scan, body),
      binding: body
        ? { checks: this.isBodyUncertain ? [] : ["validator"], isOptional, isPartial, demanded }
        : { isPartial },
      parameters: this.parameters,
      listsWholeQuery: !this.unlisted.has("query"),
    };
  }

  addFunction(declaration: FunctionDeclaration): void {
    if (this.seen.has(declaration)) return;
    this.seen.add(declaration);
    const { length } = this.parameters;
    for (const parameter of declaration.parameters) if (!parameter.rest) this.addParameter(parameter, declaration);
    if (!isSignatureHidden(this.scan, declaration)) return;
    this.addUnknown();
    for (const parameter of this.parameters.slice(length)) parameter.required = false;
  }

  /** The `dependencies=[Depends(f)]` of a route, a router or an application. */
  addListed(call: Call): void {
    const listed = argument(call, "dependencies");
    for (const list of listed ? alternatives(listed) : []) {
      if (list.kind !== "list" || list.open) this.unlisted.add("query");
      for (const item of list.kind === "list" ? list.items : [])
        this.addDependency((item.kind === "opaque" && item.call && argument(item.call, "dependency", 0)) || item);
    }
  }

  private addUnknown(): void {
    this.unlisted.add("query");
    this.isBodyUncertain = true;
  }

  private addDependency(dependency: Value): void {
    const { project, constants, types } = this.scan;
    const callee = dependency.kind === "object" ? constants.member(dependency, "__call__") : dependency;
    if (callee.kind === "function") return this.addFunction(callee.declaration);
    // FastAPI's own security schemes read a header or a cookie, but for `APIKeyQuery`.
    const isScheme =
      callee.kind === "opaque" && /^fastapi\b/.test(callee.module ?? "") && !callee.path.includes("Query");
    if (callee.kind !== "type") {
      if (!isScheme) this.unlisted.add("query");
      return;
    }
    const [constructor] = project.ancestors(callee.declaration).flatMap(({ declaration }) => declaration.constructors);
    if (constructor) return this.addFunction(constructor);
    const { fields, open } = bodyOf(types.declared(callee.declaration));
    if (open || !fields.every(({ type }) => isScalar(type, false))) this.unlisted.add("query");
    // A model's signature takes each field by its alias.
    for (const field of bodyOf(asInput(this.scan, types.declared(callee.declaration))).fields)
      if (isScalar(field.type)) this.addField(field, "auto", !open);
  }

  private addField({ requiredBy, ...field }: WireField, where: DeclaredParameter["in"], isCertain: boolean): void {
    this.parameters.push({
      ...field,
      in: where,
      required: isCertain && requiredBy !== undefined,
      checks: ["validator"],
    });
  }

  /** A marker may be written in place, held in a variable, or made by a function. */
  private markerOf(expression: Expression | undefined, context: Context): Marker | undefined {
    if (!expression || expression.kind === "literal") return undefined;
    const { constants } = this.scan;
    const callee = expression.kind === "call" ? constants.evaluate(expression.callee, context) : undefined;
    if (expression.kind === "call" && callee?.kind === "opaque")
      return MARKER.test(callee.name) ? { kind: callee.name, call: expression, context } : undefined;
    const value = constants.evaluate(expression, context);
    const made = value.kind === "opaque" ? value.call : undefined;
    return made?.node && MARKER.test(made.name)
      ? { kind: made.name, call: made.node, context: made.context }
      : undefined;
  }

  private addRequest(name: string, owner: FunctionDeclaration): void {
    const members = membersRead(this.scan.project, owner, name);
    const reads = (...names: string[]): boolean => !members || names.some((member) => members.has(member));
    if (reads("query_params", "scope")) this.unlisted.add("query");
    if (reads("json", "body", "stream")) this.unlisted.add("body");
  }

  private addParameter({ name, type: written, defaultValue }: Parameter, owner: FunctionDeclaration): void {
    const { project, constants, types } = this.scan;
    const annotation = written && expandAnnotation(project, { ref: written, context: owner });
    const asDefault = this.markerOf(defaultValue, owner);
    const marker =
      asDefault ??
      annotation?.metadata.map(({ expression, context }) => this.markerOf(expression, context)).find(Boolean);
    if (marker?.kind === "Depends" || marker?.kind === "Security") {
      const given = findArgument(marker.call, "dependency", 0);
      const declared = annotation && project.resolveType(annotation.ref, annotation.context);
      if (given) this.addDependency(constants.evaluate(given, marker.context));
      else if (declared) this.addDependency(constants.typeValue(declared));
      else this.unlisted.add("query");
      return;
    }
    const typeName = annotation && /\w+(?=\??$)/.exec(typeText(annotation.ref))?.[0];
    if (typeName === "Request" || typeName === "HTTPConnection") return this.addRequest(name, owner);
    if (INJECTED.test(typeName ?? "")) return;
    const declared = types.read(written, owner);
    const text = (...keys: string[]): string | undefined =>
      marker && constants.string(findArgument(marker.call, ...keys), marker.context);
    const values = valuesOfPattern(text("pattern", "regex"));
    const isDictionary = declared.kind === "map" && !isKnown(declared.of);
    const read = isDictionary ? dictionaryBody(owner, (expression) => dottedName(expression) === name) : undefined;
    const type = read?.type ?? (values ? limitedTo(values, "validator")(declared) : declared);
    const fallback = asDefault ? findArgument(asDefault.call, "default", "default_factory", 0) : defaultValue;
    const optional = fallback !== undefined && fallback.kind !== "other";
    const source = marker?.kind ?? impliedSource(type);
    // An annotation that could not be read may hold a dependency.
    const isCertain = marker
      ? text("alias") !== undefined || !findArgument(marker.call, "alias", "**")
      : !written || (source === "auto" ? isScalar(type, false) : source === "Body");
    const isConverted = written && isConvertedBy(this.scan, written, owner);
    const field: WireField = {
      name: text("alias") ?? name,
      type,
      optional,
      isConverted,
      requiredBy: optional || (fallback?.kind === "other" && fallback.children.length > 0) ? undefined : "validator",
    };
    if (!isCertain) this.addUnknown();

    const inner = withoutNull(type);
    if (source === "Body") {
      const embed = findArgument(marker?.call, "embed");
      this.bodies.set(field.name, {
        ...field,
        demanded: read?.demanded,
        embed: embed?.kind === "literal" && embed.value === true,
      });
    } else if (source === "Form" || source === "File") this.isBodyUncertain = true;
    else if (source === "Query" && inner.kind === "shape") {
      const { fields, open } = bodyOf(asInput(this.scan, inner));
      if (open) this.unlisted.add("query");
      for (const member of fields) this.addField(member, "query", !open);
    } else if (source === "Query" || source === "Path" || source === "auto")
      this.addField(field, source === "Query" ? "query" : source === "Path" ? "path" : "auto", isCertain);
  }
}
