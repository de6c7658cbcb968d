import { lazy } from "@x/core/collections";
import { importsModule, stringOf } from "@x/syntax";
import { placeOf, type Route, type Router } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { attributesNamed, type Attribute } from "./attributes.js";
import type { Action, Controller } from "./controllers.js";
import { expandConventional, type RouteValues } from "./conventional.js";
import type { Conventions } from "./conventions.js";
import { replaceTokens, templateOf } from "./path-syntax.js";
import { combineSelectors } from "./selectors.js";
import type { Signatures } from "./signature.js";
import { longVersion, versionOf } from "./versions.js";

function routeValues(scan: Scan, controller: Controller, action: Action, conventions: Conventions): RouteValues {
  const given = (attributes: Attribute[], kind: string): string | undefined => {
    const value = attributesNamed(attributes, kind)[0]?.args[0];
    return value && (stringOf(value) ?? scan.paths(value)[0]);
  };
  const { name } = action.method.declaration;
  return new Map([
    ["area", given([...action.attributes, ...controller.attributes], "Area")],
    ["controller", controller.declaration.name.replace(/Controller$/i, "")],
    [
      "action",
      given(action.attributes, "ActionName") ??
        (conventions.trimsAsyncSuffix ? name.replace(/(?<=.)Async$/, "") : name),
    ],
  ]);
}

/** Undefined stands for any version. */
function versionsOf(controller: Controller, action: Action, { defaultVersion }: Conventions): (string | undefined)[] {
  if (attributesNamed([...action.attributes, ...controller.attributes], "ApiVersionNeutral").length > 0)
    return [undefined];
  const levels = [
    attributesNamed(action.attributes, "MapToApiVersion", "ApiVersion"),
    attributesNamed(controller.attributes, "ApiVersion"),
  ];
  return levels.find((level) => level.length > 0)?.map(({ args }) => versionOf(args)) ?? [defaultVersion];
}

/** Adds the routes of a controller's actions. */
export function addController(
  scan: Scan,
  controller: Controller,
  parent: Router,
  conventions: Conventions,
  signatures: Signatures,
): void {
  const { table } = scan;
  const { declaration, unseenBase } = controller;
  const place = placeOf({ context: declaration, line: declaration.line });
  const router = table.group(parent, conventions.pathBases, place);
  // ASP.NET Framework has attributes of the same names, and other rules.
  if (declaration.file.imports.some(({ module }) => /^System\.Web\.(Http|Mvc)$/.test(module)))
    return table.gap(router, [""], "controllers of ASP.NET Framework are not read", place);
  const isRouted = [controller, ...controller.actions].some(({ providers }) => providers.length > 0);
  if (controller.isPlainClass && !isRouted && !importsModule(declaration.file, /^Microsoft\.AspNetCore\.Mvc/)) return;

  let lacksRoutes = false;
  for (const action of controller.actions) {
    const values = routeValues(scan, controller, action, conventions);
    const method = action.method.declaration;
    const token = (name: string): string => conventions.spellToken(values.get(name) ?? scan.setting(name));
    for (const { route, methods, line } of combineSelectors(
      controller.providers,
      action.providers,
      conventions.prefix,
    )) {
      const routes =
        route === undefined
          ? conventions.routes.flatMap((route) =>
              expandConventional(route, values, (value, constraints) => conventions.spellParameter(value, constraints)),
            )
          : [replaceTokens(route, token)];
      lacksRoutes ||= route === undefined && !conventions.isKnown && conventions.routes.length === 0;
      const { lowercase } = conventions;
      const versions = versionsOf(controller, action, conventions);
      const pathsAt = (spelt: (string | undefined)[]): string[] =>
        routes.flatMap((template) => spelt.map((version) => templateOf(template, { version, lowercase })));
      const isAnnotated = line !== undefined && method.annotations.some((annotation) => annotation.line === line);
      const listed: Route = {
        methods,
        paths: pathsAt(versions),
        place: placeOf({ context: method, line: isAnnotated ? line : method.line }),
        handler: method.name,
        signature: lazy(() => signatures.ofAction(action.method, controller)),
      };
      table.route(router, listed);
      const aliases = pathsAt(versions.map(longVersion)).filter((path) => !listed.paths.includes(path));
      if (aliases.length > 0) table.route(router, { ...listed, paths: aliases, isAlias: true });
    }
  }
  if (lacksRoutes)
    table.gap(
      router,
      [""],
      `${declaration.name} has actions without a route, and no conventional route was found`,
      place,
    );
  if (unseenBase) {
    const name = (key: string): string =>
      key === "controller" ? conventions.spellToken(declaration.name.replace(/Controller$/i, "")) : "{*}";
    const prefixes = combineSelectors(controller.providers, [], conventions.prefix).map(({ route = "" }) =>
      templateOf(replaceTokens(route, name), conventions),
    );
    table.gap(
      router,
      prefixes,
      `${declaration.name} inherits from ${unseenBase}, whose source is not in the project`,
      place,
    );
  }
}
