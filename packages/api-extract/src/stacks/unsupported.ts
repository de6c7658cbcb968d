// Frameworks that are recognised but not read. Beside a supported backend, their routes would otherwise seem not to exist.
import { positionFinder } from "@x/core/text";
import type { Place } from "../routes/table.js";
import type { Scan } from "../scan.js";
import { fileRoutes } from "./file-routes.js";

interface Unsupported {
  name: string;
  /** What a file that declares routes holds. */
  sign: RegExp;
  /** The files to search. */
  path: RegExp;
}

const SCRIPT = /\.[cm]?[jt]sx?$/;

const UNSUPPORTED: Unsupported[] = [
  { name: "Koa", sign: /\bnew Koa\b/, path: SCRIPT },
  { name: "Hono", sign: /\bnew (OpenAPI)?Hono\b/, path: SCRIPT },
  { name: "Elysia", sign: /\bnew Elysia\b/, path: SCRIPT },
  { name: "hapi", sign: /\bHapi\.[sS]erver\(/, path: SCRIPT },
  { name: "OvernightJS", sign: /["']@overnightjs\/core["']/, path: SCRIPT },
  { name: "restify", sign: /\brestify\.createServer\(/, path: SCRIPT },
  { name: "JAX-RS", sign: /^import (javax|jakarta)\.ws\.rs\.(Path|\*);/m, path: /\.java$/ },
  { name: "Micronaut", sign: /^import io\.micronaut\.http\.annotation\./m, path: /\.java$/ },
  { name: "Spring Data REST", sign: /^@RepositoryRestResource\b(?!\(exported\s*=\s*false)/m, path: /\.java$/ },
  { name: "Groovy code", sign: /^@RestController\b/m, path: /\.groovy$/ },
  { name: "FastEndpoints", sign: /\.(Use|Map)FastEndpoints\((?<!\/\/.*)/, path: /\.cs$/ },
  { name: "Wolverine", sign: /\.MapWolverineEndpoints\((?<!\/\/.*)/, path: /\.cs$/ },
  { name: "OData", sign: /\.(AddRouteComponents|MapODataRoute)\((?<!\/\/.*)/, path: /\.cs$/ },
  { name: "ABP", sign: /\.(CreateControllersForAppServices|ConventionalControllers)\b(?<!\/\/.*)/, path: /\.cs$/ },
  { name: "Ocelot", sign: /\.UseOcelot\((?<!\/\/.*)/, path: /\.cs$/ },
  { name: "A dynamic controller route", sign: /\.MapDynamicControllerRoute<(?<!\/\/.*)/, path: /\.cs$/ },
  { name: "aiohttp or Tornado", sign: /\bweb\.Application\(/, path: /\.py$/ },
  { name: "Kotlin code", sign: /^@RestController\b|^import io\.ktor\.server\.routing\./m, path: /\.kt$/ },
  { name: "Rust code", sign: /\bHttpServer::new\(|\baxum::serve\(|\brocket::(build|custom)\(/, path: /\.rs$/ },
  { name: "Rails", sign: /\.routes\.draw\b/, path: /\broutes\.rb$/ },
  { name: "Laravel", sign: /\bRoute::/, path: /\broutes\/\w+\.php$/ },
];

/** Adds one gap for each such framework, or for each path that it serves from a file. */
export function reportUnsupported({ files, workspace, table }: Scan): void {
  const report = (name: string, prefix: string, place: Place): void =>
    table.gap(table.app(name, place), [prefix], `${name} serves routes, and is not supported`, place, "stack-unread");
  for (const { framework, prefix, file } of fileRoutes(workspace, files)) report(framework, prefix, { file, line: 1 });

  const reported = new Set<string>();
  // A supported framework may have said so already, with a better prefix.
  const gaps = table.facts.filter((fact) => fact.kind === "gap");
  const isCovered = (file: string, name: string): boolean =>
    gaps.some(({ place, reason }) => place.file === file && reason.toLowerCase().includes(name.toLowerCase()));
  for (const file of files) {
    for (const { name, sign, path } of UNSUPPORTED) {
      const text = path.test(file) && !reported.has(name) ? (workspace.read(file) ?? "") : "";
      const offset = text.search(sign);
      if (offset === -1 || isCovered(file, name)) continue;
      reported.add(name);
      report(name, "", { file, line: positionFinder(text)(offset).line });
    }
  }
}
