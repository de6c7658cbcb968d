import { concat, constant } from "@x/syntax";
import { methodOption, sentOption, type Client } from "./client.js";

/** Where Supabase's CLI serves the project's own functions, whichever project the client is set to. */
const FUNCTIONS = "http://localhost:54321/functions/v1/";

/** `supabase.functions.invoke("send-invoice", { body })`. */
export const supabaseFunctions: Client = ({ name, receiver, args: [called, options] }) => {
  const isInvoked = name === "invoke" && receiver?.kind === "opaque" && receiver.name === "functions";
  if (!isInvoked || !called || !/supabase/i.test(`${receiver.module} ${receiver.path}`)) return undefined;
  return {
    url: concat([FUNCTIONS, called]),
    method: methodOption(options, "method", constant("POST")),
    body: sentOption(options, "body"),
    bodyAt: "data",
  };
};
