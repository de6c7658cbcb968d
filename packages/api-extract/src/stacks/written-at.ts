import type { Call, Expression, Value } from "@x/syntax";
import { placeOf, type Place } from "../routes/table.js";

/** Where a route is written: at the call that has its path, which may lie outside a project's own wrapper of the router. */
export function writtenAt(call: Call): Place {
  const passed = new Set<Value | Expression>([...call.args, ...call.named.values()]);
  // A literal evaluates to itself, so it can be traced back to the call that it stands in.
  const isPassed = (written: Expression): boolean =>
    written.kind === "array"
      ? written.items.some(isPassed)
      : written.kind === "literal" && String(written.value).includes("/") && passed.has(written);
  const site = [call, ...call.callers.toReversed()].find(({ node }) => node?.args.some(({ value }) => isPassed(value)));
  return placeOf(site ?? call);
}
