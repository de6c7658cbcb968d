// Kysely: `db.selectFrom("users as u").where("u.name", "=", name)`. Its type checker knows a declared schema, not the migrations.
import { opaque, type Call, type Value } from "@x/syntax";
import type { QueryFacts } from "../../facts/queries.js";
import { readBuilders } from "../../queries/builders.js";
import type { QueryInput } from "../../queries/reader.js";
import { SqlBuilder, columnSql } from "../../queries/sql-builder.js";
import { comparedValues, placeOfCall, textsOf, type ChainReader, type Trace } from "../../queries/trace.js";
import { entriesOf, itemsOf } from "../../source/values.js";

type Method = (builder: SqlBuilder, call: Call, trace: Trace<SqlBuilder>) => void;

/** An argument, or what it returns if it is a callback. */
function given(builder: SqlBuilder, value: Value | undefined, trace: Trace<SqlBuilder>): Value | undefined {
  const result = value?.kind === "function" ? trace.runWith(value, builder) : value;
  const subquery = trace.stateOf(result);
  if (subquery) builder.nest(subquery);
  return result;
}

const from: Method = (builder, call) => {
  for (const table of itemsOf(call.args[0]))
    builder.fromTable(table.kind === "literal" ? textsOf(table)[0] : undefined, placeOfCall(call));
};

const select: Method = (builder, call, trace) => {
  const list = given(builder, call.args[0], trace);
  if (list?.kind === "list" && list.open) builder.select(undefined, placeOfCall(call));
  for (const item of itemsOf(list))
    builder.select(item.kind === "literal" ? textsOf(item)[0] : undefined, placeOfCall(call));
};

const where: Method = (builder, call, trace) => {
  const [left, operator, right] = call.args.map((argument) => given(builder, argument, trace));
  const isReference = call.name.endsWith("Ref");
  const values = !isReference && /^(=|in)$/.test(textsOf(operator)[0] ?? "") ? comparedValues(right) : [];
  for (const column of [...textsOf(left), ...(isReference ? textsOf(right) : [])])
    builder.filter(column, placeOfCall(call), values);
};

const join: Method = (builder, call, trace) => {
  from(builder, call, trace);
  for (const column of call.args.slice(1).flatMap((argument) => textsOf(given(builder, argument, trace))))
    builder.filter(column, placeOfCall(call));
};

const order: Method = (builder, call) => {
  for (const text of itemsOf(call.args[0]).flatMap(textsOf))
    builder.add("order", columnSql(text.replace(/ (asc|desc)$/, "")), placeOfCall(call));
};

const write: Method = (builder, call, trace) => {
  const first = given(builder, call.args[0], trace);
  const named = textsOf(first)
    .filter(columnSql)
    .map((column) => ({ entries: [[column, call.args[1] ?? opaque()] as [string, Value]], closed: false }));
  for (const row of [...trace.rowsOf(first, call), ...named])
    builder.write(row, placeOfCall(call), call.name === "values");
};

const callBack: Method = (builder, call, trace) => {
  const callback = call.args.at(-1);
  if (callback?.kind === "function") trace.runWith(callback, builder);
  else builder.handTo(undefined);
};

/** `eb.and({ a: 1 })`, and `.or("b", "=", 2)` after a comparison. */
const combine: Method = (builder, call, trace) => {
  if (call.args.length === 3) return where(builder, call, trace);
  for (const [column, value] of call.args[0]?.kind === "object" ? entriesOf(call.args[0]) : [])
    builder.filter(column, placeOfCall(call), comparedValues(value));
};

const METHODS: [RegExp, Method][] = [
  [/^(from|using)$/, from],
  [/^(select|returning|distinctOn|columns?)$/, select],
  [/^(where|on)(Ref)?$/, where],
  [/^(inner|left|right|full|cross)Join(Lateral)?$/, join],
  [/^(and|or)$/, combine],
  [/^(orderBy|groupBy|having)$/, order],
  [/^(values|set|doUpdateSet)$/, write],
  [/^(onConflict|\$if|\$call)$/, callBack],
  [
    /^(selectAll|returningAll|distinct|limit|offset|forUpdate|skipLocked|clear\w+|\$(castTo|narrowType|assertType))$/,
    () => {},
  ],
];

const READER: ChainReader<SqlBuilder> = {
  start(call, trace) {
    // In `where((eb) => eb("a", "=", 1))` the builder itself is called.
    const called = trace.stateOf(call.callee);
    if (called) {
      where(called, call, trace);
      return called;
    }
    // `eb.fn.count("id")`
    const owner =
      call.receiver?.kind === "opaque" && call.receiver.name === "fn" ? trace.stateOf(call.receiver.parent) : undefined;
    if (owner && /^(count|sum|avg|min|max)$/.test(call.name))
      for (const column of textsOf(call.args[0])) owner.filter(column, placeOfCall(call));
    if (!/^(selectFrom|insertInto|replaceInto|updateTable|deleteFrom)$/.test(call.name)) return undefined;
    const builder = new SqlBuilder("kysely", placeOfCall(call));
    from(builder, call, trace);
    trace.stateOf(call.callee.kind === "opaque" ? call.callee.parent : undefined)?.nest(builder);
    return builder;
  },
  step(builder, call, trace) {
    const method = METHODS.find(([name]) => name.test(call.name))?.[1];
    method?.(builder, call, trace);
    return method !== undefined;
  },
};

export function readQueries(input: QueryInput): Promise<QueryFacts> {
  return readBuilders(input, READER, ["CamelCasePlugin"]);
}
