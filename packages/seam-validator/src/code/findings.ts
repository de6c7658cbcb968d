// From mismatches to findings: the policy gives each its level, and those with one cause become one.
import { shapeOf } from "@x/api-extract/url";
import { groupBy, unique } from "@x/core/collections";
import { comparePlaces, formatPlace, type Gap } from "@x/core/facts";
import { compareText, countOf, listOf } from "@x/core/text";
import { DOUBTS } from "../verdict/doubts.js";
import { GAPS, gapMismatch } from "../verdict/gaps.js";
import type { Mismatch } from "../verdict/mismatch.js";
import { judge, type Policy, type Verdict } from "../verdict/policy.js";
import { RULES } from "../verdict/rules.js";
import type { CodeFinding, Seam } from "./types.js";

/** One use that does not match, or one gap. */
export interface SeamMismatch extends Mismatch {
  seam: Seam;
}

export interface Judged extends Verdict {
  mismatch: SeamMismatch;
}

type Group = [Judged, ...Judged[]];

const MAX_SUBJECTS = 30;

const gapOf = ({ doubts }: Judged): Gap | undefined => doubts.find(({ gap }) => gap)?.gap;
const isGap = (judged: Judged): boolean => judged.mismatch.rule === "unverifiable" && gapOf(judged) !== undefined;

export function gapMismatches(gaps: readonly Gap[]): Mismatch[] {
  return gaps.filter(({ kind }) => !GAPS[kind].isQuiet).map(gapMismatch);
}

/** In the order of their places. Of those that say the same at one place, the one with the fewest doubts is kept. */
export function judgeAll(mismatches: readonly SeamMismatch[], policy: Policy): Judged[] {
  const same = groupBy(mismatches, ({ rule, subject, place }) => `${rule} ${shapeOf(subject)} ${formatPlace(place)}`);
  return [...same.values()]
    .flatMap((group) => group.toSorted((a, b) => a.doubts.length - b.doubts.length).slice(0, 1))
    .sort((a, b) => comparePlaces(a.place, b.place) || compareText(a.subject, b.subject))
    .map((mismatch) => ({ ...judge(mismatch, policy), mismatch }));
}

function causeOf(judged: Judged): string {
  const { level, doubts, mismatch } = judged;
  const { rule, subject, cause, evidence } = mismatch;
  const gap = gapOf(judged);
  // Each stack that is not read has its own remedy.
  if (gap) return `${level} ${gap.kind} ${gap.kind === "stack-unread" ? gap.reason : ""}`;
  if (cause)
    return `${level} ${doubts.length > 0 && rule !== "unverifiable" && doubts.every(({ id }) => id !== "run-time-url")} ${cause.subject}`;
  const shape = evidence?.layer === "backend" && !subject.includes("/") ? formatPlace(evidence.place) : "";
  return `${level} ${rule} ${doubts[0]?.id ?? shapeOf(subject)} ${shape}`;
}

function spread(places: readonly string[], subjects: readonly string[]): Pick<CodeFinding, "locations" | "subjects"> {
  return {
    ...(places.length > 1 && { locations: [...places] }),
    ...(subjects.length > 0 && { subjects: [...subjects] }),
  };
}

function gapFinding(group: Group, first: Gap): CodeFinding {
  const reported = group.filter(isGap);
  const gaps = [
    ...new Map(
      [...reported, ...group].flatMap((judged) => gapOf(judged) ?? []).map((gap) => [formatPlace(gap.place), gap]),
    ).values(),
  ];
  const [gap = first] = gaps;
  const uses = group.filter((judged) => !isGap(judged)).map(({ mismatch }) => mismatch);
  const subjects = unique(uses.map(({ subject }) => subject));
  const { subject, message, place } = gapMismatch(gap);
  const sentences = [
    message,
    gaps.length > 1 && `The same goes for ${countOf(gaps.length - 1, "more place")}.`,
    subjects.length > 0 && `These were not found, and may be there: ${listOf(subjects, MAX_SUBJECTS)}.`,
  ];
  return {
    check: "unverifiable",
    rule: "unverifiable",
    subject,
    message: sentences.filter(Boolean).join(" "),
    location: formatPlace(place),
    ...spread(unique([...gaps, ...uses].map((fact) => formatPlace(fact.place))), subjects),
    doubts: ["in-gap"],
    hint: gap.hint ?? GAPS[gap.kind].hint,
  };
}

function useFinding(group: Group): CodeFinding {
  const [{ check, doubts, mismatch }] = group;
  const { rule, subject, place, evidence, suggestion, cause } = mismatch;
  const subjects = [...groupBy(group, (judged) => shapeOf(judged.mismatch.subject)).values()].flatMap(
    ([first]) => first?.mismatch.subject ?? [],
  );
  const [doubt] = doubts;
  const isMany = subjects.length > 1;
  const sentences = [
    isMany && cause ? `${cause.message}: ${listOf(subjects, MAX_SUBJECTS)}.` : mismatch.message,
    doubt &&
      !(isMany && doubt.id === "run-time-url") &&
      RULES[rule].level === "blocker" &&
      `This does not block, because ${doubt.reason}.`,
    isMany && !cause && `Likewise: ${listOf(subjects.slice(1), MAX_SUBJECTS)}.`,
  ];
  return {
    check,
    rule,
    subject,
    message: sentences.filter(Boolean).join(" "),
    location: formatPlace(place),
    ...spread(unique(group.map((judged) => formatPlace(judged.mismatch.place))), isMany ? subjects : []),
    ...(evidence && { [evidence.layer === "db" ? "dbArtifact" : "backendArtifact"]: formatPlace(evidence.place) }),
    suggestion,
    ...(doubt && { doubts: unique(doubts.map(({ id }) => id)) }),
    hint: doubt ? DOUBTS[doubt.id].remedy : RULES[rule].hint,
  };
}

export function findingsOf(judged: readonly Judged[]): CodeFinding[] {
  return [...groupBy(judged, causeOf).values()].flatMap(([first, ...rest]) => {
    const gap = first && gapOf(first);
    return !first ? [] : gap ? gapFinding([first, ...rest], gap) : useFinding([first, ...rest]);
  });
}
