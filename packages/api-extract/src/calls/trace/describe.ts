// Turns what the evaluator saw of a request into plain data.
import { lazy, memoizeWeakly } from "@x/core/collections";
import type { Place } from "@x/core/facts";
import { isHtmlPage } from "@x/core/files";
import {
  dottedName,
  fileOf,
  summaryOf,
  visit,
  type Call,
  type CallSite,
  type Context,
  type FunctionDeclaration,
  type Opaque,
  type Project,
} from "@x/syntax";
import type { Request } from "../clients/client.js";
import type { Target } from "../facts.js";
import type { Frame, Observation } from "../observed.js";
import { lastWordOf, segmentsOf } from "../../url.js";
import { declaredType, withTypeArguments } from "./declared.js";
import { payloadOf, type Queries } from "./payloads.js";
import type { Responses } from "./responses.js";
import type { Unfollowed } from "./setup.js";
import { isNoNewCall, isResolved, targetFinder, urlsOf } from "./targets.js";

export interface Sighting {
  kind: Observation["kind"];
  request: Request;
  /** The call that sends it, then those that led there, innermost first. */
  frames: CallSite[];
  call?: Call;
  result?: Opaque;
  /** The functions that ran just before a link was used, one of which may have built its URL. */
  builders?: { declaration: FunctionDeclaration; caller: Context }[];
}

interface Surroundings {
  project: Project;
  responses: Responses;
  queries: Queries;
  unfollowed: Unfollowed;
}

const codeOf = (context: Context): Parameters<typeof summaryOf>[0] =>
  context.kind === "function" ? context : fileOf(context);
const placeOf = ({ context, line }: CallSite): Place => ({ file: fileOf(context).path, line });
const spells = (text: string, word: string): boolean =>
  word !== "" && (text.startsWith(word) || text.includes(`/${word}`));

/** Every string in the code around a place, each between two NULs, so that one search finds a piece in any. */
const stringsOf = memoizeWeakly((context: Context) => `\0${[...summaryOf(codeOf(context)).strings].join("\0")}\0`);

const isSpeltIn = (context: Context, word: string): boolean =>
  word !== "" && (stringsOf(context).includes(`\0${word}`) || stringsOf(context).includes(`/${word}`));

/** The strings that a variable follows, as `id` follows `"/pets/"` in `"/pets/" + id`. */
const continuedStrings = memoizeWeakly(({ body = [] }: FunctionDeclaration) => {
  const found: string[] = [];
  visit(body, (node) => {
    if (node.kind !== "binary" && node.kind !== "template") return;
    const left = node.kind === "binary" && node.operator === "+" ? node.left : undefined;
    const last = left?.kind === "binary" ? left.right : left;
    const starts = node.kind === "template" ? node.parts.slice(0, -1) : [last?.kind === "literal" && last.value];
    found.push(...starts.filter((start) => typeof start === "string"));
  });
  return found;
});

function withSpelling(target: Target, frames: readonly CallSite[]): Target {
  const segments = segmentsOf(target.path);
  const strings = frames.map(({ context }) => stringsOf(context));
  const isWritten = (piece: string): boolean => strings.some((text) => text.includes(piece));
  const end = segments.slice(-2).join("/");
  const isSpelt = segments.length > 1 && (isWritten(`${end}\0`) || isWritten(`${end}?`));
  // A path that ends in a slash may end in an id that is still blank.
  const isContinued = ({ context }: CallSite): boolean =>
    context.kind === "function" && continuedStrings(context).some((start) => start.endsWith(`${segments.at(-1)}/`));
  const isBlank = target.endsInSlash && frames.some(isContinued);
  const spelt = segments.filter((segment) => isWritten(`/${segment}`));
  return { ...target, isSpelt, spelt, filled: isBlank ? [...target.filled, `${target.path}/\${id}`] : target.filled };
}

function frameOf(site: CallSite, word: string, isWritten: boolean): Frame {
  const { context, line, node } = site;
  return {
    id: `${fileOf(context).path}:${line}:${node?.column ?? 0}`,
    place: placeOf(site),
    isWritten,
    spellsPath: isSpeltIn(context, word),
    hasParameters: context.kind === "function" && context.parameters.length > 0,
  };
}

function siteSpelling(context: FunctionDeclaration, word: string): CallSite | undefined {
  let line: number | undefined;
  visit(context.body ?? [], (node) => {
    const parts = node.kind === "template" ? node.parts : node.kind === "literal" ? [node.value] : [];
    if ("line" in node && parts.some((part) => typeof part === "string" && spells(part, word))) line ??= node.line;
  });
  return line === undefined ? undefined : { context, line };
}

/** Where helpers put a link together: the one that spells its last word, or a caller of it that puts the start in front. */
function builderSite({ builders = [], frames }: Sighting, path: string): CallSite | undefined {
  const word = lastWordOf(path);
  if (frames.some(({ context }) => isSpeltIn(context, word))) return undefined;
  for (const { declaration, caller } of builders.toReversed()) {
    const end = siteSpelling(declaration, word);
    if (!end) continue;
    const start = caller.kind === "function" ? siteSpelling(caller, segmentsOf(path)[0] ?? "") : undefined;
    return start ?? end;
  }
  return undefined;
}

function responseUse(
  { call, frames, request }: Sighting,
  { project, responses }: Surroundings,
): Pick<Observation, "reads" | "written" | "declared"> {
  if (!call || !request.bodyAt) return { reads: [], written: [], declared: [] };
  const { reads, tested, written, typed } = responses.useOf(call);
  const [stated] = call.typeArgs;
  const types = [...(stated ? [{ path: [], type: { ref: stated, context: call.context } }] : []), ...typed];
  const distinct = new Map(
    reads.map((read) => [
      `${read.path.join(".")} ${placeOf(read.site).file} ${read.site.line} ${read.site.column}`,
      read,
    ]),
  );
  return {
    reads: [...distinct.values()].map(({ path, site, isAlone, under }) => ({
      path,
      place: placeOf(site),
      column: site.column,
      isLoose: !isAlone || tested.has(path.join(".")),
      under,
      frame: frames.findIndex(({ context }) => context === site.context),
    })),
    written,
    declared: types.flatMap(({ path, type: given }) => {
      const type = declaredType(project, withTypeArguments(project, given, frames));
      return type ? [{ path, type }] : [];
    }),
  };
}

/** The object that is called. Each class has a `this` of its own. */
function instanceOf({ result, call }: Sighting): string {
  if (result) return result.path.replace(/\.?\w*\(\)$/, "");
  const receiver = call?.node?.callee.kind === "member" ? dottedName(call.node.callee.object) : undefined;
  return call && receiver?.startsWith("this") ? `${fileOf(call.context).path} ${receiver}` : (receiver ?? "");
}

function describe(
  sighting: Sighting,
  surroundings: Surroundings,
  targetsOf: (request: Request) => Target[],
): Observation {
  const { kind, request, frames, result } = sighting;
  const { project, queries, unfollowed } = surroundings;
  // In a script of its own, a relative URL is more likely joined to a client's base.
  const isInPage = frames.some(({ context }) => isHtmlPage(fileOf(context).path));
  const all = targetsOf(request).map((target) => ({
    ...withSpelling(target, frames),
    startsAtPage: target.startsAtPage && isInPage,
  }));
  const known = all.filter(isResolved);
  const targets = known.length > 0 ? known : all.slice(0, 1);
  const path = targets.at(-1)?.path ?? "";
  const word = lastWordOf(path);
  const builder = builderSite(sighting, path);
  const isExact = kind === "request" && !unfollowed.payloads;
  const callers = lazy(() =>
    frames.flatMap((site) =>
      site.node && site.context.kind === "function"
        ? { names: summaryOf(site.context).names, place: placeOf(site) }
        : [],
    ),
  );
  const placesOf = (key: string): Place[] =>
    callers()
      .filter(({ names }) => names.has(key))
      .map(({ place }) => place);
  const context = { project, placesOf };
  return {
    kind,
    frames: (builder ? [builder] : frames).map((site) =>
      frameOf(site, word, kind === "link" || site.node !== undefined),
    ),
    targets,
    resolved: known.length > 0,
    mayHaveBase: kind === "lookalike" || (kind === "request" && (request.mayHaveBase === true || unfollowed.base)),
    instance: instanceOf(sighting),
    isNoNewCall: isNoNewCall(request, result),
    body: isExact ? payloadOf(request.body, context) : { kind: "unknown" },
    query: isExact && request.query ? queries.of(urlsOf(request), request.query, frames, context) : { kind: "unknown" },
    ...responseUse(isExact ? sighting : { ...sighting, call: undefined }, surroundings),
  };
}

export function describer(surroundings: Surroundings): (sighting: Sighting) => Observation {
  const targetsOf = targetFinder();
  return (sighting) => describe(sighting, surroundings, targetsOf);
}
