// django-ninja: its APIs and routers, and the operations that decorators put on them.
import { argumentOf, libraryOf, stringOf, type Call, type Opaque, type Value } from "@x/syntax";
import { placeOf } from "../../routes/table.js";
import { methodNames } from "../python/dialect.js";
import { ninjaSignature } from "./ninja-signature.js";
import { routePattern, type Pattern } from "./path-syntax.js";
import type { Site } from "./site.js";
import type { UrlOutput } from "./url-table.js";

interface NinjaRouter {
  call: Call;
  operations: { call: Call; path: Value; methods: string[]; handler?: Value }[];
  /** The calls of `add_router`. */
  mounts: Call[];
  /** The calls that add routes which are not read. */
  unread: Call[];
}

const ROUTERS = new Set(["NinjaAPI", "NinjaExtraAPI", "Router", "RouterPaginated"]);
const VERBS = new Set(["get", "post", "put", "patch", "delete"]);

/** `pets/{int:id}` under `/shop` is `shop/pets/<int:id>` to Django. */
function patternOf(parts: readonly string[]): Pattern {
  const path = parts.filter(Boolean).join("/").replace(/\/+/g, "/").replace(/^\//, "");
  return routePattern(path.replaceAll("{", "<").replaceAll("}", ">"));
}

export class NinjaApis {
  private readonly routers = new Map<Value, NinjaRouter>();
  /** By the decorator that each is waiting to be given its function by. */
  private readonly pending = new Map<Value, NinjaRouter["operations"][number]>();

  constructor(private readonly site: Site) {
    site.listeners.push((call, result) => this.onCall(call, result));
  }

  private routerOf(value: Value | undefined): NinjaRouter | undefined {
    return value && this.routers.get(value.kind === "object" && value.base ? value.base : value);
  }

  private onCall(call: Call, result: Opaque): void {
    const { name, callee, args } = call;
    const decorated = this.pending.get(callee);
    if (decorated) decorated.handler = args[0];
    else if (ROUTERS.has(name) && libraryOf(result)?.startsWith("ninja"))
      this.routers.set(result, { call, operations: [], mounts: [], unread: [] });
    const router = decorated ? undefined : this.routerOf(call.receiver);
    if (!router) return;
    if (name === "add_router") router.mounts.push(call);
    else if (name.endsWith("_controllers")) router.unread.push(call);
    else if (VERBS.has(name) || name.endsWith("api_operation")) {
      const [pathAt, methodsAt] = name === "api_operation" ? [1, 0] : [0, 1];
      const methods = VERBS.has(name)
        ? [name.toUpperCase()]
        : methodNames(argumentOf(call, "methods", methodsAt) ?? result);
      const operation = {
        call,
        methods,
        path: argumentOf(call, "path", pathAt) ?? result,
        handler: argumentOf(call, "view_func", 2),
      };
      router.operations.push(operation);
      this.pending.set(result, operation);
    }
  }

  /** Whether it is the `urls` of an API. */
  isUrls({ name, parent }: Opaque): boolean {
    return name === "urls" && this.routerOf(parent) !== undefined;
  }

  report({ parent }: Opaque, output: UrlOutput): void {
    const api = this.routerOf(parent);
    if (!api) return;
    const pages = Object.entries({ docs_url: "/docs", openapi_url: "/openapi.json" }).flatMap(([key, usual]) =>
      api.call.named.has(key) ? (stringOf(api.call.named.get(key)) ?? []) : usual,
    );
    output.library(
      pages.map((page) => patternOf([page])),
      "ninja",
      placeOf(api.call),
    );
    this.reportRouter([api], [], output);
  }

  /** `trail` leads from the API to the router. */
  private reportRouter(trail: NinjaRouter[], prefix: string[], output: UrlOutput): void {
    const { site } = this;
    const { operations = [], mounts = [], unread = [], call: made } = trail.at(-1) ?? {};
    for (const { call, path, methods, handler } of operations) {
      const declaration = handler?.kind === "function" ? handler.declaration : undefined;
      const signature = () => ninjaSignature(site, call, handler, made?.name === "RouterPaginated");
      output.route(
        site.scan.paths(path).map((text) => patternOf([...prefix, text])),
        methods.map((method) => ({ method, name: declaration?.name, framework: "django-ninja", signature })),
        placeOf(call),
      );
    }
    for (const call of unread)
      output.gap([patternOf(prefix)], "the controllers of django-ninja-extra are not read", placeOf(call));
    for (const call of mounts) {
      const given = argumentOf(call, "router", 1);
      const name = stringOf(given);
      const child = this.routerOf(name === undefined ? given : site.importString(name, call.context));
      const [head = ""] = name?.split(".") ?? [];
      const library = name !== undefined && !site.module(head, call.context) ? head : libraryOf(given);
      for (const text of site.scan.paths(argumentOf(call, "prefix", 0) ?? { kind: "literal", value: "" })) {
        const patterns = [patternOf([...prefix, text])];
        if (child && !trail.includes(child)) this.reportRouter([...trail, child], [...prefix, text], output);
        else if (library) output.library(patterns, library, placeOf(call));
        else output.gap(patterns, "the router that is added there could not be followed", placeOf(call));
      }
    }
  }
}
