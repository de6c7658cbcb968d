// Django: URL patterns and views, with Django REST Framework and django-ninja.
import { alternatives, stringOf, visit, type SourceFile, type Value } from "@x/syntax";
import type { Place } from "@x/core/facts";
import type { Traits } from "../../routes/signature.js";
import type { Router } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { openChanged } from "../python/returned.js";
import { NinjaApis } from "./ninja.js";
import { RestRouters } from "./rest-routers.js";
import { Site } from "./site.js";
import { UrlTable } from "./url-table.js";
import { UrlWalker, onListMaker } from "./urls.js";

/** The second is the one of django-tenants. */
const ROOT_SETTINGS = ["ROOT_URLCONF", "PUBLIC_SCHEMA_URLCONF"];

/** The attributes that a middleware of the project assigns, and the names that it uses. */
function mentionsOf(middleware: Value | undefined): string[] {
  if (middleware?.kind !== "type" && middleware?.kind !== "function") return [];
  const found: string[] = [];
  visit([middleware], (node) => {
    if (node.kind === "assign" && node.target.kind === "member") found.push(`${node.target.name}=`);
    else if (node.kind === "name" || node.kind === "member") found.push(node.name);
  });
  return found;
}

function traitsOf(site: Site, settings: SourceFile): Traits {
  const listed = site.setting("MIDDLEWARE", settings);
  const names = (listed ? alternatives(listed) : []).flatMap((option) => (option.kind === "list" ? option.items : []));
  const middleware = names.map((name) => mentionsOf(site.importString(stringOf(name) ?? "", settings)));
  const anyHas = (...words: string[]): boolean =>
    middleware.some((mentions) => words.every((word) => mentions.includes(word)));
  const appends = site.setting("APPEND_SLASH", settings);
  const declared = appends?.kind === "literal" && !appends.value ? "counts" : "added-for-get";
  return {
    trailingSlash: anyHas("path_info=") ? "ignored" : declared,
    rewritesResponses: anyHas("content=") || anyHas("data=") || anyHas("content", "JsonResponse"),
    rewritesRequests: anyHas("_body=") || anyHas("GET="),
  };
}

function rootsOf(site: Site): Map<SourceFile, SourceFile> {
  const roots = new Map<SourceFile, SourceFile>();
  for (const settings of site.settingsFiles) {
    const names = ROOT_SETTINGS.flatMap((name) => site.variable(settings, name) ?? []).flatMap(alternatives);
    for (const name of names) {
      const file = site.module(stringOf(name) ?? "", settings);
      if (file && !roots.has(file)) roots.set(file, settings);
    }
  }
  return roots;
}

export async function read(scan: Scan, files: string[]): Promise<void> {
  const { table, workspace } = scan;
  const site = new Site(scan, files);
  const routers = new RestRouters(site);
  const ninja = new NinjaApis(site);
  site.listeners.push(onListMaker, openChanged);
  const roots = rootsOf(site);
  const modules = site.filesAssigning("urlpatterns", files);
  // A module may add to a router that it imports, and be loaded only for that.
  const registering = await scan.parse(
    workspace.search(files, /\bninja|\brouter\.(register|get|post|put|patch|delete)\b/),
  );
  for (const file of [...roots.keys(), ...modules, ...registering]) site.evaluator.run(file);

  const visited = new Set<Value>();
  const walk = (router: Router, file: SourceFile): void => {
    const walker = new UrlWalker(site, routers, ninja, new UrlTable(site, router));
    walker.walkRoot(file, router.place);
    for (const pattern of walker.visited) visited.add(pattern);
  };
  const topOf = ({ path }: SourceFile): Place => ({ file: path, line: 1 });
  for (const [file, settings] of roots) walk(table.app("django", topOf(file), traitsOf(site, settings)), file);

  const isComplete =
    roots.size > 0 &&
    !table.facts.some(
      (fact) => fact.kind === "gap" && fact.gap !== "library-routes" && fact.router.framework === "django",
    );
  const isWalked = (file: SourceFile): boolean =>
    alternatives(site.variable(file, "urlpatterns") ?? { kind: "list", items: [], open: false }).some(
      (patterns) =>
        visited.has(patterns) || (patterns.kind === "list" && patterns.items.every((item) => visited.has(item))),
    );
  // The module that includes others is nearer the top, so those are walked under it.
  const depthOf = ({ path }: SourceFile): number => path.split("/").length;
  for (const file of modules.toSorted((a, b) => depthOf(a) - depthOf(b)))
    if (!isWalked(file)) walk({ ...table.router("django", topOf(file)), isUnused: isComplete }, file);
}
