import { bodyOf, isKnown, shape, withoutNull, type Check, type WireType } from "../../../dto/wire-type.js";
import type { Signature } from "../../../routes/signature.js";

export const PARTS = ["body", "query", "params"] as const;
export type Part = (typeof PARTS)[number];

/** The types of a route's request parts and response, as far as one source gives them. */
export interface Exchange extends Partial<Record<Part | "response", WireType>> {
  /** A request that does not fit is refused. A TypeScript type alone refuses nothing. */
  isValidated?: boolean;
  /** Its types list only some fields, to which those that the handler reads are added. */
  isPartList?: boolean;
  /** It was only found among the arguments of a middleware, so a schema that is seen to run comes first. */
  isGuess?: boolean;
  /** A library applies it before the handler runs, and may give a field its default. */
  mayFillIn?: boolean;
  /** A request with no body is not checked. */
  isBodyOptional?: boolean;
  /** Whatever `response` lacks is dropped from what is sent. */
  filtersResponse?: boolean;
}

/** What a handler was seen to do, with how much of that was seen. */
export interface Observation extends Exchange {
  /** The keys that it reads of a part. Undefined when it may read any. */
  keysRead(part: Part): string[] | undefined;
  /** Fields of the body that it fills in itself before it validates. */
  supplied: string[];
  /** The keys of a part that it refuses a request without. */
  demanded(part: Part): string[];
  rewritesRequest: boolean;
  /** What it sends under a status that is not known. */
  otherResponses: WireType[];
  /** It may send something that was not seen. */
  isPartial: boolean;
}

function isSameType(a: WireType | undefined, b: WireType): boolean {
  return a === b || (a?.kind === "shape" && b.kind === "shape" && a.name !== undefined && a.name === b.name);
}

/** A partial list of fields, completed by those that are read. It is whole if they are. */
function withFieldsRead(list: Exchange, observed: Observation | undefined): Exchange {
  const entries = PARTS.flatMap((part): [Part, WireType][] => {
    const [listed, read] = [list[part], observed?.[part]];
    if (listed?.kind !== "shape") return [];
    const readFields = read?.kind === "shape" ? read.body().fields : [];
    const { fields } = listed.body();
    // A field that is only listed says nothing of its type.
    const merged = fields.map((field) => {
      const type = readFields.find(({ name }) => name === field.name)?.type;
      return isKnown(field.type) || !type ? field : { ...field, type, isConverted: true };
    });
    const added = readFields
      .filter(({ name }) => !fields.some((field) => field.name === name))
      .map((field) => ({ ...field, isConverted: list.isValidated }));
    return [[part, shape(listed.place, () => ({ fields: [...merged, ...added], open: !observed?.keysRead(part) }))]];
  });
  return { ...Object.fromEntries(entries), isValidated: list.isValidated };
}

/** The first known type of each part, as a signature. What was `observed` comes last. */
export function signatureOf(declared: readonly Exchange[], observed: Observation | undefined): Signature {
  const lists = declared.filter(({ isPartList }) => isPartList).map((list) => withFieldsRead(list, observed));
  const sources = [...declared.filter(({ isPartList }) => !isPartList), ...lists, ...(observed ? [observed] : [])];
  const sourceOf = (key: Part | "response"): Exchange | undefined => sources.find((source) => isKnown(source[key]));
  const [body, query, params, response] = [...PARTS, "response" as const].map((key) => sourceOf(key)?.[key]);
  const checksOf = (part: Part, type: WireType | undefined): Check[] =>
    type && sources.some((source) => source.isValidated && isSameType(source[part], withoutNull(type)))
      ? ["validator"]
      : [];
  const coversReads = (part: Part, type: WireType | undefined): boolean => {
    const { fields, open } = type ? bodyOf(type) : { fields: [], open: false };
    return !open && observed?.keysRead(part)?.every((key) => fields.some(({ name }) => name === key)) === true;
  };
  const isObserved = observed !== undefined && sourceOf("response") === observed;
  const demanded = (part: Part): string[] =>
    declared.some((source) => source.mayFillIn && isKnown(source[part])) ? [] : (observed?.demanded(part) ?? []);
  const queryFields = query ? bodyOf(query).fields : [];
  const demandedQuery = demanded("query");
  return {
    request: body,
    binding: {
      checks: checksOf("body", body),
      isPartial: !coversReads("body", body),
      supplied: observed?.supplied,
      demanded: demanded("body"),
      isOptional: sources.some((source) => source.isBodyOptional),
    },
    rewritesRequest: observed?.rewritesRequest,
    response,
    isResponseFiltered: sourceOf("response")?.filtersResponse,
    parameters: queryFields
      .filter(({ name }) => demandedQuery.includes(name))
      .map(({ name, type }) => ({ name, type, in: "auto", required: true })),
    otherResponses: isObserved ? observed.otherResponses : [],
    isResponseUncertain: isObserved && observed.isPartial,
    parameterObjects: [
      // Next.js and Vercel put the parameters of the path into the query too.
      ...(query ? [{ in: "auto" as const, type: query, checks: checksOf("query", query) }] : []),
      ...(params ? [{ in: "path" as const, type: params, checks: checksOf("params", params) }] : []),
    ],
    listsWholeQuery: coversReads("query", query),
  };
}

export function takesBody(method: string): boolean {
  return method !== "GET" && method !== "HEAD" && method !== "OPTIONS";
}

/** The parts in a schema of the whole request, such as `z.object({ body, query })`. Undefined for any other type. */
export function partsOf(type: WireType): Exchange | undefined {
  const fields = type.kind === "shape" ? type.body().fields : [];
  const isWhole = fields.every(({ name }) => /^(body|query|params|headers|cookies|files?)$/.test(name));
  const parts = fields.filter((field) => PARTS.some((part) => part === field.name) && field.type.kind !== "scalar");
  return isWhole && parts.length > 0 ? Object.fromEntries(parts.map((field) => [field.name, field.type])) : undefined;
}
