// A plan's requests against the endpoints. The matcher is `code`'s; what is allowed only to a plan is here.
import type { Operation } from "@x/api-extract/facts";
import { groupBy } from "@x/core/collections";
import { requestMismatch } from "../../api/evidence.js";
import { routeName, type Match, type Routes } from "../../api/routes.js";
import { hasPlaceholder, isExampleValue, segmentsOf, VERSION_OR_API } from "@x/api-extract/url";
import type { Doubt } from "../../verdict/mismatch.js";
import type { RequestMention } from "../read/mention.js";
import type { RouteWork } from "../read/work.js";
import { cueDoubts, mismatchAt, type Moment, type Outcome } from "./outcome.js";
import { PlannedRoutes, endsAs, shapeOf } from "./planned-routes.js";

export interface RequestOutcome extends Outcome {
  mention: RequestMention;
  /** Those that it reaches. */
  endpoints: Operation[];
}

export interface RequestContext {
  routes: Routes;
  moment: Moment;
  work: RouteWork;
  /** Begins each message, as in "Frontend scope plans to call". */
  opening: string;
  /** Goes before the route that differs in its prefix, as in "the backend agent created". */
  built: string;
}

/** Words that stand for any path. */
const EXAMPLE =
  /\/(path|endpoint|route|resource|url|foo|xx*|whatever|something|example|non-?existent|unknown|does-?not-?exist)(\/|$)/i;

/** The endpoints that a path is, or is the end of: plans shorten a route to what its router's file shows. */
function reached(routes: Routes, request: RequestMention, match: Match): Operation[] {
  if (match.kind === "found") return match.takesWordForId ? [] : match.endpoints;
  for (const prefix of routes.prefixes) {
    const prefixed = routes.match({ ...request, path: prefix + request.path });
    if (prefixed.kind === "found") return prefixed.endpoints;
  }
  if (request.path.startsWith("/api/") && routes.looksLikeApi(request.path) && routes.prefixes.includes("/api"))
    return [];
  return routes.endpoints.filter((endpoint) => endsAs(endpoint, request));
}

function formDoubts({ routes }: RequestContext, request: RequestMention): Doubt[] {
  const { path, base, grade } = request;
  const [first = ""] = segmentsOf(path);
  const beginsAsARoute = routes.endpoints.some((endpoint) =>
    ["", ...routes.prefixes].some((prefix) => `${endpoint.path}/`.startsWith(`${prefix}/${first}/`)),
  );
  const withParameter = routes.endpoints.find(
    (endpoint) =>
      hasPlaceholder(segmentsOf(endpoint.path).at(-1) ?? "") &&
      endsAs({ ...endpoint, path: endpoint.path.slice(0, endpoint.path.lastIndexOf("/")) }, request),
  );
  const doubts: (Doubt | false | undefined)[] = [
    routes.endpoints.length === 0 && { id: "nothing-built", reason: "no route was found in the project" },
    withParameter && { id: "short-form", reason: `it may be short for ${routeName(withParameter)}` },
    grade === "loose" && { id: "path-not-called", reason: "the plan gives no method, and does not call it" },
    EXAMPLE.test(path) && { id: "example-path", reason: "the path looks like an example" },
    !beginsAsARoute &&
      (base === "port" || (first !== "api" && VERSION_OR_API.test(first))) && {
        id: "other-service",
        reason: "no route begins as it does, so it may be another service's",
      },
  ];
  return grade === "exact" ? doubts.slice(0, 1).filter((doubt) => !!doubt) : doubts.filter((doubt) => !!doubt);
}

/** `/api/auth` with routes below it is a router's path, and a bare `/orders/new` may be a page. */
function isRequest(routes: Routes, { grade, method, path, intent }: RequestMention): boolean {
  if (grade !== "loose")
    return (
      grade !== "faint" &&
      !(method === undefined && intent !== "uses" && isRouter(routes, path)) &&
      segmentsOf(path).some((segment) => !hasPlaceholder(segment) && !VERSION_OR_API.test(segment))
    );
  return routes.looksLikeApi(path) && !isRouter(routes, path);
}

function isRouter({ endpoints }: Routes, path: string): boolean {
  const shape = shapeOf(path);
  return (
    segmentsOf(path).every((segment) => VERSION_OR_API.test(segment) || hasPlaceholder(segment)) ||
    endpoints.some((endpoint) => `${shapeOf(endpoint.path)}`.includes(`${shape}/`))
  );
}

/** Requests that the backend serves without one and the same prefix have one cause. */
function lostPrefix(routes: Routes, request: RequestMention): string | undefined {
  const segments = segmentsOf(request.path);
  for (
    let cut = 1;
    cut < segments.length && !hasPlaceholder(segments[cut - 1] ?? "") && !isExampleValue(segments[cut - 1] ?? "");
    cut++
  ) {
    if (routes.match({ ...request, path: `/${segments.slice(cut).join("/")}` }).kind === "found")
      return `/${segments.slice(0, cut).join("/")}`;
  }
  return undefined;
}

export function checkRequests(mentions: readonly RequestMention[], context: RequestContext): RequestOutcome[] {
  const { routes, moment, opening, built } = context;
  const keyOf = ({ method, path }: RequestMention): string => routeName({ method, path: shapeOf(path) });
  const groups = groupBy(mentions, keyOf);
  const known = new Map(
    [...groups].flatMap(([key, [first]]) => {
      const match = first && routes.match(first);
      return first && match ? [[key, { match, endpoints: reached(routes, first, match) }] as const] : [];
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
      const isPlain =
        mention.grade !== "faint" && mention.grade !== "loose" && new Set(endpoints.map(({ path }) => path)).size === 1;
      return isPlain ? { mention, endpoints, verified: endpoints.map(routeName) } : nothing;
    }
    if (match.kind === "found" || !isRequest(routes, mention)) return nothing;
    const plan = planned.find(mention);
    if (moment === "before" && plan) return { ...nothing, planned: routeName(plan) };

    const subject = routeName(mention);
    const start = moment === "done" && plan ? `The plan builds ${subject}` : `${opening} ${subject}`;
    const { rule, message, evidence, suggestion } = requestMismatch(mention, match, start, built);
    const doubts = [...cueDoubts(mention, removed.has(keyOf(mention))), ...formDoubts(context, mention)];
    if (doubts.some(({ id, reason }) => id === "short-form" && [...named].some((name) => reason.endsWith(name))))
      return nothing;
    doubts.push(...match.doubts);
    if (moment === "before") doubts.push(...planned.doubtsAbout(mention));
    const prefix = lostPrefix(routes, mention);
    const mismatch = mismatchAt(mention, {
      rule,
      subject,
      message,
      evidence,
      suggestion: (moment === "before" ? planned.nearest(mention) : undefined) ?? suggestion,
      doubts,
      cause:
        prefix === undefined
          ? undefined
          : { subject: prefix, message: `The backend serves these without the prefix ${prefix}` },
    });
    return { ...nothing, mismatch };
  });
}
