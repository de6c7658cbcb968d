import { posix } from "node:path";
import type { Router } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { packageFolderOf } from "./packages.js";

const SPECIFIER = /\b(?:from|require\(|import\(?)\s*["']([^"'\n]+)["']/g;
const LOADS_DYNAMICALLY =
  /\b(require|import)\((?!\s*["'][^"']*["']\s*\))|["'][\w@/-]*(require-(dir|all|glob)|consign|enrouten|express-load|file-rout|glob)[\w-]*["']/;
/** A module with more importers than this is a shared object, not something that is started. */
const MAX_STARTERS = 6;
const MAX_HOPS = 3;

/** The files that import `path`, judged by their text, so that none is parsed. */
function importersOf(scan: Scan, files: readonly string[], path: string): string[] {
  const { name } = posix.parse(path);
  const mayLeadThere = (specifier: string): boolean => name === "index" || specifier.includes(name);
  return files.filter((file) =>
    [...(scan.workspace.read(file) ?? "").matchAll(SPECIFIER)].some(
      ([, specifier = ""]) => mayLeadThere(specifier) && scan.project.findModule(specifier, file) === path,
    ),
  );
}

/** The files that lead to those which create an application, outermost first. They supply its routers and settings. */
export function startersOf(scan: Scan, files: readonly string[], creates: RegExp): string[] {
  const found = new Set<string>();
  let level = scan.matching(files, creates);
  for (let hop = 0; hop < MAX_HOPS; hop++) {
    const importers = level
      .map((path) => importersOf(scan, files, path))
      .filter(({ length }) => length <= MAX_STARTERS);
    level = [...new Set(importers.flat())].filter((path) => !found.has(path));
    for (const path of level) found.add(path);
  }
  return [...found].reverse();
}

/** Marks the routers in files that nothing imports, in a package that has an application and loads no module by a computed name. */
export function markUnusedRouters(scan: Scan, files: readonly string[], routers: readonly Router[]): void {
  const { workspace, table } = scan;
  const mounted = new Set(table.facts.flatMap((fact) => (fact.kind === "mount" ? [fact.child] : [])));
  const packageOf = (file: string): string => packageFolderOf(workspace, file);
  const served = new Set(routers.filter(({ isApp }) => isApp).map(({ place }) => packageOf(place.file)));
  const loose = routers.filter(
    (router) => !router.isApp && !mounted.has(router) && served.has(packageOf(router.place.file)),
  );
  if (loose.length === 0) return;
  // Whatever could not be read may be what mounts it.
  const unread = table.facts.flatMap((fact) =>
    fact.kind === "gap" && fact.gap !== "library-routes" ? [fact.place.file] : [],
  );
  const dynamic = new Set([...scan.matching(files, LOADS_DYNAMICALLY), ...unread].map(packageOf));
  for (const router of loose) {
    const { file } = router.place;
    const isAlone = !routers.some((other) => other.isApp && other.place.file === file);
    router.isUnused = isAlone && !dynamic.has(packageOf(file)) && importersOf(scan, files, file).length === 0;
  }
}
