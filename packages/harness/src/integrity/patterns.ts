import { finding, type Finding } from "../rules.js";
import type { IntegrityContext } from "./context.js";
import { scoredAs } from "./substance.js";

/** Each is tried on the pattern with its escaped backslashes taken out. */
const MISTAKES: [shape: RegExp, meaning: string, hint: string][] = [
  [/[^\P{Cc}\t\n\r]/u, "holds a control character", String.raw`JSON reads "\b" as a backspace. Write "\\b".`],
  // Flags in their usual order only: `/assets/img` is a path.
  [
    /^\/.+\/(?=.)(g?i?m?s?u?|ig|mi|mg)$|^\/\^.*\/$|^\/.*(?<!\\)\$\/$/,
    "is written between slashes, which would be searched for too",
    String.raw`Drop the slashes and flags, and write [Tt]odo for either case. For a path, begin with "\\/".`,
  ],
  [/\(\?[imsx]+\)/, "has an inline flag, which JavaScript lacks", "Write [Tt]odo for either case."],
  [
    /\[:(al(pha|num)|digit|space|blank|upper|lower|punct|xdigit):\]/,
    "has a POSIX class, which JavaScript lacks",
    String.raw`Write \\s, \\d or a range.`,
  ],
  [
    /^\\A|\\[Zz]$|\\[pP]\{/,
    "has an escape that would be read as a plain letter",
    "Write ^, $ or a range of characters.",
  ],
];

/** A pattern that cannot match as it was meant makes `must_not_match` pass whatever the file holds. */
export function patterns({ source }: IntegrityContext): Finding[] {
  return source.criteria.flatMap((criterion) =>
    (["must_match", "must_not_match"] as const).flatMap((key) =>
      (criterion[key] ?? []).flatMap((pattern, index) => {
        const mistake = MISTAKES.find(([shape]) => shape.test(pattern.replaceAll("\\\\", "_")));
        if (!mistake) return [];
        const [, meaning, hint] = mistake;
        const message = `${criterion.id}: ${JSON.stringify(pattern)} ${meaning}`;
        return scoredAs(
          criterion,
          finding("pattern_invalid", message, { ...source.placeOf(criterion, key, index), hint }),
        );
      }),
    ),
  );
}
