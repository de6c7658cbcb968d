import { constant } from "@x/syntax";
import type { Router } from "../../routes/table.js";
import type { Dialect } from "./dialect.js";

const METHOD = /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|Any)$/;

export function templateOf(path: string): string {
  return path.replace(/\\:|([:*])([^/]*)/g, (_, sigil?: string, name?: string) =>
    sigil === undefined ? ":" : `{${sigil === "*" ? "*" : ""}${name}}`,
  );
}

export const gin: Dialect = {
  framework: "gin",
  module: /^github\.com\/gin-gonic\/gin$/,
  constructors: /^(New|Default)$/,
  appTypes: /^Engine$/,
  groupTypes: /^(RouterGroup|IRouter|IRoutes)$/,

  onCall(routing, router, call) {
    const { name, args } = call;
    const paths = (index: number): string[] => routing.paths(args[index]).map(templateOf);
    const handlerAfter = (index: number) => args.slice(index + 1).at(-1);
    const through = (index: number): Router => routing.with(router, args.slice(index + 1, -1), call);
    if (name === "Group") return routing.use(routing.group(router, paths(0), call), args.slice(1));
    if (name === "Use") return routing.use(router, args);
    if (METHOD.test(name)) routing.route(through(0), call, [name.toUpperCase()], paths(0), handlerAfter(0));
    else if (name === "Handle" || name === "Match")
      routing.route(through(1), call, routing.methods(args[0]), paths(1), handlerAfter(1));
    else if (/^Run(TLS)?$/.test(name)) routing.listen(router, args[0] ?? constant(8080));
    else if (/^StaticFile(FS)?$/.test(name)) routing.route(router, call, ["GET", "HEAD"], paths(0));
    else if (/^Static(FS)?$/.test(name)) {
      const files = paths(0).map((path) => `${path}/{*filepath}`);
      routing.route(router, call, ["GET", "HEAD"], files);
    } else if (name !== "With") return undefined;
    return router;
  },
};
