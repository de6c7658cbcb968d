import { isLiteral, propertyOf } from "../node/values.js";
import type { FunctionDeclaration, TypeValue, Value } from "@x/syntax";
import { placeOf, type Place } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { pathTemplates } from "../node/path-syntax.js";
import { decoratorsOf, findDecorator, firstArgument, type Decorator } from "./decorators.js";

export interface Action {
  method: string;
  /** The controller's paths, joined with the method's own. */
  paths: string[];
  version: Value | undefined;
  place: Place;
  controller: TypeValue;
  /** The class that declares the method. */
  owner: TypeValue;
  declaration: FunctionDeclaration;
  decorators: Decorator[];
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
  /^(Get|Post|Put|Patch|Delete|Head|Options|All|Search|Sse|Propfind|Proppatch|Mkcol|Copy|Move|Lock|Unlock)$/;
const MAX_ANCESTORS = 12;

/** The class and each one above it, mixins included. */
function lineageOf(scan: Scan, type: TypeValue): { classes: TypeValue[]; libraryBase: Value | undefined } {
  const classes: TypeValue[] = [];
  let own: Value | undefined = type;
  for (; own?.kind === "type" && classes.length < MAX_ANCESTORS; own = scan.constants.superclass(own))
    classes.push(own);
  return { classes, libraryBase: own };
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
      const own = pathTemplates(scan, firstArgument(route));
      return [
        {
          method: route.name === "All" ? "ANY" : route.name === "Sse" ? "GET" : route.name.toUpperCase(),
          paths: bases.flatMap((base) => own.map((end) => `${base}/${end}`)),
          version: findDecorator(decorators, "Version")?.args()[0] ?? version,
          place: placeOf({ context: declaration, line: route.line }),
          controller: type,
          owner,
          declaration,
          decorators,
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
