import type { Dialect } from "./dialect.js";

const METHOD = /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|CONNECT|TRACE|Any)$/;

function templateOf(path: string): string {
  return path.replace(/\\:|:([^/]*)|\*.*/g, (match, name?: string) =>
    match === "\\:" ? ":" : name === undefined ? "{*}" : `{${name}}`,
  );
}

export const echo: Dialect = {
  framework: "echo",
  module: /^github\.com\/labstack\/echo(\/v\d+)?$/,
  constructors: /^New(WithConfig)?$/,
  appTypes: /^Echo$/,
  groupTypes: /^Group$/,

  traits: () => ({ trailingSlash: "counts" }),

  onCall(routing, router, call) {
    const { name, args } = call;
    const paths = (index: number): string[] => routing.paths(args[index]).map(templateOf);
    if (name === "Group") return routing.use(routing.group(router, paths(0), call), args.slice(1));
    if (name === "Host") return routing.group(router, [""], call);
    if (name === "Use" || name === "Pre") routing.use(router, args);
    else if (/^Start(TLS)?$/.test(name)) routing.listen(router, args[0]);
    else if (METHOD.test(name))
      routing.route(routing.with(router, args.slice(2), call), call, [name.toUpperCase()], paths(0), args[1]);
    else if (name === "Add" || name === "Match")
      routing.route(router, call, routing.methods(args[0]), paths(1), args[2]);
    else if (/^File(FS)?$/.test(name)) routing.route(router, call, ["GET"], paths(0));
    else if (/^Static(FS)?$/.test(name)) {
      const files = paths(0).map((path) => `${path}/{*}`);
      routing.route(router, call, ["GET"], files);
    } else if (name === "AddRoute") routing.gap(router, [""], "AddRoute is not read", call);
    return undefined;
  },
};
