// Plans shorten a route to its end, as its router's file shows it.
import { hasPlaceholder, isExampleValue, segmentsOf, VERSION_OR_API } from "@x/api-extract/url";
import { groupBy } from "@x/core/collections";
import type { Request } from "../../api/routes.js";

export const isValue = (segment: string): boolean =>
  hasPlaceholder(segment) || (isExampleValue(segment) && !VERSION_OR_API.test(segment));

/** Whether a route ends as a request does. A word stands for a parameter only after a word that both have. */
export function endsAs(route: Request, request: Request): boolean {
  const [whole, end] = [segmentsOf(route.path.toLowerCase()), segmentsOf(request.path)];
  const takesMethod =
    [route.method, "ANY", undefined].includes(request.method) || route.method === undefined || route.method === "ANY";
  const fits = (segment: string, index: number): boolean => {
    const offered = whole[whole.length - end.length + index] ?? "";
    if (!hasPlaceholder(offered)) return offered === segment.toLowerCase().split("${")[0];
    return (
      isValue(segment) ||
      (index > 0 &&
        !isValue(end[index - 1] ?? "") &&
        !VERSION_OR_API.test(end[index - 1] ?? "") &&
        !/id\W*$/.test(offered))
    );
  };
  return takesMethod && end.length > 0 && whole.length >= end.length && end.every(fits);
}

const wordsIn = (path: string): string[] =>
  segmentsOf(path)
    .filter((segment) => !isValue(segment) && !VERSION_OR_API.test(segment))
    .map((word) => word.toLowerCase());

/** Routes by their words, so that a request is compared only with those that it may be the end of, or end in. */
export class RoutesByWord<Route extends Request> {
  private readonly byWord: Map<string, { index: number }[]>;

  constructor(private readonly routes: readonly Route[]) {
    const entries = routes.flatMap(({ path }, index) => {
      const words = wordsIn(path);
      return (words.length > 0 ? words : [""]).map((word) => ({ word, index }));
    });
    this.byWord = groupBy(entries, ({ word }) => word);
  }

  /** In the order in which they were given. */
  near({ path }: Request): readonly Route[] {
    const words = wordsIn(path);
    if (words.length === 0) return this.routes;
    const indexes = new Set(["", ...words].flatMap((word) => this.byWord.get(word)?.map(({ index }) => index) ?? []));
    return [...indexes].sort((a, b) => a - b).flatMap((index) => this.routes[index] ?? []);
  }
}
