import { mapBraces } from "../brace-syntax.js";
import type { Dialect } from "./dialect.js";
import { splitPattern } from "./net-http.js";

const METHOD = /^(Get|Post|Put|Patch|Delete|Head|Options|Connect|Trace)$/;

function templateOf(path: string): string {
  return mapBraces(
    path,
    (inner) => `{${inner.replace(/:[^]*/, "")}}`,
    (text) => text.replace(/\*$/, "{*}"),
  );
}

export const chi: Dialect = {
  framework: "chi",
  module: /^github\.com\/(go-chi|pressly)\/chi(\/v\d+)?$/,
  constructors: /^New(Router|Mux)$/,
  appTypes: /^Mux$/,
  groupTypes: /^Router$/,

  traits: () => ({ trailingSlash: "counts" }),

  onCall(routing, router, call) {
    const { name, args } = call;
    // A mounted router's `/` is served with the slash and without it.
    const paths = (index: number): string[] =>
      routing
        .paths(args[index])
        .flatMap((path) => (path === "/" && name !== "Route" && name !== "Mount" ? ["/", ""] : [templateOf(path)]));
    if (name === "With") return routing.with(router, args, call);
    if (name === "Use") routing.use(router, args);
    if (name === "Group") return routing.fill(routing.group(router, [""], call), args[0], call);
    if (name === "Route") return routing.fill(routing.group(router, paths(0), call), args[1], call);
    if (name === "Mount") routing.mount(router, call, paths(0), args[1]);
    else if (METHOD.test(name)) routing.route(router, call, [name.toUpperCase()], paths(0), args[1]);
    else if (/^Method(Func)?$/.test(name)) routing.route(router, call, routing.methods(args[0]), paths(1), args[2]);
    else if (/^Handle(Func)?$/.test(name)) {
      for (const { method, path } of routing.paths(args[0]).map(splitPattern))
        routing.route(router, call, [method], [templateOf(path)], args[1]);
    }
    return undefined;
  },
};
