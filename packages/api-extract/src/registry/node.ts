import { groupBy } from "@x/core/collections";
import type { Scan } from "../scan.js";
import { findInCode, isAmong, type Signs } from "../stacks/signs.js";
import type { FileRouteReader } from "../stacks/node/files/file-routes.js";
import type { Dialect } from "../stacks/node/routers/dialect.js";
import { traceRouters } from "../stacks/node/routers/trace.js";

/** What the folder of a JavaScript stack exports: a router's dialect, or a reader of routes that are files. */
export interface NodeStack {
  dialect?: Dialect;
  readFileRoutes?: FileRouteReader;
}

/** The files of the packages that use a router. That leaves out a monorepo's frontends. */
function filesOfPackagesWith(scan: Scan, files: readonly string[], signs: readonly Signs[]): string[] {
  const packages = groupBy(files, (file) => scan.workspace.packageOf(file));
  const using = [...packages].filter(([{ dependencies }, members]) =>
    signs.some(
      (sign) => [...dependencies].some((name) => isAmong(sign.modules ?? [], name)) || findInCode(scan, members, sign),
    ),
  );
  const wanted = new Set(using.flatMap(([, members]) => members));
  return files.filter((file) => wanted.has(file));
}

export async function readNodeStacks(
  scan: Scan,
  files: readonly string[],
  stacks: readonly (NodeStack & { signs: Signs })[],
): Promise<void> {
  const signs = stacks.filter(({ dialect }) => dialect).map((stack) => stack.signs);
  const dialects = stacks.flatMap(({ dialect }) => dialect ?? []);
  const tracer = await traceRouters(scan, filesOfPackagesWith(scan, files, signs), dialects, signs);
  // A sample application in `examples` or `docs` is no part of the product, unless it is all that there is.
  const product = files.filter((file) => !scan.workspace.isAside(file));
  for (const { readFileRoutes } of stacks) await readFileRoutes?.(scan, tracer, product.length > 0 ? product : files);
}
