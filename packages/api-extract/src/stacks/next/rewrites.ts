// The requests that a Next.js application passes on: by its configuration, or in its middleware.
import { posix } from "node:path";
import { dottedName, lastName, stringOf, summaryOf, type CallExpression, type Expression } from "@x/syntax";
import type { Router } from "../../routes/table.js";
import { joinPaths } from "../../routes/template.js";
import type { Scan } from "../../scan.js";
import { callsIn, functionsIn, pathsGuarding } from "../code.js";
import { exportedValue, resultOf } from "../node/files/exports.js";
import type { Configuration } from "../node/files/folders.js";
import { addRewrite } from "../node/files/rewrites.js";
import { templatesOf } from "../node/path-syntax.js";
import { flatten, isLiteral, propertyOf } from "../node/values.js";
import type { Tracer } from "../trace.js";

const PHASES = ["beforeFiles", "afterFiles", "fallback"];
const MIDDLEWARE_FILES = ["middleware", "proxy", "src/middleware", "src/proxy"].flatMap((name) => [
  `${name}.ts`,
  `${name}.js`,
]);

const templateOf = (path: string): string => templatesOf(path)[0] ?? "";

/** `rewrites` and `redirects`, since `fetch` follows a redirect. */
export function readRewrites(scan: Scan, tracer: Tracer, config: Configuration, app: Router, bases: string[]): void {
  for (const option of ["rewrites", "redirects"]) {
    const given = config.option(option);
    if (!given) continue;
    const place =
      given.kind === "function" ? { file: given.declaration.file.path, line: given.declaration.line } : app.place;
    const rules = flatten(resultOf(tracer, given)).flatMap((value) =>
      PHASES.some((phase) => propertyOf(value, phase))
        ? PHASES.flatMap((phase) => flatten(propertyOf(value, phase)))
        : value,
    );
    for (const rule of rules) {
      const [source, destination] = [propertyOf(rule, "source"), propertyOf(rule, "destination")];
      if (!source || !destination) {
        if (option === "rewrites") scan.table.gap(app, [""], "its rewrites are made at run time", place);
        continue;
      }
      const [base = ""] = isLiteral(propertyOf(rule, "basePath"), false) ? [] : bases;
      const based = (path: string): string => (path.startsWith("/") ? base + path : path);
      for (const from of scan.paths(source).map(based)) {
        // A redirect of a page, or to another site, is no business of an API's.
        if (option === "redirects" && !from.startsWith(`${base}/api/`)) continue;
        for (const to of scan.paths(destination).map(based))
          addRewrite(scan, app, { source: from, destination: to, templateOf, place });
      }
    }
  }
}

/** Whether a URL is made from the request's, as in `new URL("/login", request.url)` and `request.nextUrl.clone()`. */
function isLocal(url: Expression | undefined): boolean {
  const parts =
    url?.kind === "new" ? url.args.slice(-1).map(({ value }) => value) : url?.kind === "call" ? [url.callee] : [];
  return parts.some((part) => /^(url|nextUrl|origin|clone)$/.test(lastName(part)));
}

const addsParameter = ({ callee }: CallExpression): boolean =>
  /searchParams\.(set|append)$/.test(dottedName(callee) ?? "");

/** A middleware that rewrites requests may send them anywhere, so the paths that it does that for are a proxy's. */
export function readMiddleware(scan: Scan, tracer: Tracer, folder: string, router: Router): void {
  const { workspace, project, table } = scan;
  const paths = MIDDLEWARE_FILES.map((name) => posix.join(folder, name)).filter(
    (path) => workspace.kind(path) === "file",
  );
  for (const file of workspace.search(paths, /\brewrite\b/).flatMap((path) => project.file(path) ?? [])) {
    const rewrites = callsIn(file.body).filter(({ callee }) => lastName(callee) === "rewrite");
    if (rewrites.length > 0 && callsIn(file.body).some(addsParameter))
      table.configure(router, { rewritesRequests: true });
    const matched = (): string[] => {
      const matcher = summaryOf(file).names.has("matcher")
        ? propertyOf(exportedValue(tracer, file, "config"), "matcher")
        : undefined;
      return flatten(matcher).map(
        (entry) => stringOf(propertyOf(entry, "source") ?? entry)?.replace(/\/[^/]*[:(*].*/, "") ?? "",
      );
    };
    for (const call of rewrites) {
      const isThis = (other: CallExpression): boolean => other === call;
      const guarded = functionsIn(file).flatMap((declaration) => pathsGuarding(declaration, isThis));
      const prefixes = (guarded.length > 0 ? guarded : matched()).map((prefix) => joinPaths(prefix));
      const url = call.args[0]?.value;
      // Rewrites within the application, as for locales and tenants, concern its pages.
      const isForPages = url?.kind === "name" || isLocal(url);
      const claimed = isForPages
        ? prefixes.filter((prefix) => /^\/api(\/|$)/.test(prefix))
        : prefixes.length > 0
          ? prefixes
          : [""];
      if (claimed.length > 0) table.proxy(router, claimed, { file: file.path, line: call.line });
    }
  }
}
