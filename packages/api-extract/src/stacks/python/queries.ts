// What a query of SQLAlchemy or SQLModel gives, so that a handler which returns rows, or their `to_dict()`, has a type.
import { callChain, opaque, type Call, type TypeRef, type TypeValue, type Value } from "@x/syntax";

const GIVES_ONE = /^(first|one(_or_none)?|scalar(_one(_or_none)?)?|get|(get|first|one)_or_404)$/;
const KEEPS_ROWS =
  /^(query|select|exec(ute)?|scalars|filter(_by)?|where|order_by|limit|offset|distinct|options|(outer)?join|unique|group_by|with_for_update)$/;

const modelIn = (args: Value[]): TypeValue | undefined =>
  args.length === 1 && args[0]?.kind === "type" ? args[0] : undefined;

/** The model in `Pet.query.filter(...)`, `db.query(Pet)` or `session.scalars(select(Pet))`. */
function selected(query: Value | undefined): TypeValue | undefined {
  const chain = callChain(query);
  const start = chain.findIndex(({ name }) => /^(query|select|exec(ute)?|scalars)$/.test(name));
  const calls = chain.slice(Math.max(0, start));
  if (!calls.every(({ name }) => KEEPS_ROWS.test(name))) return undefined;
  const [first] = calls;
  if (first?.name === "query" || first?.name === "select") return modelIn(first.args);
  if (first && start >= 0) return selected(first.args[0]);
  const origin = first ? first.receiver : query;
  return origin?.kind === "opaque" && origin.name === "query" && origin.parent?.kind === "type"
    ? origin.parent
    : undefined;
}

/** `session.execute(select(Pet)).all()` gives tuples until `scalars()` unpacks them. */
function givesTuples({ name, receiver }: Call): boolean {
  const names = [...callChain(receiver).map((call) => call.name), name];
  return names.includes("execute") && !names.some((called) => called.startsWith("scalar"));
}

export function queryResult(call: Call): Value | undefined {
  const { name, args, receiver } = call;
  if (receiver?.kind !== "opaque" || (name !== "all" && !GIVES_ONE.test(name)) || givesTuples(call)) return undefined;
  const isByKey = name.startsWith("get") && args.length === 2;
  const model = isByKey ? modelIn(args.slice(0, 1)) : selected(name === "scalar" && args[0] ? args[0] : receiver);
  if (!model) return undefined;
  const { declaration } = model;
  const ref: TypeRef = { kind: "named", name: declaration.name, args: [] };
  return name === "all"
    ? { kind: "list", items: [], open: true, type: { ref: { kind: "array", element: ref }, context: declaration } }
    : opaque("row", { type: { ref, context: declaration } });
}
