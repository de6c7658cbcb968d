// What a handler checks by hand. Each suspected rule is tried, by running the handler with a request that breaks it.
import { stringOf, visit, type FunctionDeclaration, type Value } from "@x/syntax";
import { enumOf, shape, type WireField } from "../../../dto/wire-type.js";
import type { Place } from "../../../routes/table.js";
import type { Exchange, Part } from "./parts.js";
import type { HandlerRun } from "./run.js";

/** No handler lists it. */
const UNLISTED = "~unlisted~";

/** As in `if (!name) return res.status(400).end()`. */
export function demandedKeys(run: HandlerRun, part: Part): string[] {
  const isNeeded = (...keys: string[]): boolean => run.refuses({ gives: { part, keys, value: undefined } });
  const tested = run.inputs
    .fieldsRead(run.inputs[part])
    .flatMap(([key, member]) => (run.tested.has(member) ? key : []));
  if (tested.length === 0 || !isNeeded(...tested)) return [];
  return tested.length === 1 ? tested : tested.filter((key) => isNeeded(key));
}

/** The strings of each list that a value is looked for in. Undefined unless all are known. */
function listsAround({ libraryCalls }: HandlerRun, member: Value): string[] | undefined {
  const lists = libraryCalls.filter(({ name, args }) => /^(includes|has|indexOf)$/.test(name) && args[0] === member);
  const values = lists.flatMap(({ receiver }) =>
    receiver?.kind === "list" && !receiver.open ? receiver.items.map(stringOf) : undefined,
  );
  return values.length > 0 && values.every((value) => value !== undefined) ? values : undefined;
}

function comparedStrings({ body = [] }: FunctionDeclaration): string[] {
  const strings: string[] = [];
  visit(body, (node) => {
    const isComparison = node.kind === "binary" && /^[=!]==?$/.test(node.operator);
    const operands = isComparison
      ? [node.left, node.right]
      : node.kind === "branches"
        ? node.cases?.map(({ label }) => label)
        : [];
    for (const operand of operands ?? [])
      if (operand?.kind === "literal" && typeof operand.value === "string") strings.push(operand.value);
  });
  return strings;
}

/** As in `if (!KINDS.includes(kind)) return res.status(400).end()`. */
export function listedValues(run: HandlerRun, place: Place): Exchange {
  const fieldsOf = (part: Part): WireField[] =>
    run.inputs.fieldsRead(run.inputs[part]).flatMap(([name, member]) => {
      const isRefused = (value: string): boolean => run.refuses({ gives: { part, keys: [name], value } });
      const listed = listsAround(run, member);
      if (!listed || !isRefused(UNLISTED)) return [];
      // `kind && …` and `kind !== "all" && …` let more through.
      const spelt = [...run.entered.keys()].flatMap((declaration) => comparedStrings(declaration));
      const others = [...new Set(["", ...spelt])].filter((value) => !listed.includes(value) && !isRefused(value));
      return { name, optional: true, type: enumOf([...listed, ...others], { checkedBy: "validator" }) };
    });
  const shapes = (["body", "query"] as const).flatMap((part) => {
    const fields = fieldsOf(part);
    return fields.length > 0 ? [[part, shape(place, () => ({ fields, open: true }))] as const] : [];
  });
  return { ...Object.fromEntries(shapes), isPartList: true, isValidated: true };
}
