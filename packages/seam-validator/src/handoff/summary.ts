// The completed agent's summary against its artifacts: what it invents, what it leaves out, and what is passed on.
import { endpointOf } from "@x/api-extract/facts";
import { unique } from "@x/core/collections";
import type { Workspace } from "@x/core/files";
import { markdownCode } from "@x/core/report";
import { Project, summaryOf } from "@x/syntax";
import { routeName } from "../api/routes.js";
import { foldName, foldSingular, nearestName } from "../names.js";
import { placeOf, splitPlace } from "../place.js";
import type { Checked } from "../plan/check.js";
import type { ProvidedApi, ProvidedSchema } from "../plan/provided.js";
import type { PlanItem } from "../plan/read/items.js";
import { mentionAt } from "../plan/read/wording.js";
import { mismatchAt, type PlanMismatch } from "../plan/rules/outcome.js";
import type { KnownTable } from "../schema/catalog.js";
import { describeApi } from "./describe-api.js";
import { describeTables } from "./describe-tables.js";
import type { Enrichment } from "./types.js";

export interface Handover {
  /** The files of the artifacts that exist. */
  artifacts: ReadonlySet<string>;
  summary: readonly PlanItem[];
  planned: Checked;
  claimed: Checked;
}

export interface Enriched {
  enrichments: Enrichment[];
  /** The lines of the verified inventory for the next agent. */
  context: string[];
}

const TYPE_NAME = /(?<![\w/.])(?!Http|Bad|Api)[A-Z]\w+(?:Dto|DTO|Request|Response)\b(?!\.\w)/g;

const wordsIn = (summary: readonly PlanItem[]): string[] =>
  unique(summary.flatMap(({ text }) => text.match(/[\p{L}\d_]+/gu) ?? []));

function omitted(type: Enrichment["type"], added: string, place: string): Enrichment {
  return {
    type,
    added,
    reason: `context-bridge summary omitted this ${type === "dto" ? "DTO" : type}; found in ${place}`,
  };
}

export function enrichSchema({ facts, catalogs }: ProvidedSchema, { artifacts, summary, planned }: Handover): Enriched {
  const isInArtifact = (place: string): boolean => artifacts.has(splitPlace(place).file);
  const byName = (tables: KnownTable[]): KnownTable[] =>
    tables.filter((table, index) => tables.findIndex(({ name }) => name === table.name) === index);
  const touched = byName(
    catalogs
      .flatMap(({ tables }) => tables)
      .filter(({ place, info }) => isInArtifact(place) || info?.changedIn.some((file) => artifacts.has(file))),
  );
  const words = wordsIn(summary);
  const [names, singulars] = [new Set(words.map(foldName)), new Set(words.map(foldSingular))];
  return {
    enrichments: touched.flatMap(({ name, place, info, models }) => {
      const isNamed = [name.split(".").at(-1) ?? "", ...models.map((model) => model.name)].some((spelling) =>
        singulars.has(foldSingular(spelling)),
      );
      const columns =
        info?.columnDetails.filter((column) => isInArtifact(column.sourceFile) && !names.has(foldName(column.name))) ??
        [];
      return [
        ...(isInArtifact(place) && !isNamed ? [omitted("table", name, place)] : []),
        ...columns.map((column) => omitted("column", `${name}.${column.name}`, column.sourceFile)),
      ];
    }),
    context: describeTables(
      facts,
      byName([...touched, ...unique(planned.names.map(({ table }) => table))]),
      isInArtifact,
    ),
  };
}

export function enrichApi(
  { routes, shapes }: ProvidedApi,
  { artifacts, summary, planned, claimed }: Handover,
): Enriched {
  const built = routes.endpoints.filter(({ place }) => artifacts.has(place.file));
  const builtDtos = [...shapes.all.values()].filter(({ sourceFile }) => artifacts.has(sourceFile));
  const suggested = new Set(planned.requests.map(({ mismatch }) => mismatch?.suggestion));
  const nearest = routes.endpoints.filter((endpoint) => suggested.has(routeName(endpoint)));
  const endpoints = unique([...built, ...planned.requests.flatMap((request) => request.endpoints), ...nearest]).map(
    endpointOf,
  );
  const types = endpoints.flatMap(({ requestType, responseType }) => [
    ...shapes.of(requestType),
    ...shapes.of(responseType),
  ]);
  const named = new Set(claimed.requests.flatMap((request) => request.endpoints));
  const words = new Set(wordsIn(summary));
  return {
    enrichments: [
      ...built
        .filter((endpoint) => !named.has(endpoint))
        .map(endpointOf)
        .map((endpoint) =>
          omitted(
            "endpoint",
            routeName(endpoint) + (endpoint.responseType === null ? "" : ` (${endpoint.responseType} response)`),
            endpoint.sourceFile,
          ),
        ),
      ...builtDtos
        .filter(({ name }) => !words.has(name.split("<")[0]?.split(".").at(-1) ?? ""))
        .map(({ name, sourceFile, line }) => omitted("dto", name, placeOf(sourceFile, line))),
    ],
    context: describeApi(endpoints, shapes.reachable([...types, ...builtDtos])),
  };
}

/** Types that the summary names and that are declared nowhere in the artifacts or the API. */
export async function unknownTypes(
  workspace: Workspace,
  { shapes }: ProvidedApi,
  { artifacts, summary }: Handover,
): Promise<PlanMismatch[]> {
  const known = new Set([...shapes.all.keys()].flatMap((name) => name.split(/\W+/)));
  const project = await Project.open(workspace);
  const isDeclared = (name: string): boolean =>
    workspace.search([...artifacts], new RegExp(name)).some((path) => {
      const file = project.file(path);
      return !file || summaryOf(file).names.has(name);
    });
  return summary.flatMap((item) =>
    [...item.text.matchAll(TYPE_NAME)].flatMap(({ 0: name, index }) => {
      const mention = mentionAt(item, { start: index, end: index + name.length }, "firm");
      if (known.has(name) || mention.excluded || mention.cues.length > 0 || isDeclared(name)) return [];
      const message = `The summary mentions the type \`${name}\`, but no endpoint uses it and no artifact declares it.`;
      return mismatchAt(mention, {
        rule: "summary-unknown",
        subject: name,
        message,
        suggestion: nearestName(name, shapes.all.keys()),
        doubts: [],
      });
    }),
  );
}

/** The summary as a quotation, less each sentence that holds one of the false claims. */
export function soundNotes(summary: string, falseClaims: readonly string[]): string[] {
  const names = falseClaims.map((subject) =>
    subject.includes("/") ? subject.slice(subject.indexOf("/")) : (subject.split(".").at(-1) ?? ""),
  );
  const isFalse = (sentence: string): boolean => {
    const words = new Set(sentence.match(/[\p{L}\d_]+/gu));
    return names.some((name) => (name.startsWith("/") ? sentence.includes(name) : words.has(name)));
  };
  const lines = summary
    .trim()
    .split(/\r\n?|\n/)
    .flatMap((line) => {
      const sound = line.split(/(?<=[^\d\s][.!?;]) /).filter((sentence) => !isFalse(sentence));
      return sound.length > 0 ? [`> ${sound.join(" ")}`] : [];
    });
  return lines.some((line) => line !== "> ") ? ["", "The previous agent's own notes:", ...lines] : [];
}

/** A titled list, or nothing. */
export function listed(title: string, entries: readonly { subject: string; suggestion?: string }[]): string[] {
  const rows = entries.map(
    ({ subject, suggestion }) =>
      `- ${markdownCode(subject)}${suggestion === undefined ? "" : `; the nearest is ${markdownCode(suggestion)}`}`,
  );
  return rows.length > 0 ? ["", title, ...rows] : [];
}
