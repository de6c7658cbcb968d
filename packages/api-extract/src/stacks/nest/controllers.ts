import { constant, type FunctionDeclaration, type TypeValue, type Value } from "@x/syntax";
import { placeOf, type Place } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { pathTemplates } from "../node/path-syntax.js";
import { isLiteral, propertyOf } from "../node/values.js";
import { decoratorsOf, findDecorator, firstArgument, type Decorator } from "./decorators.js";

export interface Action {
  method: string;
  /** The controller's paths, joined with the method's. */
  paths: string[];
  version: Value | undefined;
  place: Place;
  controller: TypeValue;
  /** The class that declares the method. */
  owner: TypeValue;
  declaration: FunctionDeclaration;
  decorators: Decorator[];
  /** Those of the controller and the classes above it. */
  classDecorators: Decorator[];
}

export interface Controller {
  actions: Action[];
  paths: string[];
  version: Value | undefined;
  place: Place;
  /** Why it may have more actions than could be read. */
  unread?: string;
}

const ROUTE_DECORATOR =
  /^(Get|Post|Put|Patch|Delete|Head|Options|All|Search|Sse|Propfind|Proppatch|Mkcol|Copy|Move|Lock|Unlock|RequestMapping)$/;
const MAX_ANCESTORS = 12;

/** The class and each one above it, mixins included. */
function lineageOf(scan: Scan, type: TypeValue): { classes: TypeValue[]; libraryBase: Value | undefined } {
  const classes: TypeValue[] = [];
  let current: Value | undefined = type;
  for (; current?.kind === "type" && classes.length < MAX_ANCESTORS; current = scan.constants.superclass(current))
    classes.push(current);
  return { classes, libraryBase: current };
}

/** `@RequestMapping({ path, method })` is what the other decorators are made of. */
function mappingOf(route: Decorator): { method: string; path: Value } {
  const given = firstArgument(route);
  const isGeneral = route.name === "RequestMapping";
  const method = isGeneral ? propertyOf(given, "method") : undefined;
  const name = !isGeneral
    ? route.name
    : method?.kind === "opaque" && method.module
      ? method.name
      : method
        ? "ALL"
        : "GET";
  return {
    method: name.toUpperCase().replace(/^ALL$/, "ANY").replace(/^SSE$/, "GET"),
    path: isGeneral && given.kind === "object" ? (propertyOf(given, "path") ?? constant("")) : given,
  };
}

/** Undefined when the class is no controller. */
export function readController(scan: Scan, type: TypeValue): Controller | undefined {
  const { constants } = scan;
  const { classes, libraryBase } = lineageOf(scan, type);
  const classDecorators = classes.flatMap((owner) => decoratorsOf(constants, owner, owner.declaration));
  const marker = findDecorator(classDecorators, "Controller");
  if (!marker) return undefined;
  const options = firstArgument(marker);
  const path = options.kind === "object" ? propertyOf(options, "path") : options;
  const bases = path && !isLiteral(path, false) ? pathTemplates(scan, path) : [""];
  const version = propertyOf(options, "version");

  const overridden = new Set<string>();
  const actions = classes.flatMap((owner) =>
    owner.declaration.methods.flatMap((declaration): Action[] => {
      // An override replaces the method and its decorators alike.
      if (overridden.has(declaration.name) || declaration.modifiers.includes("static")) return [];
      overridden.add(declaration.name);
      const decorators = decoratorsOf(constants, owner, declaration);
      // Decorators apply from the bottom up, so the first one has the last word.
      const route = decorators.find(({ name, module }) => ROUTE_DECORATOR.test(name) && module.startsWith("@nestjs/"));
      if (!route) return [];
      const { method, path: ending } = mappingOf(route);
      const endings = pathTemplates(scan, ending);
      return [
        {
          method,
          paths: bases.flatMap((base) => endings.map((end) => `${base}/${end}`)),
          version: findDecorator(decorators, "Version")?.args()[0] ?? version,
          place: placeOf({ context: declaration, line: route.line }),
          controller: type,
          owner,
          declaration,
          decorators,
          classDecorators,
        },
      ];
    }),
  );
  const methodDecorators = classes.flatMap((owner) =>
    owner.declaration.methods.flatMap((method) => method.annotations),
  );
  const generator = [...classDecorators, ...methodDecorators].find(({ name }) =>
    /^(Crud|TsRest(Handler)?|Implement|TypedRoute\.\w+)$/.test(name),
  );
  const unread = generator
    ? `@${generator.name} adds routes of its own`
    : libraryBase && "the controller extends a class that cannot be read";
  return { actions, paths: bases, version, place: placeOf({ context: type.declaration, line: marker.line }), unread };
}
