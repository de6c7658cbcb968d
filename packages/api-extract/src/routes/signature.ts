import type { Check, WireType } from "../dto/wire-type.js";

export interface DeclaredParameter {
  name: string;
  /** `auto` is the path if the path has that name, and else the query. */
  in: "path" | "query" | "auto";
  type?: WireType;
  optional?: boolean;
  /** The server refuses a request without it. `optional` is only what the declaration says. */
  required?: boolean;
  /** What checks its value, so that one outside an enum is refused. */
  checks?: Check[];
  /** Other names that a request may give it. */
  aliases?: string[];
  /** It is not read as `type` is from JSON: a numbered enum, say, may be given by name. */
  isConverted?: boolean;
  /** The DTO that it is a field of. */
  holder?: WireType;
}

/** How a request's body becomes the handler's value. What is left out can block no request. */
export interface BodyBinding {
  /** What runs beside the parser, and refuses the request when it fails. */
  checks?: Check[];
  /** The parser knows the type, and refuses a value of another kind, as in Go, Java and C#. */
  parsesKinds?: boolean;
  /** Keys match fields in any case, as in Go and ASP.NET Core. */
  ignoresCase?: boolean;
  /** A key that the type lacks is refused, at any depth. */
  refusesOtherKeys?: boolean;
  /** The body may be left out altogether. */
  isOptional?: boolean;
  /** The handler may read keys that the type lacks: it reads the body twice, or passes it on. */
  isPartial?: boolean;
  /** Fields that the server fills in itself before it validates. */
  supplied?: string[];
  /** Keys that the handler's own code refuses a request without, whatever else it may read. */
  demanded?: string[];
}

/** What a handler takes and sends. Path parameters need listing only to give them a type. */
export interface Signature {
  request?: WireType;
  binding?: BodyBinding;
  /** `EMPTY` when it is declared to send no body. */
  response?: WireType;
  /** What it may also send on success. Unless they have no other fields, `response` is uncertain. */
  otherResponses?: WireType[];
  /** `response` may not be what arrives: it is only documented, or something wraps it. */
  isResponseUncertain?: boolean;
  /** A serializer drops every key that `response` lacks. */
  isResponseFiltered?: boolean;
  /** It may respell or fill in the query and the body before they are checked. */
  rewritesRequest?: boolean;
  parameters?: DeclaredParameter[];
  /** Types whose fields are each a parameter, with what validates them. */
  parameterObjects?: { in: DeclaredParameter["in"]; type: WireType; checks?: Check[] }[];
  /** It reads no query parameter but those that are listed. */
  listsWholeQuery?: boolean;
}

/**
 * What a request gets when its path differs from a route's by a slash at the end: it is served (`ignored`), or not (`counts`).
 * `added`: a missing slash is redirected, and one too many is not found, as in Flask. `added-for-get`: the same, but the
 * redirect makes a GET of any request, as in Django. `redirected`: either is redirected unless a catch-all takes it, as in FastAPI.
 */
export type TrailingSlash = "ignored" | "counts" | "added" | "added-for-get" | "redirected";

/** How routes are matched and answered. A router has those of the routers that it is mounted on, unless it gives others. */
export interface Traits {
  pathsIgnoreCase?: boolean;
  /** Default: `ignored`. A route has the slash when the last of its prefixes and its path that is not empty ends in one. */
  trailingSlash?: TrailingSlash;
  /** A middleware may wrap or respell what handlers send. */
  rewritesResponses?: boolean;
  /** A middleware may respell or fill in the query and the body. */
  rewritesRequests?: boolean;
  /** What runs before each handler and reads the request too. Those of all the routers on the way count. */
  middleware?: (() => Signature)[];
}

export function mergeTraits(outer: Traits, inner: Traits = {}): Traits {
  return { ...outer, ...inner, middleware: [...(outer.middleware ?? []), ...(inner.middleware ?? [])] };
}
