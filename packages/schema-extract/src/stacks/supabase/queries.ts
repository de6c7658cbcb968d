// supabase-js and supabase-py: `from("t").select(…).eq(…)`, writes, and `rpc`.
import type { Place } from "@x/core/facts";
import { fileOf, stringOf, withDefaults, type Call, type Value } from "@x/syntax";
import {
  emptyQuery,
  type ColumnRole,
  type Literal,
  type Query,
  type QueryFacts,
  type RowSource,
} from "../../facts/queries.js";
import type { QueryInput } from "../../queries/reader.js";
import {
  Trace,
  comparedValues,
  placeOfCall,
  textsOf,
  wholeTextsOf,
  writtenValues,
  type ChainReader,
} from "../../queries/trace.js";
import { option } from "../../source/values.js";
import { parseConditions, parseSelect } from "./postgrest.js";

interface Filter {
  /** With the references of the relations before it, as `author.name`. */
  path: string;
  role: ColumnRole;
  values: Literal[];
  place: Place;
}

interface Request {
  query: Query;
  /** The tables that it may be on. Empty for a function's result, or a name known only at run time. */
  tables: RowSource[];
  /** How the client was reached, as `createClient()`. */
  client: string;
  /** Many libraries have a `from`. Only a verb after it makes a request. */
  hasVerb: boolean;
  /** The relations that lead to each embedded one, by the name that filters use for it. */
  embedded: Map<string, string[]>;
  filters: Filter[];
}

const VERB = /^(select|insert|upsert|update|delete)$/;
/** Their first argument is a column. Names are compared in lower case and with no `_`, to serve both languages. */
const FILTER =
  /^(n?eq|[gl]te?|i?like(a(ll|ny)of)?|regexi?match|is(distinct)?|(not)?in|contains|containedby|range([gl]te?|adjacent)|overlaps|textsearch|filter|not)$/;
const MODIFIER =
  /^(limit|range|offset|single|maybesingle|abortsignal|throwonerror|returns|overridetypes|setheader|csv|maxaffected)$/;

const methodOf = ({ name }: Call): string => name.replaceAll("_", "").toLowerCase();
const follow = (tables: RowSource[], through: string[]): RowSource[] =>
  through.length === 0 ? tables : tables.map((table) => ({ ...table, through }));

/** An option of either client: `{ onConflict: "a" }` or `on_conflict="a"`. */
function setting(call: Call, key: string): Value | undefined {
  return option(call.args[1], key) ?? call.named.get(key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`));
}

function select({ query, tables, embedded }: Request, call: Call): void {
  const { file } = placeOfCall(call);
  for (const [position, argument] of call.args.entries()) {
    // A list that is written in place has its items on their own lines.
    const written = call.node?.args[position]?.value;
    const firstLine = written?.kind === "literal" || written?.kind === "template" ? written.line : undefined;
    for (const list of textsOf(argument)) {
      for (const { name, through, reference, offset } of parseSelect(list)) {
        const place = {
          file,
          line: firstLine === undefined ? call.line : firstLine + list.slice(0, offset).split("\n").length - 1,
        };
        if (reference === undefined)
          query.columns.push({ name, sources: follow(tables, through), role: "read", place });
        else {
          embedded.set(reference, [...through, name]);
          // Of several tables, the relation may be meant for only one.
          if (tables.length === 1)
            query.tables.push(...follow(tables, [...through, name]).map((table) => ({ ...table, place })));
        }
      }
    }
  }
}

function write({ query, tables, filters }: Request, call: Call, trace: Trace<Request>): void {
  const place = placeOfCall(call);
  const [target] = tables;
  for (const { entries, closed } of trace.rowsOf(call.args[0], call)) {
    for (const [name, value] of entries)
      query.columns.push({ name, sources: tables, role: "write", values: writtenValues(value), place });
    // PostgreSQL checks NOT NULL before it looks for a conflict, so an upsert needs every such column too.
    if (call.name !== "update" && target && tables.length === 1)
      query.inserts.push({ target, keys: entries.map(([name]) => name), closed, place });
  }
  for (const path of textsOf(setting(call, "onConflict")).flatMap((list) => list.split(",")))
    filters.push({ path: path.trim(), role: "filter", values: [], place });
}

function filter({ filters }: Request, call: Call, trace: Trace<Request>): void {
  const method = methodOf(call);
  const [first, second] = call.args;
  const relation =
    method === "or" || method === "order"
      ? (setting(call, "referencedTable") ?? setting(call, "foreignTable") ?? setting(call, "referenceTable"))
      : undefined;
  const prefix = relation ? `${stringOf(relation) ?? "${_}"}.` : "";
  const add = (path: string, values: Literal[], role: ColumnRole = "filter"): number =>
    filters.push({
      path: prefix + path.replace(/(->|::).*/s, ""),
      role,
      values: path.includes("->") ? [] : values,
      place: placeOfCall(call),
    });
  if (method === "match")
    for (const [name, value] of trace.rowsOf(first, call).flatMap(({ entries }) => entries))
      add(name, comparedValues(value));
  for (const text of textsOf(first)) {
    if (method === "or") for (const { column, values } of parseConditions(text)) add(column, values);
    else if (method === "order")
      add(text.replace(/^(\w+)\((\w+)\)$/, "$1.$2").replace(/\.(asc|desc|nulls(first|last))\b.*/, ""), [], "read");
    else if (method !== "match") add(text, method === "eq" || method === "in" ? comparedValues(second) : []);
  }
}

/** The schema that `client.schema("a")` names, with a dot. Undefined when it is known only at run time. */
function schemaOf({ receiver }: Call): string | undefined {
  if (receiver?.kind !== "opaque" || receiver.call?.name !== "schema") return "";
  const schema = stringOf(receiver.call.args[0]);
  return schema === undefined ? undefined : `${schema}.`;
}

const READER: ChainReader<Request> = {
  start(call, trace) {
    const { receiver, args } = call;
    // Python negates with a member, as in `query.not_.eq("a", 1)`.
    const negated =
      receiver?.kind === "opaque" && receiver.name === "not_" ? trace.stateOf(receiver.parent) : undefined;
    if (negated) {
      filter(negated, { ...call, args: args.slice(0, 1) }, trace);
      return negated;
    }
    const isPython = fileOf(call.context).language === "python";
    const isTable = call.name === "from" || (isPython && /^(from_|table)$/.test(call.name));
    if ((!isTable && call.name !== "rpc") || !args[0] || !receiver) return undefined;
    // `storage.from("avatars")` names a bucket.
    if (receiver.kind === "opaque" && receiver.name === "storage") return undefined;
    const schema = schemaOf(call);
    const names = schema === undefined ? [] : (wholeTextsOf(withDefaults(args[0])) ?? []).map((name) => schema + name);
    const place = placeOfCall(call);
    const query: Query = { ...emptyQuery("supabase", place), dialect: "postgres" };
    const tables = isTable ? names.map((name): RowSource => ({ kind: "table", name, spelling: "quoted" })) : [];
    query.tables = tables.map((table) => ({ ...table, place }));
    if (!isTable) {
      const given = args[1] ?? call.named.get("params");
      const [row, ...others] = given?.kind === "list" ? [] : trace.rowsOf(given, call);
      const keys = others.length > 0 ? [] : (row?.entries.map(([key]) => key) ?? []);
      const closed = given === undefined || (given.kind === "object" && row?.closed === true);
      query.functions = names.map((name) => ({ name, keys, closed, place }));
    }
    const client = receiver.kind === "opaque" ? `${receiver.module ?? ""} ${receiver.path}` : "";
    return { query, tables, client, hasVerb: !isTable, embedded: new Map(), filters: [] };
  },
  step(request, call, trace) {
    const method = methodOf(call);
    if (VERB.test(method)) {
      // A bucket has an `update(path, file)` too.
      if (method === "update" && textsOf(call.args[0]).length > 0) return false;
      request.hasVerb = true;
      if (method === "select") select(request, call);
      else if (method !== "delete") write(request, call, trace);
    } else if (request.hasVerb && (FILTER.test(method) || /^(or|order|match)$/.test(method)))
      filter(request, call, trace);
    else return request.hasVerb && MODIFIER.test(method);
    return true;
  },
};

/** Filters are placed last, since `update().eq("author.name", …).select("author(*)")` embeds after it filters. */
function withFilters({ query, tables, embedded, filters }: Request): Query {
  for (const { path, role, values, place } of filters) {
    const [, reference, name] = /^(?:(.+)\.)?([\p{L}_][\p{L}\p{N}_]*)$/u.exec(path) ?? [];
    const through = reference === undefined ? [] : embedded.get(reference);
    // `is("author", null)` asks whether a relation has rows.
    if (name !== undefined && through && !embedded.has(path))
      query.columns.push({ name, sources: follow(tables, through), role, values, place });
  }
  const columns = tables.length > 0 ? query.columns : [];
  return { ...query, columns: columns.map((column) => ({ ...column, spelling: "quoted" })) };
}

export async function readQueries({ files, readEach }: QueryInput): Promise<QueryFacts> {
  const traced = await readEach(files, async (file, project) => {
    const { states, gaps } = await Trace.chains(project, file, READER);
    const requests = states
      .filter(({ hasVerb }) => hasVerb)
      .map((request) => ({ query: withFilters(request), client: request.client, hasTable: request.tables.length > 0 }));
    return { requests, gaps };
  });
  const requests = traced.flatMap((found) => found.requests);
  // `rpc` is a common name. Its receiver is known by its origin, or by the tables that are queried through it.
  const clients = new Set(requests.filter(({ hasTable }) => hasTable).map(({ client }) => client));
  const queries = requests.map(({ query, client }): Query =>
    clients.has(client) || /supabase|postgrest/i.test(client)
      ? query
      : { ...query, doubts: [...query.doubts, "presumed-client"] },
  );
  return { queries, gaps: traced.flatMap(({ gaps }) => gaps) };
}
