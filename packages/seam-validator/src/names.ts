import { similarity } from "@x/core/suggest";
import pluralize from "pluralize";

/** One spelling for `expiresAt`, `ExpiresAt` and `expires_at`. */
export function foldName(name: string): string {
  return name.replace(/[_\s-]/g, "").toLowerCase();
}

/** The lower-case words of a name in any convention. */
export function wordsOf(name: string): string[] {
  return name.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{Lo}+|\d+/gu)?.map((word) => word.toLowerCase()) ?? [];
}

/** One spelling for `UserSession` and `user_sessions`. */
export function foldSingular(name: string): string {
  const words = wordsOf(name);
  return [...words.slice(0, -1), pluralize.singular(words.at(-1) ?? "")].join("");
}

export function isPlural(name: string): boolean {
  return foldSingular(name) !== foldName(name);
}

/** Words that many names share, and that say little about which one was meant. */
const WEAK_WORDS = new Set(["at", "id", "is", "by", "on", "to", "of", "in", "has"]);

function closeness(name: string, other: string): number {
  const [words, otherWords] = [wordsOf(name), wordsOf(other)];
  const weight = (list: string[]): number => list.reduce((sum, word) => sum + (WEAK_WORDS.has(word) ? 0.25 : 1), 0);
  const related = (a: string, b: string): boolean =>
    a === b ||
    (Math.min(a.length, b.length) > 3 &&
      a[0] === b[0] &&
      (a.startsWith(b) || b.startsWith(a) || similarity(a, b) > 0.7));
  const shared = weight(words.filter((word) => otherWords.some((otherWord) => related(word, otherWord))));
  const overlap = (2 * shared) / (weight(words) + weight(otherWords) || 1);
  const spelling = similarity(foldName(name), foldName(other));
  return Math.max(overlap, spelling >= 0.7 ? spelling : 0) + spelling / 10;
}

/** The candidate that `name` most likely meant: a respelling, or one that shares its main words. */
export function nearestName(name: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let bestScore = 0.5;
  for (const candidate of candidates) {
    const score = closeness(name, candidate);
    if (score > bestScore) [best, bestScore] = [candidate, score];
  }
  return best;
}

/** The first few names, for a message. */
export function listNames(names: readonly string[], most: number = 12): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}
