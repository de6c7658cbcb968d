// Makes one call of all the observations of it, at the place that a developer would change.
import { groupBy, memoizeWeakly, uniqueBy } from "@x/core/collections";
import type { Steps } from "@x/core/steps";
import type { DeclaredType, HttpCall, Target } from "./facts.js";
import type { Frame, Observation } from "./observed.js";
import { hasPlaceholder, lastWordOf, segmentsOf, shapeOf } from "../url.js";

/** An observation, and the index in `frames` of the call that it is reported at. */
type Placed = Observation & { author: number };

type MergedCall = Omit<HttpCall, "folder" | "from"> & { isLink: boolean };

function idsIn(observations: readonly Observation[]): Set<string> {
  const ids = new Set<string>();
  for (const { frames } of observations) for (const { id } of frames) ids.add(id);
  return ids;
}

const hasCaller = (frames: readonly Frame[]): boolean => frames.slice(1).some(({ isWritten }) => isWritten);

/** What is sent may have gained a base on its way. */
const isSameRequest = (sent: Target, handed: Target): boolean =>
  sent.path.endsWith(handed.path) && sent.methods.join() === handed.methods.join();

/** The outermost calls that look like requests, where following them gave no URL. */
function guesses(lookalikes: readonly Observation[], followed: readonly Observation[]): Observation[] {
  const onTheWay = idsIn(followed);
  const entryOf = ({ frames }: Observation): string | undefined => frames.findLast(({ isWritten }) => isWritten)?.id;
  const byEntry = groupBy(followed, entryOf);
  // A client hands `{ method, url }` to its interceptors before it sends that same request.
  const isSentLater = (lookalike: Observation): boolean =>
    (byEntry.get(entryOf(lookalike)) ?? []).some(({ targets }) =>
      targets.some((sent) => lookalike.targets.some((handed) => isSameRequest(sent, handed))),
    );
  const candidates = lookalikes.filter(
    (lookalike) => lookalike.resolved && !onTheWay.has(lookalike.frames[0]?.id ?? "") && !isSentLater(lookalike),
  );
  const guessed = new Set(candidates.map(({ frames: [call] }) => call?.id));
  return candidates.filter(({ frames }) => !frames.slice(1).some(({ id }) => guessed.has(id)));
}

/** A wrapper that is explored by itself has no URL. What is unresolved is the innermost call that no resolved request runs through. */
function leftOver(unresolved: readonly Observation[], explaining: readonly Observation[]): Placed[] {
  const explained = idsIn(explaining);
  const wrapperFiles = new Set(explaining.flatMap(({ frames }) => (hasCaller(frames) ? [frames[0]?.place.file] : [])));
  return unresolved.flatMap((observation) => {
    const { frames, targets, isNoNewCall } = observation;
    const author = frames.findIndex(({ isWritten, id }) => isWritten && !explained.has(id));
    const site = frames[author];
    const isUnusedWrapper =
      site?.hasParameters && wrapperFiles.has(site.place.file) && !hasCaller(frames.slice(author));
    const mayReachBackend = !isNoNewCall && targets.some(({ host }) => host !== "foreign");
    return site && mayReachBackend && !isUnusedWrapper ? [{ ...observation, author }] : [];
  });
}

/** The innermost call whose function spells the path's last word, or else the innermost that no request for another path runs through. */
function withAuthors(observations: readonly Observation[]): Placed[] {
  const resources = new Map<string, string>();
  const shared = new Set<string>();
  for (const { frames, targets } of observations) {
    const resource = lastWordOf(targets.at(-1)?.path ?? "");
    for (const { id } of frames) {
      if (!resources.has(id)) resources.set(id, resource);
      else if (resources.get(id) !== resource) shared.add(id);
    }
  }
  return observations.map((observation) => {
    const { frames } = observation;
    const candidates = [
      frames.findIndex(({ isWritten, spellsPath }) => isWritten && spellsPath),
      frames.findIndex(({ isWritten, id }) => isWritten && !shared.has(id)),
      frames.findLastIndex(({ isWritten }) => isWritten),
    ];
    return { ...observation, author: candidates.find((index) => index !== -1) ?? 0 };
  });
}

/** Whether one path has a word where the other, its helper's, has a parameter: `/users/ban` and `/users/${action}`. */
function fillsIn({ path, origin }: Target, general: Target): boolean {
  if (general.host === "unknown" && general.setting === undefined && origin !== general.origin) return true;
  const segments = segmentsOf(path);
  return segmentsOf(general.path).some(
    (segment, index) => hasPlaceholder(segment) && /^[a-z][a-z_-]*$/i.test(segments[index] ?? ""),
  );
}

/** A helper that is explored by itself says less than its callers do. */
function withoutGeneralForms(observations: readonly Observation[]): Observation[] {
  const chainOf = (frames: readonly Frame[]): string =>
    frames
      .filter(({ isWritten }) => isWritten)
      .map(({ id }) => id)
      .join(" ");
  const throughCallers = new Map<string, Target[]>();
  for (const { frames, targets } of observations) {
    let chain = "";
    for (const { id } of frames.filter(({ isWritten }) => isWritten).slice(0, -1)) {
      chain += chain === "" ? id : ` ${id}`;
      const known = throughCallers.get(chain);
      if (!known) throughCallers.set(chain, [...targets]);
      else if (known.length < 20) known.push(...targets);
    }
  }
  return observations.filter(({ frames, targets }) => {
    const special = throughCallers.get(chainOf(frames)) ?? [];
    return !targets.every((general) => special.some((target) => fillsIn(target, general)));
  });
}

/** Tells declared types apart by where they are written, and by the types of their fields, which type arguments may change. */
function outlineOf({ name, fields }: DeclaredType): string {
  const at = (type: Pick<DeclaredType, "fields"> | undefined): string =>
    `${type?.fields[0]?.place.file}:${type?.fields[0]?.place.line}`;
  return `${name} ${at({ fields })} ${fields.map(({ type }) => type && at(type)).join()}`;
}

/** A host's cache hands the same observations to each run. */
const jsonOf = memoizeWeakly((part: object): string => JSON.stringify(part));

function callOf(group: readonly Placed[], first: Placed, site: Frame): Omit<HttpCall, "folder" | "from"> {
  const { targets, resolved, mayHaveBase, frames, author, instance } = first;
  const sender = frames[0] ?? site;
  const written = new Set(group.flatMap((observation) => observation.written.map((path) => path.join("."))));
  const isWritten = (path: readonly string[]): boolean =>
    path.some((_, end) => written.has(path.slice(0, end + 1).join(".")));
  // A wrapper looks at the bodies of all endpoints, so it allows for what any one of them lacks.
  const reads = group.flatMap((observation) =>
    observation.reads.map(({ frame, ...read }) => ({
      ...read,
      isLoose: read.isLoose || (frame !== -1 && frame < observation.author),
    })),
  );
  return {
    place: site.place,
    targets,
    resolved,
    sender: sender.id,
    client: author > 0 ? sender.place.file : instance,
    mayHaveBase,
    bodies: uniqueBy(
      group.map(({ body }) => body),
      jsonOf,
    ),
    queries: uniqueBy(
      group.map(({ query }) => query),
      jsonOf,
    ),
    reads: uniqueBy(reads.filter(({ path }) => !isWritten(path))),
    declared: uniqueBy(
      group.flatMap(({ declared }) => declared),
      ({ path, type }) => `${path.join(".")} ${outlineOf(type)}`,
    ),
  };
}

/** A setting may be seen before and after it is set. The origin that most observations have comes first, and so is kept. */
function commonOriginFirst(observations: readonly Placed[]): Placed[] {
  const byOrigin = groupBy(observations, ({ targets }) => targets[0]?.origin ?? "");
  return [...byOrigin.values()].sort((a, b) => b.length - a.length).flat();
}

export function* mergingObservations(observations: readonly Observation[]): Steps<MergedCall[]> {
  const byKind = groupBy(observations, ({ kind }) => kind);
  const requests = byKind.get("request") ?? [];
  const followed = requests.filter(({ resolved }) => resolved);
  const unresolved = requests.filter(({ resolved }) => !resolved);
  const guessed = guesses(byKind.get("lookalike") ?? [], followed);
  const guessedIds = new Set(guessed.map(({ frames: [call] }) => call?.id));
  const belowGuesses = unresolved.filter(({ frames }) => frames.some(({ id }) => guessedIds.has(id)));
  const links = (byKind.get("link") ?? []).filter(({ resolved }) => resolved);
  yield;
  const specific = withoutGeneralForms([...followed, ...guessed, ...links]);
  yield;
  const placed = [...withAuthors(specific), ...leftOver(unresolved, [...followed, ...belowGuesses])];
  yield;
  const groups = groupBy(commonOriginFirst(placed), ({ frames, author, resolved, targets }) => {
    const forms = targets.map(({ methods, path, host }) => [methods, shapeOf(path), host === "foreign"]);
    return JSON.stringify([frames[author]?.id, resolved && forms]);
  });
  const calls: MergedCall[] = [];
  for (const group of groups.values()) {
    yield;
    const [first] = group;
    const site = first?.frames[first.author];
    if (first && site) calls.push({ ...callOf(group, first, site), isLink: first.kind === "link" });
  }
  return calls;
}
