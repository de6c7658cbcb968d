// URLs that the browser requests by itself.
import { constant, type Call, type ObjectValue, type Value } from "@x/syntax";
import { GET, option, type Request } from "./client.js";

/** `<a href>`, `<img src>` and `<form action>`. */
export function linkIn(tag: string, attributes: ObjectValue): Request | undefined {
  const url = option(attributes, ...(tag === "form" ? ["action"] : ["href", "src"]));
  // A form with a handler is usually sent by that handler.
  if (!url || url.kind === "function" || option(attributes, "onSubmit")) return undefined;
  return { url, method: tag === "form" ? (option(attributes, "method") ?? constant("GET")) : GET };
}

/** `window.open(url)` and `location.assign(url)`. */
export function linkOpened({ callee, name, args }: Call): Request | undefined {
  const url = args[0];
  const opens =
    (name === "open" || name === "assign" || name === "replace") &&
    callee.kind === "opaque" &&
    /^(window\.open|(window\.)?location\.(assign|replace))$/.test(callee.path);
  return opens && url ? { url, method: GET } : undefined;
}

/** `location.href = url`, and the same on an element. */
export function linkAssigned(target: Value, name: string, url: Value): Request | undefined {
  return target.kind === "opaque" && (name === "href" || name === "src") ? { url, method: GET } : undefined;
}
