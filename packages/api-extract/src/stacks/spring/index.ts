import { alternatives, constant, summaryOf, type Value } from "@x/syntax";
import { placeOf, type Router, type Traits } from "../../routes/table.js";
import { joinPaths } from "../../routes/template.js";
import type { Scan } from "../../scan.js";
import { BuildModules } from "../build-modules.js";
import { firstMerged, type MergedAnnotation } from "./annotations.js";
import { Applications } from "./applications.js";
import { CONTEXT_PATH, codedContextPaths, type CodedContextPath } from "./context-path.js";
import { MAPPING, findControllers, unseenSupertypes, type Controller } from "./controllers.js";
import { readFunctionalRoutes } from "./functional.js";
import { GeneratedInterfaces, findDelegates } from "./generated.js";
import { readHandlerMappings } from "./handler-mappings.js";
import { markLibraryRoutes, type ApplicationRoot } from "./library-routes.js";
import { templateOf } from "./path-syntax.js";
import { fillPlaceholders, settingOf } from "./placeholders.js";
import { readPrefixes, type Prefix } from "./prefixes.js";
import type { Application } from "./settings.js";
import { Signatures } from "./signature.js";
import { readTraits } from "./traits.js";
import { bootVersion } from "./version.js";

const DEFAULT_PORT = 8080;

function attributeValues({ constants }: Scan, mapping: MergedAnnotation | undefined, name: string): Value[] {
  const attribute = mapping?.attributes.get(name);
  const value = attribute && constants.evaluate(attribute.value, attribute.context);
  return value?.kind === "list" ? value.items : value ? alternatives(value) : [];
}

function methodsOf(scan: Scan, mapping: MergedAnnotation | undefined): string[] {
  const shortcut = /^(Get|Post|Put|Patch|Delete)/.exec(mapping?.name ?? "");
  if (shortcut) return [shortcut[0].toUpperCase()];
  const names = attributeValues(scan, mapping, "method").map((value) =>
    value.kind === "opaque" ? value.name : value.kind === "literal" ? String(value.value) : "",
  );
  return names.filter(Boolean);
}

function templatesOf(scan: Scan, application: Application, mapping: MergedAnnotation | undefined): string[] {
  const paths = attributeValues(scan, mapping, "value").flatMap((value) => scan.paths(value));
  return paths.length > 0 ? paths.map((path) => templateOf(fillPlaceholders(scan, application, path))) : [""];
}

/** The router at the application's context path and servlet path. */
function rootOf(
  scan: Scan,
  application: Application,
  file: string,
  inCode: CodedContextPath[],
  traits: Traits,
): Router {
  const { table } = scan;
  const setting = (...keys: string[]): string | undefined =>
    keys.map((key) => settingOf(scan, application, key)).find((value) => value !== undefined);
  const [contextPath, servletPath = ""] =
    bootVersion(scan, file) === 1
      ? [setting("server.context-path"), setting("server.servlet-path")]
      : [setting(CONTEXT_PATH, "spring.webflux.base-path"), setting("spring.mvc.servlet.path")];
  const coded = inCode.find(
    (candidate) =>
      (!candidate.isDefault || contextPath === undefined) &&
      BuildModules.of(scan).runTogether(candidate.place.file, file),
  );
  const base = coded ? (scan.configured(CONTEXT_PATH) ?? fillPlaceholders(scan, application, coded.text)) : contextPath;
  const place = coded?.place ?? { file: application.documents[0]?.file ?? file, line: 1 };
  const app = table.app("spring", place, traits);
  table.listen(app, constant(setting("server.port") ?? DEFAULT_PORT));
  for (const document of application.unreadable)
    table.gap(app, [""], "a settings file that may hold a context path is not valid YAML", document);
  return table.group(app, [joinPaths(base ?? "", servletPath.replace(/\/\*$/, "")).replace(/\/$/, "")], place);
}

export async function read(scan: Scan, files: string[]): Promise<void> {
  const { project, table } = scan;
  const applications = Applications.of(scan);
  const signatures = new Signatures(scan);
  const prefixesOf = readPrefixes(scan);
  const outerPrefixesOf = readHandlerMappings(scan);
  const contextPaths = codedContextPaths(scan);
  const traitsOf = readTraits(scan);
  const generated = new GeneratedInterfaces(scan);
  const roots = new Map<Application, ApplicationRoot>();
  const rootFor = (application: Application, file: string): Router => {
    const root = roots.get(application) ?? {
      router: rootOf(scan, application, file, contextPaths, traitsOf(file)),
      file,
    };
    roots.set(application, root);
    return root.router;
  };

  const addController = async (controller: Controller, application: Application, parent: Router): Promise<void> => {
    const { declaration, hierarchy } = controller;
    const place = placeOf({ context: declaration, line: declaration.line });
    const shared = firstMerged(project, hierarchy, MAPPING);
    const prefixes = templatesOf(scan, application, shared);
    const router = table.group(parent, prefixes, place);
    // `/board/*` on the class and `/list` on a method make `/board/list`.
    const starless = prefixes.map((prefix) => prefix.replace(/\/\{wildcard\}$/, ""));
    const belowStar = starless.join() === prefixes.join() ? router : table.group(parent, starless, place);
    const unseen = unseenSupertypes(project, controller);
    const isMapped = (name: string): boolean =>
      hierarchy.some(({ methods }) =>
        methods.some((member) => member.name === name && firstMerged(project, [member], MAPPING)),
      );
    const isGenerated = unseen.length > 0 && unseen.every((name) => name.endsWith("Api"));
    const operations = isGenerated ? await generated.routesOf(declaration, isMapped) : undefined;
    // A class without a mapping has the interface's, which holds the server's path only if the build asks for that.
    const takesBase =
      operations &&
      !shared &&
      BuildModules.of(scan)
        .around(place.file)
        .some(({ manifest }) => manifest.includes("api_interface"));
    for (const { route, bases } of operations ?? [])
      table.route(takesBase ? table.group(router, bases.slice(0, 1), place) : router, route);
    for (const name of operations ? [] : unseen)
      table.gap(router, [""], `${declaration.name} inherits from ${name}, whose source is not in the project`, place);
    for (const chain of controller.methods) {
      const mapping = firstMerged(
        project,
        chain.map((link) => link.declaration),
        MAPPING,
      );
      if (!mapping) continue;
      const { declaration: method } = chain.find((link) => link.declaration.body) ?? chain[0];
      const methods = [...new Set([...methodsOf(scan, shared), ...methodsOf(scan, mapping)])];
      const paths = templatesOf(scan, application, mapping);
      table.route(paths.includes("") ? router : belowStar, {
        methods: methods.length > 0 ? methods : ["ANY"],
        paths,
        fallback:
          [...summaryOf(method).strings].some((text) => text.startsWith("forward:")) ||
          paths.every((path) => joinPaths(...prefixes, path).startsWith("/{*")),
        place: placeOf({ context: method, line: firstMerged(project, [method], MAPPING)?.line ?? method.line }),
        handler: method.name,
        signature: () => signatures.of(controller, chain, methods),
      });
    }
  };

  for (const controller of await findControllers(scan, files)) {
    const { path } = controller.declaration.file;
    for (const application of applications.running(path)) {
      const under = (parent: Router, prefixes: Prefix[] | undefined): Router[] =>
        prefixes?.map(({ text, place }) =>
          table.group(parent, [templateOf(fillPlaceholders(scan, application, text)).replace(/\/$/, "")], place),
        ) ?? [parent];
      for (const outer of under(rootFor(application, path), outerPrefixesOf(controller)))
        for (const router of under(outer, prefixesOf(controller))) await addController(controller, application, router);
    }
  }
  for (const type of await findDelegates(scan, files)) {
    const place = placeOf({ context: type, line: type.line });
    const operations = await generated.routesOf(type);
    for (const root of applications.running(place.file).map((application) => rootFor(application, place.file))) {
      for (const { route, bases } of operations ?? []) table.route(table.group(root, bases.slice(0, 1), place), route);
      if (!operations) table.gap(root, [""], `no OpenAPI file has the operations that ${type.name} implements`, place);
    }
  }
  await readFunctionalRoutes(scan, files, (file) => ({
    templates: (path) =>
      applications.running(file).map((application) => templateOf(fillPlaceholders(scan, application, path))),
    routers: applications.running(file).map((application) => rootFor(application, file)),
  }));
  markLibraryRoutes(scan, roots);
}
