import { Evaluator, type TypeDeclaration, type Value } from "@x/syntax";
import type { Router } from "../../routes/table.js";
import { expandOptional, joinPaths } from "../../routes/template.js";
import type { Scan } from "../../scan.js";
import { flatten } from "../node/values.js";
import { findApplications, type Application, type Exclusion } from "./application.js";
import { readController, type Controller } from "./controllers.js";
import { readModules } from "./modules.js";
import { nestSignature } from "./signature.js";

type Settings = Pick<Application, "prefix" | "exclusions" | "versioning">;

const NO_SETTINGS: Settings = { exclusions: [] };
/** How far calls are followed to learn what a method returns. */
const INFERENCE_DEPTH = 4;

/** Nest matches an exclusion against the route's own pattern, as if that were a request's path. */
function isExcluded({ template, method }: Exclusion, routeMethod: string, path: string): boolean {
  const segments = joinPaths(path).split("/");
  const matches = (pattern: string): boolean => {
    const parts = pattern.split("/");
    const rest = parts.findIndex((part) => part.includes("{*"));
    const fixed = rest === -1 ? parts : parts.slice(0, rest);
    const hasLength = rest === -1 ? segments.length === parts.length : segments.length > rest;
    return (
      hasLength &&
      fixed.every(
        (part, index) =>
          part.toLowerCase() === segments[index]?.toLowerCase() || (part.startsWith("{") && segments[index] !== ""),
      )
    );
  };
  return (method === undefined || method === routeMethod) && expandOptional(template).some(matches);
}

/** The path with each of its version segments in front. */
function versioned(scan: Scan, { versioning }: Settings, version: Value | undefined, path: string): string[] {
  const segments = flatten(version ?? versioning?.defaultVersion).flatMap((own) =>
    !versioning || (own.kind === "opaque" && own.name === "VERSION_NEUTRAL")
      ? [""]
      : scan.paths(own).map((text) => versioning.prefix + text),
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
  const evaluator = new Evaluator(scan.project, {
    lazy: true,
    enter: ({ declaration }, { callers }) => !declaration.returnType && callers.length < INFERENCE_DEPTH,
  });

  const add = (router: Router, settings: Settings, controller: Controller, modulePaths: string[]): void => {
    const inModule = (paths: string[]): string[] =>
      modulePaths.flatMap((start) => paths.map((path) => joinPaths(start, path)));
    const { prefix, exclusions } = settings;
    const prefixed = prefix ? table.group(router, prefix.paths, prefix.place) : router;
    for (const action of controller.actions) {
      scan.routeFiles.add(action.declaration.file);
      for (const path of inModule(action.paths)) {
        table.route(exclusions.some((exclusion) => isExcluded(exclusion, action.method, path)) ? router : prefixed, {
          methods: [action.method],
          paths: versioned(scan, settings, action.version, path),
          place: action.place,
          handler: action.declaration.name,
          signature: () => nestSignature(scan, evaluator, action),
        });
      }
    }
    const prefixes = inModule(controller.paths).flatMap((path) => versioned(scan, settings, controller.version, path));
    if (controller.unread) table.gap(prefixed, prefixes, controller.unread, controller.place);
  };

  const controllerFiles = await scan.parse(scan.matching(files, /@\w*Controller\(/));
  const registered = new Set<TypeDeclaration>();
  const applications = (await findApplications(scan, files)).map((application) => {
    const { controllers, foreign, proxies, isComplete } = readModules(scan, application.rootModule);
    for (const { prefixes, reason, place } of foreign) table.gap(application.router, prefixes, reason, place);
    for (const { prefixes, place } of proxies) {
      const router = table.group(application.router, application.prefix?.paths ?? [""], place);
      table.gap(router, prefixes, "requests are passed to a proxy", place);
    }
    for (const { type, prefixes } of controllers) {
      const controller = readController(scan, type);
      for (const { declaration } of scan.project.ancestors(type.declaration)) registered.add(declaration);
      for (const { owner } of controller?.actions ?? []) registered.add(owner.declaration);
      if (controller) add(application.router, application, controller, prefixes);
    }
    return { ...application, isComplete };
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
