import { formatPlace } from "@x/core/facts";
import type { Workspace } from "@x/core/files";
import { languageOf } from "@x/syntax";
import type { App } from "./facts.js";
import type { Router } from "./routes/table.js";

/** The applications behind the outermost routers, and the id of the one that each router belongs to. */
export function appsOf(
  workspace: Workspace,
  outermost: readonly Router[],
): { apps: App[]; idOf: (router: Router) => string } {
  const apps = new Map<string, App>();
  const ids = new Map<Router, string>();
  for (const router of [...new Set(outermost)].toSorted((a, b) => Number(b.isApp) - Number(a.isApp))) {
    const { framework, place, ports = [], isApp } = router;
    const { folder } = workspace.packageOf(place.file);
    // A router whose mount was not found is taken to be served by an application of its package.
    const isHost = (app: App): boolean =>
      app.folder === folder && languageOf(app.place.file) === languageOf(place.file);
    const id = (isApp ? undefined : [...apps.values()].find(isHost)?.id) ?? `${framework} ${formatPlace(place)}`;
    const app = apps.get(id) ?? { id, framework, place, folder, ports: [] };
    apps.set(id, { ...app, ports: [...new Set([...app.ports, ...ports])] });
    ids.set(router, id);
  }
  return { apps: [...apps.values()], idOf: (router) => ids.get(router) ?? "" };
}
