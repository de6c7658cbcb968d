// What an attribute says about routing. One of the project's own is constructed, to see what it passes to its base.
import { alternatives, simpleName, stringOf } from "@x/syntax";
import type { Annotation, Context, Expression, TypeDeclaration, Value } from "@x/syntax";
import type { Scan } from "../../scan.js";

export interface Attribute {
  /** The library's types that it is or derives from, without `Attribute`. */
  kinds: string[];
  /** What the library's constructor is given. */
  args: Value[];
  /** An argument or property by its name, in any case. */
  named(name: string): Value | undefined;
  line: number;
}

export interface RouteProvider {
  /** Absent for a bare `[HttpGet]`, which only restricts the method. */
  templates?: string[];
  /** Absent for `[Route]`. */
  methods?: string[];
  line: number;
}

const kindOf = (name: string): string => simpleName(name).replace(/(?<=.)Attribute$/, "");
const ROUTING =
  /^(Route|Http[A-Z]\w+|AcceptVerbs|IRouteTemplateProvider|IActionHttpMethodProvider|Area|RouteValue|ApiVersion)$/;

/** The names of the bases of a type, at any depth, that the project does not declare. */
export function libraryBases({ project }: Scan, type: TypeDeclaration): string[] {
  return project
    .ancestors(type)
    .flatMap(({ declaration }) =>
      declaration.bases.flatMap((base) =>
        base.kind === "named" && !project.resolveType(base, declaration) ? [base.name] : [],
      ),
    );
}

function customAttribute(
  scan: Scan,
  { args, line }: Annotation,
  context: Context,
  type: TypeDeclaration,
  name: string,
): Attribute {
  const kinds = libraryBases(scan, type).map(kindOf);
  if (!kinds.some((kind) => ROUTING.test(kind))) return { kinds, args: [], named: () => undefined, line };
  const parameters = type.constructors.flatMap((constructor) =>
    constructor.parameters.map((parameter) => parameter.name),
  );
  const isProperty = (argumentName: string | undefined): boolean =>
    argumentName !== undefined && !parameters.includes(argumentName);
  const construction: Expression = {
    kind: "new",
    callee: { kind: "name", name },
    type: { kind: "named", name, args: [] },
    args: args.filter((argument) => !isProperty(argument.name)),
    properties: args
      .filter((argument) => isProperty(argument.name))
      .map((argument) => ({ key: argument.name, value: argument.value })),
    typeArgs: [],
    line,
    column: 1,
  };
  const instance = scan.constants.evaluate(construction, context);
  const base = instance.kind === "object" && instance.base?.kind === "opaque" ? instance.base.call : undefined;
  const named = (key: string): Value | undefined =>
    scan.project.memberOf(type, key) ? scan.constants.member(instance, key) : base?.named.get(key.toLowerCase());
  return { kinds, args: base?.args ?? [], named, line };
}

export function attributesOf(scan: Scan, owner: Context & { annotations: Annotation[] }): Attribute[] {
  return owner.annotations.map((annotation): Attribute => {
    for (const name of [`${annotation.name}Attribute`, annotation.name]) {
      const type = scan.project.resolveType({ kind: "named", name, args: [] }, owner);
      if (type && libraryBases(scan, type).some((base) => base.endsWith("Attribute")))
        return customAttribute(scan, annotation, owner, type, name);
    }
    const valueOf = ({ value }: { value: Expression }): Value => scan.constants.evaluate(value, owner);
    return {
      kinds: [kindOf(annotation.name)],
      // Most attributes have nothing to do with routing, and their arguments would lead into other files.
      get args() {
        return annotation.args.filter(({ name }) => name === undefined).map(valueOf);
      },
      named: (key) => annotation.args.filter(({ name }) => name?.toLowerCase() === key.toLowerCase()).map(valueOf)[0],
      line: annotation.line,
    };
  });
}

export function attributesNamed(attributes: readonly Attribute[], ...kinds: string[]): Attribute[] {
  return attributes.filter((attribute) => attribute.kinds.some((kind) => kinds.includes(kind)));
}

/** The methods in strings, in constants such as `HttpMethods.Get`, and in lists of either. */
export function methodNames(values: readonly (Value | undefined)[]): string[] {
  const items = values.flatMap((value) => (value?.kind === "list" ? value.items : value ? alternatives(value) : []));
  const names = items.map((item) => (stringOf(item) ?? (item.kind === "opaque" ? item.name : "")).toUpperCase());
  return names.length > 0 &&
    names.every((name) => /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|TRACE|CONNECT|QUERY)$/.test(name))
    ? names
    : ["ANY"];
}

export function routeProvider(scan: Scan, attribute: Attribute): RouteProvider | undefined {
  const { kinds, line } = attribute;
  const provider = (template: Value | undefined, methods?: string[]): RouteProvider => {
    const isAbsent = !template || (template.kind === "literal" && typeof template.value !== "string");
    // A name alone makes it a route of its own, at the controller's path.
    const fallback = stringOf(attribute.named("Name")) === undefined ? undefined : [""];
    return { templates: isAbsent ? fallback : scan.paths(template), methods, line };
  };
  const verb = kinds.map((kind) => /^Http(Get|Post|Put|Patch|Delete|Head|Options)$/.exec(kind)?.[1]).find(Boolean);
  if (verb || kinds.includes("Route"))
    return provider(attribute.named("Template") ?? attribute.args[0], verb ? [verb.toUpperCase()] : undefined);
  if (kinds.includes("HttpMethod")) return provider(attribute.args[1], methodNames(attribute.args.slice(0, 1)));
  if (kinds.includes("AcceptVerbs")) return provider(attribute.named("Route"), methodNames(attribute.args));
  const methods = kinds.includes("IActionHttpMethodProvider")
    ? methodNames([attribute.named("HttpMethods")])
    : undefined;
  return methods || kinds.includes("IRouteTemplateProvider")
    ? provider(attribute.named("Template"), methods)
    : undefined;
}
