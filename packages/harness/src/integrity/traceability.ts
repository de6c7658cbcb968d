import { closestWord } from "@x/core/suggest";
import { isRuntimeGate, proseOf, type Criterion } from "../contract/model.js";
import { citedIds, idRanges } from "../requirements/acceptance-id.js";
import type { AcceptanceCriterion, Requirements } from "../requirements/read.js";
import { finding, type Finding } from "../rules.js";
import type { IntegrityContext } from "./context.js";

const wordsOf = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();

function ranges(criterion: Criterion, { source, requirements }: IntegrityContext): Finding[] {
  const found = idRanges(`${criterion.id}\n${proseOf(criterion)}`).filter(
    ({ text }) => !requirements?.criteria.some(({ id }) => id === text),
  );
  if (found.length === 0) return [];
  const isCertain = requirements !== undefined || found.some((range) => range.isCertain);
  const named = [...new Set(found.map(({ text }) => text))].join(", ");
  const message = `${criterion.id}: ${named} ${isCertain ? "stands" : "seems to stand"} for several acceptance criteria`;
  return [finding("ac_range", message, { ...source.placeOf(criterion), severity: isCertain ? "error" : "warning" })];
}

/** The criteria that cite each acceptance criterion: by its id or, if it has none, by its words. */
export function criteriaCiting(
  criteria: readonly Criterion[],
  requirements: Requirements,
): Map<AcceptanceCriterion, Criterion[]> {
  const citations = criteria.map((criterion) => {
    const prose = proseOf(criterion);
    return { criterion, ids: new Set([criterion.id, ...citedIds(prose)]), words: wordsOf(prose) };
  });
  return new Map(
    requirements.criteria.flatMap((required) => {
      const { id, text } = required;
      const citing = citations.filter(({ ids, words }) => (id ? ids.has(id) : words.includes(wordsOf(text))));
      return citing.length > 0 ? [[required, citing.map(({ criterion }) => criterion)]] : [];
    }),
  );
}

function coverage({ source }: IntegrityContext, requirements: Requirements): Finding[] {
  const { file, criteria: required } = requirements;
  const known = required.flatMap(({ id }) => id ?? []);
  const covered = criteriaCiting(source.criteria, requirements);
  const traced = new Set([...covered.values()].flat());
  const findings = source.criteria.flatMap((criterion) => {
    const cited = new Set(citedIds(proseOf(criterion)));
    if (cited.size === 0 && !traced.has(criterion) && !isRuntimeGate(criterion)) {
      return finding(
        "criterion_untraced",
        `${criterion.id} cites no acceptance criterion of ${file}`,
        source.placeOf(criterion),
      );
    }
    return [...cited]
      .filter((id) => !known.includes(id) && idRanges(id).length === 0)
      .map((id) => {
        const near = closestWord(id, known);
        const details = { ...source.placeOf(criterion), hint: near && `Did you mean ${near}?` };
        return finding("ac_unknown", `${criterion.id} cites ${id}, which ${file} does not define`, details);
      });
  });
  const uncited = required.filter((each) => !covered.has(each));
  return [
    ...findings,
    ...uncited.map(({ id, text, line }) =>
      finding("ac_uncited", `no criterion cites ${id ?? `"${text}"`}`, { file, line }),
    ),
  ];
}

/** Criteria cite acceptance criteria one by one and, given the requirements, cover them all. */
export function traceability(context: IntegrityContext): Finding[] {
  const { source, requirements } = context;
  return [
    ...source.criteria.flatMap((criterion) => ranges(criterion, context)),
    ...(requirements ? coverage(context, requirements) : []),
  ];
}
