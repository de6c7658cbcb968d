import { GET, verbOf, type Client } from "./client.js";

export const superagent: Client = (call) => {
  const { callee, args } = call;
  const [first, second] = args;
  if (callee.kind !== "opaque" || !callee.module?.startsWith("superagent") || !first) return undefined;
  if (callee.path === "")
    return callee.module === "superagent"
      ? { url: second ?? first, method: second ? first : GET, bodyAt: "body" }
      : undefined;
  const method = /^(\(\)\.|agent\(\)\.)?\w+$/.test(callee.path) ? verbOf(call) : undefined;
  return method && { url: first, method, body: second, bodyAt: "body" };
};
