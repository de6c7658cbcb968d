// What the bootstrap code does to an application: its global prefix and its versioning.
import { formatPlace } from "@x/core/facts";
import { summaryOf, type Call, type Opaque, type Value } from "@x/syntax";
import { placeOf, type Place, type Router } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { mentions } from "../code.js";
import { addForeignRoutes } from "../node/foreign-routes.js";
import { libraryTypeName } from "../node/handlers.js";
import { isPathArgument, pathTemplates } from "../node/path-syntax.js";
import { applyEnvironmentDefaults } from "../node/settings.js";
import { flatten, isLiteral, propertyOf } from "../node/values.js";
import { Tracer } from "../trace.js";
import { applyConfigDefault } from "./config.js";

export interface Exclusion {
  template: string;
  /** Absent for every method. */
  method?: string;
}

export interface Application {
  router: Router;
  rootModule: Value | undefined;
  /** The global prefix, and where it is set. */
  prefix?: { paths: string[]; place: Place };
  exclusions: Exclusion[];
  /** It is closed without ever listening, as when it is made only to read settings or to seed a database. */
  isTemporary?: boolean;
  /** Set when the version is part of the path. */
  versioning?: { prefix: string; defaultVersion: Value | undefined };
}

const BOOTSTRAP = /\b(NestFactory|setGlobalPrefix|enableVersioning|SwaggerModule|useGlobal(Pipes|Interceptors))\b/;

function exclusionsOf(scan: Scan, exclude: Value | undefined): Exclusion[] {
  return flatten(exclude).flatMap((entry) => {
    const method = propertyOf(entry, "method");
    const name = method?.kind === "opaque" && method.name !== "ALL" ? method.name : undefined;
    return pathTemplates(scan, propertyOf(entry, "path") ?? entry).map((template) => ({ template, method: name }));
  });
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

export async function findApplications(scan: Scan, files: string[]): Promise<Application[]> {
  const { table } = scan;
  const applications = new Map<Router, Application>();

  const configure = (application: Application, call: Call): void => {
    const [first, second] = call.args;
    if (call.name === "setGlobalPrefix" && first) {
      application.prefix = { paths: pathTemplates(scan, first), place: placeOf(call) };
      application.exclusions = exclusionsOf(scan, propertyOf(second, "exclude"));
    } else if (call.name === "close") application.isTemporary ??= true;
    else if (/^(listen|init|getHttpAdapter)$/.test(call.name)) application.isTemporary = false;
    else if (call.name === "enableVersioning") application.versioning = versioningOf(scan, first);
    else if (call.name === "use" && first) {
      const prefixes = second && isPathArgument(first) ? pathTemplates(scan, first) : undefined;
      const mount = { router: application.router, prefixes: prefixes ?? [""], place: placeOf(call) };
      for (const value of flatten(call.args.at(-1)))
        addForeignRoutes(table, value, { ...mount, isLastUnderPrefix: prefixes !== undefined });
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
      const router = table.app("nestjs", placeOf(call));
      tracer.routers.set(result, router);
      applications.set(router, { router, rootModule: first, exclusions: [] });
    }
    const documented = result.path === "SwaggerModule.setup()" && applicationOf(second);
    if (documented && first) table.pages(documented.router, pathTemplates(scan, first), "SwaggerModule", placeOf(call));
    const application = applicationOf(call.receiver);
    if (!application) return applyConfigDefault(scan, files, call, result);
    configure(application, call);
    return /^(setGlobalPrefix|enableVersioning|use\w*|getHttpAdapter|getInstance)$/.test(call.name)
      ? call.receiver
      : undefined;
  };

  const tracer = new Tracer(scan, {
    isRelevant: (code) => mentions(summaryOf(code).names, BOOTSTRAP),
    sign: BOOTSTRAP,
    onCall,
  });
  await tracer.run(files);
  // A bootstrap function that was run once with no caller, and once by its caller, counts as the latter.
  const byPlace = new Map([...applications.values()].map((own) => [formatPlace(own.router.place), own]));
  const lasting = [...byPlace.values()].filter(({ isTemporary }) => !isTemporary);
  return lasting.length > 0 ? lasting : [...byPlace.values()];
}
