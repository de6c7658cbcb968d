import { groupBy, memoize, uniqueBy } from "@x/core/collections";
import type { Scenario } from "../story/model.js";
import { holdsInOrder, significant, squash, squashed, wholeWordRuns, wordsOf, type Squashed } from "./words.js";

/** A scenario's title, as the rules look for it. */
interface Title {
  scenario: number;
  /** Its runs of words between an outline's `<placeholders>`. */
  parts: string[];
  whole: Squashed;
  isOneWord: boolean;
  keywords: string[];
  keywordSet: Set<string>;
  /** How many of the keywords only set the scene. */
  givenLength: number;
}

export interface TitleIndex {
  /** The scenarios whose whole title is in the name. Of twins, which have one title, only the first. */
  byTitle(name: readonly string[]): number[];
  /** The scenarios that alone have a run of the name's words. */
  byPhrase(name: readonly string[]): number[];
  /** The test "does not send a receipt" holds the title "Send a receipt", and proves the opposite. */
  isNegated(scenario: number, name: readonly string[]): boolean;
}

const PHRASE_WORDS = 3;
const NEGATION = /^(not|never|cannot|(do|does|did|wo|ca|should)nt|nao|nunca)$/;
/** The opening clause of "Given … when … then …", or of "When … then the system shall …". */
const GIVEN =
  /^\W*(?:given|dado)\b.*?(?=\b(?:when|then|quando|então|entao)\b|$)|^\W*(?:when|if|while|where|quando)\b.*?(?=\b(?:then|shall|então|entao)\b)/is;

function titleOf({ title }: Scenario, scenario: number): Title {
  const fixed = title.split(/<[^<>]+>/);
  const words = wordsOf(fixed.join(" "));
  const keywords = significant(words);
  const given = significant(wordsOf(GIVEN.exec(fixed.join(" "))?.[0] ?? ""));
  return {
    scenario,
    parts: fixed.map((part) => squashed(part).text).filter(Boolean),
    whole: squashed(title),
    isOneWord: words.length === 1,
    keywords,
    keywordSet: new Set(keywords),
    givenLength: given.length < keywords.length ? given.length : 0,
  };
}

const runAt = (words: readonly string[], at: number): string => words.slice(at, at + PHRASE_WORDS).join(" ");

/** Equal for twins. */
export function titleKey({ title }: Scenario): string {
  return wordsOf(title).join(" ");
}

/** Indexes the titles, so that a name costs the same however many scenarios there are. */
export function indexTitles(scenarios: readonly Scenario[]): TitleIndex {
  const titles = scenarios.map(titleOf);
  const longestPart = ({ parts }: Title): string => parts.reduce((a, b) => (b.length > a.length ? b : a), "");
  const firstTwins = new Set(
    [...groupBy(scenarios.entries(), ([, scenario]) => titleKey(scenario)).values()].map((twins) => twins[0]?.[0]),
  );
  const byPart = groupBy(
    titles.filter(({ scenario }) => firstTwins.has(scenario)),
    longestPart,
  );
  const maxLength = titles.reduce((most, title) => Math.max(most, longestPart(title).length), 0);
  const byKeyword = groupBy(
    titles.flatMap((title) => [...title.keywordSet].map((word) => ({ word, title }))),
    ({ word }) => word,
  );
  const runs = new Set(titles.flatMap(({ keywords }) => keywords.map((_, at) => runAt(keywords, at))));

  const phraseOwner = memoize((phrase: string): Title | undefined => {
    const words = phrase.split(" ");
    const rarest = words.map((word) => byKeyword.get(word) ?? []).reduce((a, b) => (b.length < a.length ? b : a));
    const holdsAll = ({ title }: { title: Title }): boolean => words.every((word) => title.keywordSet.has(word));
    const first = rarest.findIndex(holdsAll);
    const owner = rarest[first]?.title;
    if (!owner || rarest.some((entry, index) => index > first && holdsAll(entry))) return undefined;
    // A test of the opposite outcome would share the words of the Given.
    const reachesPastGiven = (at: number): boolean =>
      at + words.length > owner.givenLength && words.every((word, offset) => owner.keywords[at + offset] === word);
    return owner.keywords.some((_, at) => reachesPastGiven(at)) ? owner : undefined;
  });

  return {
    byTitle(words) {
      const name = squash(words);
      const alone = significant(words).join("");
      const found = [...new Set([alone, ...wholeWordRuns(name, maxLength).map(([run]) => run)])]
        .flatMap((run) => byPart.get(run) ?? [])
        // One word, such as "Success", turns up in names by chance, so it must be the whole name.
        .filter(({ isOneWord, parts }) => (isOneWord ? parts.join("") === alone : holdsInOrder(name, parts)));
      const distinct = uniqueBy(
        found.map(({ whole }) => whole),
        ({ text }) => text,
      );
      // The test of "Rejects an order without items" is not also the test of "Rejects an order".
      const isWithinAnother = ({ whole, parts }: Title): boolean =>
        distinct.some((other) => other.text !== whole.text && holdsInOrder(other, parts));
      return found.filter((title) => !isWithinAnother(title)).map(({ scenario }) => scenario);
    },
    byPhrase(words) {
      const keywords = significant(words);
      const found = new Set<number>();
      for (let from = 0; from + PHRASE_WORDS <= keywords.length; from++) {
        for (let last = from; last + PHRASE_WORDS <= keywords.length && runs.has(runAt(keywords, last)); last++) {
          const owner = phraseOwner(keywords.slice(from, last + PHRASE_WORDS).join(" "));
          if (owner) found.add(owner.scenario);
        }
      }
      return [...found];
    },
    isNegated(scenario, words) {
      const opening = titles[scenario]?.keywords.slice(0, PHRASE_WORDS) ?? [];
      const keywords = significant(words);
      const isFollowedByOpening = (at: number): boolean =>
        opening.every((word, offset) => keywords[at + 1 + offset] === word);
      return opening.length > 0 && keywords.some((word, at) => NEGATION.test(word) && isFollowedByOpening(at));
    },
  };
}
