// Knex's query builder: `db("users as u").where("u.name", name).update({ … })`.
import { opaque, typeText, type Call, type Value } from "@x/syntax";
import type { Literal, QueryFacts } from "../../facts/queries.js";
import { readBuilders } from "../../queries/builders.js";
import type { QueryInput } from "../../queries/reader.js";
import { SqlBuilder, columnSql, type Clause } from "../../queries/sql-builder.js";
import { comparedValues, placeOfCall, textsOf, type ChainReader, type Trace } from "../../queries/trace.js";
import { entriesOf, itemsOf, option } from "../../source/values.js";

type Method = (builder: SqlBuilder, call: Call, trace: Trace<SqlBuilder>) => void;

/** Raw SQL with its `??` replaced by the names that are bound to them, and the constants of each `?` that is left. */
function bound(text: string, bindings: Value | undefined): { sql: string; values: Literal[][] } {
  const given = bindings?.kind === "list" && bindings.open ? [] : itemsOf(bindings);
  const values: Literal[][] = [];
  let position = 0;
  // A part that is added at run time may hold marks of its own.
  const sql = text.replaceAll(/\?\??/g, (mark) => {
    const value = text.includes("${") ? undefined : given[position++];
    if (mark === "??") return columnSql(value?.kind === "literal" ? String(value.value) : "") ?? "${_}";
    values.push(comparedValues(value));
    return mark;
  });
  return { sql, values };
}

/** The SQL of `knex.raw("…")` and of `knex.ref("a").as("b")`. */
function rawSql(value: Value | undefined): string | undefined {
  const call = value?.kind === "opaque" ? value.call : undefined;
  const [text] = textsOf(call?.args[0]);
  if (!call || text === undefined) return undefined;
  if (call.name === "raw") return bound(text, call.args[1]).sql;
  if (call.name === "ref") return columnSql(text);
  const aliased = call.name === "as" ? rawSql(call.receiver) : undefined;
  return aliased && `${aliased} AS ${columnSql(text) ?? "_"}`;
}

/** Reads an argument that is a builder, or a callback that is given a new one. */
function nest(builder: SqlBuilder, value: Value | undefined, call: Call, trace: Trace<SqlBuilder>): void {
  const subquery = value?.kind === "function" ? new SqlBuilder("knex", placeOfCall(call)) : trace.stateOf(value);
  if (subquery && value?.kind === "function") trace.runWith(value, subquery);
  if (subquery) builder.nest(subquery);
}

const from: Method = (builder, call) => {
  const [table] = call.args;
  const place = placeOfCall(call);
  if (table?.kind !== "object")
    return builder.fromTable(table?.kind === "literal" ? textsOf(table)[0] : undefined, place);
  for (const [alias, name] of entriesOf(table)) builder.fromTable(`${textsOf(name)[0] ?? ""} as ${alias}`, place);
};

const select: Method = (builder, call, trace) => {
  const place = placeOfCall(call);
  const aggregate = /^(count|sum|avg|min|max)/.exec(call.name)?.[0];
  const given = call.args.length === 0 && aggregate ? [{ kind: "literal", value: "*" } as const] : call.args;
  if (given.some((argument) => argument.kind === "list" && argument.open)) builder.add("select", undefined, place);
  if (aggregate) builder.nameOutput(aggregate, place);
  for (const item of given.flatMap(itemsOf)) {
    nest(builder, item, call, trace);
    const texts =
      item.kind === "object"
        ? entriesOf(item).map(([alias, name]) => `${textsOf(name)[0] ?? ""} as ${alias}`)
        : textsOf(item);
    if (texts.length === 0) builder.add("select", rawSql(item), place);
    for (const text of texts) builder.select(text, place, aggregate);
  }
};

const where: Method = (builder, call, trace) => {
  const { name, args } = call;
  const [first, second, third] = args;
  const place = placeOfCall(call);
  if (first?.kind === "function" && !name.endsWith("Exists")) return void trace.runWith(first, builder);
  for (const argument of args) nest(builder, argument, call, trace);
  const isPositive = /^(and|or)?where(In)?$/i.test(name);
  for (const [column, value] of first?.kind === "object"
    ? trace.rowsOf(first, call).flatMap(({ entries }) => entries)
    : [])
    builder.filter(column, place, isPositive ? comparedValues(value) : []);
  const wanted = third === undefined ? second : /^(=|in)$/i.test(textsOf(second)[0] ?? "") ? third : undefined;
  for (const column of textsOf(first)) builder.filter(column, place, isPositive ? comparedValues(wanted) : []);
  if (first?.kind === "list") for (const column of first.items.flatMap(textsOf)) builder.filter(column, place);
  if (name.endsWith("Column")) for (const column of textsOf(args.at(-1))) builder.filter(column, place);
  if (rawSql(first) !== undefined) builder.add("where", rawSql(first), place);
};

/** Both sides of a join's condition are columns, unless the method says that one is a value. */
function on(builder: SqlBuilder, operands: Value[], call: Call, trace: Trace<SqlBuilder>): void {
  const [first] = operands;
  if (first?.kind === "function") return void trace.runWith(first, builder);
  if (rawSql(first) !== undefined) builder.add("where", rawSql(first), placeOfCall(call));
  const columns = /(Val|In|Null|Between)$/.test(call.name) ? [first] : [first, operands.at(-1)];
  const paired = entriesOf(first).flatMap(([left, right]) => [left, ...textsOf(right)]);
  for (const column of [...columns.flatMap(textsOf), ...paired]) builder.filter(column, placeOfCall(call));
}

const order: Method = (builder, call) => {
  for (const item of (call.name === "groupBy" ? call.args : call.args.slice(0, 1)).flatMap(itemsOf))
    for (const text of textsOf(option(item, "column") ?? item))
      builder.add("order", columnSql(text), placeOfCall(call));
};

const raw =
  (clause: Clause): Method =>
  (builder, call) => {
    const parts = textsOf(call.args[0]).map((text) => bound(text, call.args[1]));
    if (parts.length === 0) builder.add(clause, undefined, placeOfCall(call));
    for (const { sql, values } of parts) builder.add(clause, sql, placeOfCall(call), values);
  };

const write: Method = (builder, call, trace) => {
  const [first, second = opaque()] = call.args;
  const named = (call.name === "merge" ? itemsOf(first) : [first])
    .flatMap(textsOf)
    .filter(columnSql)
    .map((column) => ({
      entries: [[column, call.name === "update" ? second : opaque()] as [string, Value]],
      closed: false,
    }));
  for (const row of [...trace.rowsOf(first, call), ...named])
    builder.write(row, placeOfCall(call), call.name === "insert");
  // The columns to return.
  if (second.kind === "list" && first?.kind !== "literal") select(builder, { ...call, args: [second] }, trace);
};

const modify: Method = (builder, { args: [callback] }, trace) => {
  if (callback?.kind === "function") trace.runWith(callback, builder);
  else builder.handTo(undefined);
};

const METHODS: [RegExp, Method][] = [
  [/^(from|table|into|updateFrom|using)$/, from],
  [/^(select|columns?|first|distinct(On)?|pluck|returning|(count|sum|avg)(Distinct)?|min|max)$/, select],
  [/^((and|or)W|w)hereRaw$/, raw("where")],
  [/^(((and|or)H|h)aving|orderBy|groupBy)Raw$/, raw("order")],
  [/^joinRaw$/, raw("join")],
  [/^fromRaw$/, (builder, call) => builder.fromTable(undefined, placeOfCall(call))],
  [/^((and|or)W|w)here/, where],
  [
    /^(join|(inner|left|right|outer|full|cross)(Outer)?Join)$/,
    (builder, call, trace) => {
      from(builder, call, trace);
      on(builder, call.args.slice(1), call, trace);
    },
  ],
  [/^((and|or)O|o)n(Val|(Not)?(In|Null|Between))?$/, (builder, call, trace) => on(builder, call.args, call, trace)],
  [/^(orderBy|groupBy|having)$/, order],
  [/^(insert|update|merge|increment|decrement)$/, write],
  [
    /^onConflict$/,
    (builder, call) =>
      call.args
        .flatMap(itemsOf)
        .flatMap(textsOf)
        .forEach((column) => builder.filter(column, placeOfCall(call))),
  ],
  [/^modify$/, modify],
  [
    /^(del(ete)?|truncate|limit|offset|clone|transacting|forUpdate|skipLocked|timeout|ignore|as|clear\w*|with\w*)$/,
    () => {},
  ],
];

/** Whether a value comes from the package, or is declared as one of its types. Undefined when its origin is not seen. */
function isKnex(value: Value | undefined): boolean | undefined {
  if (value?.kind === "function") return undefined;
  if (value?.kind !== "opaque") return false;
  if (value.type && /^Knex\b/.test(typeText(value.type.ref))) return true;
  return value.module === undefined ? undefined : value.module === "knex";
}

/** `db("t")` and `this.db("t")` call the client itself, which `db.raw("t")` and `store.collection("t")` do not. */
function callsClient({ callee, receiver, name, args }: Call, isTraced: boolean | undefined): boolean {
  if (args.length !== 1) return false;
  if (isTraced) return callee.kind === "opaque" && (callee.call !== undefined || callee.type !== undefined);
  return textsOf(args[0]).length > 0 && (receiver?.kind !== "opaque" || /^(db|knex)$/.test(name));
}

export function readQueries(input: QueryInput): Promise<QueryFacts> {
  /** `t("title")` looks like the start of a query until a method of Knex is called on it. */
  const used = new Set<object>();
  const step: ChainReader<SqlBuilder>["step"] = (builder, call, trace) => {
    // An awaited builder is its rows, and `rows.join(",")` is no join.
    if (call.name === "join" && call.args.length < 2) return false;
    const method = METHODS.find(([name]) => name.test(call.name))?.[1];
    method?.(builder, call, trace);
    if (method) used.add(builder.query.place);
    return method !== undefined;
  };
  const start: ChainReader<SqlBuilder>["start"] = (call, trace) => {
    if (call.name === "batchInsert" && isKnex(call.receiver) !== false) {
      const batch = new SqlBuilder("knex", placeOfCall(call));
      if (!isKnex(call.receiver)) batch.query.doubts.push("presumed-client");
      from(batch, call, trace);
      step(batch, { ...call, name: "insert", args: call.args.slice(1, 2) }, trace);
      return batch;
    }
    const isMethod = call.receiver !== undefined && /^(from|table|select|insert|distinct|count)$/.test(call.name);
    const origin = isKnex(isMethod ? call.receiver : call.callee);
    if (origin === false || call.isNew || (!isMethod && !callsClient(call, origin))) return undefined;
    const builder = new SqlBuilder("knex", placeOfCall(call));
    if (!origin) builder.query.doubts.push("presumed-client");
    (isMethod ? METHODS.find(([name]) => name.test(call.name))?.[1] : from)?.(builder, call, trace);
    if (origin && !isMethod) used.add(builder.query.place);
    return builder;
  };
  const isQuery = ({ query }: SqlBuilder): boolean => used.has(query.place);
  return readBuilders(input, { start, step, isQuery }, ["knexSnakeCaseMappers", "wrapIdentifier", "knexStringcase"]);
}
