import { posix } from "node:path";
import type { Place, Router } from "../../routes/table.js";
import { holesIn } from "../../routes/template.js";
import type { Scan } from "../../scan.js";
import { addController } from "./actions.js";
import { Applications } from "./applications.js";
import { findControllers } from "./controllers.js";
import { readConventions, type Conventions } from "./conventions.js";
import { MinimalApis } from "./minimal.js";
import { templateOf } from "./path-syntax.js";
import { Signatures } from "./signature.js";
import { holdingFor } from "./startup.js";

/** A run-time path around the whole pipeline is the deployment's choice, so the controllers are listed without it, and marked. */
function controllerRoot({ table }: Scan, app: Router, patterns: string[], place: Place): Router {
  if (patterns.some((pattern) => holesIn(pattern).length > 0))
    return { ...table.router("aspnet", place), traits: app.traits };
  return table.group(
    app,
    patterns.map((pattern) => templateOf(pattern)),
    place,
  );
}

export async function read(scan: Scan, files: string[]): Promise<void> {
  const signatures = new Signatures(scan);
  const applications = new Applications(scan);
  const conventionsFor = readConventions(scan);
  const byFolder = new Map<string, Conventions>();
  const conventionsOf = (file: string): Conventions => {
    const conventions = byFolder.get(posix.dirname(file)) ?? conventionsFor(file);
    byFolder.set(posix.dirname(file), conventions);
    return conventions;
  };

  const minimal = new MinimalApis(scan, conventionsOf, signatures, applications);
  await minimal.read(files);
  const mounts = minimal.controllerMounts.map(({ place, patterns }) => ({
    place,
    router: controllerRoot(scan, applications.of(place), patterns, place),
  }));
  for (const controller of await findControllers(scan, files)) {
    await scan.workspace.pause();
    const { path } = controller.declaration.file;
    const roots = holdingFor(scan, mounts, path).map(({ router }) => router);
    for (const root of roots.length > 0 ? roots : [applications.of({ file: path, line: 1 })])
      addController(scan, controller, root, conventionsOf(path), signatures);
  }
}
