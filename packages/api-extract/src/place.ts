import type { Place } from "@x/core/facts";
import { fileOf, type Context } from "@x/syntax";

/** The place of a call, or of a line in a declaration. */
export function placeOf({ context, line }: { context: Context; line: number }): Place {
  return { file: fileOf(context).path, line };
}
