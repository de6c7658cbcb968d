// The words around a name. A cue may lower a blocker or show that the plan builds a thing; only structure excludes.
import { memoizeWeakly } from "@x/core/collections";
import type { PlanItem } from "./items.js";
import type { Cue, Exclusion, Grade, Intent, Mention, Span } from "./mention.js";

/** How far from a name a word can bear on it, in characters. */
const REACH = 200;

const SENTENCE_END = /[.!?](?=\s+[^a-z]|\s*$)|[;。；]/g;
const OUT_OF_SCOPE = /^[\W\d]*(out[- ]of[- ]scope|not in scope|non[- ]?goals?|what we're not doing)\b/i;

/** After one of these, a verb governs something else: "remove the rows whose X", "do not show it until X". */
const NEW_CLAUSE =
  /.*(?:\b(?:when|if|until|unless|whose|where|after|before|once|with|via|through|using|by|and(?! §)|then|but|so|for(?= §))\b|,(?! §)|—| - )/is;
const REMOVES_BEFORE =
  /\b((remove|drop|[Dd]elete|replace|rename|deprecate|retire)[sd]?|(remov|dropp|replac|renam)ing|dropped|stop \w+ing)(?! (button|handler|action|function|icon|rows?)\b) |\b(no longer|removal of|instead of|rather than|formerly|previously|used to|there is no|has no|lacks)\b|\b(old|legacy|former|obsolete) (\w+ )?$/i;
const REMOVES_AFTER =
  /^\W*(?:\w+\W+){0,4}?((was|were|is|are|been|be|→) (removed|dropped|deleted|renamed|replaced|deprecated|gone)|remov(al|ed)\b|dropped|renamed|no longer|(does ?n[o']t|not) (yet )?exist|not (yet )?implemented|is absent)/i;
const NEGATES = /(?:\bnot|n't|\bnever|\bavoid|\bnothing)\b(?! (?:forget|null|only))(?:\W+\w+){0,4}\W*$/i;
const DEFERS =
  /\b(later|future|follow-?up|next|separate|another) (story|stories|phase|task|pr|release|epic|plan|work|iteration)|\b(deferred|postponed|out of scope|TODO|TBD)\b|[({[]future\b|\bfuture:/i;
const NUMBERED_WORK = /\b(story(?= \d+\.\d)|epic|phase) (\d+)(?:\.(\d+))?/i;
const HEDGES =
  /\b(if (it |one |they )?(exists?|available|present|needed|necessary)|whichever|alternative(ly)?|or (similar|equivalent)|for now|hypothetical)\b/i;
const HEDGES_BEFORE =
  /\b(e\.g\.?|for example|such as|like|mock\w*|stub\w*|might|may|could|consider adding|once the \w+ adds)\W+(\w+\W+){0,2}$/i;
const PROBES = /^\W*(?:\w+\W+){0,3}?40[0145]\b(?! (if|when|for)\b)/;
const PROBES_BEFORE = /\b(40[45] (from|for|on)|unknown|non-?existent|invalid|unmatched)\W+(\w+\W+){0,2}$/i;
const OTHER_KIND =
  /\b(config\w*|(?<!by )settings?|keys?|events?|permissions?|flags?|emit\w*|i18n|scopes?|topics?|actions?|options?|computed|derived|virtual|(response|request) fields?)[\s:(]*(§\W*(and|or)?\W*)*$/i;
const OTHER_KIND_AFTER =
  /^ ?\(?(config|setting|key|event|permission|scope|topic|option|computed|derived|quer(y|ies) param|param|header|prop\b|method|function|index)/i;

const CREATE = String.raw`\b(?:add(?:s|ed|ing)?|(?:creat|expos|defin|introduc|provid)(?:e[sd]?|ing)|(?:implement|register|mount|build|extend)(?:s|ed|ing)?|new)\b`;
const BUILDS = new RegExp(CREATE, "i");
const DENIED = /\b(no|not|without)\b[^.]{0,25}$/i;
/** "Add a public X", "add X and Y", "mounted at X"; not "add a check to X". */
const CREATES = new RegExp(
  String.raw`${CREATE}(?:[\s,:/(+]+(?:§|an?|the|and|at|under|two|nullable|optional|public|protected|REST|API|(?:route|endpoint|handler|column|field|table)s?))*[\s,:/(+]*$`,
  "i",
);
const NEW_AFTER = /^\W*(\w+ )?[([|—-] ?new\b|^ (\w+ )?(will|must|to) be (added|created|implemented)/i;
const USES =
  /\b(call\w*|fetch\w*|hit\w*|us(e[sd]?|ing)|via|from|existing|already|poll\w*|submit\w*|load\w*|sends?|curl|invok\w+|consum\w+|triggers?|through|posts)\b(?:\W+\w+){0,4}\W*$/i;
const EXISTS_BEFORE = /\b([Ee]xisting|[Uu]pdate|[Mm]odify|[Ee]xtend)( the| endpoint| route| column)? $/;
const EXISTS_AFTER = /^\W+(existing(?= ?[),|]|$)|already exists)/i;
const LEADS = /^[\W\d]*(?:[A-Z]+-?\d+\W+)*(?:(?:endpoint|route|url|path|api)\W+)?$/i;

export interface Wording {
  /** The sentence up to the name and after it, with each code span as `§`, or as its HTTP status. */
  before: string;
  after: string;
}

/** For each offset in a code span, where that span starts. */
const spanStartsOf = memoizeWeakly(({ text }: PlanItem) => {
  const starts = new Int32Array(text.length).fill(-1);
  for (const { 0: code, index } of text.matchAll(/`[^`]+`/g)) starts.fill(index, index, index + code.length);
  return starts;
});

/** The code span, with its backticks, that an offset lies in. */
export function codeSpanAt(item: PlanItem, offset: number): Span | undefined {
  if (item.kind === "code") return undefined;
  const starts = spanStartsOf(item);
  const start = starts[offset] ?? -1;
  return start === -1 ? undefined : { start, end: item.text.indexOf("`", start + 1) + 1 };
}

export function wordingAround(item: PlanItem, span: Span): Wording {
  const { start, end } = codeSpanAt(item, span.start) ?? span;
  const from = codeSpanAt(item, start - REACH)?.start ?? Math.max(0, start - REACH);
  const sentences = (text: string): string[] =>
    item.kind === "code"
      ? text.split("\n")
      : text
          .replace(/`(\d{3}\b)?[^`]*`?/g, (_, status?: string) => status ?? "§")
          .replaceAll("\n", " ")
          .replaceAll("e.g.", "e.g")
          .split(SENTENCE_END);
  return {
    before:
      sentences(`${item.text.slice(from, start)}X`)
        .at(-1)
        ?.slice(0, -1) ?? "",
    after: sentences(item.text.slice(end, end + REACH))[0] ?? "",
  };
}

/** "(Story 7.2)" and "in Epic 4" defer a name, unless the plan is that one or a later one by its title or its file's name. */
function namesLaterWork(item: PlanItem, sentence: string): boolean {
  const [, unit, major, minor = 0] = NUMBERED_WORK.exec(sentence) ?? [];
  if (unit === undefined) return false;
  const [, ...fromTitle] = NUMBERED_WORK.exec(item.headings.at(-1)?.text ?? "")?.slice(1) ?? [];
  const [, ...fromFile] = /(?:^|\/)(\d{1,3})[.-](\d+)[^/]*$/.exec(item.file) ?? [];
  const [planMajor, planMinor = 0] = fromTitle.length > 0 ? fromTitle : fromFile;
  // The phases of a plan that has no number are its steps.
  if (planMajor === undefined || (unit.toLowerCase() === "phase" && fromFile.length === 0))
    return unit.toLowerCase() !== "phase";
  return Number(major) * 1000 + Number(minor) > Number(planMajor) * 1000 + Number(planMinor);
}

function cuesOf(item: PlanItem, { before, after }: Wording): Cue[] {
  const sentence = `${before}§${after}`;
  // A name that stands alone in its bullet or fence is governed by what introduces it: "Do not use:".
  const lead = item.kind === "code" || LEADS.test(before) ? (item.leads[0]?.text.slice(-REACH) ?? "") : "";
  const clauses = [before, item.kind === "code" ? "" : `${lead} `].map((text) => text.replace(NEW_CLAUSE, ""));
  const found: Record<Cue, boolean> = {
    "plan-removes": clauses.some((clause) => REMOVES_BEFORE.test(clause)) || REMOVES_AFTER.test(after),
    "plan-negates": clauses.some((clause) => NEGATES.test(clause)),
    "plan-defers":
      [sentence, lead, item.headings.length > 1 ? (item.headings[0]?.text ?? "") : ""].some((text) =>
        DEFERS.test(text),
      ) || namesLaterWork(item, sentence),
    "plan-hedges": HEDGES.test(sentence) || HEDGES_BEFORE.test(before),
    "plan-probes": PROBES.test(after) || PROBES_BEFORE.test(before),
    "other-kind": OTHER_KIND.test(before) || OTHER_KIND_AFTER.test(after),
  };
  return Object.entries(found).flatMap(([cue, isFound]) => (isFound ? [cue as Cue] : []));
}

function exclusionOf(item: PlanItem, { start }: Span): Exclusion | undefined {
  if ([item, ...item.leads, ...item.headings].some(({ text }) => OUT_OF_SCOPE.test(text))) return "out-of-scope";
  if (item.kind === "code" || !item.text.includes("~~", start)) return undefined;
  return item.text.slice(0, start).split("~~").length % 2 === 0 ? "struck-out" : undefined;
}

/** Whether a text has a verb of building with one of the nouns soon after it. */
export function builds(text: string, noun: RegExp): boolean {
  return text.split("\n").some((line) => {
    const verb = BUILDS.exec(line);
    if (!verb || DENIED.test(line.slice(Math.max(0, verb.index - 40), verb.index))) return false;
    const words = line
      .slice(verb.index, verb.index + 120)
      .replace(/(?<=[a-z])(?=[A-Z][a-z]+\b)/g, " ")
      .split(" ", 8);
    return noun.test(words.join(" "));
  });
}

function intentOf({ before, after }: Wording): Intent {
  if (CREATES.test(before) || NEW_AFTER.test(after)) return "creates";
  return LEADS.test(before) ? "describes" : USES.test(before) ? "uses" : "names";
}

/** What every mention holds: its place, and what the plan says of it. */
export function mentionAt(item: PlanItem, span: Span, grade: Grade): Mention {
  const wording = wordingAround(item, span);
  const { start, end } = span;
  const isSaidToExist = EXISTS_BEFORE.test(wording.before) || EXISTS_AFTER.test(wording.after);
  return {
    item,
    start,
    end,
    grade,
    intent: isSaidToExist ? "uses" : intentOf(wording),
    isSaidToExist,
    cues: cuesOf(item, wording),
    excluded: exclusionOf(item, span),
  };
}

/** For a name that was parsed from code, whose own line is no prose. */
export function mentionInCode(item: PlanItem, span: Span, grade: Grade, intent: Intent): Mention {
  const mention = mentionAt(item, span, grade);
  const cues = item.kind === "code" ? cuesOf(item, { before: "", after: "" }) : mention.cues;
  return { ...mention, intent, cues: cues.filter((cue) => cue !== "other-kind") };
}
