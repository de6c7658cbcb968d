import { posix } from "node:path";
import { extractApi, type Endpoint } from "@x/api-extract";
import { XError } from "@x/core/errors";
import type { Workspace } from "@x/core/files";
import { requestFinding } from "../../api/evidence.js";
import { Routes, routeName } from "../../api/routes.js";
import { Shapes, type NamedDto } from "../../api/shapes.js";
import { nearestName } from "../../names.js";
import { placeOf, splitPlace } from "../../place.js";
import type { PlanItem } from "../../plan/items.js";
import { stanceAt } from "../../plan/stance.js";
import { withQuotes } from "../../plan/wording.js";
import type { Located, SeamInput, SeamOutcome } from "../seam.js";
import type { Enrichment } from "../types.js";
import { describeApi } from "./context.js";
import { describedCall } from "./described-calls.js";
import { elsewhereReader } from "./elsewhere.js";
import { checkFields } from "./fields.js";
import { judge, requestFindings, type Judged } from "./judge.js";
import { relativeReader } from "./relative.js";
import { scanRequests, type ScannedRequest } from "./scan.js";

/** How many items after a request may still be speaking of it. */
const ITEMS_IN_REACH = 3;

function planFindings(
  routes: Routes,
  shapes: Shapes,
  items: readonly PlanItem[],
  requests: readonly Judged[],
): Located[] {
  const needed = requests.filter(({ stance }) => stance !== "excluded");
  const all = [...new Set(needed.flatMap(({ endpoints }) => endpoints))];
  const byItem = new Map<PlanItem, Judged[]>();
  for (const request of requests) {
    const own = byItem.get(request.item) ?? [];
    own.push(request);
    byItem.set(request.item, own);
  }
  const withUrl = new Set(requests.flatMap(({ item }) => [item, ...item.leads]));
  let named: { endpoints: Endpoint[]; item: PlanItem; index: number } | undefined;
  return items.flatMap((item, index) => {
    const own = byItem.get(item)?.filter(({ stance }) => stance !== "excluded") ?? [];
    if (own.length > 0) named = { endpoints: [...new Set(own.flatMap(({ endpoints }) => endpoints))], item, index };
    const isNear =
      named &&
      (item.leads.includes(named.item) ||
        (index - named.index <= ITEMS_IN_REACH && item.headings.at(-1) === named.item.headings.at(-1)) ||
        item.headings.includes(named.item.text));
    const near = named && isNear ? named.endpoints : [];
    const hasUrl = withUrl.has(item) || item.leads.some((lead) => byItem.has(lead));
    return [
      ...own.flatMap((request) => requestFindings(shapes, request)),
      ...checkFields(shapes, item, { near, all }, byItem.get(item) ?? []),
      ...(hasUrl ? [] : describedCall(item, routes.endpoints)),
    ];
  });
}

/** Types that the summary names and that are declared nowhere in the artifacts or the API. */
function unknownTypes(
  shapes: Shapes,
  summary: readonly PlanItem[],
  workspace: Workspace,
  artifacts: ReadonlySet<string>,
): Located[] {
  const known = new Set([...shapes.all.keys()].flatMap((name) => name.split(/\W+/)));
  return summary.flatMap((item) =>
    [...item.text.matchAll(/(?<![\w/.])(?!Http|Bad|Api)[A-Z]\w+(?:Dto|DTO|Request|Response)\b(?!\.\w)/g)].flatMap(
      ({ 0: name, index }): Located[] => {
        const span = withQuotes(item.text, { start: index, end: index + name.length });
        if (
          known.has(name) ||
          stanceAt(item, span) === "excluded" ||
          [...artifacts].some((file) => workspace.read(file)?.includes(name))
        )
          return [];
        const message = `The summary mentions the type \`${name}\`, but no endpoint uses it and no artifact declares it.`;
        return [
          {
            check: "summary-unknown",
            subject: name,
            message,
            suggestion: nearestName(name, shapes.all.keys()),
            item,
            offset: index,
          },
        ];
      },
    ),
  );
}

function omissions(
  endpoints: readonly Endpoint[],
  dtos: readonly NamedDto[],
  claimed: readonly Judged[],
  summary: readonly PlanItem[],
): Enrichment[] {
  const named = new Set(claimed.flatMap((request) => request.endpoints));
  const words = new Set(summary.flatMap(({ text }) => text.split(/\W+/)));
  return [
    ...endpoints
      .filter((endpoint) => !named.has(endpoint))
      .map((endpoint): Enrichment => ({
        type: "endpoint",
        added: routeName(endpoint) + (endpoint.responseType === null ? "" : ` (${endpoint.responseType} response)`),
        reason: `context-bridge summary omitted this endpoint; found in ${endpoint.sourceFile}`,
      })),
    ...dtos
      .filter(({ name }) => !words.has(name.replace(/<.*/, "").replace(/^.*\./, "")))
      .map(({ name, sourceFile, line }): Enrichment => ({
        type: "dto",
        added: name,
        reason: `context-bridge summary omitted this DTO; found in ${placeOf(sourceFile, line)}`,
      })),
  ];
}

export async function checkApiSeam({
  source,
  workspace,
  paths,
  artifacts,
  scope,
  summary,
  snippets,
}: SeamInput): Promise<SeamOutcome> {
  const inventory = await extractApi({ ...source, paths });
  if (inventory.endpoints.length + inventory.incomplete.length === 0) {
    throw new XError("no-sources", "found no endpoint in the project, so there is nothing to check the plan against", {
      hint: "Check the root, and that the backend's framework is a supported one.",
    });
  }
  const routes = new Routes(inventory);
  const shapes = new Shapes(inventory);
  // With no method or route, `/specs/login` is a folder if the project has it, and so is `api/jobs/new` beside `api/jobs`.
  const isOwnFolder = ({ method, path, item }: ScannedRequest): boolean => {
    if (method !== undefined || path.includes("..") || routes.hasPath(path)) return false;
    if (!routes.looksLikeApi(path)) return !!workspace.kind(path.slice(1));
    return item.kind !== "code" && !item.text.includes(path) && !!workspace.kind(posix.dirname(path.slice(1)));
  };
  const asElsewhere = elsewhereReader(routes, workspace);
  const read = (items: readonly PlanItem[]): Judged[] => {
    const asRelative = relativeReader(routes, items);
    return scanRequests(routes, items, snippets)
      .filter((request) => !isOwnFolder(request))
      .map((request) => {
        const match = routes.match(request);
        const isAbsent = match.kind === "missing" || match.kind === "wrong-method";
        return judge(
          request,
          (isAbsent && !request.optional && (asRelative(request) ?? asElsewhere(request))) || match,
        );
      });
  };
  const [planned, claimed] = [read(scope), read(summary)];

  const used = planned.filter(({ stance }) => stance !== "excluded");
  const typesOf = (endpoints: readonly Endpoint[]): NamedDto[] =>
    shapes.reachable(
      endpoints.flatMap(({ requestType, responseType }) => [...shapes.of(requestType), ...shapes.of(responseType)]),
    );
  const ownEndpoints = routes.endpoints.filter(({ sourceFile }) => artifacts.has(splitPlace(sourceFile).file));
  const ownDtos = [...shapes.all.values()].filter(({ sourceFile }) => artifacts.has(sourceFile));
  const endpoints = [...new Set([...ownEndpoints, ...used.flatMap((request) => request.endpoints)])];
  const falseClaims = claimed.flatMap((request): Located[] => {
    const { match, stance, optional, doubt, item, start: offset } = request;
    if (match.kind === "found" || match.kind === "unproved" || stance !== "needed" || optional || doubt !== undefined)
      return [];
    return [
      {
        ...requestFinding(request, match, `The summary mentions ${routeName(request)}`),
        check: "summary-unknown",
        item,
        offset,
      },
    ];
  });

  return {
    findings: planFindings(routes, shapes, scope, planned),
    discrepancies: [...falseClaims, ...unknownTypes(shapes, summary, workspace, artifacts)],
    enrichments: omissions(ownEndpoints, ownDtos, claimed, summary),
    verified: [...new Set(used.flatMap(({ match }) => (match.kind === "found" ? match.endpoints.map(routeName) : [])))],
    context: describeApi(endpoints, shapes.reachable([...typesOf(endpoints), ...ownDtos])),
    diagnostics: inventory.diagnostics,
  };
}
