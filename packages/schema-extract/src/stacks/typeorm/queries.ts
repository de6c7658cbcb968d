// TypeORM's query builder, whose strings no type checker sees: `createQueryBuilder("u").where("u.email = :email")`.
import { alternatives, nonNullable, stringOf, type Call, type Project, type SourceFile, type Value } from "@x/syntax";
import type { ModelFact } from "../../facts/models.js";
import { joinedQueries, modelSource, type QueryFacts, type RowSource } from "../../facts/queries.js";
import { ModelFinder } from "../../queries/model-of.js";
import type { QueryInput } from "../../queries/reader.js";
import { SqlBuilder, type Clause } from "../../queries/sql-builder.js";
import { Trace, placeOfCall, textsOf, type ChainReader } from "../../queries/trace.js";
import { entriesOf, itemsOf } from "../../source/values.js";

const CLAUSES: [RegExp, Clause][] = [
  [/^(select|addSelect)$/, "select"],
  [/^((and|or)W|w)here$/, "where"],
  [/^(((and|or)H|h)aving|(addO|o)rderBy|(addG|g)roupBy)$/, "order"],
];
const JOIN = /^(inner|left)Join(AndSelect|AndMap(One|Many))?$/;
const OTHER_METHOD =
  /^(skip|take|limit|offset|distinct|withDeleted|cache|clone|insert|delete|softDelete|restore|set(Parameters?|Lock)|returning|orIgnore)$/;

/** The entity of `getRepository(User)`, or of a value declared as `Repository<User>`. */
function entityOf(repository: Value | undefined, finder: ModelFinder): ModelFact | undefined {
  if (repository?.kind !== "opaque") return undefined;
  if (repository.call && /^get(Tree)?Repository$/.test(repository.call.name))
    return finder.ofValue(repository.call.args[0]);
  const type = repository.type && nonNullable(repository.type.ref);
  const [entity] = type?.kind === "named" && type.name.endsWith("Repository") ? type.args : [];
  return entity && repository.type && finder.ofType(entity, repository.type.context);
}

function reader(finder: ModelFinder): ChainReader<SqlBuilder> {
  /** An entity, a relation of an alias such as `u.posts`, or the name of an entity or a table. */
  const sourceOf = (builder: SqlBuilder, value: Value | undefined, call: Call): RowSource | undefined => {
    const text = stringOf(value);
    const model = text === undefined ? finder.ofValue(value) : finder.named(text, placeOfCall(call).file);
    if (model || text === undefined)
      return model && (text === undefined ? modelSource(model) : finder.sourceNamed(model));
    const [alias = "", ...path] = text.split(".");
    const owner = builder.sourceOf(alias);
    if (path.length === 0) return /^\w+$/.test(text) ? { kind: "table", name: text } : undefined;
    return owner?.kind === "model" && path.length === 1
      ? { ...owner, through: [...(owner.through ?? []), ...path] }
      : undefined;
  };
  const addSql = (builder: SqlBuilder, clause: Clause, value: Value | undefined, call: Call, alias?: string): void => {
    for (const item of itemsOf(value)) {
      const texts = item.kind === "object" ? entriesOf(item).map(([key]) => key) : textsOf(item);
      if (texts.length < alternatives(item).length) builder.add(clause, undefined, placeOfCall(call));
      for (const text of texts)
        builder.add(
          clause,
          text.replaceAll(":...", ":") + (alias === undefined ? "" : ` AS \`${alias}\``),
          placeOfCall(call),
        );
    }
  };
  return {
    start(call) {
      if (call.name !== "createQueryBuilder") return undefined;
      const builder = new SqlBuilder("typeorm", placeOfCall(call), "either");
      const [first, second] = call.args;
      const named = finder.ofValue(first);
      const entity = named ?? entityOf(call.receiver, finder);
      if (entity || first)
        builder.from(entity && modelSource(entity), stringOf(named ? second : first), placeOfCall(call));
      return builder;
    },
    step(builder, call, trace) {
      const { name } = call;
      const place = placeOfCall(call);
      const [first, second, third] = name.includes("AndMap") ? call.args.slice(1) : call.args;
      const clause = CLAUSES.find(([method]) => method.test(name))?.[1];
      // `new Brackets((qb) => …)` groups conditions.
      const grouped =
        first?.kind === "opaque" && first.call?.name.endsWith("Brackets") ? first.call.args[0] : undefined;
      if (grouped?.kind === "function") trace.runWith(grouped, builder);
      else if (clause) addSql(builder, clause, first, call, clause === "select" ? stringOf(second) : undefined);
      else if (JOIN.test(name) || /^(from|addFrom|into|update)$/.test(name)) {
        if (first) builder.from(sourceOf(builder, first, call), stringOf(second), place);
        addSql(builder, "where", third, call);
      } else if (name === "set" || name === "values")
        for (const row of trace.rowsOf(first, call)) builder.write(row, place, false);
      else if (name === "addCommonTableExpression") return false;
      else return OTHER_METHOD.test(name);
      return true;
    },
    escape: (builder, declaration) => builder.handTo(declaration),
  };
}

async function queriesIn(file: SourceFile, project: Project, { models, dialect }: QueryInput): Promise<QueryFacts> {
  const { states: builders, gaps } = await Trace.chains(
    project,
    file,
    reader(new ModelFinder(project, models, "typeorm")),
  );
  const queries = builders.map((builder) => builder.toQuery({ dialect, namesOutputs: true }));
  return { queries, gaps };
}

export async function readQueries(input: QueryInput): Promise<QueryFacts> {
  return joinedQueries(await input.readEach(input.files, (file, project) => queriesIn(file, project, input)));
}
