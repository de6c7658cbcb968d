import { defaultOf, option, under, verbOf, type Client } from "./client.js";

/** `createClient().GET("/users/{id}")`. */
export const openapiFetch: Client = (call) => {
  const { callee, receiver, args } = call;
  const method = callee.kind === "opaque" && callee.module === "openapi-fetch" ? verbOf(call) : undefined;
  return (
    method &&
    args[0] && {
      url: under(defaultOf(receiver, "baseUrl"), args[0]),
      method,
      body: option(args[1], "body"),
      bodyAt: "data",
    }
  );
};
