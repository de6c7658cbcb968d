// Calls of other libraries that change where an app is served, or add routes to it.
import { dottedName, stringOf, type Call, type Opaque, type Value } from "@x/syntax";
import { placeOf, type Router } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import type { Tracer } from "../trace.js";
import { argument, type Dialect } from "./dialect.js";

const ADDS_ROUTES = /^(flask_(appbuilder|admin|classful|security|user|restless)|sqladmin|starlette_admin)\b/;

/** `DispatcherMiddleware(app.wsgi_app, {root: app})` serves the same routes again, under a prefix of the deployment. */
function mountsItself({ node }: Call): boolean {
  const [inner, mounts] = node?.args.map(({ value }) => value) ?? [];
  const app = inner && dottedName(inner)?.replace(/\.wsgi_app$/, "");
  return (
    app !== undefined &&
    mounts?.kind === "object" &&
    mounts.properties.every(
      ({ key, value }) => typeof key === "object" && key.kind !== "literal" && dottedName(value) === app,
    )
  );
}

/** Werkzeug's `DispatcherMiddleware(app, {"/prefix": other})`. */
function dispatch({ table }: Scan, tracer: Tracer, call: Call): void {
  const mounts = argument(call, "mounts", 1);
  const place = placeOf(call);
  const root = table.app("flask", place);
  const appsIn = (value: Value | undefined): Router[] =>
    tracer.routersOf(value?.kind === "opaque" && value.name === "wsgi_app" ? value.parent : value);
  if (mountsItself(call)) return;
  if (mounts && (mounts.kind !== "object" || mounts.open))
    table.gap(root, [""], "the prefixes of this dispatcher are known only at run time", place);
  if (mounts?.kind !== "object") return;
  for (const prefix of mounts.slots.keys()) {
    const apps = appsIn(mounts.slots.get(prefix));
    for (const app of apps) table.mount(root, app, [prefix], place);
    if (apps.length === 0) table.gap(root, [prefix], "the app that is mounted there could not be followed", place);
  }
}

export function onLibraryCall(scan: Scan, tracer: Tracer, call: Call, module: string): void {
  if (call.name === "DispatcherMiddleware" && module.startsWith("werkzeug")) return dispatch(scan, tracer, call);
  const library = ADDS_ROUTES.exec(module)?.[1];
  for (const app of library === undefined ? [] : tracer.routersOf(argument(call, "app", 0)))
    scan.table.gap(app, [""], `routes that ${library} adds are not read`, placeOf(call));
}

/**
 * A router has no use but to be given routes or be included, so code that is handed one and is not read may do either.
 * Every extension is handed the application, so that counts only when the callee is not known, or is told a path too.
 */
export function onUnknownCall({ table }: Scan, tracer: Tracer, call: Call, result: Opaque, dialects: Dialect[]): void {
  // What `importlib` loads is the project's code, not a library's.
  const module = result.module === "importlib" ? undefined : result.module;
  const { callee, name, args, named } = call;
  const given = [...args, ...named.values()];
  const routers = given.flatMap((value) => tracer.routersOf(value));
  // A built-in function, such as `isinstance`, has neither a module nor a receiver.
  const isBuiltIn = callee.kind === "opaque" && module === undefined && !callee.parent && !callee.call;
  if (routers.length === 0 || callee.kind !== "opaque" || isBuiltIn || name === "DispatcherMiddleware") return;
  const path = given.map(stringOf).find((text) => text !== undefined && /^\/\w/.test(text));
  const reason = `a router is handed to ${name}, whose code was not read`;
  for (const router of routers) {
    if (router.isApp && module !== undefined && path !== undefined)
      table.library(router, [path], reason, placeOf(call));
    else if (!isKnownObject(call) && (!router.isApp || module === undefined))
      table.gap(
        dialects.find(({ framework }) => framework === router.framework)?.handOver?.(router) ?? router,
        [""],
        reason,
        placeOf(call),
      );
  }
}

/** `db.init_app(app)` and `apps.append(app)` are calls on something that was seen to be made. */
function isKnownObject({ name, receiver }: Call): boolean {
  return name === "init_app" || (receiver !== undefined && receiver.kind !== "opaque");
}
