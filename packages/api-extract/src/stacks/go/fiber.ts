import { stringOf, type Value } from "@x/syntax";
import type { Dialect } from "./dialect.js";

const METHOD = /^(Get|Post|Put|Patch|Delete|Head|Options|Connect|Trace|All)$/;

/** A parameter's name ends at `/`, `-`, `.` or `:`, and may have a constraint, as in `:id<int>?`. */
function templateOf(path: string): string {
  return path.replace(
    /\\(.)|:([^/.:<?\\-]+)(?:<[^>]*>)?(\??)|[*+]/g,
    (match, escaped?: string, name?: string, optional?: string) => {
      if (escaped !== undefined) return escaped;
      return name === undefined ? (match === "*" ? "{*?}" : "{*}") : `{${name}${optional}}`;
    },
  );
}

const isPath = (value: Value | undefined): boolean =>
  value?.kind === "text" || stringOf(value) !== undefined || (value?.kind === "list" && value.items.every(isPath));

export const fiber: Dialect = {
  framework: "fiber",
  module: /^github\.com\/gofiber\/fiber(\/v\d+)?$/,
  constructors: /^New$/,
  appTypes: /^App$/,
  groupTypes: /^(Router|Group)$/,

  traits(constructor) {
    const [config] = constructor?.args ?? [];
    const literal = config?.kind === "opaque" ? config.call?.args.at(-1) : undefined;
    const isSet = (option: string): boolean => {
      const value = literal?.kind === "object" ? literal.slots.get(option) : undefined;
      return value?.kind === "literal" && value.value === true;
    };
    return { pathsIgnoreCase: !isSet("CaseSensitive"), trailingSlash: isSet("StrictRouting") ? "counts" : "ignored" };
  },

  onCall(routing, router, call) {
    const { name, args } = call;
    const paths = (index: number): string[] => routing.paths(args[index]).map(templateOf);
    const add = (methods: string[], index: number): void =>
      routing.route(routing.with(router, args.slice(index + 1, -1), call), call, methods, paths(index), args.at(-1));
    if (name === "Group") return routing.use(routing.group(router, paths(0), call), args.slice(1));
    if (name === "Route" && args.length > 1) return routing.fill(routing.group(router, paths(0), call), args[1], call);
    if (METHOD.test(name)) add([name === "All" ? "ANY" : name.toUpperCase()], 0);
    else if (name === "Add") add(routing.methods(args[0]), 1);
    else if (name === "Mount") routing.mount(router, call, paths(0), args[1]);
    else if (name === "Static")
      routing.route(
        router,
        call,
        ["GET", "HEAD"],
        paths(0).map((path) => `${path}/{*}`),
      );
    else if (/^Listen(TLS)?$/.test(name)) routing.listen(router, args[0]);
    else if (/^Route(Chain)?$/.test(name)) routing.gap(router, paths(0), `the chain of ${name} is not read`, call);
    else if (name === "Use") {
      // Fiber 3 mounts an application with `Use`.
      const app = args.find((arg) => routing.isRouter(arg));
      if (app) routing.mount(router, call, isPath(args[0]) ? paths(0) : [""], app);
      else if (!isPath(args[0])) routing.use(router, args);
    } else if (name !== "Name") return undefined;
    return router;
  },
};
