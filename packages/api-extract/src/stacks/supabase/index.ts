// Supabase's edge functions. Each is a Deno server, which is given the requests under `/functions/v1/<name>`.
import { posix } from "node:path";
import { groupBy } from "@x/core/collections";
import { lastName, type SourceFile, type Value } from "@x/syntax";
import { callsIn } from "../code.js";
import { fetchConvention } from "../node/exchange/conventions.js";
import { evaluatedIn, exportedValue } from "../node/files/exports.js";
import { FileRoutes, type FileRouteReader } from "../node/files/file-routes.js";
import { propertyOf } from "../node/values.js";
import type { Tracer } from "../trace.js";

const ENTRY = /(^|\/)supabase\/functions\/[^_/][^/]*\/index\.[jt]sx?$/;
const BASE = "/functions/v1";
const OWN_SERVICES = ["/rest/v1", "/auth/v1", "/storage/v1", "/realtime/v1", "/graphql/v1"];

/** What `Deno.serve` or the standard library's `serve` is given, or else `export default { fetch }`. */
function handlerIn(tracer: Tracer, file: SourceFile): Value {
  const given = callsIn(file.body)
    .find(({ callee }) => lastName(callee) === "serve")
    ?.args.at(-1)?.value;
  const value = given ? evaluatedIn(tracer, file, given) : exportedValue(tracer, file, "default");
  return propertyOf(value, "fetch") ?? propertyOf(value, "handler") ?? value;
}

export const readFileRoutes: FileRouteReader = async (scan, tracer, files) => {
  const { table } = scan;
  const entries = await scan.parse(files.filter((path) => ENTRY.test(path)));
  for (const functions of groupBy(entries, ({ path }) => posix.dirname(posix.dirname(path))).values()) {
    const app = table.app("supabase", { file: functions[0]?.path ?? "", line: 1 });
    table.library(app, OWN_SERVICES, "Supabase serves its own APIs there", app.place);
    const routes = new FileRoutes(scan, tracer, table.group(app, [BASE], app.place), fetchConvention);
    for (const file of functions) {
      const value = handlerIn(tracer, file);
      const place = {
        file: file.path,
        line: value.kind === "function" && value.declaration.file === file ? value.declaration.line : 1,
      };
      // A router's own paths begin with the function's name.
      const routers = routes.routersBehind(value);
      for (const router of routers) table.mount(routes.router, router, [""], place);
      const paths = [posix.basename(posix.dirname(file.path))];
      if (routers.length === 0) routes.add({ paths, place, value: () => value, takesSubpaths: true });
    }
  }
};
