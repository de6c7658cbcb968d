// Reads both sides of the HTTP seam. Every place in the result is relative to the root of the run.
import {
  findScripts,
  pagePaths,
  publicFiles,
  readApi,
  readCalls,
  readFieldUses,
  readProxies,
  readSettings,
  type ApiFacts,
  type CallFacts,
  type Operation,
  type Setting,
  type Wrapper,
} from "@x/api-extract/facts";
import type { Place } from "@x/core/facts";
import { isFileRouted } from "../../rules/http/servers.js";
import { isInside, rebased, type Checkout } from "../checkout.js";
import { withNamedRoutes } from "./named-routes.js";
import { withUnreadRoutes } from "./unread-routes.js";
import { wordFinder } from "./words.js";

export interface HttpFacts {
  api: ApiFacts;
  used: CallFacts;
  hasScripts: boolean;
  settings: Setting[];
  isPage: (path: string) => boolean;
  namesWord: (word: string, operation: Operation) => boolean;
  usesOf: (type: string, field: string) => Promise<Place[]>;
}

const readReached = ({ workspace, path }: Checkout): Promise<ApiFacts> =>
  readApi(workspace, { paths: [path], onlyReached: true });

/** The routes that a frontend outside the backend's folder serves from its own files. */
async function withFileRoutes(api: ApiFacts, backend: Checkout, frontend: Checkout): Promise<ApiFacts> {
  const isRead = frontend.workspace === backend.workspace && isInside(frontend.path, backend.path);
  const home = isRead ? undefined : rebased(await readReached(frontend), frontend);
  const apps = home?.apps.filter((app) => isFileRouted(app) && !api.apps.some(({ id }) => id === app.id)) ?? [];
  if (!home || apps.length === 0) return api;
  return {
    ...api,
    apps: [...api.apps, ...apps],
    operations: [...api.operations, ...home.operations.filter(({ app }) => apps.some(({ id }) => id === app))],
    shapes: new Map(
      [...home.shapes, ...api.shapes].map(([key, shape]) => [
        key,
        home.shapes.has(key) && api.shapes.has(key) ? { ...shape, fields: [], open: true } : shape,
      ]),
    ),
    forwards: [...api.forwards, ...home.forwards],
    gaps: [...api.gaps, ...home.gaps],
  };
}

export async function gatherHttp(
  backend: Checkout,
  frontend: Checkout,
  isFrontendNamed: boolean,
  wrappers: readonly Wrapper[] = [],
): Promise<HttpFacts> {
  const served = await readReached(backend);
  const { workspace } = frontend;
  const isShared = workspace === backend.workspace;
  const inCode = isShared ? served.operations.filter(({ framework }) => framework !== "openapi") : [];
  const filesOf = (operations: Operation[]): Set<string> => new Set(operations.map(({ place }) => place.file));
  const options = {
    folder: isFrontendNamed ? frontend.path : undefined,
    serverFiles: filesOf(inCode.filter((operation) => !isFileRouted(operation))),
    fileRoutes: filesOf(inCode.filter(isFileRouted)),
  };
  await workspace.pause();
  const scripts = await findScripts(workspace, options);
  const api = await withFileRoutes(rebased(withUnreadRoutes(served, backend), backend), backend, frontend);
  const used = await readCalls(workspace, scripts, wrappers);
  await workspace.pause();
  const isPublic = publicFiles(workspace);
  const proxies = await workspace.unit("proxies", readProxies);
  const namesWord = await wordFinder(
    backend.workspace,
    new Set(isShared ? scripts.filter((file) => !options.fileRoutes.has(file)) : []),
  );
  return {
    api: { ...api, forwards: [...api.forwards, ...rebased(proxies, frontend)] },
    used: rebased(
      {
        ...used,
        calls: withNamedRoutes(used.calls, api.operations).filter(
          ({ targets }) => !targets.some(({ path }) => isPublic(path)),
        ),
      },
      frontend,
    ),
    hasScripts: scripts.length > 0,
    settings: rebased(readSettings(workspace), frontend),
    isPage: pagePaths(workspace),
    namesWord,
    usesOf: async (type, field) => rebased(await readFieldUses(workspace, scripts, type, field), frontend),
  };
}
