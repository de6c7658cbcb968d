import { isFunction, stringOf } from "@x/syntax";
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
  const method =
    name === "ajax" ? (option(options, "type") ?? methodOption(options)) : name === "getJSON" ? GET : verbOf(call);
  if (!method && name !== "ajax") return undefined;
  const takesSettings = name === "ajax" || first.kind === "object";
  const dataType = takesSettings ? option(options, "dataType") : args.slice(2).find(({ kind }) => kind === "literal");
  const isJson = !option(options, "dataFilter") && (!dataType || stringOf(dataType)?.toLowerCase() === "json");
  return {
    url: option(first, "url") ?? first,
    method,
    bodyAt: isJson ? "responseJSON" : undefined,
    onBody: takesSettings ? option(options, "success") : args.find(isFunction),
  };
};
