// What a project's database provides, looked up by the names that the database itself would accept.
import { groupBy, memoizeWeakly } from "@x/core/collections";
import { comparePlaces, type Gap, type GapScope, type Place } from "@x/core/facts";
import {
  entryOf,
  type ColumnFact,
  type Dialect,
  type HistoryFact,
  type Incomplete,
  type LooseDdl,
  type ModelFact,
  type RowSource,
  type SchemaFacts,
  type TableFact,
} from "@x/schema-extract/facts";
import { REASONS } from "../../report/database-wording.js";

/** A table or view, as one history leaves it or as its models describe it. */
export interface Stored {
  name: string;
  columns: readonly string[];
  place: Place;
  /** Absent when only models describe it. */
  history?: HistoryFact;
  /** Absent for a view, and for a table that no migration creates. */
  table?: TableFact;
  /** The history uses it, and does not create it. */
  isExternal?: true;
  /** For an external table: the words with which the history alters it. */
  mentions?: readonly string[];
  /** Why it may have more columns. */
  gap?: Gap;
}

/** The tables of a server, of a hosting platform and of migration tools, which are no project's. */
const NOT_THE_PROJECTS =
  /^(pg_|sqlite_|#|(information_schema|performance_schema|sys|mysql|auth|storage)\.|_+(prisma|drizzle|diesel|sqlx|EF)|(schema|knex|d1)_migrations|pgmigrations|flyway_|goose_|alembic_version)/i;

const plain = (name: string): string => name.replace(/^(public|dbo|main)\./i, "").toLowerCase();
const bare = (name: string): string => name.replace(/^.*\./, "").toLowerCase();

export function isSystemTable(name: string): boolean {
  return NOT_THE_PROJECTS.test(name) || NOT_THE_PROJECTS.test(bare(name));
}

const lowerCased = memoizeWeakly((names: readonly string[]) => new Set(names.map((name) => name.toLowerCase())));

export function hasColumn({ columns }: Stored, name: string): boolean {
  return lowerCased(columns).has(name.toLowerCase());
}

export function columnOf({ table }: Stored, name: string): ColumnFact | undefined {
  return table?.columns.find((column) => column.name.toLowerCase() === name.toLowerCase());
}

/** Plain classes, a query's results and MongoDB's documents map nothing that a migration must create. */
export function mapsTable({ kind, unmapped, table }: ModelFact): boolean {
  return (kind === "table" || kind === "join-table") && !unmapped && table !== null;
}

/** By full name, and by the name without its schema, which the search path may supply. */
function index(tables: readonly Stored[]): Map<string, Stored[]> {
  const names = tables.flatMap((stored) =>
    [...new Set([plain(stored.name), ...(isSystemTable(stored.name) ? [] : [bare(stored.name)])])].map((name) => ({
      name,
      stored,
    })),
  );
  return new Map(
    [...groupBy(names, ({ name }) => name)].map(([name, found]) => [name, found.map(({ stored }) => stored)]),
  );
}

export class Database {
  readonly histories: readonly HistoryFact[];
  readonly models: readonly ModelFact[];
  /** Those of the histories, the created ones first, then those that only models describe. */
  readonly tables: readonly Stored[];
  /** Why there may be more tables and functions. */
  readonly unread: Gap | undefined;
  /** Shows that the migrations start from a schema made elsewhere. */
  readonly lateStart: Gap | undefined;
  /** What may have been run besides the migrations. */
  readonly looseDdl: readonly LooseDdl[];
  private readonly gaps: readonly Gap[];
  private readonly migratedByName: Map<string, Stored[]>;
  private readonly mappedByName: Map<string, Stored[]>;
  private readonly modelsByName: Map<string, ModelFact[]>;
  private readonly modelsByTable: Map<string, ModelFact[]>;

  constructor(
    { histories, models, gaps }: Pick<SchemaFacts, "histories" | "models" | "gaps">,
    looseDdl: readonly LooseDdl[] = [],
  ) {
    // Where no tool runs the migrations, any script may be run by hand.
    const isByHand = histories.every(({ tool, path }) => tool === "plain" && !/migrat/i.test(path));
    this.looseDdl = looseDdl.filter(({ source }) => source !== "script" || isByHand);
    this.histories = histories;
    this.models = models;
    this.gaps = gaps;
    this.modelsByName = groupBy(models, ({ name }) => name);
    this.modelsByTable = groupBy(
      models.filter(({ kind, unmapped }) => kind !== "collection" && kind !== "none" && !unmapped),
      ({ table }) => plain(table ?? ""),
    );
    const created = histories.flatMap((history) => this.createdBy(history));
    const external = histories.flatMap((history) => this.usedBy(history));
    this.migratedByName = index([...created, ...external]);
    const incomplete = histories.find((history) => history.incomplete)?.incomplete;
    this.unread = incomplete
      ? this.gapOf(incomplete, { of: "tables" })
      : gaps.find(({ kind, scope }) => scope.of === "tables" && (kind === "stack-unread" || histories.length === 0));
    this.lateStart = external.find(({ name }) => this.migrated(name).every(({ isExternal }) => isExternal))?.gap;
    const mapped = [...this.modelsByTable.values()].map((sharing) => this.mappedBy(sharing));
    this.mappedByName = index(mapped);
    this.tables = [...created, ...external, ...mapped.filter(({ name }) => this.migrated(name).length === 0)];
  }

  /** What a client that talks to one kind of database can reach. */
  inDialect(dialect: Dialect): Database {
    const histories = this.histories.filter((history) => history.dialect === dialect);
    if (histories.length === this.histories.length) return this;
    const models = this.models.filter(
      ({ history }) => history === undefined || histories.some(({ path }) => path === history),
    );
    return new Database({ histories, models, gaps: [...this.gaps] }, this.looseDdl);
  }

  /** The table in every history that has it. */
  migrated(name: string): Stored[] {
    const exact = this.migratedByName.get(plain(name));
    if (exact || isSystemTable(name)) return exact ?? [];
    // Outside PostgreSQL, what comes before the dot is the name of the database, which no migration gives.
    return this.migratedByName.get(bare(name))?.filter(({ history }) => history?.dialect !== "postgres") ?? [];
  }

  /** The table as the migrations leave it, or else as its models describe it. */
  find(name: string): Stored[] {
    const migrated = this.migrated(name);
    return migrated.length > 0 ? migrated : (this.mappedByName.get(plain(name)) ?? []);
  }

  /** Whether a history creates a table in this schema. */
  hasSchema(schema: string): boolean {
    return this.tables.some(
      ({ name, isExternal }) => !isExternal && name.toLowerCase().startsWith(`${schema.toLowerCase()}.`),
    );
  }

  modelsOf(table: string): ModelFact[] {
    return this.modelsByTable.get(plain(table)) ?? [];
  }

  /** Several, where models share a name and the source does not say which. */
  modelsNamed({ name, declaredIn }: Pick<RowSource, "name" | "declaredIn">): ModelFact[] {
    const namesakes = this.modelsByName.get(name) ?? [];
    const declared = namesakes.filter(({ place }) => place.file === declaredIn);
    return declared.length > 0 ? declared : namesakes;
  }

  /** The gap that the extractor reports for it, so that it is said once. */
  gapOf({ reason, file, line = 1 }: Incomplete, scope: GapScope): Gap {
    const reported = this.gaps.find(
      ({ kind, place }) => kind !== "table-external" && place.file === file && place.line === line,
    );
    return reported ?? { kind: "sql-unread", scope, reason, place: { file, line } };
  }

  private createdBy(history: HistoryFact): Stored[] {
    const tables = Object.entries(history.tables).map(([name, table]) => ({
      name,
      columns: table.columns.map((column) => column.name),
      place: table.place,
      history,
      table,
      gap: table.incomplete && this.gapOf(table.incomplete, { of: "table", table: name }),
    }));
    const views = Object.entries(history.views).map(([name, { columns, place }]) => ({
      name,
      columns: columns ?? [],
      place,
      history,
      gap: columns ? undefined : this.gapOf({ reason: REASONS.openView(name), ...place }, { of: "table", table: name }),
    }));
    return [...tables, ...views];
  }

  /** The tables that a history takes from elsewhere share one gap, since one dump of the first schema closes it. */
  private usedBy(history: HistoryFact): Stored[] {
    const names = history.externalTables.filter((name) => !isSystemTable(name));
    const placeOf = (name: string): Place | undefined =>
      this.gaps.find(({ kind, scope }) => kind === "table-external" && scope.of === "table" && scope.table === name)
        ?.place;
    const uncreated = names.filter(placeOf);
    const place = names.flatMap((name) => placeOf(name) ?? []).sort(comparePlaces)[0] ?? {
      file: history.files[0] ?? history.path,
      line: 1,
    };
    const reason = REASONS.external(uncreated.length > 0 ? uncreated : names);
    const gap: Gap = { kind: "table-external", scope: { of: "tables" }, reason, place };
    return names.map((name) => {
      const mentions = history.externalWords && (entryOf(history.externalWords, name) ?? []);
      return { name, columns: [], place: placeOf(name) ?? place, history, isExternal: true, mentions, gap };
    });
  }

  /** `sharing` is not empty: it holds the models of one table. */
  private mappedBy(sharing: readonly ModelFact[]): Stored {
    const { table, place } = sharing[0] as ModelFact;
    const name = table ?? "";
    const members = sharing.flatMap((model) => model.members).filter((member) => member.table === undefined);
    const guessed = members.find(({ guess }) => guess !== undefined);
    const incomplete =
      sharing.find((model) => model.incomplete)?.incomplete ??
      (guessed && { reason: guessed.guess ?? "", ...guessed.place });
    const columns = [...new Set(members.flatMap(({ column }) => column ?? []))];
    // A model need not map every column of a table that is made elsewhere.
    const gap = incomplete ? this.gapOf(incomplete, { of: "table", table: name }) : (this.unread ?? this.lateStart);
    return { name, columns, place, gap };
  }
}
