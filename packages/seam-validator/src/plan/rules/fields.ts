// What a plan says of responses and bodies. Prose is loose about these, so nothing here blocks.
import { endpointOf, type Operation } from "@x/api-extract/facts";
import { groupBy } from "@x/core/collections";
import { routeName } from "../../api/routes.js";
import { isUntyped, type NamedDto, type Shapes } from "../../api/shapes.js";
import { foldName, foldSingular, wordsOf } from "../../names.js";
import { splitPlace } from "../../place.js";
import type { Doubt } from "../../verdict/mismatch.js";
import type { PlanItem } from "../read/items.js";
import type { DescribedCall, FieldMention } from "../read/mention.js";
import { cueDoubts, mismatchAt, type Moment, type PlanMismatch } from "./outcome.js";
import type { RequestOutcome } from "./requests.js";

export interface FieldContext {
  shapes: Shapes;
  requests: readonly RequestOutcome[];
  moment: Moment;
  /** What messages call the text, as in "Frontend scope". */
  speaker: string;
}

const RESPONSE_HOLDERS = new Set(["response", "res", "data", "result"]);
const IN_PROSE: Doubt = { id: "field-in-plan", reason: "a plan is loose about fields" };

function dtosOf(shapes: Shapes, endpoints: readonly Operation[], side: FieldMention["side"]): NamedDto[] {
  const each = endpoints
    .map(endpointOf)
    .map((endpoint) => shapes.of(side === "request" ? endpoint.requestType : endpoint.responseType));
  // An untyped one may hold anything.
  return side === "response" && each.some((dtos) => dtos.length === 0) ? [] : each.flat();
}

/** The DTOs that a variable such as `member` stands for, among those that the endpoints return. */
function dtosNamed(shapes: Shapes, name: string, endpoints: readonly Operation[]): NamedDto[] {
  const reachable = shapes.reachable(endpoints.map(endpointOf).flatMap(({ responseType }) => shapes.of(responseType)));
  const isName = (other: string): boolean => foldSingular(other) === foldSingular(name);
  const viaField = reachable.flatMap(({ fieldDetails }) =>
    fieldDetails.filter((field) => isName(field.name)).flatMap(({ type }) => shapes.of(type)),
  );
  return [...viaField, ...reachable.filter((dto) => wordsOf(dto.name).some(isName))];
}

export function checkFields(
  mentions: readonly FieldMention[],
  { shapes, requests, moment, speaker }: FieldContext,
): PlanMismatch[] {
  const byItem = groupBy(
    requests.filter(({ mention }) => mention.grade !== "faint"),
    ({ mention }) => mention.item,
  );
  const all = [...new Set(requests.flatMap(({ endpoints }) => endpoints))];
  const nearTo = (item: PlanItem): Operation[] => {
    const near =
      [item, ...item.leads, ...item.headings.slice(0, 1)].map((other) => byItem.get(other)).find(Boolean) ?? [];
    return near.some(({ endpoints }) => endpoints.length === 0) ? [] : near.flatMap(({ endpoints }) => endpoints);
  };
  const sent = requests.flatMap(({ mention }) =>
    (mention.body ?? []).map((key): FieldMention => ({ ...mention, subject: key, side: "request", path: [key] })),
  );
  return [...mentions, ...sent].flatMap((mention) => {
    const { holder, side, subject } = mention;
    const near =
      "method" in mention
        ? (requests.find((request) => request.mention.start === mention.start && request.mention.item === mention.item)
            ?.endpoints ?? [])
        : nearTo(mention.item);
    const isResponse = holder !== undefined && RESPONSE_HOLDERS.has(holder);
    const path = isResponse && mention.path[0] === "data" ? mention.path.slice(1) : mention.path;
    const declared = holder === undefined ? undefined : shapes.all.get(holder);
    const dtos = declared
      ? [declared]
      : holder === undefined || isResponse
        ? shapes.reachable(dtosOf(shapes, near, side))
        : side === "response"
          ? dtosNamed(shapes, holder, near.length > 0 ? near : all)
          : [];
    const isParameter = near.some(({ parameters }) =>
      parameters.some(({ name }) => foldName(name) === foldName(subject)),
    );
    // "The user's name" is met by `displayName`.
    const isDescribed =
      mention.item.text[mention.start] !== "`" &&
      holder !== undefined &&
      dtos.some(({ fields }) => fields.flatMap(wordsOf).includes(path[0] ?? ""));
    const missing = isParameter || isDescribed ? undefined : shapes.missing(dtos, path);
    if (!missing) return [];
    const doubts = [IN_PROSE, ...cueDoubts(mention, false)];
    if (moment === "before" && mention.intent !== "uses" && missing.suggestion === undefined)
      doubts.push({ id: "weak-tie", reason: "the plan may mean to add it" });
    return mismatchAt(mention, {
      rule: `${side}-field`,
      subject,
      message: `${speaker} mentions ${side === "request" ? "sending" : "displaying"} \`${subject}\` but ${missing.reason}.`,
      evidence: { layer: "backend", place: { line: 1, ...splitPlace(missing.place) } },
      suggestion: missing.suggestion,
      doubts,
    });
  });
}

/** What is only not known: the URL of a call that is described, and the type of a response. */
export function checkUnknowns(
  described: readonly DescribedCall[],
  { requests, moment, speaker }: FieldContext,
): PlanMismatch[] {
  const named = requests.filter(({ mention }) => mention.grade === "firm" || mention.grade === "exact");
  const withUrl = new Set(named.flatMap(({ mention: { item } }) => [item, ...item.leads]));
  const aside = (reason: string): Doubt[] => [{ id: "weak-tie", reason }];
  return [
    ...described
      .filter(({ item, cues }) => cues.length === 0 && ![item, ...item.leads].some((other) => withUrl.has(other)))
      .map((mention) =>
        mismatchAt(mention, {
          rule: "no-explicit-url",
          subject: mention.subject,
          message: `${speaker} describes a backend call but gives no URL, so it cannot be validated: "${mention.subject}". Name its method and path.`,
          doubts:
            named.some((request) => request.mention.item.headings[0] === mention.item.headings[0]) && named.length === 1
              ? []
              : named.length > 0
                ? aside("the plan may give it elsewhere")
                : [],
        }),
      ),
    ...named.flatMap(({ mention, endpoints }) => {
      const [endpoint] = endpoints;
      if (!endpoint || !endpoints.map(endpointOf).every(isUntyped)) return [];
      return mismatchAt(mention, {
        rule: "untyped-response",
        subject: routeName(mention),
        message: `${routeName(endpoint)} has no declared response type, so what the frontend reads from it cannot be checked.`,
        evidence: { layer: "backend", place: endpoint.place },
        doubts: moment === "handoff" ? [] : aside("the plan may not read the response"),
      });
    }),
  ];
}
