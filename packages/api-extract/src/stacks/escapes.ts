// A map that a handler builds is known in full only while nothing unseen can add to it.
import type { Value } from "@x/syntax";

/** Opens the maps in some values, at any depth. Instances of classes have the fields that they declare. */
export function openMaps(given: readonly Value[]): void {
  const values = new Set(given);
  for (const value of values) {
    const isMap = value.kind === "object" && !value.instanceOf;
    if (isMap) value.open = true;
    const parts =
      value.kind === "list" ? value.items : value.kind === "choice" ? value.options : isMap ? value.slots.known() : [];
    for (const part of parts) values.add(part);
  }
}

/** A write to an item that was not followed, as in `rows[-1]["last"] = True`, may be to any. */
export function onUnknownWrite(target: Value): void {
  let holder: Value | undefined = target;
  while (holder?.kind === "opaque") holder = holder.parent;
  if (holder && holder !== target) openMaps([holder]);
}
