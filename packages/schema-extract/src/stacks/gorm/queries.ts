// The column names in GORM's strings: `db.Model(&User{}).Where("email = ?", email).Update("name", name)`.
import {
  alternatives,
  nonNullable,
  opaque,
  type Call,
  type Opaque,
  type Project,
  type SourceFile,
  type Value,
} from "@x/syntax";
import { joinedQueries, modelSource, type QueryFacts } from "../../facts/queries.js";
import { ModelFinder } from "../../queries/model-of.js";
import type { QueryInput } from "../../queries/reader.js";
import { SqlBuilder, columnSql, type Clause } from "../../queries/sql-builder.js";
import { Trace, comparedValues, placeOfCall, textsOf, wholeTextsOf, type ChainReader } from "../../queries/trace.js";
import { itemsOf } from "../../source/values.js";

const STARTS = /^(Model|Table|Where|Select|Order|Joins|Not|Distinct|Group|First|Find|Take|Last|Delete)$/;
/** Their first argument receives the rows, and gives the table unless `Model` or `Table` has. */
const FINISHER = /^(First|Last|Take|Find|Delete|FirstOr(Create|Init)|FindInBatches)$/;
const OTHER_METHOD = /^(Limit|Offset|Preload|Unscoped|Debug|WithContext|Session|Omit|Count|Set)$/;

function addSql(builder: SqlBuilder, clause: Clause, [sql, ...parameters]: Value[], call: Call): void {
  if (!sql) return;
  const texts = textsOf(sql);
  if (texts.length < alternatives(sql).length) builder.add(clause, undefined, placeOfCall(call));
  const values = call.name === "Not" ? [] : parameters.map(comparedValues);
  for (const text of texts) builder.add(clause, columnSql(text) ?? text, placeOfCall(call), values);
}

/** sqlx and ClickHouse's driver have a `Select` too. */
function isOfOtherLibrary(project: Project, { type }: Opaque): boolean {
  const ref = type && nonNullable(type.ref);
  const found = type && ref?.kind === "named" ? project.resolve(ref.name, type.context, "type") : undefined;
  return found?.kind === "external" && !found.module.includes("gorm");
}

function reader(project: Project, finder: ModelFinder): ChainReader<SqlBuilder> {
  const withModel = new Set<SqlBuilder>();
  const from = (builder: SqlBuilder, call: Call): void => {
    const model = finder.ofValue(call.args[0]);
    builder.from(model && modelSource(model), model?.table ?? undefined, placeOfCall(call));
  };
  const step: ChainReader<SqlBuilder>["step"] = (builder, call, trace) => {
    const { name, args } = call;
    const [first, second] = args;
    const place = placeOfCall(call);
    const maps = trace.rowsOf(first, call);
    if (name === "Model") {
      withModel.add(builder);
      from(builder, call);
    } else if (name === "Table") {
      withModel.add(builder);
      builder.fromTable(
        first?.kind === "literal"
          ? wholeTextsOf(first)?.[0]
              ?.trim()
              .replace(/^([\w.]+)\s+(\w+)$/, "$1 as $2")
          : undefined,
        place,
      );
    } else if (/^(Where|Or|Not)$/.test(name)) {
      addSql(builder, "where", args, call);
      for (const [column] of maps.flatMap(({ entries }) => entries)) builder.filter(column, place);
    } else if (name === "Select" || name === "Distinct" || name === "Pluck") {
      const hasParameters = name === "Pluck" || textsOf(first).some((text) => text.includes("?"));
      for (const item of (hasParameters ? args.slice(0, 1) : args).flatMap(itemsOf))
        addSql(builder, name === "Pluck" ? "order" : "select", [item], call);
    } else if (/^(Order|Group|Having)$/.test(name)) addSql(builder, "order", args, call);
    else if (/^(Inner)?Joins$/.test(name)) {
      // `Joins("Company")` names an association.
      const isSql = textsOf(first).some((text) => /\s/.test(text.trim()));
      addSql(builder, "join", isSql ? args : [opaque()], call);
    } else if (/^Update(Column)?s?$/.test(name)) {
      const named = wholeTextsOf(first)?.map((column) => ({
        entries: [[column, second ?? opaque()] as [string, Value]],
        closed: false,
      }));
      for (const row of named ?? maps) builder.write(row, place, false);
    } else if (FINISHER.test(name)) {
      if (!withModel.has(builder)) from(builder, call);
      // A lone string is a primary key, as in `First(&user, "abc")`.
      if (args.length > 2) addSql(builder, "where", args.slice(1), call);
    } else if (name === "Scopes" || name === "Clauses") builder.handTo(undefined);
    else return OTHER_METHOD.test(name);
    return true;
  };
  return {
    step,
    start(call, trace) {
      if (!STARTS.test(call.name) || call.receiver?.kind !== "opaque" || call.callee.kind !== "opaque")
        return undefined;
      if (isOfOtherLibrary(project, call.receiver)) return undefined;
      const builder = new SqlBuilder("gorm", placeOfCall(call), "either");
      step(builder, call, trace);
      // A handle that comes as an argument may have its table or its joins already.
      if (call.receiver.type && !call.receiver.parent && !call.receiver.call && !call.receiver.holder)
        builder.handTo(undefined);
      return builder;
    },
    escape: (builder, declaration) => builder.handTo(declaration),
  };
}

async function queriesIn(file: SourceFile, project: Project, { models, dialect }: QueryInput): Promise<QueryFacts> {
  const { states: builders, gaps } = await Trace.chains(
    project,
    file,
    reader(project, new ModelFinder(project, models, "gorm")),
  );
  const queries = builders.map((builder) => builder.toQuery({ dialect })).filter(({ tables }) => tables.length > 0);
  for (const query of queries) {
    // A condition goes to the database as it is written. Elsewhere GORM also takes a field's name.
    for (const column of query.columns) if (column.role === "filter") column.naming = "column";
    if (query.tables.every(({ kind }) => kind === "table")) query.doubts.push("presumed-client");
  }
  return { queries, gaps };
}

export async function readQueries(input: QueryInput): Promise<QueryFacts> {
  return joinedQueries(await input.readEach(input.files, (file, project) => queriesIn(file, project, input)));
}
