import { posix } from "node:path";
import { escapeRegExp } from "@x/core/text";
import { lastName, summaryOf, type SourceFile } from "@x/syntax";
import type { Router } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { callsIn, mentions } from "../code.js";

const FOLDER_LOADER = /require-(dir|all|glob)|consign|enrouten|express-load|file-rout|glob/;
const MAY_LOAD_DYNAMICALLY = new RegExp(
  String.raw`\b(require|import)\s*\((?!\s*["'][^"']*["']\s*\))|${FOLDER_LOADER.source}`,
);
/** A module with more importers than this is a shared object, not something that is started. */
const MAX_STARTERS = 6;
const MAX_HOPS = 3;
const SPECIFIER = /["']([\w@#$~.][^"'\s]*)["']/g;

/** The files that import `path`. */
export function importersOf({ workspace, project }: Scan, files: readonly string[], path: string): string[] {
  const { name, dir } = posix.parse(path);
  // An index file goes by its folder, or by the name of its package.
  const ends =
    name === "index" ? [name, posix.basename(dir), posix.basename(workspace.packageOf(path).folder), "."] : [name];
  const ending = String.raw`(${ends.map(escapeRegExp).join("|")})(\.[cm]?[jt]sx?|/)?`;
  const end = new RegExp(`${ending}$`);
  const leadsThere = (specifiers: Iterable<string>, file: string): boolean =>
    [...specifiers].some((specifier) => end.test(specifier) && project.findModule(specifier, file) === path);
  // The quoted words of a file only decide whether it is parsed.
  const quotedIn = (file: string): string[] =>
    workspace.perFile(file, "quoted paths", (text) =>
      [...new Set(text.match(SPECIFIER))]
        .filter((word) => /[/#]/.test(word) || /^.\.+.$/.test(word))
        .map((word) => word.slice(1, -1)),
    ) ?? [];
  return workspace.search(files, new RegExp(`${ending}["']`)).filter((file) => {
    const parsed = leadsThere(quotedIn(file), file) && project.file(file);
    return parsed && leadsThere(summaryOf(parsed).imports, file);
  });
}

/** The files that lead to those which make an application, outermost first. They supply its routers and settings. */
export function startersOf(scan: Scan, files: readonly string[], makers: readonly string[]): string[] {
  const found = new Set<string>();
  let level = makers;
  for (let hop = 0; hop < MAX_HOPS; hop++) {
    const importers = level
      .map((path) => importersOf(scan, files, path))
      .filter(({ length }) => length <= MAX_STARTERS);
    level = [...new Set(importers.flat())].filter((path) => !found.has(path));
    for (const path of level) found.add(path);
  }
  return [...found].reverse();
}

function loadsDynamically(file: SourceFile | undefined): boolean {
  if (!file) return false;
  return (
    mentions(
      [...summaryOf(file).imports].filter((module) => !module.startsWith(".")),
      FOLDER_LOADER,
    ) ||
    callsIn(file.body).some(
      ({ callee, args }) => /^(require|import)$/.test(lastName(callee)) && args[0]?.value.kind !== "literal",
    )
  );
}

/** Marks the routers in files that nothing imports, in a package that has an application and loads no module by a computed name. */
export function markUnusedRouters(scan: Scan, files: readonly string[], routers: readonly Router[]): void {
  const { workspace, project, table } = scan;
  const mounted = new Set(table.facts.flatMap((fact) => (fact.kind === "mount" ? [fact.child] : [])));
  const packageOf = (file: string): string => workspace.packageOf(file).folder;
  const served = new Set(routers.filter(({ isApp }) => isApp).map(({ place }) => packageOf(place.file)));
  const loose = routers.filter(
    (router) => !router.isApp && !mounted.has(router) && served.has(packageOf(router.place.file)),
  );
  if (loose.length === 0) return;
  // Whatever could not be read may be what mounts it.
  const unread = table.facts.flatMap((fact) =>
    fact.kind === "gap" && fact.gap !== "library-routes" ? [fact.place.file] : [],
  );
  const loaders = workspace.search(files, MAY_LOAD_DYNAMICALLY).filter((path) => loadsDynamically(project.file(path)));
  const dynamic = new Set([...loaders, ...unread].map(packageOf));
  for (const router of loose) {
    const { file } = router.place;
    const isAlone = !routers.some((other) => other.isApp && other.place.file === file);
    router.isUnused = isAlone && !dynamic.has(packageOf(file)) && importersOf(scan, files, file).length === 0;
  }
}
