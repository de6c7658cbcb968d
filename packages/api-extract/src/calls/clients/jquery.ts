import { GET, methodOption, option, verbOf, type Client } from "./client.js";

export const jquery: Client = (call) => {
  const { receiver, name, args } = call;
  const [first, second] = args;
  if (
    receiver?.kind !== "opaque" ||
    !(receiver.module === "jquery" ? receiver.path === "" : /^(\$|jQuery)$/.test(receiver.path)) ||
    !first
  )
    return undefined;
  const options = first.kind === "object" ? first : second;
  if (name === "ajax")
    return { url: option(first, "url") ?? first, method: option(options, "type") ?? methodOption(options) };
  const method = name === "getJSON" ? GET : verbOf(call);
  return method && { url: option(first, "url") ?? first, method };
};
