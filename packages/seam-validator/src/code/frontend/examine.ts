import { extractApi } from "@x/api-extract";
import { countOf } from "@x/core/text";
import { Project } from "@x/syntax";
import { Routes, routeName } from "../../api/routes.js";
import { Shapes } from "../../api/shapes.js";
import { splitPlace } from "../../place.js";
import { projectFolders, type Checkout } from "../checkout.js";
import { orNothing, rebaseDiagnostics, type CheckedSeam, type UncheckedSeam } from "../seam.js";
import type { CodeConfig, CodeResult } from "../types.js";
import { configuredRewrite } from "./base-path.js";
import { checkRequests } from "./check.js";
import { findFrontendScripts, publicFiles, scriptsIn } from "./files.js";
import { requestsIn } from "./requests.js";
import { traceRequests } from "./trace.js";
import { unreadRoutes } from "./unread-routes.js";
import { wordFinder } from "./word-for-id.js";

export interface FrontendSeam
  extends CheckedSeam, Required<Pick<CodeResult, "calls" | "basePaths" | "incomplete" | "unusedEndpoints">> {
  frontendFolders: string[];
  endpoints: number;
}

export async function examineFrontend(
  backend: Checkout,
  frontend: Checkout,
  config: CodeConfig,
): Promise<FrontendSeam | UncheckedSeam> {
  const api = await orNothing(extractApi({ ...backend.source, paths: [backend.path] }));
  if (!api?.endpoints.length) return { reason: "no endpoints were found" };
  const routeFiles = new Set(
    api.endpoints
      .filter(({ framework }) => framework !== "openapi")
      .map(({ sourceFile }) => splitPlace(sourceFile).file),
  );
  const serverFiles = frontend.workspace === backend.workspace ? routeFiles : new Set<string>();
  const scripts =
    config.frontend === undefined
      ? findFrontendScripts(frontend.workspace, serverFiles)
      : scriptsIn(frontend.workspace, frontend.path).filter((file) => !serverFiles.has(file));
  if (scripts.length === 0) return { reason: "no frontend was found" };

  const project = await Project.open(frontend.workspace);
  const isPublic = publicFiles(frontend.workspace);
  const requests = requestsIn(await traceRequests(project, scripts, config.wrappers ?? [])).filter(
    ({ targets }) => !targets.some(({ path }) => isPublic(path)),
  );
  const routes = new Routes({
    ...api,
    incomplete: [...api.incomplete, ...(await unreadRoutes(api, backend, frontend))],
  });
  const knowsWord = wordFinder(backend.workspace, new Set(frontend.workspace === backend.workspace ? scripts : []));
  const outcome = checkRequests(routes, new Shapes(api), requests, configuredRewrite(config), knowsWord);
  const { calls } = outcome;
  if (calls.length === 0) return { reason: "the frontend has no HTTP call that was recognised" };
  if (!calls.some(({ resolved }) => resolved))
    return { reason: `the frontend has ${countOf(calls.length, "call")}, and no URL could be resolved` };

  const callFiles = calls.map(({ sourceFile }) => sourceFile);
  return {
    findings: outcome.findings.map((own) => ({
      ...own,
      location: frontend.rebase(own.location),
      backendArtifact: own.backendArtifact && backend.rebase(own.backendArtifact),
    })),
    calls: calls.map((call) => ({ ...call, sourceFile: frontend.rebase(call.sourceFile) })),
    basePaths: outcome.basePaths,
    incomplete: outcome.incomplete.map((gap) => ({ ...gap, sourceFile: backend.rebase(gap.sourceFile) })),
    endpoints: routes.endpoints.length,
    unusedEndpoints: routes.endpoints
      .filter((own) => !outcome.used.has(own))
      .map((own) => ({ endpoint: routeName(own), sourceFile: backend.rebase(own.sourceFile) })),
    backendFolders:
      config.backend === undefined ? projectFolders(backend.workspace, routeFiles) : [backend.rebase(backend.path)],
    frontendFolders:
      config.frontend === undefined ? projectFolders(frontend.workspace, callFiles) : [frontend.rebase(frontend.path)],
    diagnostics: [
      ...rebaseDiagnostics(api.diagnostics, backend),
      ...rebaseDiagnostics([...frontend.workspace.diagnostics, ...project.diagnostics], frontend),
    ],
  };
}
