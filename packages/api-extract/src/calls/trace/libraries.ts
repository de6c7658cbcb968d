import {
  alternatives,
  callChain,
  concat,
  either,
  opaque,
  summaryOf,
  type Call,
  type Evaluator,
  type Opaque,
  type Value,
} from "@x/syntax";
import { PAGE_ORIGIN, option, under } from "../clients/client.js";

/** What one library does with the values and functions that it is given. Returns what the call yields, if that is known. */
type Model = (call: Call, result: Opaque, evaluator: Evaluator) => Value | undefined;

/** Whether a base keeps its own path depends on the URL, so of one that is not known in full only the origin counts. */
function baseOfUrl(base: Value): Value {
  const [start] = alternatives(base).map((option) => (option.kind === "text" ? option.parts[0] : option));
  if (base.kind === "literal" || start === undefined) return base;
  if (typeof start === "string" || start.kind !== "opaque") return opaque("base");
  return /\b(location|document|request|req)\b|\borigin$/.test(start.path)
    ? concat([PAGE_ORIGIN])
    : { ...start, fallback: undefined };
}

const urlBuilders: Model = ({ name, args, isNew }) => {
  const [first, base] = args;
  if (!first) return undefined;
  if (isNew && name === "URL") return under(base && baseOfUrl(base), first);
  if (/^(stringifyUrl|withQuery|buildURL)$/.test(name)) return option(first, "url") ?? first;
  if (!/^(joinURL|urlJoin|url-join)$/i.test(name)) return undefined;
  return concat(args.flatMap((part, index) => (index === 0 ? [part] : ["/", part])));
};

const react: Model = ({ name, args: [first] }, _, evaluator) => {
  if (name === "useCallback") return first;
  return name === "useMemo" && first?.kind === "function" ? evaluator.call(first) : undefined;
};

/** Angular's is called for its value; Vue's holds it. */
const computed: Model = ({ name, args: [getter] }, { module }, evaluator) => {
  if (name !== "computed" || getter?.kind !== "function") return undefined;
  return module === "@angular/core" ? getter : evaluator.object({ value: evaluator.call(getter) });
};

const angularInjection: Model = ({ name, args: [token] }, _, evaluator) =>
  name === "inject" && token?.kind === "type" ? evaluator.instance(token.declaration) : undefined;

/** An observable is taken for its value, as a promise is. */
const rxjs: Model = ({ name, args: [first], receiver }, _, evaluator) => {
  if (/^(first|last)ValueFrom$/.test(name)) return first;
  const next = name === "subscribe" ? (option(first, "next") ?? first) : undefined;
  if (next?.kind === "function" && receiver) evaluator.call(next, [receiver]);
  return undefined;
};

const tanstackQuery: Model = ({ name, args: [first, second] }, result, evaluator) => {
  const isMutation = name === "useMutation";
  if (!(isMutation || /^use(Suspense)?Query$/.test(name)) || option(first, "select")) return undefined;
  const query = option(first, "queryFn", "mutationFn") ?? (isMutation ? first : second);
  if (query?.kind !== "function") return undefined;
  const data = evaluator.call(query);
  evaluator.assign(result, "data", result.module?.includes("vue") ? evaluator.object({ value: data }) : data);
  const onSuccess = option(first, "onSuccess") ?? option(second, "onSuccess");
  if (onSuccess?.kind === "function") evaluator.call(onSuccess, [data]);
  if (isMutation) for (const method of ["mutate", "mutateAsync"]) evaluator.assign(result, method, query);
  return undefined;
};

/** A schema may fill fields in, so what it gives is only partly the response. One that transforms it gives something else. */
const zod: Model = ({ name, receiver, args: [parsed] }, result) => {
  const keepsKeys =
    name === "parse" &&
    result.module?.startsWith("zod") &&
    !callChain(receiver).some((call) => /^(transform|preprocess|pipe)$/.test(call.name));
  return keepsKeys && parsed ? either([parsed, result]) : undefined;
};

/** A wrapper may put off its request, as in `(url) => queue(() => fetch(url))`. The callback must run while the URL is known. */
export function runDeferred({ args, context, callers }: Call, evaluator: Evaluator): void {
  const parameters = context.kind === "function" && callers.some(({ node }) => node) ? context.parameters : [];
  const url = parameters.find(({ name }) => /^(url|uri|path|endpoint)$/.test(name));
  for (const arg of url ? args : [])
    if (
      arg.kind === "function" &&
      arg.scope.context === context &&
      summaryOf(arg.declaration).names.has(url?.name ?? "")
    )
      evaluator.call(arg);
}

const deferred: Model = (call, _, evaluator) => {
  runDeferred(call, evaluator);
  return undefined;
};

const MODELS = [urlBuilders, react, computed, angularInjection, rxjs, tanstackQuery, zod, deferred];

/** Follows values through the libraries around a request. */
export function passThrough(call: Call, result: Opaque, evaluator: Evaluator): Value | undefined {
  if (call.args.length === 0) return undefined;
  for (const model of MODELS) {
    const value = model(call, result, evaluator);
    if (value) return value;
  }
  return undefined;
}
