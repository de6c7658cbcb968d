// Each form of a call as the backend receives it, and what it meets there.
import type { HttpCall, Operation, Target } from "@x/api-extract/facts";
import { STATIC_FILE } from "@x/api-extract/url";
import type { Match } from "../../api/routes.js";
import type { Binding } from "./bindings.js";
import { rewritten } from "./rewrites.js";

export interface Attempt {
  target: Target;
  binding: Binding;
  method?: string;
  path: string;
  match: Match;
}

export interface AttemptedCall extends HttpCall {
  /** Those of its forms that may be meant for the backend. */
  forms: Attempt[];
}

/** Of several possible methods and readings of the path, the one that fares best counts. */
function attempt(target: Target, binding: Binding): Attempt {
  const { routes, home, rewrite, by } = binding;
  const tryWith = (method: string | undefined, written: string): Attempt => {
    const atHome = home?.hasPath(written) ? home.match({ method, path: written }, "code") : undefined;
    if (atHome && (atHome.kind === "found" || atHome.kind === "wrong-method"))
      return { target, binding, method, path: written, match: atHome };
    const path = rewritten(written, rewrite, by !== "proxy" && by !== "setting");
    return { target, binding, method, path, match: routes.match({ method, path }, "code") };
  };
  const first = tryWith(target.methods[0], target.path);
  if (first.match.kind === "found" && !first.match.takesWordForId) return first;
  const others = [
    ...target.methods.slice(1).map((method) => tryWith(method, target.path)),
    ...target.filled.map((path) => tryWith(target.methods[0], path)),
  ];
  return others.find(({ match }) => match.kind === "found") ?? first;
}

export function operationsServing({ forms }: AttemptedCall): Operation[] {
  return [...new Set(forms.flatMap(({ match }) => (match.kind === "found" ? match.endpoints : [])))];
}

/** A call under each base that a setting may give is one call. The form that is served counts, or else the shortest that starts as routes do. */
function withoutRebased(forms: readonly Attempt[]): Attempt[] {
  const endsWith = (long: Attempt, short: Attempt): boolean =>
    long.method === short.method &&
    long.target.path !== short.target.path &&
    long.target.path.endsWith(short.target.path) &&
    /[a-z]/i.test(short.target.path.replace(/\$\{[^}]*\}/g, ""));
  const rankOf = ({ match, binding, path }: Attempt): number =>
    match.kind === "found" ? 2 : binding.routes.looksLikeApi(path) ? 1 : 0;
  const outranks = (other: Attempt, form: Attempt): boolean => {
    const isSamePath = other.target.path === form.target.path && other.method === form.method;
    if (!endsWith(form, other) && !endsWith(other, form) && !isSamePath) return false;
    return rankOf(other) === rankOf(form) ? endsWith(form, other) : rankOf(other) > rankOf(form);
  };
  return forms.filter((form) => form.match.kind === "found" || !forms.some((other) => outranks(other, form)));
}

/** A link, or the fetch of a file, that no route serves may be meant for a page or a static folder. */
function isForApi({ from, mayHaveBase }: HttpCall, { target, binding, match }: Attempt): boolean {
  if (match.kind === "found") return true;
  // On a server, a client that was not followed may be any service's.
  if (from === "server" && mayHaveBase) return false;
  const isFile = STATIC_FILE.test(target.path);
  return from === "link"
    ? !isFile && !binding.doubt && binding.routes.looksLikeApi(target.path)
    : !isFile || binding.routes.looksLikeApi(target.path);
}

/** A base that is worked out, as in `hasBackend ? env.BACKEND : ""`, gives forms that may never occur. A miss is judged under the unknown one. */
function isUnderOtherBase({ targets }: HttpCall, { target, match }: Attempt): boolean {
  const standsFor = (other: Target): boolean =>
    other.origin !== target.origin &&
    (target.host === "page" ? other.host !== "page" : other.host === "unknown" && other.path !== target.path) &&
    target.path.endsWith(other.path);
  return match.kind !== "found" && targets.some(standsFor);
}

export function attemptAll(calls: readonly HttpCall[], bindings: ReadonlyMap<Target, Binding>): AttemptedCall[] {
  return calls.map((call) => {
    const forms = call.targets.flatMap((target) => {
      const binding = bindings.get(target);
      return binding ? [attempt(target, binding)] : [];
    });
    return {
      ...call,
      forms: withoutRebased(forms.filter((form) => !isUnderOtherBase(call, form))).filter((form) =>
        isForApi(call, form),
      ),
    };
  });
}
