// While a request is served, what outlives it may have been changed by any other. Its first value then rules out no branch.
import type { Machine } from "./machine.js";
import { isNullish, opaque, type Value } from "./value.js";

/** A value as a request finds it. `CACHE = {}` may have any key by then, and `running = False` may be true. */
function asShared(name: string, value: Value): Value {
  if (value.kind === "literal") return opaque(name, { fallback: isNullish(value) ? undefined : value });
  if (value.kind === "list" && value.items.length === 0) value.open = true;
  if (value.kind === "object" && value.slots.size === 0) value.open = true;
  return value;
}

/** A module's variable as a function reads it. Its strings and numbers are most often constants. */
export function moduleVariable({ requestStart }: Machine, name: string, value: Value): Value {
  return requestStart === undefined || value.kind === "literal" ? value : asShared(name, value);
}

/** A member that is read from `holder`. */
export function heldBy({ requestStart }: Machine, holder: Value, name: string, value: Value): Value {
  if (requestStart === undefined || holder.kind !== "object") return value;
  return holder.holder || holder.slots.born <= requestStart ? asShared(name, value) : value;
}
