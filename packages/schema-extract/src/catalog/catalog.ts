import type { Place } from "@x/core/facts";
import type { Dialect } from "../facts/tables.js";
import type {
  Column,
  ForeignKey,
  Former,
  Index,
  QualifiedName,
  Relation,
  StoredFunction,
  UserType,
} from "./relation.js";

export const TEMPORARY_SCHEMA = "pg_temp";
const USUAL_SCHEMA = { postgres: "public", mysql: "", sqlite: "main", mssql: "dbo" } as const;

type FullName = Required<QualifiedName>;

/** The relations of one database, and the rules by which names find them. */
export class Catalog {
  readonly defaultSchema: string;
  searchPath: string[];
  /** In MySQL, the name that scripts give to the default schema. */
  database: string | undefined;
  readonly formerTables = new Map<string, Former<Relation>>();
  /** Tables that statements use but none creates. */
  readonly externalTables = new Map<string, FullName & { place: Place; words?: string[] }>();
  /** Those among them that something else is known to create. */
  readonly presumedTables = new Set<string>();
  readonly types = new Map<string, UserType>();
  functions: StoredFunction[] = [];
  private readonly byName = new Map<string, Relation>();
  // These two only narrow a search, so an entry that has gone stale does no harm.
  private readonly byPartName = new Map<string, Set<Relation>>();
  private readonly byTarget = new Map<string, Set<Relation>>();

  constructor(
    readonly dialect: Dialect,
    defaultSchema?: string,
  ) {
    this.defaultSchema = defaultSchema ?? USUAL_SCHEMA[dialect];
    this.searchPath = [this.defaultSchema];
    if (dialect === "mysql") this.database = defaultSchema;
  }

  /** The form in which names are compared. PostgreSQL's are folded as they are read. */
  fold(name: string): string {
    return this.dialect === "postgres" ? name : name.toLowerCase();
  }

  same(a: string, b: string): boolean {
    return a === b || (this.dialect !== "postgres" && a.toLowerCase() === b.toLowerCase());
  }

  key({ schema, name }: FullName): string {
    return this.fold(`${schema}\0${name}`);
  }

  display({ schema, name }: FullName): string {
    return this.same(schema, this.defaultSchema) ? name : `${schema}.${name}`;
  }

  /** Where a new relation of this name would go. */
  qualify({ schema, name }: QualifiedName): FullName {
    if (schema !== undefined && schema === this.database) return { schema: this.defaultSchema, name };
    const isTemporary =
      this.dialect === "mssql" ? name.startsWith("#") : this.dialect === "sqlite" && schema === "temp";
    return { schema: isTemporary ? TEMPORARY_SCHEMA : schema || (this.searchPath[0] ?? this.defaultSchema), name };
  }

  /** The names that a reference may mean, in the order the server tries them. */
  private candidates(wanted: QualifiedName): FullName[] {
    if (wanted.schema) return [this.qualify(wanted)];
    // The default schema comes last, since a search path with placeholders is known only in part.
    return [TEMPORARY_SCHEMA, ...this.searchPath, this.defaultSchema].map((schema) => ({ schema, name: wanted.name }));
  }

  relations(): Relation[] {
    return [...this.byName.values()];
  }

  find(name: QualifiedName): Relation | undefined {
    for (const candidate of this.candidates(name)) {
      const relation = this.byName.get(this.key(candidate));
      if (relation) return relation;
    }
    return undefined;
  }

  findType(name: QualifiedName): UserType | undefined {
    return this.candidates(name)
      .map((candidate) => this.types.get(this.key(candidate)))
      .find(Boolean);
  }

  has(relation: Relation): boolean {
    return this.byName.get(this.key(relation)) === relation;
  }

  add(relation: Relation): void {
    const key = this.key(relation);
    this.byName.set(key, relation);
    this.formerTables.delete(key);
    const early = this.externalTables.get(key);
    if (early?.words) relation.alteredEarly = { words: early.words, place: early.place };
    this.externalTables.delete(key);
    for (const index of relation.indexes) this.noteIndex(relation, index);
    for (const foreignKey of relation.foreignKeys) this.noteForeignKey(relation, foreignKey);
  }

  remove(relation: Relation): void {
    this.byName.delete(this.key(relation));
  }

  named<T extends { name: string }>(items: readonly T[], name: string): T | undefined {
    const wanted = this.fold(name);
    return items.find(
      this.dialect === "postgres" ? (item) => item.name === name : (item) => item.name.toLowerCase() === wanted,
    );
  }

  column(table: Relation, name: string): Column | undefined {
    return this.named(table.columns, name);
  }

  index(table: Relation, name: string): Index | undefined {
    return this.named(table.indexes, name);
  }

  foreignKey(table: Relation, name: string): ForeignKey | undefined {
    return this.named(table.foreignKeys, name);
  }

  /** Call whenever an index is added or renamed. */
  noteIndex(table: Relation, { name }: Index): void {
    addTo(this.byPartName, this.key({ schema: table.schema, name }), table);
  }

  /** Call whenever a foreign key is added, renamed or pointed elsewhere. */
  noteForeignKey(table: Relation, { name, target }: ForeignKey): void {
    addTo(this.byPartName, this.key({ schema: table.schema, name }), table);
    addTo(this.byTarget, this.key(target), table);
  }

  /** The tables that may have an index or a foreign key of this name. */
  tablesWithPart(part: QualifiedName): Relation[] {
    return this.candidates(part).flatMap((candidate) =>
      [...(this.byPartName.get(this.key(candidate)) ?? [])].filter(
        (table) => this.has(table) && this.same(table.schema, candidate.schema),
      ),
    );
  }

  findIndex(name: QualifiedName): { table: Relation; index: Index } | undefined {
    for (const table of this.tablesWithPart(name)) {
      const index = this.index(table, name.name);
      if (index) return { table, index };
    }
    return undefined;
  }

  /** The foreign keys that refer to a table. */
  referencesTo(target: FullName): { table: Relation; foreignKey: ForeignKey }[] {
    const key = this.key(target);
    return [...(this.byTarget.get(key) ?? [])]
      .filter((table) => this.has(table))
      .flatMap((table) =>
        table.foreignKeys.filter((each) => this.key(each.target) === key).map((foreignKey) => ({ table, foreignKey })),
      );
  }
}

function addTo(sets: Map<string, Set<Relation>>, key: string, table: Relation): void {
  sets.set(key, (sets.get(key) ?? new Set<Relation>()).add(table));
}
