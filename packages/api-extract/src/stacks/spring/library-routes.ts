// Spring serves these by configuration, with no controller to read.
import { positionFinder } from "@x/core/text";
import { dottedName, fileOf, findArgument, summaryOf, visit } from "@x/syntax";
import { placeOf, type Place, type Router } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { BuildModules } from "../build-modules.js";
import { bodiesOf, callSites, filesWith, sourcesOf } from "../call-sites.js";
import { settingOf } from "./placeholders.js";
import { propertyIn } from "./property-files.js";
import type { Application } from "./settings.js";

interface LibraryRoutes {
  library: string;
  place: Place;
  paths: (setting: (key: string) => string | undefined) => string[];
}

/** An application's router at its context path, and a file that runs in it. */
export interface ApplicationRoot {
  router: Router;
  file: string;
}

const ACTUATOR = "Spring Boot Actuator";
const ACTUATOR_BASE = "management.endpoints.web.base-path";
const SECURITY = "Spring Security";
const SECURITY_DEFAULTS = new Map([
  ["formLogin", ["/login", "/logout"]],
  ["logout", ["/logout"]],
  ["oauth2Login", ["/oauth2", "/logout"]],
]);

const actuatorPaths: LibraryRoutes["paths"] = (setting) => {
  const base = setting(ACTUATOR_BASE) ?? "/actuator";
  return /\w/.test(base) ? [base] : ["/health", "/info", "/metrics", "/prometheus"];
};

const DEPENDENCIES: (Omit<LibraryRoutes, "place"> & { artifact: string })[] = [
  { library: ACTUATOR, artifact: "spring-boot-starter-actuator", paths: actuatorPaths },
  {
    library: "springdoc",
    artifact: "springdoc-openapi",
    paths: (setting) => [setting("springdoc.api-docs.path") ?? "/v3/api-docs", "/swagger-ui"],
  },
];

function fromDependencies(scan: Scan): LibraryRoutes[] {
  return BuildModules.of(scan).all.flatMap(({ file, manifest }) =>
    DEPENDENCIES.flatMap(({ artifact, ...routes }) => {
      const offset = manifest.indexOf(artifact);
      return offset === -1 ? [] : [{ ...routes, place: { file, line: positionFinder(manifest)(offset).line } }];
    }),
  );
}

/** The paths that a filter gives its superclass, as in `super(new AntPathRequestMatcher("/login"))`. */
function fromFilters(scan: Scan, sources: string[]): LibraryRoutes[] {
  const found: LibraryRoutes[] = [];
  for (const [context, body] of filesWith(scan, sources, /\bsuper\s*\(\s*new\s+AntPathRequestMatcher/).flatMap(
    bodiesOf,
  )) {
    visit(body, (node) => {
      const matcher = node.kind === "call" && dottedName(node.callee) === "super" ? findArgument(node, 0) : undefined;
      const path = matcher?.kind === "new" ? scan.constants.string(findArgument(matcher, 0), context) : undefined;
      if (matcher?.kind === "new" && path?.startsWith("/"))
        found.push({ library: SECURITY, place: placeOf({ context, line: matcher.line }), paths: () => [path] });
    });
  }
  return found;
}

function fromSecurity(scan: Scan): LibraryRoutes[] {
  const sources = sourcesOf(scan, ".java");
  const given = callSites(scan, sources, "loginProcessingUrl|logoutUrl|setFilterProcessesUrl");
  const defaults = callSites(scan, sources, [...SECURITY_DEFAULTS.keys()].join("|")).filter(
    ({ name, node, context, place }) => {
      if (name !== "logout") return true;
      // A service's `logout(token)` is given a value, and Spring Security's a customizer or nothing.
      const isSecurity =
        (/^(function|call|)$/.test(findArgument(node, 0)?.kind ?? "") &&
          summaryOf(fileOf(context)).names.has("http")) ||
        (context.kind === "function" && summaryOf(context).names.has("HttpSecurity"));
      return isSecurity && !given.some((other) => other.name === "logoutUrl" && other.place.file === place.file);
    },
  );
  return [
    ...defaults.map(({ name, place }) => ({
      library: SECURITY,
      place,
      paths: () => SECURITY_DEFAULTS.get(name) ?? [],
    })),
    ...given.flatMap(({ node, context, place }) => {
      const path = scan.constants.string(findArgument(node, 0), context);
      return path?.startsWith("/") ? [{ library: SECURITY, place, paths: () => [path] }] : [];
    }),
    ...fromFilters(scan, sources),
  ];
}

export function markLibraryRoutes(scan: Scan, roots: ReadonlyMap<Application, ApplicationRoot>): void {
  const modules = BuildModules.of(scan);
  const found = roots.size > 0 ? [...fromDependencies(scan), ...fromSecurity(scan)] : [];
  for (const [application, root] of roots) {
    const isNear = ({ place: { file } }: LibraryRoutes): boolean =>
      modules.around(root.file).some((module) => module === modules.around(file)[0]) ||
      modules.runTogether(file, root.file);
    const near = found.filter(isNear);
    // Actuator may come with a parent or another starter, and then only its settings show it.
    const configured = application.documents.find(
      ({ properties }) => propertyIn(properties, ACTUATOR_BASE) !== undefined,
    );
    if (configured && !near.some(({ library }) => library === ACTUATOR))
      near.push({ library: ACTUATOR, place: { file: configured.file, line: 1 }, paths: actuatorPaths });
    for (const { library, place, paths } of near)
      scan.table.library(
        root.router,
        paths((key) => settingOf(scan, application, key)),
        `${library} serves it`,
        place,
      );
  }
}
