import { alternatives, fileOf, type Call, type Value } from "@x/syntax";
import { NONE, defaultOf, methodOption, option, sentOption, typeName, under, verbOf, type Client } from "./client.js";
import { interceptedUrl, interceptionOf, noteInterceptor } from "./interceptors.js";

/** The global that a script tag makes, or an instance of it. In a module, that name is as likely a parameter's. */
function isFromScriptTag(value: Value | undefined, { context }: Call): boolean {
  const { imports, exports } = fileOf(context);
  return value?.kind === "opaque" && /^axios(\.create\(\))*$/.test(value.path) && imports.length + exports.length === 0;
}

function isAxios(value: Value | undefined): boolean {
  if (value?.kind !== "opaque") return false;
  const isImported = /^(red)?axios$/.test(value.module ?? "") && /^(\.?create\(\))*$/.test(value.path);
  return isImported || /^\$?axios$/.test(value.name) || /^Axios(Instance|Static)?$/.test(typeName(value) ?? "");
}

function mayHaveBase(client: Value, isKnown: boolean): boolean {
  if (client.kind !== "opaque") return false;
  const base = defaultOf(client, "baseURL");
  // A factory gives each client that it makes another base, so what fits one says nothing of the next.
  const maker = client.call?.context;
  const isGiven =
    base?.kind === "opaque" && maker?.kind === "function" && maker.parameters.some(({ name }) => name === base.name);
  return isGiven || interceptionOf(client).sets.has("baseURL") || (!isKnown && !base);
}

/** A library that is handed a client, such as axios-case-converter, may change all that goes through it. */
function noteHandedOver({ callee, args: [client] }: Call): void {
  if (
    callee.kind !== "opaque" ||
    callee.module === undefined ||
    /retry|^(vue|react)$/.test(callee.module) ||
    !client ||
    !isAxios(client)
  )
    return;
  const interception = interceptionOf(client);
  interception.bodyAt = undefined;
  interception.sets.add("data").add("params");
}

export const axios: Client = (call, evaluator) => {
  const { callee, receiver, name, args, isNew } = call;
  noteInterceptor(call, evaluator);
  noteHandedOver(call);
  const verb = verbOf(call);
  const isClient = (value: Value | undefined): boolean => isAxios(value) || isFromScriptTag(value, call);
  const client =
    isClient(callee) && !isNew ? callee : isClient(receiver) && (verb || name === "request") ? receiver : undefined;
  const [first, second, third] = args;
  // An interceptor that has renewed a token sends the failed request again.
  const isRepeated =
    !verb &&
    first !== undefined &&
    alternatives(first).every((given) => given.kind === "opaque" && given.path.endsWith(".config"));
  if (!client || !first || isRepeated) return undefined;
  const hasBody = /^\$?(post|put|patch)$/.test(name);
  const options = verb ? (hasBody ? third : second) : first.kind === "object" ? first : second;
  const url = under(
    option(options, "baseURL") ?? defaultOf(client, "baseURL"),
    interceptedUrl(client, option(first, "url") ?? first, evaluator),
  );
  const { sets, bodyAt } = interceptionOf(client);
  const has = (key: string): boolean => (option(options, key) ?? defaultOf(client, key)) !== undefined;
  // The set-up of a client that is only known by its name or type was not seen.
  const isKnown = (client.kind === "opaque" && client.module !== undefined) || isFromScriptTag(client, call);
  const isPlain = (part: string, transform: string): boolean => isKnown && !sets.has(part) && !has(transform);
  return {
    url,
    mayHaveBase: mayHaveBase(client, isKnown),
    method: verb ?? (first.kind === "opaque" && !second ? undefined : methodOption(options)),
    body: isPlain("data", "transformRequest") ? (hasBody ? (second ?? NONE) : sentOption(options, "data")) : undefined,
    query:
      isPlain("params", "paramsSerializer") && !defaultOf(client, "params") ? sentOption(options, "params") : undefined,
    bodyAt: name.startsWith("$") ? "itself" : isPlain("response", "transformResponse") ? bodyAt : undefined,
  };
};
