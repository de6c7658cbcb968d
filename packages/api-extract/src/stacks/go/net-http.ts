import type { Dialect } from "./dialect.js";

/** The parts of `[METHOD ]path`. */
export function splitPattern(pattern: string): { method: string; path: string } {
  const [, method, path = pattern] = /^([^\s/]+)[ \t]+(.*)$/.exec(pattern) ?? [];
  return { method: method !== undefined && /^[A-Z]+$/.test(method) ? method : "ANY", path };
}

/** A pattern that ends in a slash takes everything below it, unless it ends in `{$}`. */
function templateOf(path: string): string {
  return path
    .replace(/^[\w.:-]+(?=\/)/, "")
    .replace(/\/$/, "/{*?}")
    .replace(/\{(\w+)\.\.\.\}$/, "{*$1}")
    .replace(/\{\$\}$/, "");
}

export const netHttp: Dialect = {
  framework: "net/http",
  module: /^net\/http$/,
  constructors: /^(NewServeMux|ServeMux)$/,
  appTypes: /^ServeMux$/,

  onCall(routing, router, call) {
    if (!/^Handle(Func)?$/.test(call.name)) return;
    for (const { method, path } of routing.paths(call.args[0]).map(splitPattern))
      routing.route(router, call, [method], [templateOf(path)], call.args[1]);
  },
};
