import type { Operation } from "@x/api-extract/facts";
import { isExampleValue, segmentsOf } from "@x/api-extract/url";
import { groupBy, memoize } from "@x/core/collections";
import { similarity } from "@x/core/suggest";
import { foldSingular } from "../names.js";
import { serves } from "./fit.js";
import type { Route } from "./route-tree.js";
import { namesResource } from "./segments.js";

/** A word that more routes have than this, such as `admin`, does not narrow the search. */
const MAX_CANDIDATES = 40;
const END_LENGTH = 4;

function alike(a: string = "", b: string = ""): number {
  const score = similarity(a, b);
  return score >= 0.7 ? score : 0;
}

/** A slip leaves one end of a word as it was. */
const keysOf = (word: string): string[] => [
  word,
  `${word.slice(0, END_LENGTH)}*`,
  `*${word.slice(-END_LENGTH)}`,
  `${word.slice(0, -1)}?`,
  `${word}?`,
];

/** Finds the endpoint that was most likely meant: the one that shares most words with a path, above all its last. */
export function nearestFinder(
  routes: readonly Route[],
): (method: string | undefined, path: string) => Operation | undefined {
  const fold = memoize(foldSingular);
  const wordsOf = (segments: readonly string[]): string[] =>
    segments
      .filter((segment) => namesResource(segment) && !isExampleValue(segment.replace(/\d/g, "") || "0"))
      .map(fold);
  const worded = routes.map((route, order) => ({ ...route, order, words: wordsOf(route.segments) }));
  const index = groupBy(
    worded.flatMap((route) => route.words.flatMap(keysOf).map((key) => ({ key, route }))),
    ({ key }) => key,
  );
  return (method, path) => {
    const segments = segmentsOf(path);
    const words = wordsOf(segments);
    const candidates = new Set(
      words.flatMap(keysOf).flatMap(
        (key) =>
          index
            .get(key)
            ?.slice(0, MAX_CANDIDATES)
            .map(({ route }) => route) ?? [],
      ),
    );
    let best: Operation | undefined;
    let bestScore = 0;
    for (const route of [...candidates].sort((a, b) => a.order - b.order)) {
      const shared = words.reduce(
        (sum, word) => sum + Math.max(0, ...route.words.map((other) => alike(word, other))),
        0,
      );
      if (shared === 0) continue;
      const shape =
        (serves(route.endpoint, method) ? 0.5 : 0) +
        (route.segments.length === segments.length ? 0.3 : 0) +
        similarity(path, route.endpoint.path) / 5;
      const score =
        (2 * shared) / (words.length + route.words.length) + alike(words.at(-1), route.words.at(-1)) + shape;
      if (score > bestScore) [best, bestScore] = [route.endpoint, score];
    }
    return best;
  };
}
