// Outcomes as a report: the policy gives each mismatch its level, and those with one cause become one finding.
import { groupBy, unique } from "@x/core/collections";
import { formatPlace, type Gap, type Place } from "@x/core/facts";
import { countOf, listOf } from "@x/core/text";
import { foldName } from "../names.js";
import { DOUBTS } from "../verdict/doubts.js";
import { judge, type Level, type Verdict } from "../verdict/policy.js";
import { RULES } from "../verdict/rules.js";
import type { Checked } from "./check.js";
import { lineAt, type PlanItem } from "./read/items.js";
import type { Unclosed } from "./read/markdown.js";
import type { Moment, PlanMismatch } from "./rules/outcome.js";
import { shapeOf } from "./read/requests.js";
import type { ExcludedName, PlanFinding } from "./types.js";

/** `item` is absent for a finding that is not about a line of the plan. */
export interface Reported {
  finding: PlanFinding;
  place: Place;
  item?: PlanItem;
}

export interface Report {
  blockers: Reported[];
  warnings: Reported[];
  notes: Reported[];
  verified: string[];
  planned: string[];
  excluded: ExcludedName[];
}

interface Judged extends Verdict {
  mismatch: PlanMismatch;
}

const HIGHEST_FIRST: readonly Level[] = ["blocker", "warning", "note"];
/** With these doubts alone a finding keeps its rule's name, since the rule is only ever a warning there. */
const USUAL_DOUBTS = new Set(["table-not-new", "field-in-plan"]);

const nameOf = ({ subject }: PlanMismatch): string =>
  subject.includes("/") ? shapeOf(subject.replace(" ", "/")) : foldName(subject);

function causeOf({ level, check, doubts, mismatch }: Judged): string {
  const [doubt] = doubts;
  if (level === "note") return nameOf(mismatch);
  if (check === "column-ambiguous" || check === "no-explicit-url" || check === "untyped-response") return check;
  if (!doubt) return mismatch.cause?.subject ?? nameOf(mismatch);
  if (doubt.id === "field-in-plan")
    return `${mismatch.rule} ${mismatch.evidence && formatPlace(mismatch.evidence.place)}`;
  // Each name that is near a column may be a slip, and is worth a warning to itself.
  if (doubts.every(({ id }) => id === "loose-tie")) return nameOf(mismatch);
  return doubt.id.startsWith("plan-") ? "cue" : doubt.id;
}

function reported(group: readonly [Judged, ...Judged[]], moment: Moment): Reported {
  const [{ mismatch, doubts, check, level }] = group;
  const { rule, subject, evidence, suggestion, place, mention, cause } = mismatch;
  const subjects = group.map((judged) => judged.mismatch.subject);
  const unusual = doubts.filter(({ id }) => !USUAL_DOUBTS.has(id));
  const [doubt] = unusual;
  const others = listOf(subjects.slice(1), 8);
  const sentences = [
    mismatch.message,
    doubt && RULES[rule].level === "blocker" && `This does not block, because ${doubt.reason}.`,
    group.length > 1 &&
      (level === "blocker" && cause ? `${cause.message}, which also breaks ${others}.` : `Likewise: ${others}.`),
  ];
  const marks = `${moment === "before" ? `\`creates ${subject}\` or ` : ""}\`ignore ${subject}\``;
  const condition = moment === "before" ? "If the plan means it" : "If it is not needed";
  const mark =
    level === "blocker" && mention.grade !== "exact" ? ` ${condition}, write ${marks} in a \`seams\` fence.` : "";
  const finding: PlanFinding = {
    check: doubt ? check : rule,
    subject,
    message: sentences.filter(Boolean).join(" "),
    location: formatPlace(place),
    ...(evidence && { [evidence.layer === "db" ? "dbArtifact" : "backendArtifact"]: formatPlace(evidence.place) }),
    suggestion,
    ...(group.length > 1 && { subjects, locations: group.map((judged) => formatPlace(judged.mismatch.place)) }),
    ...(doubts.length > 0 && { doubts: unique(doubts.map(({ id }) => id)) }),
    hint: doubt ? DOUBTS[doubt.id].remedy : RULES[rule].hint + mark,
  };
  return { finding, place, item: mention.item };
}

/** A warning that is about no single name. */
export function unchecked(subject: string, message: string, place: Place, hint: string): Reported {
  return {
    finding: {
      check: judge({ rule: "unverifiable", doubts: [] }).check,
      subject,
      message,
      location: formatPlace(place),
      hint,
    },
    place,
  };
}

export function unclosedWarning(file: string, { kind, line }: Unclosed): Reported {
  return unchecked(
    file,
    `A ${kind} that opens on line ${line} is never closed. What follows it was read as text.`,
    { file, line },
    `Close the ${kind}.`,
  );
}

/** One warning for each kind of gap, with the names that fall in it. */
function gapWarnings(gaps: readonly Gap[], inGaps: readonly Judged[]): Reported[] {
  const gapOf = ({ doubts }: Judged): Gap | undefined => doubts.find(({ gap }) => gap)?.gap;
  const all = new Map(
    [...inGaps.flatMap((judged) => gapOf(judged) ?? []), ...gaps].map((gap) => [
      `${gap.kind} ${formatPlace(gap.place)}`,
      gap,
    ]),
  );
  return [...groupBy(all.values(), ({ kind }) => kind)].flatMap(([kind, [first, ...rest]]): Reported[] => {
    if (!first) return [];
    const subjects = inGaps.filter((judged) => gapOf(judged)?.kind === kind).map(({ mismatch }) => mismatch.subject);
    const more = rest.length > 0 ? ` (and ${countOf(rest.length, "more place")})` : "";
    const effect =
      subjects.length > 0
        ? `These were not found, and may be there: ${listOf(subjects, 8)}.`
        : "It may change what the plan uses.";
    const message = `${formatPlace(first.place)}${more} was not read in full: ${first.reason.replace(/\.$/, "")}. ${effect}`;
    const warning = unchecked(
      subjects[0] ?? first.place.file,
      message,
      first.place,
      first.hint ?? DOUBTS["in-gap"].remedy,
    );
    const artifact = first.scope.of === "routes" ? "backendArtifact" : "dbArtifact";
    const finding = {
      ...warning.finding,
      [artifact]: formatPlace(first.place),
      doubts: ["in-gap"],
      ...(subjects.length > 1 && { subjects }),
      ...(rest.length > 0 && { locations: [first, ...rest].map(({ place }) => formatPlace(place)) }),
    };
    return [{ ...warning, finding }];
  });
}

export function reportOf({ moment, names, requests, mismatches, excluded, gaps }: Checked): Report {
  const outcomes = [...names, ...requests];
  // A name is reported once, at the first of the mentions that weigh most.
  const judged = [
    ...groupBy(
      mismatches.map((mismatch): Judged => ({ ...judge(mismatch), mismatch })),
      ({ mismatch }) => nameOf(mismatch),
    ).values(),
  ].flatMap((same) =>
    same.toSorted((a, b) => HIGHEST_FIRST.indexOf(a.level) - HIGHEST_FIRST.indexOf(b.level)).slice(0, 1),
  );
  const isInGap = ({ level, doubts }: Judged): boolean => level === "warning" && doubts.some(({ gap }) => gap);
  const at = (level: Level): Reported[] =>
    [
      ...groupBy(
        judged.filter((one) => one.level === level && !isInGap(one)),
        causeOf,
      ).values(),
    ].flatMap(([first, ...rest]) => (first ? [reported([first, ...rest], moment)] : []));
  return {
    blockers: at("blocker"),
    warnings: [...at("warning"), ...gapWarnings(gaps, judged.filter(isInGap))],
    notes: at("note"),
    verified: unique(outcomes.flatMap(({ verified = [] }) => verified)),
    planned: unique(outcomes.map(({ planned }) => planned)),
    excluded: [...groupBy(excluded, ({ subject }) => subject)].flatMap(([subject, [first]]) => {
      const { item, start = 0, excluded: reason } = first?.mention ?? {};
      return item && reason
        ? [{ subject, reason, location: formatPlace({ file: item.file, line: lineAt(item, start) }) }]
        : [];
    }),
  };
}
