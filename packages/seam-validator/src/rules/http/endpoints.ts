// The rules on a call's path and method.
import type { HttpCall, Operation } from "@x/api-extract/facts";
import { hasPlaceholder, segmentsOf, VERSION_OR_API } from "@x/api-extract/url";
import { formatPlace } from "@x/core/facts";
import { requestMismatch } from "../../api/evidence.js";
import { routeName, type Routes } from "../../api/routes.js";
import type { Doubt, Mismatch } from "../../verdict/mismatch.js";
import { operationsServing, type Attempt, type AttemptedCall } from "./attempts.js";

/** A variable of such a name may hold several segments, or none. `value` stands for one with no name. */
export const HOLDS_PATH: RegExp =
  /(path|url|uri|endpoint|route|prefix|suffix|rest|link|href|base|join|resource|^value)$/i;

/** As in `/${base}users`, where the variable must end in a slash. */
const BASE_BEFORE_WORD = /^\/\$\{[\w$]*\}[a-z]{2}/i;

const RUN_TIME_URLS = {
  subject: "run-time URLs",
  message: "These URLs are known only at run time, in whole or in part, so they were not checked",
};

/** Whether some route fits once a variable part is allowed to be more, or less, than one segment. */
function mayExpand(routes: Routes, path: string): boolean {
  const hole = [...path.matchAll(/\$\{([\w$]*)\}/g)].find(
    ({ 1: name = "", index }) => HOLDS_PATH.test(name) || path[index - 1] !== "/",
  );
  return hole !== undefined && routes.hasPathAround(path.slice(0, hole.index), path.slice(path.lastIndexOf("}") + 1));
}

/** Conditions that are taken apart, or many at once, give forms that the call never has. */
function mayNeverOccur({ path, target, match }: Attempt, forms: readonly Attempt[]): boolean {
  const isStart = forms.some((other) => other.path.startsWith(`${path}/`));
  const hasOneMethod = forms.every(({ method }) => method === forms[0]?.method);
  if (target.isSpelt && !isStart && (match.kind === "missing" || hasOneMethod)) return false;
  const differsInLength = (other: Attempt): boolean =>
    other.path !== path && (other.path.startsWith(path) || path.startsWith(other.path));
  return forms.some((form) => form.match.kind === "found") && (forms.length > 2 || forms.some(differsInLength));
}

/** `PUT /items/${item.id}` is seen as `PUT /items/` where a form's blank item is all that is known. */
function mayLackId({ method, path, target, binding }: Attempt): boolean {
  if (!target.endsInSlash || !/^(PUT|PATCH|DELETE)$/.test(method ?? "")) return false;
  return binding.routes.match({ method, path: `${path}/\${id}` }, "code").kind === "found";
}

function runTimeDoubt(form: Attempt): Doubt | undefined {
  const { target, match, path, binding } = form;
  const id = "run-time-url";
  if (target.path !== "/" && segmentsOf(target.path).every((segment) => VERSION_OR_API.test(segment)))
    return { id, reason: "only its base path is known" };
  if (mayLackId(form)) return { id, reason: "its last part may be an id that is filled in later" };
  const mayGrow = match.kind === "missing" && (BASE_BEFORE_WORD.test(target.path) || mayExpand(binding.routes, path));
  return mayGrow ? { id, reason: "a part of its path is known only at run time" } : undefined;
}

/** The prefix that a path would need in place of its own to reach the nearest route. */
function prefixCause(
  { method, path, binding }: Attempt,
  nearest: Operation | undefined,
  isReached: boolean,
): Mismatch["cause"] {
  const [called, served] = [segmentsOf(path), segmentsOf(nearest?.path ?? "")];
  const isParameter = (segment: string | undefined): boolean => segment?.startsWith("{") === true;
  while (called.length > 0 && served.length > 0 && (called.at(-1) === served.at(-1) || isParameter(served.at(-1)))) {
    called.pop();
    served.pop();
  }
  // A route that other calls reach is another resource's, unless the two differ only in a version or `/api`.
  const differing = [
    ...called.filter((segment) => !served.includes(segment)),
    ...served.filter((segment) => !called.includes(segment)),
  ];
  if (isReached && !differing.every((segment) => VERSION_OR_API.test(segment))) return undefined;
  const [from, to] = [called, served].map((segments) => `/${segments.join("/")}`);
  const rest = segmentsOf(path).slice(called.length);
  const isServed =
    rest.some((segment) => !segment.includes("{")) &&
    binding.routes.match({ method, path: `/${[...served, ...rest].join("/")}` }, "code").kind === "found";
  return isServed
    ? {
        subject: `${from} ${to}`,
        message: `The frontend calls these under ${from} but the backend serves them under ${to}`,
      }
    : undefined;
}

/** The values that callers hand to one helper, such as the names in `/categories/${name}`, miss for one reason. */
function helperCause({ target }: Attempt, { place }: HttpCall): Mismatch["cause"] {
  const last = segmentsOf(target.path).at(-1) ?? "";
  const isHandedIn = target.spelt.length > 0 && !target.spelt.includes(last) && !hasPlaceholder(last);
  return isHandedIn
    ? { subject: formatPlace(place), message: "One line calls these, and the backend has no such endpoints" }
    : undefined;
}

/** As a service worker does, to keep pages for later. */
function mayWantPage({ mayHaveBase, reads, declared }: HttpCall, { method, target }: Attempt): boolean {
  return method === "GET" && target.host === "page" && !mayHaveBase && reads.length + declared.length === 0;
}

export function unresolvedMismatch({ place }: HttpCall, subject: string): Mismatch {
  const message = `The URL of this call is known only at run time (${subject}), so it was not checked.`;
  return { rule: "unverifiable", subject, message, place, doubts: [], cause: RUN_TIME_URLS };
}

export function endpointMismatches(calls: readonly AttemptedCall[], isPage: (path: string) => boolean): Mismatch[] {
  const keyOf = ({ sender }: AttemptedCall, { method, path }: Attempt): string => `${sender} ${method} ${path}`;
  // A caller that is followed down a branch that it never takes may show such a form by itself.
  const unlikely = new Set(
    calls.flatMap((call) =>
      call.forms.filter((form) => mayNeverOccur(form, call.forms)).map((form) => keyOf(call, form)),
    ),
  );
  const reached = new Set(calls.flatMap(operationsServing));
  return calls.flatMap((call) =>
    call.forms.flatMap((form): Mismatch[] => {
      const { match, binding, target, method } = form;
      if (match.kind === "found") return [];
      // Where a template is served is not known, and may be at a path with parameters.
      const { startsAtPage } = target;
      const endings =
        call.mayHaveBase || startsAtPage ? binding.routes.endingIn({ method, path: target.path }, startsAtPage) : [];
      const longer = endings.find((operation) => !reached.has(operation));
      const raised: (Doubt | false | undefined)[] = [
        binding.doubt,
        ...match.doubts,
        runTimeDoubt(form),
        unlikely.has(keyOf(call, form)) && {
          id: "unlikely-form",
          reason: "the call may never take this form, and its other forms are served",
        },
        mayWantPage(call, form) &&
          isPage(target.path) && {
            id: "may-be-page",
            reason: "a page has that path, and no field is read from the response",
          },
        longer && {
          id: "base-unknown",
          reason: `its client's base URL is not known, and ${routeName(longer)} ends as it does`,
        },
      ];
      const doubts = raised.filter((doubt) => !!doubt);
      const opening = `The frontend ${call.from === "link" ? "links to" : "calls"} ${routeName(form)}`;
      const isRunTime = doubts.some(({ id }) => id === "run-time-url");
      const cause = isRunTime
        ? RUN_TIME_URLS
        : match.kind === "missing"
          ? (prefixCause(form, match.nearest, match.nearest !== undefined && reached.has(match.nearest)) ??
            helperCause(form, call))
          : undefined;
      return [{ ...requestMismatch(form, match, opening, "the backend has"), place: call.place, doubts, cause }];
    }),
  );
}

/** A word that a call has where the route takes an id: `mine` in `/orders/mine`, when only `/orders/{id}` is left. */
export function wordForId({ match, path }: Attempt): { word: string; operation: Operation } | undefined {
  const operation = match.kind === "found" && match.takesWordForId ? match.endpoints[0] : undefined;
  const served = segmentsOf(operation?.path ?? "").toReversed();
  const word = segmentsOf(path)
    .toReversed()
    .find((segment, index) => /id\}$/i.test(served[index] ?? "") && /^[a-z][a-z_-]+$/i.test(segment));
  return operation && word !== undefined ? { word, operation } : undefined;
}

/** `isNamed` says whether the backend has a word as a string, as it would to treat `me` as a special id. */
export function wordForIdMismatches(
  { forms, place }: AttemptedCall,
  isNamed: (word: string, operation: Operation) => boolean,
): Mismatch[] {
  return forms.flatMap((form): Mismatch[] => {
    const { word, operation } = wordForId(form) ?? {};
    if (word === undefined || !operation || isNamed(word, operation)) return [];
    const gap = form.binding.routes.gapDoubt(form);
    const notSpelt: Doubt | false = !form.target.spelt.includes(word) && {
      id: "word-as-id",
      reason: "the word is handed in as an id, and may be that of a stored row",
    };
    return [
      {
        rule: "endpoint-missing",
        subject: routeName(form),
        message: `The frontend calls ${routeName(form)} but that fits only ${routeName(operation)}, and the backend never names \`${word}\` as an id.`,
        place,
        evidence: { layer: "backend", place: operation.place },
        doubts: [form.binding.doubt, gap, notSpelt].filter((doubt) => !!doubt),
      },
    ];
  });
}
