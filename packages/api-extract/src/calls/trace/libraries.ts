import {
  alternatives,
  callChain,
  concat,
  either,
  isFunction,
  isNullish,
  opaque,
  summaryOf,
  type Call,
  type Evaluator,
  type Opaque,
  type TypeDeclaration,
  type Value,
} from "@x/syntax";
import { PAGE_ORIGIN, option, under } from "../clients/client.js";

/** What one library does with the values and functions that a call is given. Returns what it yields, if that is known. */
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

const newUrl: Model = ({ args: [first, base], isNew }) =>
  isNew && first ? under(base && baseOfUrl(base), first) : undefined;
/** `stringifyUrl({ url, query })` and `withQuery(url, query)`. */
const withQuery: Model = ({ args: [first, second] }) => {
  const url = option(first, "url") ?? first;
  const query = option(first, "query") ?? second;
  if (!url || !query || isNullish(query)) return url;
  return concat([url, "?", query.kind === "object" ? query : opaque("query")]);
};
const joinUrl: Model = ({ args }) => concat(args.flatMap((part, index) => (index === 0 ? [part] : ["/", part])));
const itsArgument: Model = ({ args }) => args[0];
const useMemo: Model = ({ args: [first] }, _, evaluator) =>
  first?.kind === "function" ? evaluator.call(first) : undefined;

/** Angular's is called for its value; Vue's holds it. */
const computed: Model = ({ args: [getter] }, { module }, evaluator) => {
  if (getter?.kind !== "function") return undefined;
  return module === "@angular/core" ? getter : evaluator.object({ value: evaluator.call(getter) });
};

export const isInjectable = ({ annotations }: TypeDeclaration): boolean =>
  annotations.some(({ name }) => name === "Injectable");

const angularInjection: Model = ({ args: [token] }, _, evaluator) =>
  token?.kind === "type" ? evaluator.instance(token.declaration) : undefined;

/** An observable is taken for its value, as a promise is. */
const subscribe: Model = ({ args: [first], receiver }, _, evaluator) => {
  const next = option(first, "next") ?? first;
  if (next?.kind === "function" && receiver) evaluator.call(next, [receiver]);
  return undefined;
};

const tanstackQuery: Model = ({ name, args: [first, second] }, result, evaluator) => {
  const isMutation = name === "useMutation";
  if (option(first, "select")) return undefined;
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
const zod: Model = ({ receiver, args: [parsed] }, result) => {
  const keepsKeys =
    result.module?.startsWith("zod") &&
    !callChain(receiver).some((call) => /^(transform|preprocess|pipe)$/.test(call.name));
  return keepsKeys && parsed ? either([parsed, result]) : undefined;
};

/** A wrapper may put off its request, as in `(url) => queue(() => fetch(url))`. The callback must run while the URL is known. */
export function runDeferred({ args, context, callers }: Call, evaluator: Evaluator): void {
  if (!args.some(isFunction)) return;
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

/** By the name that is called. */
const MODELS = new Map(
  Object.entries({
    URL: newUrl,
    stringifyUrl: withQuery,
    withQuery,
    buildURL: withQuery,
    ...Object.fromEntries(["joinURL", "joinUrl", "urlJoin", "urljoin", "url-join"].map((name) => [name, joinUrl])),
    useCallback: itsArgument,
    useMemo,
    computed,
    inject: angularInjection,
    firstValueFrom: itsArgument,
    lastValueFrom: itsArgument,
    subscribe,
    useQuery: tanstackQuery,
    useSuspenseQuery: tanstackQuery,
    useMutation: tanstackQuery,
    parse: zod,
  }),
);

/** Follows values through the libraries around a request. */
export function passThrough(call: Call, result: Opaque, evaluator: Evaluator): Value | undefined {
  if (call.args.length === 0) return undefined;
  const value = MODELS.get(call.name)?.(call, result, evaluator);
  if (!value) runDeferred(call, evaluator);
  return value;
}
