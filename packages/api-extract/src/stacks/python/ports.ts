import { constant, dottedName, findArgument } from "@x/syntax";
import type { Router } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { callSites } from "../call-sites.js";

const DEFAULT_PORTS = new Map([
  ["fastapi", 8000],
  ["flask", 5000],
]);

/** Gives each application the port of the `uvicorn.run("main:app", port=8001)` or `app.run(port=5001)` in its package. */
export function readPorts(scan: Scan, files: readonly string[], routers: readonly Router[]): void {
  const { workspace, constants, table } = scan;
  const apps = [...new Set(routers)].filter(({ isApp }) => isApp);
  for (const { node, context, place } of callSites(
    scan,
    scan.matching(files, /\buvicorn\.run\b|\bapp\.run\b/),
    "run",
  )) {
    const framework = { "uvicorn.run": "fastapi", "app.run": "flask" }[dottedName(node.callee) ?? ""];
    const inPackage = apps.filter(
      (app) => app.framework === framework && workspace.packageOf(app.place.file) === workspace.packageOf(place.file),
    );
    const inFile = inPackage.filter((app) => app.place.file === place.file);
    const port = findArgument(node, "port", "**");
    const address = port ? constants.evaluate(port, context) : constant(DEFAULT_PORTS.get(framework ?? ""));
    for (const app of inFile.length > 0 ? inFile : inPackage) table.listen(app, address);
  }
}
