import type { Diagnostic } from "@x/core";
import { groupBy } from "@x/core/collections";
import { formatPlace, type Gap, type GapKind } from "@x/core/facts";
import type { Forward } from "../facts.js";
import { diagnostic } from "../rules.js";
import { portsOfText } from "./ports.js";
import { mergeTraits, type Traits } from "./signature.js";
import { type Fact, type Place, type Route, type Router } from "./table.js";
import { displayPath, expandOptional, holesIn, joinPaths, knownPrefix } from "./template.js";

export interface ServedRoute {
  route: Route;
  framework: string;
  /** The full template, with no optional parameter left. */
  template: string;
  /** The same with every optional parameter there. */
  longest: string;
  incomplete: boolean;
  /** Whether it is written with a slash at the end. Undefined when it is served both ways. */
  endsInSlash: boolean | undefined;
  traits: Traits;
  /** Its application, or the router whose mount is unknown. */
  outermost: Router;
}

export interface Resolution {
  routes: ServedRoute[];
  /** Routers with routes, whose prefix is unknown. */
  unmounted: Router[];
  gaps: Gap[];
  forwards: Omit<Forward, "folder">[];
  diagnostics: Diagnostic[];
}

/** One way in which a router is reached. */
interface Trail {
  prefix: string;
  endsInSlash: boolean;
  traits: Traits;
  routers: Router[];
  /** The outermost router, when nothing says where that is mounted. */
  unmounted?: Router;
}

/** Routers mounted on each other several times over multiply without bound. */
const MAX_VISITS = 50_000;

const slashAfter = (trail: Trail, path: string): boolean => (path === "" ? trail.endsInSlash : path.endsWith("/"));

function configuredPrefix(prefixes: Readonly<Record<string, string>>, file: string): string | undefined {
  const holders = Object.entries(prefixes).filter(
    ([path]) => path === "." || `${joinPaths(file)}/`.startsWith(`${joinPaths(path.replace(/^\.\//, ""))}/`),
  );
  return holders.toSorted(([a], [b]) => b.length - a.length)[0]?.[1];
}

/** Follows every mount from the outermost routers down, and gives each route its full paths. */
export function resolveRoutes(facts: readonly Fact[], prefixes: Readonly<Record<string, string>>): Resolution {
  const byRouter = groupBy(facts, ({ router }) => router);
  const mounted = new Set(facts.flatMap((fact) => (fact.kind === "mount" ? [fact.child] : [])));
  const result: Resolution = { routes: [], unmounted: [], gaps: [], forwards: [], diagnostics: [] };
  const reached = new Set<Router>();
  const servedLines = new Set<string>();
  const proxies: { trail: Trail; prefix: string; reason: string; place: Place; origin?: string }[] = [];
  let visits = 0;

  const addGap = (
    kind: GapKind,
    trail: Trail,
    template: string,
    reason: string,
    place: Place,
    hint?: string,
  ): string => {
    const prefix = trail.unmounted ? "/" : knownPrefix(template);
    if (!trail.unmounted?.isUnused)
      result.gaps.push({ kind, scope: { of: "routes", prefix }, reason, place, ...(hint && { hint }) });
    return prefix;
  };
  const reportGap = (
    kind: GapKind,
    trail: Trail,
    template: string,
    reason: string,
    place: Place,
    hint?: string,
  ): void => {
    const message = `Routes under ${addGap(kind, trail, template, reason, place, hint)} may be missing: ${reason}.`;
    const usual = "To list them, describe them in an OpenAPI file and pass that too.";
    result.diagnostics.push(diagnostic("unread-routes", message, hint ?? usual, place));
  };
  const reportHoles = (trail: Trail, path: string, place: Place): void => {
    if (path.includes("\ufffd")) {
      const reason = "the file is not in UTF-8, so a letter of this path was lost";
      const hint = "Save the file as UTF-8.";
      addGap("file-unread", trail, trail.prefix, reason, place, hint);
      result.diagnostics.push(diagnostic("name-not-utf8", `In ${displayPath(path)}, ${reason}.`, hint, place));
    }
    for (const name of holesIn(path)) {
      const reason = `the value of ${name} is known only at run time`;
      const hint = `Give it in x-api-extract.config.json: { "values": { "${name}": "..." } }.`;
      addGap("prefix-unknown", trail, joinPaths(trail.prefix, path), reason, place, hint);
      result.diagnostics.push(diagnostic("unresolved-path", `In ${displayPath(path)}, ${reason}.`, hint, place));
    }
  };
  const reportUnmounted = (trail: Trail, { place, isUnused }: Router): void => {
    if (isUnused) {
      const message = "The application does not use this router, so its routes are not served.";
      result.diagnostics.push(diagnostic("unmounted-router", message, "Register it, or remove it.", place));
      return;
    }
    const message = "Nothing was found that mounts this router, so its paths may lack a prefix.";
    const hint = `Give the prefix in x-api-extract.config.json: { "prefixes": { ${JSON.stringify(place.file)}: "/..." } }.`;
    addGap("prefix-unknown", trail, "/", "nothing was found that mounts this router", place, hint);
    result.diagnostics.push(diagnostic("unmounted-router", message, hint, place));
  };

  const addRoute = (route: Route, router: Router, trail: Trail): void => {
    const { framework } = router;
    // The same line may have been read twice, once without knowing its router.
    if (!trail.unmounted) servedLines.add(formatPlace(route.place));
    else if (servedLines.has(formatPlace(route.place))) return;
    for (const path of route.paths) {
      reportHoles(trail, path, route.place);
      const templates = expandOptional(joinPaths(trail.prefix, path));
      for (const template of templates) {
        const incomplete = trail.unmounted !== undefined || holesIn(template).length > 0;
        result.routes.push({
          route,
          framework,
          template,
          longest: templates[0] ?? template,
          incomplete,
          endsInSlash: incomplete || templates.length > 1 ? undefined : slashAfter(trail, path),
          traits: mergeTraits(trail.traits, route.traits),
          outermost: trail.routers[0] ?? router,
        });
      }
    }
  };

  const addGapFact = (fact: Extract<Fact, { kind: "gap" | "forward" }>, trail: Trail, prefix: string): void => {
    const { place, target } = fact;
    if (target && !trail.unmounted)
      result.forwards.push({ prefix: knownPrefix(prefix), replacement: undefined, ...target, place });
    if (fact.kind === "forward") return;
    const { gap, reason, hint } = fact;
    if (gap === "proxy") proxies.push({ trail, prefix, reason, place, origin: target?.origin });
    else if (gap !== "library-routes") reportGap(gap, trail, prefix, reason, place, hint);
    else if (!trail.unmounted && knownPrefix(prefix) !== "/") addGap(gap, trail, prefix, reason, place);
  };

  const visit = (router: Router, outer: Trail): void => {
    const trail = { ...outer, traits: mergeTraits(outer.traits, router.traits) };
    reached.add(router);
    const routers = [...trail.routers, router];
    for (const fact of byRouter.get(router) ?? []) {
      if (fact.kind === "route") addRoute(fact.route, router, trail);
      else
        for (const path of fact.prefixes) {
          const prefix = joinPaths(trail.prefix, path);
          if (fact.kind !== "mount") addGapFact(fact, { ...trail, routers }, prefix);
          else if (routers.includes(fact.child) || !byRouter.has(fact.child)) continue;
          else if (++visits < MAX_VISITS) {
            reportHoles(trail, path, fact.place);
            visit(fact.child, { ...trail, prefix, endsInSlash: slashAfter(trail, path), routers });
          } else if (visits === MAX_VISITS)
            reportGap("routes-unread", trail, "/", "there are too many mounts to follow", fact.place);
        }
    }
  };

  const visitOutermost = (router: Router): void => {
    const prefix = router.isApp ? "" : configuredPrefix(prefixes, router.place.file);
    const trail: Trail = {
      prefix: prefix ?? "",
      endsInSlash: false,
      traits: {},
      routers: [],
      unmounted: prefix === undefined ? router : undefined,
    };
    const before = result.routes.length;
    visit(router, trail);
    if (!trail.unmounted || result.routes.length === before) return;
    result.unmounted.push(router);
    reportUnmounted(trail, router);
  };

  const routers = [...byRouter.keys()].toSorted((a, b) => Number(b.isApp) - Number(a.isApp));
  for (const router of routers) if (!mounted.has(router)) visitOutermost(router);
  // What is left is mounted only in a cycle.
  for (const router of routers) if (!reached.has(router) && visits < MAX_VISITS) visitOutermost(router);
  // A frontend's server, which has no route under the prefix, passes it on to a backend that has, unless the ports say otherwise.
  for (const { trail, prefix, reason, place, origin = "" } of proxies) {
    const start = knownPrefix(prefix).replace(/\/?$/, "/");
    const below = result.routes.filter(({ template }) => template.startsWith(start) && !template.includes("{*"));
    const apps = new Set(below.map(({ outermost }) => outermost));
    const [port] = portsOfText(origin);
    const isTarget = ({ ports = [] }: Router): boolean =>
      port === undefined || ports.length === 0 || ports.includes(port);
    const isServed = [...apps].some(isTarget) && [...apps].every((app) => app !== trail.routers[0]);
    if (!isServed) reportGap("proxy", trail, prefix, reason, place);
  }
  return result;
}
