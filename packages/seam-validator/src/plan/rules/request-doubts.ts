// Why a request of a plan's that no route serves may be right all the same.
import type { Operation } from "@x/api-extract/facts";
import { hasPlaceholder, segmentsOf, VERSION_OR_API } from "@x/api-extract/url";
import { formatPlace, type Place } from "@x/core/facts";
import { routeName, type Match, type Routes } from "../../api/routes.js";
import type { Doubt } from "../../verdict/mismatch.js";
import { headOf } from "../code/other-services.js";
import type { RequestMention } from "../read/mention.js";
import { endsAs, type RoutesByWord } from "./route-ends.js";

export interface DoubtContext {
  routes: Routes;
  byWord: RoutesByWord<Operation>;
  /** Where the project calls another service, by the head of the path. */
  otherServices: ReadonlyMap<string, Place>;
  /** Whether a file of the backend has a word as a string, as it would to treat `me` as an id. */
  namesWord: (word: string, file: string) => boolean;
}

/** Words that stand for any path. */
export const EXAMPLE_PATH: RegExp =
  /\/(path|endpoint|route|resource|url|foo|xx*|whatever|something|example|non-?existent|unknown|does-?not-?exist)(\/|$)/i;
const EXAMPLE_ID = /id$|^(abc|xyz|test|invalid|bad|fake|missing|some|my|not)/i;

/** Whether a route's first word is the path's, with or without a prefix such as `/api`. */
export function beginsAsARoute({ endpoints, prefixes }: Routes, path: string): boolean {
  const starts = ["", ...prefixes].map((prefix) => `${prefix}${headOf(path)}/`);
  return endpoints.some((endpoint) => starts.some((start) => `${endpoint.path}/`.startsWith(start)));
}

/** The route that a request is, less the route's last parameter. */
export function withLastParameter({ byWord }: DoubtContext, request: RequestMention): Operation | undefined {
  return byWord
    .near(request)
    .find(
      ({ method, path }) =>
        hasPlaceholder(segmentsOf(path).at(-1) ?? "") &&
        endsAs({ method, path: path.slice(0, path.lastIndexOf("/")) }, request),
    );
}

function otherService({ routes, otherServices }: DoubtContext, { path, base }: RequestMention): string | undefined {
  if (base === "other") return "its base URL may be another service's";
  if (beginsAsARoute(routes, path)) return undefined;
  const call = otherServices.get(headOf(path));
  if (call) return `${formatPlace(call)} calls such a path on another service`;
  const [first = ""] = segmentsOf(path);
  const isShared = routes.endpoints.some((endpoint) => endpoint.path.includes(`/${first}/`));
  const isForeign = !isShared && (base === "port" || (first !== "api" && VERSION_OR_API.test(first)));
  return isForeign ? "no route begins as it does, so it may be another service's" : undefined;
}

/** A plan that writes `/orders/overdue` where `/orders/{id}` is served means a route, unless the word is an id: code passes those. */
function matchDoubts(
  { routes, namesWord }: DoubtContext,
  request: RequestMention,
  match: Exclude<Match, { kind: "found" }>,
  isPlanned: boolean,
): Doubt[] {
  const nearest = match.kind === "missing" ? match.nearest : undefined;
  if (!nearest || !match.doubts.some(({ id }) => id === "word-as-id")) return match.doubts;
  const word = segmentsOf(request.path).at(-1) ?? "";
  const isStated =
    isPlanned ||
    request.grade === "exact" ||
    (request.item.kind !== "code" && request.base === undefined && !EXAMPLE_ID.test(word));
  if (!isStated || !nearest.path.endsWith("}") || hasPlaceholder(word) || namesWord(word, nearest.place.file))
    return match.doubts;
  const gap = routes.gapDoubt(request);
  return gap ? [gap] : [];
}

/** `isPlanned` is whether the plan builds the route. */
export function requestDoubts(
  context: DoubtContext,
  request: RequestMention,
  match: Exclude<Match, { kind: "found" }>,
  isPlanned: boolean,
): Doubt[] {
  const { routes } = context;
  const longer = isPlanned ? undefined : withLastParameter(context, request);
  const service = isPlanned ? undefined : otherService(context, request);
  const ofForm: (Doubt | false | undefined)[] = [
    longer && { id: "short-form", reason: `it may be short for ${routeName(longer)}` },
    request.grade === "loose" && { id: "path-not-called", reason: "the plan gives no method, and does not call it" },
    EXAMPLE_PATH.test(request.path) && { id: "example-path", reason: "the path looks like an example" },
    service !== undefined && { id: "other-service", reason: service },
  ];
  const doubts: (Doubt | false | undefined)[] = [
    routes.endpoints.length === 0 && { id: "nothing-built", reason: "no route was found in the project" },
    ...(request.grade === "exact" ? [] : ofForm),
    ...matchDoubts(context, request, match, isPlanned),
  ];
  return doubts.filter((doubt) => !!doubt);
}
