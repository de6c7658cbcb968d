import type { TypeDeclaration, Value } from "@x/syntax";
import type { Router } from "../../routes/table.js";
import { joinPaths } from "../../routes/template.js";
import type { Scan } from "../../scan.js";
import { flatten } from "../node/values.js";
import { findApplications, type Application } from "./application.js";
import { readController, type Controller } from "./controllers.js";
import { enhancersOf, providedEnhancers, type ProvidedEnhancers } from "./enhancers.js";
import { isExcluded } from "./exclusions.js";
import { readModules } from "./modules.js";
import { nestSignature } from "./signature.js";

type Settings = Pick<Application, "prefix" | "exclusions" | "versioning" | "pipes" | "interceptors" | "guards"> & {
  moduleFiles?: ReadonlySet<string>;
};

const NO_SETTINGS: Settings = { exclusions: [], pipes: [], interceptors: [], guards: [] };

/** The path with each of its version segments in front. */
function versioned(scan: Scan, { versioning }: Settings, version: Value | undefined, path: string): string[] {
  const segments = flatten(version ?? versioning?.defaultVersion).flatMap((option) =>
    !versioning || (option.kind === "opaque" && option.name === "VERSION_NEUTRAL")
      ? [""]
      : scan.paths(option).map((text) => versioning.prefix + text),
  );
  return (segments.length > 0 ? segments : [""]).map((segment) => joinPaths(segment, path));
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

export async function read(scan: Scan, files: string[]): Promise<void> {
  const { table } = scan;
  const { applications: found, tracer } = await findApplications(scan, files);
  let enhancers: ProvidedEnhancers | undefined;
  const provided = (): ProvidedEnhancers => (enhancers ??= providedEnhancers(scan, files));

  const add = (router: Router, settings: Settings, controller: Controller, modulePaths: string[]): void => {
    const inModule = (paths: string[]): string[] =>
      modulePaths.flatMap((start) => paths.map((path) => joinPaths(start, path)));
    const { prefix, exclusions } = settings;
    const prefixed = prefix ? table.group(router, prefix.paths, prefix.place) : router;
    for (const action of controller.actions) {
      scan.routeFiles.add(action.declaration.file);
      for (const path of inModule(action.paths)) {
        table.route(isExcluded(exclusions, action.method, path) ? router : prefixed, {
          methods: [action.method],
          paths: versioned(scan, settings, action.version, path),
          place: action.place,
          handler: action.declaration.name,
          signature: () => nestSignature(scan, tracer, action, enhancersOf(scan, action, settings, provided())),
        });
      }
    }
    const prefixes = inModule(controller.paths).flatMap((path) => versioned(scan, settings, controller.version, path));
    if (controller.unread) table.gap(prefixed, prefixes, controller.unread, controller.place);
  };

  const controllerFiles = await scan.parse(scan.workspace.search(files, /@[\w.]*Controller\b/));
  const registered = new Set<TypeDeclaration>();
  const applications = found.map((application) => {
    const { controllers, foreign, proxies, isComplete, moduleFiles } = readModules(scan, application.rootModule);
    for (const { prefixes, reason, place } of foreign) table.gap(application.router, prefixes, reason, place);
    for (const { prefixes, place } of proxies) {
      const router = table.group(application.router, application.prefix?.paths ?? [""], place);
      table.gap(router, prefixes, "requests are passed to a proxy", place);
    }
    for (const { type, prefixes } of controllers) {
      const controller = readController(scan, type);
      for (const { declaration } of scan.project.ancestors(type.declaration)) registered.add(declaration);
      for (const { owner } of controller?.actions ?? []) registered.add(owner.declaration);
      if (controller) add(application.router, { ...application, moduleFiles }, controller, prefixes);
    }
    return { ...application, isComplete, moduleFiles };
  });

  for (const declaration of controllerFiles.flatMap(({ types }) => types)) {
    const isCandidate =
      declaration.kind === "class" && !registered.has(declaration) && !declaration.modifiers.includes("abstract");
    const controller = isCandidate ? readController(scan, scan.constants.typeValue(declaration)) : undefined;
    if (!controller) continue;
    const closeness = ({ router }: Application): number => sharedLength(router.place.file, declaration.file.path);
    const [nearest] = applications.toSorted((a, b) => closeness(b) - closeness(a));
    // A list of modules that could not be read in full is taken to hold it.
    const router =
      nearest && !nearest.isComplete
        ? nearest.router
        : { ...table.router("nestjs", controller.place), isUnused: nearest !== undefined };
    add(router, nearest ?? NO_SETTINGS, controller, [""]);
  }
}
