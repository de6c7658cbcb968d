import type { Operation } from "@x/api-extract/facts";
import { hasPlaceholder, isExampleValue, segmentPattern } from "@x/api-extract/url";

/** How well a path fits a route, worst first. */
export const Fit: Record<"none" | "variableForLiteral" | "wordForParameter" | "exact", number> = {
  none: 0,
  variableForLiteral: 1,
  wordForParameter: 2,
  exact: 3,
};

function segmentFit(segment: string, served: string, endpoint: Operation): number {
  if (segment === served) return Fit.exact;
  if (!hasPlaceholder(served)) {
    if (!hasPlaceholder(segment))
      return segment.length === served.length && endpoint.ignoresCase && segment.toLowerCase() === served.toLowerCase()
        ? Fit.exact
        : Fit.none;
    if (!segmentPattern(segment).test(served)) return Fit.none;
    // `/users${query}` is the route itself. `/vote/${kind}` may be `/vote/up`, but an id is never a word of the route.
    return segment.startsWith(`${served}\${`)
      ? Fit.exact
      : /(\b|_)id\W*$|[a-z]I[dD]\W*$/.test(segment)
        ? Fit.none
        : Fit.variableForLiteral;
  }
  if (hasPlaceholder(segment)) return Fit.exact;
  if (!segmentPattern(served).test(segment)) return Fit.none;
  if (isExampleValue(segment) || !/^\{[^}]*\}$/.test(served)) return Fit.exact;
  const parameter = endpoint.parameters.find(({ name }) => served === `{${name}}`);
  if (parameter?.rest) return Fit.exact;
  if (parameter?.declared.kind === "scalar" && /^(number|integer)$/.test(parameter.declared.name)) return Fit.none;
  // A slug or a name is a word by nature. Where an id is expected, a word more likely means a route of its own.
  return /id\}$/i.test(served) ? Fit.wordForParameter : Fit.exact;
}

export function pathFit(segments: readonly string[], served: readonly string[], endpoint: Operation): number {
  const takesRest = (): boolean => endpoint.parameters.some(({ name, rest }) => rest && served.at(-1) === `{${name}}`);
  if (segments.length < served.length || (segments.length > served.length && !takesRest())) return Fit.none;
  let fit = Fit.exact;
  for (let index = 0; index < served.length && fit !== Fit.none; index++)
    fit = Math.min(fit, segmentFit(segments[index] ?? "", served[index] ?? "", endpoint));
  return fit;
}

export const serves = ({ method }: Operation, wanted: string | undefined): boolean =>
  wanted === undefined ||
  method === wanted ||
  method === "ANY" ||
  (wanted === "HEAD" && method === "GET") ||
  wanted === "OPTIONS";
