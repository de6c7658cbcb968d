// Which classes are controllers and which methods are actions, by the rules of ASP.NET Core's application model.
import type { FunctionDeclaration, TypeDeclaration } from "@x/syntax";
import type { Scan } from "../../scan.js";
import { searchClasses } from "../class-search.js";
import { overrideChains, type InheritedMethod } from "../method-hierarchy.js";
import {
  attributesNamed,
  attributesOf,
  libraryBases,
  routeProvider,
  type Attribute,
  type RouteProvider,
} from "./attributes.js";

interface Routed {
  /** Its own and those that it inherits. */
  attributes: Attribute[];
  /** Those of the nearest declaration that has any: unlike other attributes, routes replace the inherited ones. */
  providers: RouteProvider[];
}

export interface Action extends Routed {
  method: InheritedMethod;
}

export interface Controller extends Routed {
  declaration: TypeDeclaration;
  actions: Action[];
  /** Whether it binds parameters as `[ApiController]` does. */
  isApi: boolean;
  /** Only its name makes it a controller. */
  isPlainClass: boolean;
  /** A library's base class, other than ASP.NET's own, which may bring actions. */
  unseenBase: string | undefined;
}

const CONTROLLER_BASE = /Controller(Base)?$|^EndpointBase|^BaseAsyncEndpoint/;
const EMPTY_BASE = /(^|\.)(Abp|OData)?Controller(Base)?$|^EndpointBase|^BaseAsyncEndpoint/;
const SEED =
  /\bclass\s+\w*Controller\b|:\s*[\w.]*(Controller(Base)?|EndpointBase\w*|BaseAsyncEndpoint)\b|[[,]\s*(Api)?Controller\s*[,\]]/;

function routed(scan: Scan, declarations: (TypeDeclaration | FunctionDeclaration)[][]): Routed {
  const levels = declarations.map((parts) => parts.flatMap((part) => attributesOf(scan, part)));
  const providers = levels.map((level) => level.flatMap((attribute) => routeProvider(scan, attribute) ?? []));
  return { attributes: levels.flat(), providers: providers.find((level) => level.length > 0) ?? [] };
}

function actionsOf(scan: Scan, declaration: TypeDeclaration): Action[] {
  const classes = scan.project.ancestors(declaration).filter((ancestor) => ancestor.declaration.kind !== "interface");
  return overrideChains(classes, ({ modifiers }) => modifiers.includes("override")).flatMap((chain) => {
    const [method] = chain;
    const { modifiers, typeParameters, name } = method.declaration;
    if (!modifiers.includes("public") || modifiers.includes("static") || typeParameters.length > 0) return [];
    const routing = routed(
      scan,
      chain.map((link) => [link.declaration]),
    );
    // What overrides a library's method, such as a filter, is no action.
    const isPlumbing = name === "Dispose" || chain.at(-1)?.declaration.modifiers.includes("override");
    if (attributesNamed(routing.attributes, "NonAction").length > 0 || (isPlumbing && routing.providers.length === 0))
      return [];
    return [{ ...routing, method }];
  });
}

function controllerOf(scan: Scan, declaration: TypeDeclaration): Controller | undefined {
  const { kind, modifiers, owner, typeParameters, name } = declaration;
  if ((kind !== "class" && kind !== "record") || owner || typeParameters.length > 0) return undefined;
  const classes = scan.project
    .ancestors(declaration)
    .flatMap((ancestor) => (ancestor.declaration.kind === "interface" ? [] : [ancestor.declaration]));
  // The parts of a partial class are one level of the hierarchy.
  const keyOf = (type: TypeDeclaration): string => `${type.namespace}.${type.name}.${type.typeParameters.length}`;
  const levels = [...new Set(classes.map(keyOf))].map((key) => classes.filter((type) => keyOf(type) === key));
  const keywords = levels[0]?.flatMap((part) => part.modifiers) ?? modifiers;
  if (!keywords.includes("public") || keywords.includes("abstract") || keywords.includes("static")) return undefined;

  const routing = routed(scan, levels);
  const bases = libraryBases(scan, declaration).filter((base) => !/(^|\.)I[A-Z]\w*$/.test(base));
  const isMarked =
    bases.some((base) => CONTROLLER_BASE.test(base)) ||
    attributesNamed(routing.attributes, "Controller", "ApiController").length > 0;
  if (attributesNamed(routing.attributes, "NonController").length > 0 || !(isMarked || /Controller$/i.test(name)))
    return undefined;
  return {
    ...routing,
    declaration,
    actions: actionsOf(scan, declaration),
    isApi:
      attributesNamed(routing.attributes, "ApiController", "IApiBehaviorMetadata").length > 0 ||
      bases.some((base) => base.includes("Endpoint")),
    isPlainClass: !isMarked,
    unseenBase: bases.find((base) => CONTROLLER_BASE.test(base) && !EMPTY_BASE.test(base)),
  };
}

export async function findControllers(scan: Scan, files: readonly string[]): Promise<Controller[]> {
  const types = await searchClasses(scan, files, SEED, ({ kind, owner }) => kind === "class" && !owner);
  const seen = new Set<TypeDeclaration>();
  const controllers: Controller[] = [];
  for (const type of types) {
    if (seen.has(type)) continue;
    await scan.workspace.pause();
    if (type.modifiers.includes("partial")) {
      for (const { declaration } of scan.project.ancestors(type))
        if (declaration.name === type.name && declaration.namespace === type.namespace) seen.add(declaration);
    }
    const controller = controllerOf(scan, type);
    if (controller) controllers.push(controller);
  }
  return controllers;
}
