import type { Value } from "@x/syntax";
import { defaultOf, methodOption, option, sentOption, typeName, under, verbOf, type Client } from "./client.js";

const BASE_KEYS = ["prefixUrl", "prefix", "baseUrl"];

function isKy(value: Value | undefined): boolean {
  return (
    value?.kind === "opaque" &&
    ((value.module === "ky" && /^(\.?(create|extend)\(\))*$/.test(value.path)) || typeName(value) === "KyInstance")
  );
}

export const ky: Client = (call) => {
  const verb = verbOf(call);
  const client = isKy(call.callee) ? call.callee : verb && isKy(call.receiver) ? call.receiver : undefined;
  const [url, options] = call.args;
  if (!client || !url) return undefined;
  return {
    url: under(option(options, ...BASE_KEYS) ?? defaultOf(client, ...BASE_KEYS), url),
    method: verb ?? methodOption(options),
    body: option(options, "json"),
    query: sentOption(options, "searchParams"),
    bodyAt: "json()",
  };
};
