// The SQL in what a program hands to its driver.
import { alternatives, stringOf, withDefaults, type Value } from "@x/syntax";
import { isUndoName } from "../code-migrations/program.js";
import { HOLE } from "../ddl/cursor.js";
import { entriesOf } from "../source/values.js";
import { withFormatHoles } from "./statements.js";

/** `batch([prepare(dedent(sql))])` is as deep as wrappers go. */
const MAX_WRAPPERS = 4;
const QUOTES_NAME = /ident|quote|escape|^(sql|raw|unsafe)$/i;

/** A name that is only quoted, as by `sql.identifier(name)` or `name.replace(/"/g, '""')`, is still that name. */
function partText(part: string | Value): string {
  if (typeof part === "string") return part;
  const call = part.kind === "opaque" ? part.call : undefined;
  if (!call) return HOLE;
  const quoted = stringOf(
    call.name.startsWith("replace") && /^["`]+$/.test(stringOf(call.args[1]) ?? "") ? call.receiver : undefined,
  );
  return quoted ?? (QUOTES_NAME.test(call.name) ? stringOf(call.args[0]) : undefined) ?? HOLE;
}

/** Each text that a value may be, list or wrap, with a hole for each part that is known only at run time. */
export function sqlTextsOf(value: Value | undefined, depth: number = 0): string[] {
  if (!value || depth > MAX_WRAPPERS) return [];
  const inner = (values: readonly (Value | undefined)[]): string[] =>
    values.flatMap((item) => sqlTextsOf(item, depth + 1));
  return alternatives(withDefaults(value)).flatMap((option) => {
    if (option.kind === "literal") return typeof option.value === "string" ? [option.value] : [];
    if (option.kind === "text") return [option.parts.map(partText).join("")];
    if (option.kind === "list") return inner(option.items);
    if (option.kind === "object")
      return inner(entriesOf(option).flatMap(([key, item]) => (isUndoName(key) ? [] : [item])));
    if (option.kind !== "opaque") return [];
    // An item of `sql.split(/;/)` stands for them all.
    if (!option.call) return option.name === "item" ? inner([option.parent]) : [];
    const { receiver, args } = option.call;
    return inner([receiver, args[0]]).map(withFormatHoles);
  });
}
