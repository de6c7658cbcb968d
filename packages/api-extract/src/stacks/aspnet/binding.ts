// Where each parameter of an action or a minimal API's handler is bound from.
import { escapeRegExp } from "@x/core/text";
import { findAnnotation, findArgument, nonNullable, simpleName } from "@x/syntax";
import type { Annotation, Context, Expression, TypeDeclaration, TypeRef } from "@x/syntax";
import { withoutNull, type WireType } from "../../dto/wire-type.js";
import type { DeclaredParameter } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { callSites, sourcesOf } from "../call-sites.js";
import { libraryBases } from "./attributes.js";
import { hasNullableTypes } from "./json/validation.js";

/** A parameter, or a property of an object that is bound member by member. */
export interface Bindable {
  name: string;
  ref: TypeRef | undefined;
  annotations: Annotation[];
  defaultValue: Expression | undefined;
  context: Context;
}

export interface BindingRules {
  /** Where an object with no attribute comes from. */
  objects: "body" | "query" | "services";
  /** Whether a simple value with no default must be given. MVC leaves it at its default. */
  requiresValues: boolean;
  /** Whether a request that fails validation is refused before the action runs. */
  validates?: boolean;
}

export interface Bound {
  body?: WireType;
  /** The body is declared nullable, or has a default. */
  isBodyOptional?: boolean;
  parameters: DeclaredParameter[];
  /** It may read query parameters that are not listed. */
  readsMore?: boolean;
}

const ELSEWHERE = ["FromServices", "FromKeyedServices", "FromHeader", "FromForm", "BindNever", "Inject"];
const SERVICE_NAME =
  /(Services?|Context|Repository|Handler|Client|Manager|Provider|Factory|Store|Db|UseCase|Dispatcher)$/;
const REGISTERS = "(Try)?Add(Scoped|Singleton|Transient|\\w*DbContext\\w*|HttpClient)";
const NOTHING: Bound = { parameters: [] };
const UNLISTED: Bound = { parameters: [], readsMore: true };

function isSimple(type: WireType): boolean {
  return type.kind === "nullable" ? isSimple(type.of) : type.kind === "scalar";
}

export class Binder {
  /** The files that may register services. */
  private registering: string[] | undefined;

  constructor(private readonly scan: Scan) {}

  bind(items: Bindable[], rules: BindingRules, depth = 0): Bound {
    const bound = items.map((item) => this.bindOne(item, rules, depth));
    const body =
      bound.find((_, index) => items[index] && findAnnotation(items[index], "FromBody")) ??
      bound.find((candidate) => candidate.body);
    return {
      ...body,
      parameters: bound.flatMap(({ parameters }) => parameters),
      readsMore: bound.some(({ readsMore }) => readsMore),
    };
  }

  private bindOne(item: Bindable, rules: BindingRules, depth: number): Bound {
    const { project, types, constants } = this.scan;
    const { ref, context } = item;
    if (!ref || findAnnotation(item, ...ELSEWHERE)) return NOTHING;
    const isBodyOptional =
      ref.kind === "nullable" ||
      item.defaultValue !== undefined ||
      (findAnnotation(item, "FromBody")?.args.length ?? 0) > 0;
    if (findAnnotation(item, "FromBody")) return { body: types.read(ref, context), isBodyOptional, parameters: [] };
    const declaration = project.resolveType(ref, context);
    if (declaration && findAnnotation(item, "AsParameters")) return this.members(declaration, rules, depth);
    const source = findAnnotation(item, "FromQuery", "FromRoute");
    if (declaration?.methods.some(({ name }) => name === "BindAsync")) return UNLISTED;
    if (declaration && !source && this.isService(declaration)) return NOTHING;

    const type = types.read(ref, context);
    const inner = withoutNull(type);
    const isList = inner.kind === "list" && isSimple(inner.of);
    if (isSimple(inner) || (isList && (source || rules.objects !== "body" || findAnnotation(item, "ModelBinder")))) {
      const name = constants.string(findArgument(source, "Name"), context) ?? item.name;
      const mayBeAbsent =
        type.kind === "nullable" || item.defaultValue !== undefined || isList || !rules.requiresValues;
      const where = !source ? "auto" : source.name.includes("FromRoute") ? "path" : "query";
      const optional = mayBeAbsent && !findAnnotation(item, "Required", "BindRequired");
      // A string that is not nullable is required only where nullable reference types are on.
      const isValueType = inner.kind === "scalar" && !/^[sS]tring$/.test(nameOf(ref));
      const isImplicitlyRequired =
        type.kind === "scalar" &&
        !isValueType &&
        !findAnnotation(item, "ModelBinder") &&
        hasNullableTypes(this.scan, context);
      const required = rules.requiresValues
        ? !mayBeAbsent && depth === 0 && (isValueType || hasNullableTypes(this.scan, context))
        : rules.validates === true &&
          depth === 0 &&
          item.defaultValue === undefined &&
          (findAnnotation(item, "Required", "BindRequired") !== undefined || isImplicitlyRequired);
      // An enum is taken by its name or its number, whatever JSON does.
      const isConverted =
        declaration !== undefined ||
        (isList && inner.kind === "list" && inner.of.kind === "scalar" && inner.of.values !== undefined);
      return {
        parameters: [{ name, in: where, type, optional, required, isConverted }],
        readsMore: findAnnotation(item, "ModelBinder") !== undefined,
      };
    }
    if (source || rules.objects === "query") {
      if (!declaration || inner.kind !== "shape" || depth > 0) return UNLISTED;
      const { parameters, readsMore } = this.members(declaration, { objects: "query", requiresValues: false }, depth);
      // With no source named, a form may supply them instead.
      return {
        parameters: parameters.map((parameter) => ({
          ...parameter,
          holder: inner,
          optional: parameter.optional || !source,
        })),
        readsMore: readsMore || inner.body().open,
      };
    }
    // Any other type of a library is the framework's own, such as `HttpContext`, or a service.
    const isData =
      declaration !== undefined ||
      inner.kind === "list" ||
      inner.kind === "map" ||
      /^Json(Patch|Element)/.test(nameOf(ref));
    return isData && rules.objects === "body" && !nameOf(ref).startsWith("IForm")
      ? { body: type, isBodyOptional, parameters: [] }
      : NOTHING;
  }

  private members(declaration: TypeDeclaration, rules: BindingRules, depth: number): Bound {
    const items = this.scan.project.ancestors(declaration).flatMap(({ declaration: owner }) =>
      owner.fields
        .filter(
          ({ modifiers }) => modifiers.includes("public") && (modifiers.includes("set") || modifiers.includes("init")),
        )
        .map(({ name, type, annotations, value }): Bindable => {
          const component = owner.constructors
            .flatMap(({ parameters }) => parameters)
            .find((parameter) => parameter.name === name);
          return { name, ref: type, annotations, defaultValue: value ?? component?.defaultValue, context: owner };
        }),
    );
    return depth > 1 ? NOTHING : this.bind(items, rules, depth + 1);
  }

  /** ASP.NET asks the container. Here a service is what is registered by name, or looks like nothing else. */
  private isService(type: TypeDeclaration): boolean {
    if (type.kind === "interface") return true;
    if (type.kind !== "class") return false;
    if (SERVICE_NAME.test(type.name) && (type.methods.length > 0 || libraryBases(this.scan, type).length > 0))
      return true;
    const registering = (this.registering ??= this.scan.matching(
      sourcesOf(this.scan, ".cs"),
      new RegExp(`${REGISTERS}<`),
    ));
    return callSites(this.scan, registering, `${REGISTERS}<(\\w+\\.)*${escapeRegExp(type.name)}(,[^>]*)?>`).length > 0;
  }
}

function nameOf(ref: TypeRef): string {
  const type = nonNullable(ref);
  return type.kind === "named" ? simpleName(type.name) : "";
}
