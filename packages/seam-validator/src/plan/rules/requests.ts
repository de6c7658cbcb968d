// A plan's requests against the endpoints. The matcher is `code`'s; what is allowed only to a plan is here.
import type { Forward, Operation } from "@x/api-extract/facts";
import { groupBy } from "@x/core/collections";
import { requestMismatch } from "../../api/evidence.js";
import { routeName, type Match, type Request, type Routes } from "../../api/routes.js";
import { namesResource } from "../../api/segments.js";
import { hasPlaceholder, isExampleValue, segmentsOf } from "@x/api-extract/url";
import type { Mismatch } from "../../verdict/mismatch.js";
import type { RequestMention } from "../read/mention.js";
import { shapeOf } from "../read/requests.js";
import type { RouteWork } from "../read/work.js";
import { cueDoubts, mismatchAt, type Moment, type Outcome } from "./outcome.js";
import { PlannedRoutes } from "./planned-routes.js";
import { endsAs } from "./route-ends.js";
import { EXAMPLE_PATH, requestDoubts, withLastParameter, type DoubtContext } from "./request-doubts.js";

export interface RequestOutcome extends Outcome {
  mention: RequestMention;
  /** Those that it reaches. */
  endpoints: Operation[];
}

export interface RequestContext extends DoubtContext {
  forwards: readonly Forward[];
  moment: Moment;
  work: RouteWork;
  /** Begins each message, as in "Frontend scope plans to call". */
  opening: string;
  /** Goes before the route that differs in its prefix, as in "the backend agent created". */
  built: string;
}

/** The endpoints that a path is, or is the end of: plans shorten a route to what its router's file shows. */
function reached({ routes, byWord, forwards }: RequestContext, request: RequestMention, match: Match): Operation[] {
  if (match.kind === "found") return match.takesWordForId ? [] : match.endpoints;
  const proxied = forwards.flatMap(({ prefix, replacement }) =>
    replacement !== undefined && request.path.startsWith(`${prefix}/`)
      ? replacement + request.path.slice(prefix.length)
      : [],
  );
  for (const path of [...routes.prefixes.map((prefix) => prefix + request.path), ...proxied]) {
    const other = routes.match({ ...request, path });
    if (other.kind === "found") return other.endpoints;
  }
  if (request.path.startsWith("/api/") && routes.looksLikeApi(request.path) && routes.prefixes.includes("/api"))
    return [];
  return byWord.near(request).filter((endpoint) => endsAs(endpoint, request));
}

/** `/api/auth` with routes below it is a router's path, and a bare `/orders/new` may be a page. */
function isRequest(routes: Routes, { grade, method, path, intent }: RequestMention): boolean {
  if (grade !== "loose")
    return (
      grade !== "faint" &&
      !(method === undefined && intent !== "uses" && isRouter(routes, path)) &&
      segmentsOf(path).some(namesResource)
    );
  return routes.looksLikeApi(path) && !isRouter(routes, path);
}

function isRouter({ endpoints }: Routes, path: string): boolean {
  const shape = shapeOf(path);
  return (
    !segmentsOf(path).some(namesResource) ||
    endpoints.some((endpoint) => `${shapeOf(endpoint.path)}`.includes(`${shape}/`))
  );
}

/** Requests that the backend serves without one and the same prefix have one cause. */
function lostPrefix(routes: Routes, request: RequestMention): { prefix: string; endpoint?: Operation } | undefined {
  const segments = segmentsOf(request.path);
  for (
    let cut = 1;
    cut < segments.length && !hasPlaceholder(segments[cut - 1] ?? "") && !isExampleValue(segments[cut - 1] ?? "");
    cut++
  ) {
    const match = routes.match({ ...request, path: `/${segments.slice(cut).join("/")}` });
    if (match.kind === "found" && !match.endpoints.some(({ incomplete }) => incomplete))
      return { prefix: `/${segments.slice(0, cut).join("/")}`, endpoint: match.endpoints[0] };
  }
  return undefined;
}

/** What is wrong with a request whose route is registered under a prefix that has no effect. The fault is the backend's, so nothing is suggested. */
function droppedPrefix(
  routes: Routes,
  request: RequestMention,
  opening: string,
): Omit<Mismatch, "place" | "doubts"> | undefined {
  const endpoint = routes.endpoints.find(
    ({ method, path, droppedPrefix: dropped }) => dropped && endsAs({ method, path: dropped.prefix + path }, request),
  );
  if (!endpoint?.droppedPrefix) return undefined;
  const { reason, place } = endpoint.droppedPrefix;
  return {
    rule: "endpoint-missing",
    subject: routeName(request),
    message: `${opening} but the backend serves it as ${routeName(endpoint)}, because ${reason}.`,
    evidence: { layer: "backend", place },
    cause: { subject: reason, message: "That is one fault in the backend" },
  };
}

/** A request that differs from a route of the plan's own, or else from the project's. */
function mismatchOf(
  context: RequestContext,
  request: RequestMention,
  match: Exclude<Match, { kind: "found" }>,
  opening: string,
  planned: Request | undefined,
): Omit<Mismatch, "place" | "doubts"> {
  const { routes, built } = context;
  const dropped = droppedPrefix(routes, request, opening);
  if (dropped) return dropped;
  if (planned) {
    const rule = shapeOf(planned.path) === shapeOf(request.path) ? "method-mismatch" : "endpoint-missing";
    const suggestion = routeName(planned);
    return {
      rule,
      subject: routeName(request),
      message: `${opening} but the route that it builds is ${suggestion}.`,
      suggestion,
    };
  }
  const { prefix, endpoint } = lostPrefix(routes, request) ?? {};
  const nearer = endpoint && match.kind === "missing" ? { ...match, nearest: endpoint } : match;
  const cause =
    prefix === undefined
      ? undefined
      : { subject: prefix, message: `The backend serves these without the prefix ${prefix}` };
  return { ...requestMismatch(request, nearer, opening, built), cause };
}

export function checkRequests(mentions: readonly RequestMention[], context: RequestContext): RequestOutcome[] {
  const { routes, moment, opening } = context;
  const keyOf = ({ method, path }: RequestMention): string => routeName({ method, path: shapeOf(path) });
  const groups = groupBy(mentions, keyOf);
  const known = new Map(
    [...groups].flatMap(([key, [first]]) => {
      const match = first && routes.match(first);
      return first && match ? [[key, { match, endpoints: reached(context, first, match) }] as const] : [];
    }),
  );
  const missing = mentions.filter((mention) => known.get(keyOf(mention))?.endpoints.length === 0);
  const planned = new PlannedRoutes(missing, mentions, context.work);
  const removed = new Set(mentions.filter(({ cues }) => cues.includes("plan-removes")).map(keyOf));
  const named = new Set([...known.values()].flatMap(({ endpoints }) => endpoints.map(routeName)));

  return mentions.map((mention): RequestOutcome => {
    const { match, endpoints = [] } = known.get(keyOf(mention)) ?? {};
    const nothing = { mention, endpoints: [] };
    if (!match) return nothing;
    if (match.kind === "found" && endpoints.length > 0)
      return { mention, endpoints, verified: endpoints.map(routeName) };
    if (endpoints.length > 0) {
      // Another router's `/:id` is no proof that this one's was built.
      const isVague = mention.intent === "creates" && segmentsOf(mention.path).every(hasPlaceholder);
      const isPlain =
        !isVague &&
        mention.grade !== "faint" &&
        mention.grade !== "loose" &&
        new Set(endpoints.map(({ path }) => path)).size === 1;
      return isPlain ? { mention, endpoints, verified: endpoints.map(routeName) } : nothing;
    }
    if (match.kind === "found" || !isRequest(routes, mention)) return nothing;
    const withId = mention.sharesPath ? withLastParameter(context, mention) : undefined;
    if (withId) return { mention, endpoints: [withId], verified: [routeName(withId)] };
    const plan = mention.grade !== "exact" && EXAMPLE_PATH.test(mention.path) ? undefined : planned.find(mention);
    if (moment === "before" && plan) return { ...nothing, planned: routeName(plan) };
    const isPlanned = moment === "done" && plan !== undefined;
    // The plan spells this route out elsewhere, with its parameter.
    const longer = isPlanned || mention.grade === "exact" ? undefined : withLastParameter(context, mention);
    if (longer && named.has(routeName(longer))) return nothing;

    const start = `${isPlanned ? "The plan builds" : opening} ${routeName(mention)}`;
    const doubts = [
      ...cueDoubts(mention, removed.has(keyOf(mention))),
      ...requestDoubts(context, mention, match, isPlanned),
      ...(moment === "before" ? planned.doubtsAbout(mention) : []),
    ];
    const nearest = moment === "before" ? planned.nearest(mention) : undefined;
    return {
      ...nothing,
      mismatch: mismatchAt(mention, { ...mismatchOf(context, mention, match, start, nearest), doubts }),
    };
  });
}
