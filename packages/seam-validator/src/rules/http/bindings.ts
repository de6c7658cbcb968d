// Binds each client once to the routes that it is meant for, and to its base path. Only calls that are served count as
// evidence, so that one more broken call never changes what is said of the others.
import type { Forward, HttpCall, Setting, Target } from "@x/api-extract/facts";
import { segmentsOf, shapeOf, splitUrl } from "@x/api-extract/url";
import { groupBy, unique, uniqueBy } from "@x/core/collections";
import type { Gap } from "@x/core/facts";
import type { Routes } from "../../api/routes.js";
import { namesResource } from "../../api/segments.js";
import { inGap, type Doubt } from "../../verdict/mismatch.js";
import { countServed, inferRewrite, isUnder, rewritten, UNCHANGED, type Rewrite } from "./rewrites.js";
import { portOf, type Servers } from "./servers.js";

export interface Binding {
  /** The same for a client in two revisions of a project. */
  client: string;
  routes: Routes;
  /** Routes that are tried first, with the path as it is written. */
  home?: Routes;
  rewrite: Rewrite;
  by: "source" | "config" | "proxy" | "setting" | "inference" | "history";
  /** Why a call that misses may be meant for another service. */
  doubt?: Doubt;
}

export interface BindingEvidence {
  servers: Servers;
  forwards: readonly Forward[];
  settings: readonly Setting[];
  configured?: Rewrite;
  /** How the clients were bound at the base of `--since`. */
  before?: ReadonlyMap<string, Rewrite>;
}

interface Use {
  call: HttpCall;
  target: Target;
}

type Base = Pick<Binding, "rewrite" | "by">;

/** Bundlers show a variable to the browser only under such a prefix. */
const PUBLIC_PREFIX = /^(NEXT_PUBLIC|NUXT_PUBLIC|EXPO_PUBLIC|REACT_APP|VUE_APP|VITE|PUBLIC)_/;
/** A name that says only "our backend", as `API_BASE_URL` does and `STRIPE_API_URL` does not. */
const GENERIC_NAME =
  /^(_?(get|api|backend|server|app|base|url|uri|host|origin|root|endpoint|path|prefix|internal|public|site|fastapi|django|value))+$/i;

const pathsOf = (uses: readonly Use[]): string[] =>
  uniqueBy(
    uses.map(({ target }) => target.path),
    shapeOf,
  );
const isAround = (folder: string, inner: string): boolean => folder === "." || isUnder(inner, folder);

/** Whether the origin is a variable as it is set. In `API_URL.replace("/api", "")` it is not, and has another base path. */
const isSetting = ({ origin, setting }: Target): boolean => origin === `\${${setting}}`;

function forwardsOf({ call, target }: Use, forwards: readonly Forward[]): Forward[] {
  const fitting = forwards.filter(
    ({ folder, prefix }) => target.host === "page" && isAround(folder, call.folder) && isUnder(target.path, prefix),
  );
  const longest = Math.max(...fitting.map(({ prefix }) => prefix.length));
  return fitting.filter(({ prefix }) => prefix.length === longest);
}

function originKey(use: Use, forwards: readonly Forward[]): string {
  const { call, target } = use;
  if (target.host === "page") return `${call.folder} ${forwardsOf(use, forwards)[0]?.prefix ?? ""}`;
  if (target.host !== "unknown") return `${call.folder} ${target.origin}`;
  if (isSetting(target)) return `${call.folder} ${target.setting?.replace(PUBLIC_PREFIX, "")}`;
  if (target.setting) return `${call.folder} ${target.setting} ${target.origin}`;
  // On a server, `baseUrl` in one file has nothing to do with `baseUrl` in another.
  return `${call.from === "server" ? call.sender.replace(/:\d+:\d+$/, "") : call.folder} ${target.origin}`;
}

/** What the project's files say of an origin's base path, and where they say that it leads. */
function statedBases(use: Use, { forwards, settings }: BindingEvidence): (Base & { origin?: string })[] {
  const { call, target } = use;
  const proxied = forwardsOf(use, forwards).flatMap(({ prefix, replacement, origin }) => {
    const rewrite =
      replacement === undefined || replacement === prefix
        ? UNCHANGED
        : { strip: prefix.replace(/^\/$/, ""), add: replacement };
    return [{ rewrite, by: "proxy" as const, origin }];
  });
  const set = settings
    .filter(
      ({ name, place }) =>
        isSetting(target) &&
        name === target.setting &&
        isAround(place.file.replace(/\/?[^/]*$/, "") || ".", call.folder),
    )
    .map(({ value }) => ({
      rewrite: { strip: "", add: splitUrl(value).path.replace(/^\/$/, "") },
      by: "setting" as const,
      origin: /^\w+:\/\/[^/]*/.exec(value)?.[0],
    }));
  return [...proxied, ...set];
}

function baseOf(routes: Routes, paths: readonly string[], stated: readonly Base[], isKnown: boolean): Base {
  const served = ({ rewrite }: Base): number => countServed(routes, paths, rewrite);
  const asWritten: Base = { rewrite: UNCHANGED, by: "source" };
  const [best] = [...stated, ...(isKnown ? [asWritten] : [])].toSorted((a, b) => served(b) - served(a));
  if (best && served(best) > 0) return best;
  const rewrite = inferRewrite(routes, paths);
  return rewrite === UNCHANGED
    ? (countServed(routes, paths, rewrite) === 0 && best) || asWritten
    : { rewrite, by: "inference" };
}

/** Whether a path starts with a word that a route starts with, as `/users/gone` does beside `/api/users`. */
function sharesResource(routes: Routes, paths: readonly string[]): boolean {
  const resourceOf = (path: string): string | undefined => segmentsOf(path).find(namesResource);
  const resources = new Set(unique(routes.endpoints.map(({ path }) => resourceOf(path))));
  return paths.some((path) => resources.has(resourceOf(path) ?? ""));
}

function unbound({ call, target }: Use): Doubt {
  const reason = `nothing shows that ${target.setting ?? target.origin} leads to this project's backend`;
  const gap: Gap = { kind: "client-unbound", scope: { of: "uses" }, reason, place: call.place };
  return inGap(gap);
}

/** Whether an origin is one of the project's servers: certainly, with a doubt, or not at all. */
function ownership(
  first: Use,
  uses: readonly Use[],
  routes: Routes,
  served: number,
  { servers }: BindingEvidence,
  statedOrigins: readonly string[],
): Doubt | boolean {
  const { host, origin, setting } = first.target;
  const isElsewhere = (url: string): boolean =>
    splitUrl(url).base === "foreign"
      ? url.includes(".")
      : servers.ports.size > 0 && portOf(url) > 0 && !servers.ports.has(portOf(url));
  if (host === "page") return served > 0 || statedOrigins.length === 0 || !statedOrigins.every(isElsewhere);
  const isGeneric = GENERIC_NAME.test(setting?.replace(PUBLIC_PREFIX, "") ?? origin.replace(/[${}:/]/g, ""));
  if (host === "foreign") return served >= (isGeneric ? 1 : 3);
  if ([origin, ...statedOrigins].some((url) => servers.ports.has(portOf(url)))) return true;
  const inBrowser = uses.some(({ call }) => call.from === "browser");
  if (served > 1 || (served > 0 && (isGeneric || host === "local") && (inBrowser || setting !== undefined)))
    return true;
  if (served === 0 && [origin, ...statedOrigins].some(isElsewhere)) return false;
  const fitsBackend = sharesResource(routes, pathsOf(uses));
  if (fitsBackend && (setting === undefined ? host === "local" : isGeneric)) return true;
  return (inBrowser || (served > 0 && setting !== undefined)) && unbound(first);
}

function bindOrigin(
  key: string,
  first: Use,
  uses: readonly Use[],
  evidence: BindingEvidence,
  onlyHome: boolean,
): [Target, Binding][] {
  const { servers, configured, before } = evidence;
  const { home, backends, fromPage, proxies } = servers.from(first.call.folder);
  const isPage = first.target.host === "page";
  const stated = statedBases(first, evidence);
  const isPassedOn = stated.length > 0 || proxies.length > 0;
  // A handler that forwards a request would otherwise be served by itself.
  const isForwarded = uses.some(({ call }) => call.from === "server") && backends.endpoints.length > 0;
  const routes = isPage ? (onlyHome && !isPassedOn ? home : fromPage) : isForwarded ? backends : servers.all;
  const calls = uses.filter(({ call }) => call.from !== "link");
  const away = (calls.length > 0 ? calls : uses).filter(
    ({ target }) => !(isPage && isPassedOn && home.hasPath(target.path)),
  );
  const certain = away.filter(({ call }) => !call.mayHaveBase);
  const withHistory = (client: string, base: Base): Base => {
    const rewrite = before?.get(client);
    const hasChanged =
      base.by === "inference" &&
      rewrite &&
      rewritten("/a", rewrite) + rewrite.strip !== rewritten("/a", base.rewrite) + base.rewrite.strip;
    return hasChanged ? { rewrite, by: "history" } : base;
  };
  const mayInfer = first.target.host !== "foreign" && calls.length > 0;
  const shared: Base = configured
    ? { rewrite: configured, by: "config" }
    : mayInfer
      ? withHistory(
          key,
          baseOf(
            routes,
            pathsOf(certain.length > 0 ? certain : away),
            stated,
            certain.length > 0 && first.target.host !== "unknown",
          ),
        )
      : (stated[0] ?? { rewrite: UNCHANGED, by: "source" });

  const clients = [...groupBy(uses, ({ call }) => (call.mayHaveBase ? `${key} ${call.client}` : key))].map(
    ([client, group]) => {
      const paths = pathsOf(group);
      const rewrite = configured || client === key ? shared.rewrite : inferRewrite(routes, paths);
      const isBetter =
        rewrite !== shared.rewrite && countServed(routes, paths, rewrite) > countServed(routes, paths, shared.rewrite);
      const base = isBetter ? withHistory(client, { rewrite, by: "inference" }) : shared;
      return {
        client,
        group,
        ...base,
        served: base.by === "history" ? paths.length : countServed(routes, paths, base.rewrite),
      };
    },
  );
  const served = clients.reduce((sum, client) => sum + client.served, 0);
  const owned = ownership(
    first,
    uses,
    routes,
    served,
    evidence,
    unique(stated.map(({ origin }) => origin || undefined)),
  );
  return clients.flatMap(({ client, group, rewrite, by }) => {
    const binding: Binding = {
      client,
      routes,
      rewrite,
      by,
      home: isPage ? home : undefined,
      doubt: typeof owned === "object" ? owned : undefined,
    };
    return group
      .filter(({ target }) => owned || (isPage && home.hasPath(target.path)))
      .map(({ target }): [Target, Binding] => [target, binding]);
  });
}

/** The binding of each target that may be meant for the project's servers. */
export function bindClients(calls: readonly HttpCall[], evidence: BindingEvidence): Map<Target, Binding> {
  const uses = calls
    .filter(({ resolved }) => resolved)
    .flatMap((call) => call.targets.map((target) => ({ call, target })));
  const origins = [...groupBy(uses, (use) => originKey(use, evidence.forwards))];
  const bindings = new Map<Target, Binding>();
  // A package whose own handlers call the backend is that backend's only way in from its pages.
  const gateways = new Set<string>();
  for (const onPage of [false, true]) {
    for (const [key, group] of origins) {
      const [first] = group;
      if (!first || (first.target.host === "page") !== onPage) continue;
      const { home, backends } = evidence.servers.from(first.call.folder);
      const bound = bindOrigin(key, first, group, evidence, gateways.has(first.call.folder));
      for (const [target, binding] of bound) bindings.set(target, binding);
      const isGateway =
        home.endpoints.length > 0 && bound.some(([, { routes, doubt }]) => routes === backends && !doubt);
      if (isGateway && !onPage && group.every(({ call }) => call.from === "server")) gateways.add(first.call.folder);
    }
  }
  return bindings;
}
