// The pipeline that `plan` and `handoff` share: items -> mentions -> rules -> outcomes.
import { unique } from "@x/core/collections";
import type { Gap } from "@x/core/facts";
import { extensionOf, type Workspace } from "@x/core/files";
import { escapeRegExp } from "@x/core/text";
import { routeName } from "../api/routes.js";
import { lineOf, withTracedCalls } from "./code/calls.js";
import { readRouteDefinitions, readSchemaDefinitions } from "./code/definitions.js";
import { layFences, type Fences } from "./code/fences.js";
import { readOtherServices } from "./code/other-services.js";
import { readQueryMentions } from "./code/queries.js";
import { readTypedQueries } from "./code/typed-queries.js";
import { readUsage } from "./code/usage.js";
import type { ProvidedApi, ProvidedSchema } from "./provided.js";
import { readExact } from "./read/exact.js";
import { readDescribedCall, readFields } from "./read/fields.js";
import type { PlanItem } from "./read/items.js";
import type { Mention, RequestMention, SchemaMention } from "./read/mention.js";
import { readNames } from "./read/names.js";
import { readRequests, shapeOf } from "./read/requests.js";
import { Vocabulary } from "./read/words.js";
import { readRouteWork, readSchemaWork } from "./read/work.js";
import { checkFields, checkUnknowns } from "./rules/fields.js";
import type { Moment, PlanMismatch } from "./rules/outcome.js";
import { PlannedSchema } from "./rules/planned-schema.js";
import { beginsAsARoute } from "./rules/request-doubts.js";
import { checkRequests, type RequestOutcome } from "./rules/requests.js";
import { RoutesByWord } from "./rules/route-ends.js";
import { checkNames, keyOf, resolve, subjectOf, type NameContext, type NameOutcome } from "./rules/tables.js";

/** How messages speak of the text, and of what was built. */
export interface Voice {
  speaker: string;
  references: string;
  calls: string;
  builtColumn: string;
  builtRoute: string;
}

export interface PlanCheck {
  workspace: Workspace;
  items: readonly PlanItem[];
  moment: Moment;
  voice: Voice;
  schema?: ProvidedSchema;
  api?: ProvidedApi;
  /** An item for each OpenAPI file that belongs to the plan. */
  contracts?: readonly PlanItem[];
}

export interface Checked {
  moment: Moment;
  names: NameOutcome[];
  requests: RequestOutcome[];
  /** In the plan's order. */
  mismatches: PlanMismatch[];
  excluded: { subject: string; mention: Mention }[];
  /** Those that could change a verdict on this plan. */
  gaps: Gap[];
}

/** A `seams` fence has the last word on each name that it lists. */
function withExact<M extends Mention>(read: readonly M[], exact: readonly M[], keysOf: (mention: M) => string[]): M[] {
  const listed = new Map(exact.map((mention) => [keysOf(mention)[0], mention]));
  return [
    ...exact,
    ...read.flatMap((mention) => {
      const [key, ...wider] = keysOf(mention);
      if (listed.has(key)) return [];
      return wider.some((other) => listed.get(other)?.excluded)
        ? [{ ...mention, excluded: "ignored" as const }]
        : [mention];
    }),
  ];
}

async function checkSchema(
  { workspace, items, moment, voice }: PlanCheck,
  schema: ProvidedSchema,
  fences: Fences,
): Promise<[NameOutcome[], SchemaMention[]]> {
  const { catalogs, whole, facts } = schema;
  const defined = await readSchemaDefinitions(items, fences);
  const vocabulary = new Vocabulary(whole, defined.tables, new Set(workspace.list().map(extensionOf)));
  const models = [
    ...facts.models,
    ...defined.models.filter(({ name }) => !facts.models.some((model) => model.name === name)),
  ];
  const isTable = (name: string): boolean => vocabulary.table(name) !== undefined;
  const read = [
    ...defined.mentions,
    ...(await readQueryMentions(items, fences, whole, models)),
    ...(await readTypedQueries(fences, vocabulary)),
    ...readNames(vocabulary, items),
  ];
  const exact = readExact(items, (name) => whole.tables.some((table) => table.name === name)).names;
  const keysOf = (mention: SchemaMention): string[] => [
    keyOf(mention),
    keyOf({ ...mention, column: undefined }),
    keyOf({ ...mention, tables: [mention.column ?? ""], column: undefined }),
  ];
  const all = withExact(read, exact, keysOf);
  const mentions = all.filter(({ excluded }) => !excluded);
  const planned = new PlannedSchema(
    defined.tables,
    mentions,
    readSchemaWork(vocabulary, items, defined.code, fences.named),
  );
  const suspects = mentions.filter(
    (mention) =>
      mention.form !== "query" && mention.grade !== "faint" && !catalogs.some((catalog) => resolve(catalog, mention)),
  );
  const drops = new Map(defined.dropped.map((drop) => [keyOf(drop.mention), drop]));
  const dropOf: NameContext["dropOf"] = (mention) => {
    const drop = drops.get(keyOf(mention));
    return (
      drop && {
        ...drop,
        isEarlier:
          (items.indexOf(drop.mention.item) - items.indexOf(mention.item) || drop.mention.start - mention.start) < 0,
      }
    );
  };
  const usage = await readUsage(workspace, suspects, isTable);
  return [
    checkNames(mentions, {
      catalogs,
      gaps: schema.gaps,
      moment,
      planned,
      usage,
      dropOf,
      opening: voice.references,
      built: voice.builtColumn,
    }),
    all,
  ];
}

async function checkApi(
  { workspace, items, moment, voice, contracts = [] }: PlanCheck,
  { routes, forwards }: ProvidedApi,
  fences: Fences,
): Promise<[RequestOutcome[], RequestMention[]]> {
  // `api/jobs/new` beside the folder `api/jobs` is a path in the project.
  const isFolder = ({ method, path, intent }: RequestMention): boolean =>
    method === undefined &&
    intent !== "uses" &&
    !routes.hasPath(path) &&
    !path.includes("..") &&
    workspace.kind(path.slice(1)) !== undefined;

  const written = readRequests(items).filter((mention) => !isFolder(mention));
  const defined = moment === "handoff" ? [] : await readRouteDefinitions(fences, contracts, written);
  // Where a stack has the whole path of a route, the text has only its end.
  const whole = new Set(defined.filter(({ grade }) => grade === "firm").map(lineOf));
  const rest = written.filter((mention) => mention.item.kind !== "code" || !whole.has(lineOf(mention)));
  const read = [...defined, ...(await withTracedCalls(rest, fences))];
  const exact = readExact(items, () => false).requests;
  const keysOf = ({ method, path }: RequestMention): string[] =>
    [method, ...exact.map((listed) => (method === undefined ? listed.method : method))].map((one) =>
      routeName({ method: one, path: shapeOf(path) }),
    );
  const all = withExact(read, exact, keysOf);
  const mentions = all.filter(({ excluded }) => !excluded);
  const routeFiles = unique(routes.endpoints.map(({ place }) => place.file));
  const work = readRouteWork(workspace, items, moment === "handoff" ? [] : fences.named, routeFiles);
  const strangers = mentions.filter(
    ({ grade, intent, path }) => grade === "firm" && intent !== "creates" && !beginsAsARoute(routes, path),
  );
  const otherServices = await readOtherServices(
    workspace,
    strangers.map(({ path }) => path),
    routeFiles,
  );
  const namesWord = (word: string, file: string): boolean =>
    workspace.search([file], new RegExp(`["'\`]${escapeRegExp(word)}["'\`]`)).length > 0;
  const context = {
    routes,
    byWord: new RoutesByWord(routes.endpoints),
    forwards,
    moment,
    work,
    otherServices,
    namesWord,
    opening: voice.calls,
    built: voice.builtRoute,
  };
  return [checkRequests(mentions, context), all];
}

/** An unread statement may have dropped a column that was found. An unread route cannot unmake one, and matters only to a use that falls in it. */
function bearingGaps({ gaps }: ProvidedSchema, names: readonly NameOutcome[]): Gap[] {
  const tables = new Set(names.flatMap(({ table }) => table?.name ?? []));
  const isNamed = names.some(({ table, mismatch }) => table ?? mismatch);
  return gaps.filter(
    ({ kind, scope }) =>
      kind !== "table-external" && (scope.of === "table" ? tables.has(scope.table) : scope.of === "tables" && isNamed),
  );
}

export async function checkPlan(check: PlanCheck): Promise<Checked> {
  const { workspace, items, schema, api, moment, voice } = check;
  const fences = await layFences(workspace, items);
  const [names, allNames] = schema ? await checkSchema(check, schema, fences) : [[], []];
  const [requests, allRequests] = api ? await checkApi(check, api, fences) : [[], []];
  const context = api && { shapes: api.shapes, requests, moment, speaker: voice.speaker };
  const isIncluded = ({ excluded }: Mention): boolean => !excluded;
  const order = new Map(items.map((item, index) => [item, index]));
  const inOrder = ({ mention: a }: { mention: Mention }, { mention: b }: { mention: Mention }): number =>
    (order.get(a.item) ?? 0) - (order.get(b.item) ?? 0) || a.start - b.start;
  return {
    moment,
    names: names.sort(inOrder),
    requests: requests.sort(inOrder),
    mismatches: [
      ...[...names, ...requests].flatMap(({ mismatch }) => mismatch ?? []),
      ...(context ? checkFields(items.flatMap(readFields).filter(isIncluded), context) : []),
      ...(context ? checkUnknowns(items.flatMap(readDescribedCall).filter(isIncluded), context) : []),
    ].sort(inOrder),
    excluded: [
      ...allNames.map((mention) => ({ subject: subjectOf(mention), mention })),
      ...allRequests.map((mention) => ({ subject: routeName(mention), mention })),
    ]
      .filter(({ mention: { excluded, grade } }) => excluded && (grade === "firm" || grade === "exact"))
      .sort(inOrder),
    gaps: schema ? bearingGaps(schema, names) : [],
  };
}
