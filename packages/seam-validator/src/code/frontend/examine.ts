// Hands what the backend serves and what the frontend calls to the HTTP rules.
import type { HttpCall, Operation } from "@x/api-extract/facts";
import { STATIC_FILE, shapeOf, splitUrl } from "@x/api-extract/url";
import { groupBy } from "@x/core/collections";
import { formatPlace, type Gap } from "@x/core/facts";
import { paced } from "@x/core/steps";
import { countOf } from "@x/core/text";
import { routeName } from "../../api/routes.js";
import { attemptAll, operationsServing, type Attempt, type AttemptedCall } from "../../rules/http/attempts.js";
import { bindClients } from "../../rules/http/bindings.js";
import { endpointMismatches, unresolvedMismatch, wordForIdMismatches } from "../../rules/http/endpoints.js";
import { checkRequest } from "../../rules/http/requests.js";
import { checkingResponses, type DeclaredMismatch } from "../../rules/http/responses.js";
import type { Rewrite } from "../../rules/http/rewrites.js";
import { Servers } from "../../rules/http/servers.js";
import { trailingSlashMismatches } from "../../rules/http/trailing-slash.js";
import type { Mismatch } from "../../verdict/mismatch.js";
import { projectFolders, type Checkout } from "../checkout.js";
import { unreadFiles, type CheckedSeam, type UncheckedSeam } from "../seam.js";
import type { BasePath, CodeConfig, CodeResult, FrontendCall, IncompleteRoutes } from "../types.js";
import { gatherHttp, type HttpFacts } from "./gather.js";

export interface FrontendSeam
  extends CheckedSeam, Required<Pick<CodeResult, "calls" | "basePaths" | "incomplete" | "unusedEndpoints">> {
  frontendFolders: string[];
  endpoints: number;
  fields: number;
  /** The base path of each client, for a later revision to be held to. */
  rewrites: Map<string, Rewrite>;
}

type PlacedAttempt = Attempt & { call: AttemptedCall };

const CALLS_PER_STEP = 50;

function configuredRewrite({ basePath, stripPath }: CodeConfig): Rewrite | undefined {
  const prefix = (path: string = ""): string => splitUrl(path).path.replace(/^\/$/, "");
  return (basePath ?? stripPath) === undefined ? undefined : { strip: prefix(stripPath), add: prefix(basePath) };
}

function unresolvedCall({ targets: [target], place }: HttpCall): FrontendCall {
  const path = target ? (target.origin + target.path).replace(/(?<=.)\/$/, "") : "";
  return { method: target?.methods[0] ?? null, path, sourceFile: formatPlace(place), resolved: false };
}

/** Each form once for each line, whatever values it was seen with. */
function distinctAttempts(calls: readonly AttemptedCall[]): PlacedAttempt[] {
  const all = calls.flatMap((call) => call.forms.map((form) => ({ ...form, call })));
  return [
    ...groupBy(all, ({ call, method, path }) => `${formatPlace(call.place)} ${method} ${shapeOf(path)}`).values(),
  ].flatMap(([first]) => first ?? []);
}

function basePathsOf(attempts: readonly Attempt[]): BasePath[] {
  const changed = attempts.filter(({ path, target }) => path !== target.path).map(({ binding }) => binding);
  return [...groupBy(changed, ({ rewrite, by }) => `${rewrite.strip} ${rewrite.add} ${by}`).values()].flatMap((group) =>
    group.slice(0, 1).map(({ rewrite, by }) => ({
      ...rewrite,
      inferred: by === "inference" || by === "history",
      from: by,
      calls: group.length,
    })),
  );
}

/** The gaps that would keep a call from blocking if its route went away. */
function gapsOver(attempts: readonly Attempt[]): IncompleteRoutes[] {
  const gaps = attempts.flatMap(
    (form) => form.binding.routes.gapAt(form, form.match.kind === "found" ? form.match.endpoints : []) ?? [],
  );
  return [...groupBy(gaps, (gap) => gap)].map(([{ scope, reason, place }, { length }]) => ({
    prefix: scope.of === "routes" ? scope.prefix : "/",
    reason,
    sourceFile: formatPlace(place),
    calls: length,
  }));
}

/** A field that only a type declares matters where something reads it. */
async function atTheirReads(declared: readonly DeclaredMismatch[], { usesOf }: HttpFacts): Promise<Mismatch[]> {
  const mismatches: Mismatch[] = [];
  for (const [first] of groupBy(declared, ({ place }) => formatPlace(place)).values()) {
    if (!first) continue;
    const { type, field, ...mismatch } = first;
    const places = await usesOf(type, field);
    mismatches.push(...(places.length > 0 ? places : [mismatch.place]).map((place) => ({ ...mismatch, place })));
  }
  return mismatches;
}

/** Calls to the page's own server, with nothing that serves them, mean that the backend was not found. */
function whyNoRoutes({ api, used }: HttpFacts): UncheckedSeam {
  const gaps = api.gaps.filter(({ kind }) => kind !== "library-routes" && kind !== "proxy");
  const call = used.calls.find(
    ({ from, resolved, targets }) =>
      from === "browser" && resolved && targets.some(({ host, path }) => host !== "foreign" && !STATIC_FILE.test(path)),
  );
  if (gaps[0]) return { reason: gaps[0].reason, gaps };
  const reason = "the frontend calls a backend, and no endpoints were found";
  const hint = "Name the backend's folder or an OpenAPI file with --backend, or check the database alone with --db.";
  const lost: Gap[] = call
    ? [{ kind: "seam-lost", scope: { of: "routes", prefix: "/" }, reason, place: call.place, hint }]
    : [];
  return { reason: "no endpoints were found", gaps: lost };
}

export async function examineFrontend(
  backend: Checkout,
  frontend: Checkout,
  config: CodeConfig,
  before?: ReadonlyMap<string, Rewrite>,
): Promise<FrontendSeam | UncheckedSeam> {
  const facts = await gatherHttp(backend, frontend, config.frontend !== undefined, config.wrappers);
  const { api, used, settings } = facts;
  if (!api.operations.some(({ fallback }) => !fallback)) return whyNoRoutes(facts);
  if (!facts.hasScripts)
    return {
      reason: "no frontend was found",
      gaps: api.gaps.filter(({ kind, scope }) => kind === "stack-unread" && scope.of === "uses"),
    };

  const folders = api.apps.map(({ folder }) => folder).sort((a, b) => b.length - a.length);
  const servers = new Servers(api, (file) => folders.find((folder) => file.startsWith(`${folder}/`)) ?? ".");
  await backend.workspace.pause();
  const bindings = bindClients(used.calls, {
    servers,
    forwards: api.forwards,
    settings,
    configured: configuredRewrite(config),
    before,
  });
  const calls: AttemptedCall[] = [];
  for (let done = 0; done < used.calls.length; done += CALLS_PER_STEP) {
    await backend.workspace.step("matching calls", done, used.calls.length);
    calls.push(...attemptAll(used.calls.slice(done, done + CALLS_PER_STEP), bindings));
  }
  const attempts = distinctAttempts(calls);
  const unresolved = used.calls.filter(({ resolved, from }) => !resolved && from === "browser");
  if (attempts.length === 0) {
    const reason =
      unresolved.length === 0
        ? "the frontend has no call to the backend that was recognised"
        : `the frontend has ${countOf(unresolved.length, "call")}, and no URL could be resolved`;
    const hint = "Name the helper that sends them under `wrappers` in x-seam-validator.config.json.";
    const lost = unresolved
      .slice(0, 1)
      .map(({ place }): Gap => ({ kind: "seam-lost", scope: { of: "uses" }, reason, place, hint }));
    return {
      reason,
      gaps: [
        ...lost,
        ...used.gaps,
        ...unreadFiles(used.diagnostics),
        ...api.gaps.filter(({ kind }) => kind === "stack-unread"),
      ],
    };
  }

  const requests: ReturnType<typeof checkRequest>[] = [];
  for (const call of calls) {
    await backend.workspace.pause();
    requests.push(checkRequest(call, api.shapes));
  }
  const responses = await paced(checkingResponses(calls, api.shapes), backend.workspace);
  const reached = new Set<Operation>(calls.flatMap(operationsServing));
  const { endpoints } = servers.all;
  return {
    mismatches: [
      ...endpointMismatches(calls, facts.isPage),
      ...calls.flatMap((call) => [...wordForIdMismatches(call, facts.namesWord), ...trailingSlashMismatches(call)]),
      ...unresolved.map((call) =>
        unresolvedMismatch(call, routeName({ path: unresolvedCall(call).path, method: call.targets[0]?.methods[0] })),
      ),
      ...requests.flatMap(({ mismatches }) => mismatches),
      ...responses.mismatches,
      ...(await atTheirReads(responses.declared, facts)),
    ],
    gaps: [...api.gaps, ...used.gaps, ...unreadFiles(used.diagnostics)],
    calls: [
      ...attempts.map(({ method = null, path, call }) => ({
        method,
        path,
        sourceFile: formatPlace(call.place),
        resolved: true,
      })),
      ...unresolved.map(unresolvedCall),
    ],
    basePaths: basePathsOf(attempts),
    rewrites: new Map([...bindings.values()].map(({ client, rewrite }) => [client, rewrite])),
    incomplete: gapsOver(attempts),
    endpoints: endpoints.length,
    fields: responses.compared + new Set(requests.flatMap(({ compared }) => [...compared])).size,
    unusedEndpoints: endpoints
      .filter((operation) => !reached.has(operation))
      .map((operation) => ({ endpoint: routeName(operation), sourceFile: formatPlace(operation.place) })),
    backendFolders:
      config.backend === undefined
        ? projectFolders(
            backend.workspace,
            endpoints.map(({ place }) => place.file),
          )
        : [backend.rebase(backend.path)],
    frontendFolders:
      config.frontend === undefined
        ? projectFolders(
            frontend.workspace,
            attempts.map(({ call }) => call.place.file),
          )
        : [frontend.rebase(frontend.path)],
    diagnostics: [...api.diagnostics, ...used.diagnostics],
  };
}
