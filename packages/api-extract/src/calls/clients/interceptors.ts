// What the interceptors of an axios client change.
import { memoizeWeakly } from "@x/core/collections";
import { alternatives, either, opaque, type Call, type Evaluator, type FunctionValue, type Value } from "@x/syntax";
import type { Request } from "./client.js";

export interface Interception {
  /** Those that change the URL. */
  rewriters: FunctionValue[];
  bodyAt: Request["bodyAt"];
  /** The keys of a request's configuration that they set: `baseURL`, `data`, `params`. */
  sets: Set<string>;
}

export const interceptionOf: (client: Value) => Interception = memoizeWeakly((): Interception => ({
  rewriters: [],
  bodyAt: "data",
  sets: new Set(),
}));

/** Whether code has assigned a member of a value that it was handed, or anything in that member. */
function isAssigned(owner: Value, name: string, isDeep: boolean = true): boolean {
  const member = owner.kind === "opaque" ? owner.members?.get(name) : undefined;
  if (!member) return false;
  if (member.kind !== "opaque" || member.parent !== owner || member.name !== name) return true;
  return isDeep && (member.members?.keys() ?? []).some((key) => isAssigned(member, key, false));
}

function bodyAfter(interceptor: FunctionValue, before: Request["bodyAt"], evaluator: Evaluator): Request["bodyAt"] {
  const response = opaque("response");
  // Its rejections return nothing to read.
  const results = alternatives(evaluator.call(interceptor, [response])).filter(
    (result) => result.kind !== "literal" && !(result.kind === "opaque" && result.name === "reject"),
  );
  if (isAssigned(response, "data")) return undefined;
  if (results.every((result) => result === response)) return before;
  const body = response.members?.get("data");
  return before === "data" && results.every((result) => result === body) ? "itself" : undefined;
}

function noteRequestInterceptor(interception: Interception, interceptor: FunctionValue, evaluator: Evaluator): void {
  const config = opaque("config");
  const results = alternatives(evaluator.call(interceptor, [config]));
  const sets = (key: string): boolean =>
    isAssigned(config, key) || results.some((result) => result.kind === "object" && result.slots.has(key));
  for (const key of ["baseURL", "data", "params"].filter(sets)) interception.sets.add(key);
  if (
    isAssigned(config, "url", false) &&
    !interception.rewriters.some((known) => known.declaration === interceptor.declaration)
  )
    interception.rewriters.push(interceptor);
}

/** Remembers a call of `client.interceptors.request.use()` or `.response.use()`. */
export function noteInterceptor({ name, receiver, args: [interceptor] }: Call, evaluator: Evaluator): void {
  if (name !== "use" || receiver?.kind !== "opaque" || interceptor?.kind !== "function") return;
  const { parent: holder } = receiver;
  if (holder?.kind !== "opaque" || holder.name !== "interceptors" || !holder.parent) return;
  const interception = interceptionOf(holder.parent);
  if (receiver.name === "response") interception.bodyAt = bodyAfter(interceptor, interception.bodyAt, evaluator);
  else noteRequestInterceptor(interception, interceptor, evaluator);
}

/** A rewrite that may happen is taken to happen: its condition is usually that a setting is there. */
export function interceptedUrl(client: Value, url: Value, evaluator: Evaluator): Value {
  return interceptionOf(client).rewriters.reduceRight((before, rewriter) => {
    const config = evaluator.object({ url: before, headers: opaque("headers"), params: opaque("params") });
    evaluator.call(rewriter, [config]);
    const unchanged = new Set(alternatives(before));
    const changed = alternatives(evaluator.member(config, "url")).filter((after) => !unchanged.has(after));
    return changed.length > 0 ? either(changed) : before;
  }, url);
}
