// The Prisma client: `prisma.user.findMany({ where, select })`. JavaScript has no type checker, and TypeScript's misses spreads.
import { groupBy } from "@x/core/collections";
import { summaryOf, type Call, type Project, type SourceFile, type Value } from "@x/syntax";
import type { ModelFact } from "../../facts/models.js";
import { emptyQuery, type ColumnRole, type Literal, type Query, type QueryFacts } from "../../facts/queries.js";
import { ModelFinder } from "../../queries/model-of.js";
import type { QueryInput } from "../../queries/reader.js";
import { Trace, comparedValues, placeOfCall, textsOf, writtenValues, type Traced } from "../../queries/trace.js";
import { itemsOf, option } from "../../source/values.js";

/** Only Prisma's client has these, and Drizzle's `db.query`. */
const DISTINCTIVE = /^(find(Many|(First|Unique)(OrThrow)?)|(create|update|delete)Many(AndReturn)?)$/;
const COMMON = /^(create|update|upsert|delete|count|aggregate|groupBy)$/;

interface Operation {
  query: Query;
  /** How the client was reached, as `this.prisma`. */
  client: string;
  /** It shows that its receiver is a Prisma client. */
  isProof: boolean;
  /** Shared by the operations of one call whose model is picked at run time, as in `prisma[name].findMany(args)`. */
  args: readonly Value[];
}

/** Reads the arguments of one call. */
class Arguments {
  constructor(
    private readonly query: Query,
    private readonly finder: ModelFinder,
    private readonly call: Call,
    private readonly trace: Trace<Operation>,
  ) {}

  /** An object may hold itself. */
  private readonly seen = new Set<Value>();

  read(model: ModelFact, value: Value | undefined): void {
    for (const [key, argument] of this.entriesOf(value)) {
      if (key === "where" || key === "cursor") this.where(model, argument);
      else if (/^(select|include|omit|_(count|sum|avg|min|max))$/.test(key)) this.select(model, argument);
      else if (key === "orderBy") this.order(model, argument);
      else if (/^(data|create|update)$/.test(key)) this.write(model, argument);
      else if (key === "by" || key === "distinct")
        for (const name of itemsOf(argument).flatMap(textsOf)) this.use(model, name, "read");
    }
  }

  private entriesOf(value: Value | undefined): [string, Value][] {
    if (!value || this.seen.has(value)) return [];
    this.seen.add(value);
    return this.trace.rowsOf(value, this.call).flatMap(({ entries }) => entries);
  }

  /** Returns the model that the member leads to, if it is a relation. */
  private use(model: ModelFact, name: string, role: ColumnRole, values: Literal[] = []): ModelFact | undefined {
    // `_count`, `_all` and `_relevance` are Prisma's.
    if (name.startsWith("_")) return undefined;
    this.query.columns.push({
      name,
      naming: "member",
      sources: [this.finder.sourceNamed(model)],
      role,
      values,
      place: this.query.place,
    });
    const relation = model.members.find((member) => member.name === name && member.kind === "relation");
    return relation && this.finder.named(relation.target, model.place.file);
  }

  private select(model: ModelFact, value: Value): void {
    for (const [name, nested] of this.entriesOf(value)) {
      const target = this.use(model, name, "read");
      if (target) this.read(target, nested);
      else if (name === "_count") this.read(model, nested);
    }
  }

  private order(model: ModelFact, value: Value): void {
    for (const [name, nested] of this.entriesOf(value)) {
      const target = this.use(model, name, "read");
      if (target) this.order(target, nested);
    }
  }

  private where(model: ModelFact, value: Value): void {
    const isMember = (name: string): boolean => model.members.some((member) => member.name === name);
    for (const [name, condition] of this.entriesOf(value)) {
      // A compound key, `userId_postId: { userId, postId }`, may have any name.
      const mayBeCompound =
        !isMember(name) &&
        (condition.kind === "object" ? condition.slots.keys().some(isMember) : name.split("_").every(isMember));
      if (/^(AND|OR|NOT|some|every|none|is|isNot)$/.test(name) && !isMember(name)) this.where(model, condition);
      else if (mayBeCompound) this.where(model, condition);
      else {
        const target = this.use(
          model,
          name,
          "filter",
          comparedValues(option(condition, "in") ?? option(condition, "equals") ?? condition),
        );
        if (target) this.where(target, condition);
      }
    }
  }

  private write(model: ModelFact, value: Value): void {
    for (const [name, written] of this.entriesOf(value)) {
      const target = this.use(model, name, "write", writtenValues(option(written, "set") ?? written));
      const created = option(written, "create") ?? option(option(written, "createMany"), "data");
      if (!target) continue;
      if (created) this.write(target, created);
      const connected = option(written, "connect");
      if (connected) this.where(target, connected);
    }
  }
}

/** `$extends({ result })` adds fields that no model lists. */
function hasComputedFields(project: Project): boolean {
  const { workspace } = project;
  return workspace
    .search(
      workspace.list().filter((path) => /\.[cm]?[jt]sx?$/.test(path)),
      /\bcompute\b/,
    )
    .some((path) => {
      const file = project.file(path);
      const names = file && summaryOf(file).names;
      return names?.has("compute") && (names.has("$extends") || names.has("defineExtension"));
    });
}

/** Which of its arguments go with which model is not seen, so a field need only be one of theirs. */
function shareSources(alternatives: readonly Operation[]): void {
  const models = alternatives.flatMap(({ query }) => query.tables);
  for (const { query } of alternatives)
    for (const column of query.columns) if (column.sources[0]?.name === query.tables[0]?.name) column.sources = models;
}

async function operationsIn(
  file: SourceFile,
  project: Project,
  models: readonly ModelFact[],
): Promise<Traced<Omit<Operation, "args">>> {
  const finder = new ModelFinder(project, models, "prisma");
  const { states: operations, gaps } = await Trace.chains<Operation>(project, file, {
    starts: new RegExp(`${DISTINCTIVE.source}|${COMMON.source}`),
    start(call, trace) {
      const { name, receiver } = call;
      if ((!DISTINCTIVE.test(name) && !COMMON.test(name)) || receiver?.kind !== "opaque" || receiver.call)
        return undefined;
      const client = receiver.parent;
      if (client?.kind !== "opaque" || client.name === "query" || !/^[a-zA-Z]/.test(receiver.name)) return undefined;
      const place = placeOfCall(call);
      const capitalised = receiver.name.replace(/^./, (letter) => letter.toUpperCase());
      const model = finder.named(capitalised, place.file) ?? finder.named(receiver.name, place.file);
      const query = emptyQuery("prisma", place);
      if (model) {
        query.tables.push({ ...finder.sourceNamed(model), place });
        new Arguments(query, finder, call, trace).read(model, call.args[0]);
        if (name.startsWith("create"))
          query.inserts.push({ target: finder.sourceNamed(model), keys: [], naming: "member", closed: true, place });
      } else if (DISTINCTIVE.test(name)) query.tables.push({ kind: "model", name: capitalised, place });
      return {
        query,
        args: call.args,
        client: `${client.module ?? ""} ${client.path}`,
        isProof: model !== undefined && (DISTINCTIVE.test(name) || /prisma/i.test(client.path)),
      };
    },
  });
  for (const group of groupBy(operations, ({ args }) => args).values()) if (group.length > 1) shareSources(group);
  return { states: operations.map(({ query, client, isProof }) => ({ query, client, isProof })), gaps };
}

function withOpenReads(query: Query): Query {
  return {
    ...query,
    columns: query.columns.map((column) => (column.role === "read" ? { ...column, open: true } : column)),
  };
}

export async function readQueries({ project, files, models, readEach }: QueryInput): Promise<QueryFacts> {
  if (!models.some(({ orm }) => orm === "prisma")) return { queries: [], gaps: [] };
  const traced = await readEach(files, (file, own) => operationsIn(file, own, models));
  const operations = traced.flatMap(({ states }) => states);
  const clients = new Set(operations.filter(({ isProof }) => isProof).map(({ client }) => client));
  const queries = operations
    .filter(({ client, query }) => clients.has(client) && query.tables.length > 0)
    .map(({ query }) => query);
  return {
    queries: queries.length > 0 && hasComputedFields(project) ? queries.map(withOpenReads) : queries,
    gaps: traced.flatMap(({ gaps }) => gaps),
  };
}
