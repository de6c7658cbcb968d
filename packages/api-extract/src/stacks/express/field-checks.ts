// express-validator's `body("email").isEmail()`.
import { callChain, stringOf, type Call, type Value } from "@x/syntax";
import { UNKNOWN, enumOf, shape, type WireField } from "../../dto/wire-type.js";
import type { Place } from "../../routes/table.js";
import { PARTS, type Exchange, type Part } from "../node/exchange/parts.js";
import { flatten } from "../node/values.js";

/** The validators that an absent field fails. */
const REFUSES_ABSENCE =
  /^(exists|notEmpty|is(String|Array|Object|Email|Int|Float|Numeric|Boolean|UUID|MongoId|URL|ISO8601|Date))$/;
/** After these, a validator may not run, or may not see what was sent. */
const LOOSENS = /^(if|not|default|replace|customSanitizer|to[A-Z]\w+)$/;

function fieldOf(path: string, rules: readonly Call[]): WireField {
  const [name = path] = path.split(/[.[]/);
  const optional = rules.find((rule) => rule.name === "optional");
  if (name !== path || rules.some((rule) => LOOSENS.test(rule.name)))
    return { name, type: UNKNOWN, optional: !!optional };
  const [listed] = rules.find((rule) => rule.name === "isIn")?.args ?? [];
  const values = listed?.kind === "list" && !listed.open ? listed.items.map(stringOf) : [undefined];
  const isList = rules.some((rule) => rule.name === "isArray");
  // `optional({ checkFalsy: true })` lets the empty string through.
  const allowed =
    values.every((value) => value !== undefined) && !optional?.args.length && !isList ? values : undefined;
  const isRequired =
    !optional && (allowed?.includes("") === false || rules.some((rule) => REFUSES_ABSENCE.test(rule.name)));
  return {
    name,
    type: allowed ? enumOf(allowed, { checkedBy: "validator" }) : UNKNOWN,
    optional: optional !== undefined,
    requiredBy: isRequired ? "validator" : undefined,
  };
}

/** The checks only collect errors. `isEnforced` tells whether the route then refuses the request. */
export function fromFieldChecks(
  chain: readonly Value[],
  usualPart: Part,
  place: Place,
  isEnforced: () => boolean,
): Exchange {
  const fields = new Map<Part, WireField[]>();
  for (const value of chain) {
    const [first, ...rules] = value.kind === "opaque" && value.module === "express-validator" ? callChain(value) : [];
    const where = first?.name === "check" ? usualPart : first?.name === "param" ? "params" : first?.name;
    const part = PARTS.find((candidate) => candidate === where);
    for (const path of flatten(first?.args[0]).flatMap((given) => stringOf(given) ?? [])) {
      const known = (part && fields.get(part)) ?? [];
      // `check` is content with a value in any part of the request.
      const field = { ...fieldOf(path, rules), ...(first?.name === "check" && { requiredBy: undefined }) };
      if (part && !known.some(({ name }) => name === field.name)) fields.set(part, [...known, field]);
    }
  }
  const shapes = [...fields].map(([part, checked]) => [part, shape(place, () => ({ fields: checked, open: true }))]);
  return {
    ...(Object.fromEntries(shapes) as Exchange),
    isPartList: true,
    mayFillIn: true,
    isValidated: fields.size > 0 && isEnforced(),
  };
}
