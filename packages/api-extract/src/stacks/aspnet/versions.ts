// URL versions of the Asp.Versioning library.
import { stringOf, type Value } from "@x/syntax";

/** The version that arguments such as `("1.0")`, `(1, 1)` or `(new ApiVersion(2))` give, as a URL spells it. */
export function versionOf(args: readonly Value[]): string | undefined {
  const [first] = args;
  if (first?.kind === "opaque" && first.call?.isNew) return versionOf(first.call.args);
  const numbers = args.flatMap((arg) => (arg.kind === "literal" && typeof arg.value === "number" ? [arg.value] : []));
  const text = numbers.length > 0 ? numbers.join(".") : stringOf(first);
  return text?.replace(/^(\d+)\.0(?=-|$)/, "$1");
}

/** `1.0` for `1`, which a URL may spell either way. */
export function longVersion(version: string | undefined): string | undefined {
  return version?.replace(/^(\d+)(?=-[a-z]|$)/i, "$1.0");
}
