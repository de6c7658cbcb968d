// The rows that an ORM's query gives, where the query itself names every key.
import { callChain, constant, opaque } from "@x/syntax";
import type { Call, Evaluator, ListValue, Opaque, Value } from "@x/syntax";
import { isLiteral, propertyOf } from "../values.js";

const PRISMA_ONE = /^(find(Unique|First)(OrThrow)?|create|update|upsert|delete)$/;
/** The clauses of a Drizzle query that leave its keys as they are. */
const KEEPS_KEYS = /^(where|orderBy|groupBy|having|limit|offset|for|all|execute|\$dynamic)$/;
const JOIN = /^(left|right|inner|full|cross)Join$/;

/** Drizzle's results so far, each with whether the query lists its columns. */
const queries = new WeakMap<Value, { listsColumns: boolean }>();

const manyOf = (row: Value): ListValue => ({ kind: "list", items: [row], open: true, isSample: true });

/** A row with the keys of an object, or undefined when that may have others. */
function rowLike(evaluator: Evaluator, keys: Value | undefined): Value | undefined {
  if (keys?.kind !== "object" || keys.open) return undefined;
  const selected = keys.slots.keys().filter((key) => !isLiteral(keys.slots.get(key), false));
  return evaluator.object(Object.fromEntries(selected.map((key) => [key, opaque(key)])));
}

/** `prisma.pet.findMany({ select: { id: true } })`. */
function prismaRows(evaluator: Evaluator, { name, args: [options], receiver }: Call): Value | undefined {
  const isModel = receiver?.kind === "opaque" && receiver.parent !== undefined && !receiver.type;
  if (!isModel || (name !== "findMany" && !PRISMA_ONE.test(name))) return undefined;
  const isQuery = name.startsWith("find") || propertyOf(options, "where") || propertyOf(options, "data");
  const row =
    isQuery && options?.kind === "object" && !options.open && rowLike(evaluator, propertyOf(options, "select"));
  if (!row) return undefined;
  if (name === "findMany") return manyOf(row);
  return /^find(Unique|First)$/.test(name) ? { kind: "choice", options: [row, constant(null)] } : row;
}

/** The columns of `pgTable("pets", { … })`, by the keys that rows have. */
function columnsOf(evaluator: Evaluator, table: Value | undefined): Value | undefined {
  const isTable = table?.kind === "opaque" && table.module?.startsWith("drizzle-orm") && /[tT]able$/.test(table.name);
  const columns = isTable ? table.call?.args[1] : undefined;
  return columns?.kind === "function" ? evaluator.call(columns) : columns;
}

const isDrizzle = (value: Value): boolean =>
  value.kind === "opaque" && value.module?.startsWith("drizzle-orm") === true;

/** `db.select().from(pets)` and `db.insert(pets).values(pet).returning()`, with the clauses after them. */
function drizzleRows(evaluator: Evaluator, { name, args, receiver }: Call, result: Opaque): Value | undefined {
  // Drizzle adds nothing to the list of columns that it is given.
  if (/^select(Distinct)?$/.test(name) && args[0]?.kind === "object" && args[0].slots.known().some(isDrizzle))
    return result;
  const query = receiver && queries.get(receiver);
  if (query) return KEEPS_KEYS.test(name) || (query.listsColumns && JOIN.test(name)) ? receiver : undefined;
  if (name !== "from" && name !== "returning") return undefined;
  const chain = callChain(receiver);
  const start = chain.findLast((call) => /^(select|selectDistinct|insert|update|delete)$/.test(call.name));
  const [table, listed] = name === "from" ? [args[0], start?.args[0]] : [start?.args[0], args[0]];
  const isJoined = name === "returning" && chain.some((call) => call.name === "from");
  const row =
    start && table && isDrizzle(table) && !isJoined && rowLike(evaluator, listed ?? columnsOf(evaluator, table));
  if (!row) return undefined;
  const rows = manyOf(row);
  queries.set(rows, { listsColumns: listed !== undefined });
  return rows;
}

/** Undefined for any other call. */
export function rowsOf(evaluator: Evaluator, call: Call, result: Opaque): Value | undefined {
  return call.callee.kind === "opaque" && !result.type
    ? (drizzleRows(evaluator, call, result) ?? prismaRows(evaluator, call))
    : undefined;
}
