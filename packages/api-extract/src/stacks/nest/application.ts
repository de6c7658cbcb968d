// What the bootstrap code does to an application: its global prefix and its versioning.
import { formatPlace } from "@x/core/facts";
import { summaryOf, type Call, type FunctionValue, type Opaque, type Value } from "@x/syntax";
import { placeOf, type Place, type Router, type Traits } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { mentions } from "../code.js";
import { nodeConvention } from "../node/exchange/conventions.js";
import { middlewareSignature } from "../node/exchange/middleware.js";
import { addForeignRoutes } from "../node/foreign-routes.js";
import { libraryTypeName } from "../node/handlers.js";
import { isPathArgument, pathTemplates } from "../node/path-syntax.js";
import { noteHandedOver } from "../node/routers/handed-over.js";
import { applyEnvironmentDefaults } from "../node/settings.js";
import { flatten, isLiteral, propertyOf } from "../node/values.js";
import { Tracer } from "../trace.js";
import { applyConfigDefault } from "./config.js";
import { exclusionsOf, type Exclusion } from "./exclusions.js";

export interface Application {
  router: Router;
  rootModule: Value | undefined;
  /** The global prefix, and where it is set. */
  prefix?: { paths: string[]; place: Place };
  exclusions: Exclusion[];
  /** What `useGlobalPipes` and its like are given. */
  pipes: Value[];
  interceptors: Value[];
  guards: Value[];
  /** It is closed without ever listening, as when it is made only to read settings or to seed a database. */
  isTemporary?: boolean;
  /** Set when the version is part of the path. */
  versioning?: { prefix: string; defaultVersion: Value | undefined };
}

const BOOTSTRAP = /\b(NestFactory|setGlobalPrefix|enableVersioning|SwaggerModule|useGlobal(Pipes|Interceptors))\b/;

/** Express ignores case and a slash at the end. Fastify does neither, unless its options say so. */
function traitsOf(adapter: Value | undefined): Traits {
  const isFastify = adapter?.kind === "opaque" && adapter.module === "@nestjs/platform-fastify";
  if (!isFastify || adapter.call?.args.length) return { pathsIgnoreCase: true };
  return { trailingSlash: "counts" };
}

function versioningOf(scan: Scan, options: Value | undefined): Application["versioning"] {
  const type = propertyOf(options, "type");
  if (type && !(type.kind === "opaque" && type.name === "URI")) return undefined;
  const prefix = propertyOf(options, "prefix");
  return {
    prefix: isLiteral(prefix, false) ? "" : prefix ? (scan.paths(prefix)[0] ?? "") : "v",
    defaultVersion: propertyOf(options, "defaultVersion"),
  };
}

export async function findApplications(
  scan: Scan,
  files: string[],
): Promise<{ applications: Application[]; tracer: Tracer }> {
  const { table } = scan;
  const applications = new Map<Router, Application>();

  const configure = (application: Application, call: Call): void => {
    const [first, second] = call.args;
    if (call.name === "listen") table.listen(application.router, propertyOf(first, "port") ?? first);
    if (call.name === "setGlobalPrefix" && first) {
      application.prefix = { paths: pathTemplates(scan, first), place: placeOf(call) };
      const exclusions = exclusionsOf(second);
      application.exclusions = exclusions ?? [];
      if (!exclusions)
        table.gap(application.router, [""], "what the global prefix excludes could not be worked out", placeOf(call));
    } else if (call.name === "close") application.isTemporary ??= true;
    else if (/^(listen|init|getHttpAdapter)$/.test(call.name)) application.isTemporary = false;
    else if (call.name === "useGlobalPipes") application.pipes.push(...call.args);
    else if (call.name === "useGlobalGuards") application.guards.push(...call.args);
    else if (call.name === "useGlobalInterceptors") application.interceptors.push(...call.args);
    else if (call.name === "enableVersioning") {
      application.versioning = versioningOf(scan, first);
      if (first && (first.kind !== "object" || first.open))
        table.gap(application.router, [""], "its versioning could not be worked out", placeOf(call));
    } else if (call.name === "use" && first) {
      const prefixes = second && isPathArgument(first) ? pathTemplates(scan, first) : undefined;
      const mount = { router: application.router, prefixes: prefixes ?? [""], place: placeOf(call) };
      for (const value of flatten(call.args.at(-1))) {
        const { router, place } = mount;
        const read = (handler: FunctionValue) => () =>
          middlewareSignature({ scan, tracer, function: handler, convention: nodeConvention, place });
        if (value.kind === "function") table.configure(router, { middleware: [read(value)] });
        else addForeignRoutes(table, value, { ...mount, isLastUnderPrefix: prefixes !== undefined });
      }
    } else if (/^(get|post|put|patch|delete)$/.test(call.name) && first && second?.kind === "function") {
      // A route on the adapter itself, which no prefix touches.
      table.route(application.router, {
        methods: [call.name.toUpperCase()],
        paths: pathTemplates(scan, first),
        place: placeOf(call),
      });
    }
  };

  const applicationOf = (value: Value | undefined): Application | undefined => {
    const [router] = tracer.routersOf(value);
    if (router) return applications.get(router);
    // A function that configures the application, and whose caller was not found.
    const isTyped =
      value?.kind === "opaque" && libraryTypeName(scan.project, value.type, /^@nestjs\//)?.endsWith("Application");
    return isTyped && applications.size === 1 ? [...applications.values()][0] : undefined;
  };

  const onCall = (call: Call, result: Opaque): Value | undefined => {
    applyEnvironmentDefaults(call, result, (value, name) => tracer.evaluator.member(value, name));
    const [first, second] = call.args;
    if (result.module === "@nestjs/core" && result.path === "NestFactory.create()") {
      const router = table.app("nestjs", placeOf(call), traitsOf(second));
      tracer.routers.set(result, router);
      applications.set(router, { router, rootModule: first, exclusions: [], pipes: [], interceptors: [], guards: [] });
    }
    const documented = result.path === "SwaggerModule.setup()" && applicationOf(second);
    if (documented && first) table.pages(documented.router, pathTemplates(scan, first), "SwaggerModule", placeOf(call));
    const application = applicationOf(call.receiver);
    if (!application) {
      noteHandedOver({ scan, table, tracer }, call);
      return applyConfigDefault(scan, files, call, result);
    }
    configure(application, call);
    return /^(setGlobalPrefix|enableVersioning|use\w*|getHttpAdapter|getInstance)$/.test(call.name)
      ? call.receiver
      : undefined;
  };

  const tracer = new Tracer(scan, {
    isRelevant: (code) => mentions(summaryOf(code).names, BOOTSTRAP),
    onCall,
  });
  await tracer.run(scan.workspace.search(files, BOOTSTRAP));
  // A bootstrap function that was run once with no caller, and once by its caller, counts as the latter.
  const byPlace = new Map([...applications.values()].map((found) => [formatPlace(found.router.place), found]));
  const lasting = [...byPlace.values()].filter(({ isTemporary }) => !isTemporary);
  return { applications: lasting.length > 0 ? lasting : [...byPlace.values()], tracer };
}
