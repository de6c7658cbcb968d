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
async function filesOfPackagesWith(
  scan: Scan,
  files: readonly string[],
  likely: readonly string[],
  signs: readonly Signs[],
): Promise<string[]> {
  const { workspace } = scan;
  const modules = signs.flatMap((sign) => sign.modules ?? []);
  const using = new Set(
    workspace.packages().filter(({ dependencies }) => [...dependencies].some((name) => isAmong(modules, name))),
  );
  for (const [home, members] of groupBy(likely, (file) => workspace.packageOf(file)))
    for (const sign of signs) if (!using.has(home) && (await findInCode(scan, members, sign))) using.add(home);
  return files.filter((file) => using.has(workspace.packageOf(file)));
}

/** `likely` are the files whose code may show a sign of a stack. */
export async function readNodeStacks(
  scan: Scan,
  files: readonly string[],
  likely: readonly string[],
  stacks: readonly (NodeStack & { signs: Signs })[],
): Promise<void> {
  const signs = stacks.filter(({ dialect }) => dialect).map((stack) => stack.signs);
  const dialects = stacks.flatMap(({ dialect }) => dialect ?? []);
  const tracer = await traceRouters(scan, await filesOfPackagesWith(scan, files, likely, signs), dialects, signs);
  // A sample application in `examples` or `docs` is no part of the product, unless it is all that there is.
  const product = files.filter((file) => !scan.workspace.isAside(file));
  for (const { readFileRoutes } of stacks) await readFileRoutes?.(scan, tracer, product.length > 0 ? product : files);
}
