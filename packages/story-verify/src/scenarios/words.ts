/** Scripts that put no spaces between words. Each of their characters counts as one. */
const UNSPACED = String.raw`\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}`;
const WORD = new RegExp(
  String.raw`[${UNSPACED}]|\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{N}+|(?:(?![${UNSPACED}])[\p{Lo}\p{Lm}\p{Mc}])+`,
  "gu",
);

const ASCII_WORD = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;

/** Words that name nothing. Negations are not among them, since they turn a scenario round. */
const FILLER = new Set(
  (
    "the an of to in on at by for from with and or is are be it its as that this when then given should must test tests " +
    "um uma os de do da dos das em na nas nos para por com que se ao deve quando el la los las un una del en con al " +
    "le les une des du et au aux est der die ein eine und mit von zu im"
  ).split(" "),
);

/** The words of a title or an identifier, in lower case and without accents. */
export function wordsOf(text: string): string[] {
  // Most names are ASCII, for which a plain pattern is several times quicker.
  if (/^[ -&(-~]*$/.test(text)) return text.match(ASCII_WORD)?.map((word) => word.toLowerCase()) ?? [];
  const plain = text
    .normalize("NFKD")
    .replace(/\p{Mn}|['’]/gu, "")
    .replaceAll("ß", "ss");
  return plain.match(WORD)?.map((word) => word.toLowerCase()) ?? [];
}

export function significant(words: readonly string[]): string[] {
  return words.filter((word) => !FILLER.has(word) && (word.length > 1 || /\d/.test(word)));
}

/** Words run together, so that `OAuth2` equals `oauth2`, with the offsets at which they begin and end. */
export interface Squashed {
  text: string;
  edges: Set<number>;
}

export function squash(words: readonly string[]): Squashed {
  let text = "";
  let afterNumber = false;
  const edges = new Set([0]);
  for (const word of words) {
    // 1.12 is not 11.2.
    const isNumber = /^\d/.test(word);
    if (isNumber && afterNumber) edges.add((text += ".").length);
    afterNumber = isNumber;
    edges.add((text += word).length);
  }
  return { text, edges };
}

/** Each offset at which `wanted` stands as whole words. */
export function occurrences({ text, edges }: Squashed, wanted: string): number[] {
  const found: number[] = [];
  for (let at = wanted ? text.indexOf(wanted) : -1; at !== -1; at = text.indexOf(wanted, at + 1))
    if (edges.has(at) && edges.has(at + wanted.length)) found.push(at);
  return found;
}

/** Whether the parts stand in the text as whole words and in order, with anything between them. */
export function holdsInOrder(name: Squashed, parts: readonly string[]): boolean {
  let from = 0;
  for (const part of parts) {
    const at = occurrences(name, part).find((offset) => offset >= from);
    if (at === undefined) return false;
    from = at + part.length;
  }
  return parts.length > 0;
}

export function squashed(text: string): Squashed {
  return squash(wordsOf(text));
}

/** Every run of whole words up to a length, with its offsets. */
export function wholeWordRuns(
  { text, edges }: Squashed,
  maxLength: number,
): [run: string, start: number, end: number][] {
  const offsets = [...edges];
  const runs: [string, number, number][] = [];
  for (const [index, start] of offsets.entries()) {
    for (
      let next = index + 1, end = offsets[next];
      end !== undefined && end - start <= maxLength;
      end = offsets[++next]
    )
      runs.push([text.slice(start, end), start, end]);
  }
  return runs;
}
