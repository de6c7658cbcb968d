// The database as a migration in code sees it. Changes become SQL, so that one reader replays every kind of migration.
import { renameIndex } from "../catalog/keys.js";
import type { Catalog } from "../catalog/catalog.js";
import {
  keyNames,
  primaryKeyOf,
  type Column,
  type Index,
  type QualifiedName,
  type Relation,
} from "../catalog/relation.js";
import type { Place } from "@x/core/facts";
import { SQLITE_AUTOINDEX, hashedName } from "../catalog/server-names.js";
import { dropCheck } from "../ddl/checks.js";
import { HOLE } from "../ddl/cursor.js";
import type { Session, SqlScript } from "../ddl/session.js";
import type { Dialect } from "../facts/tables.js";

export interface ColumnSpec {
  name: string;
  type?: string;
  nullable: boolean;
  /** The SQL of its default. `…` stands for one whose value is not shown. */
  default?: string;
  generated?: Column["generated"];
  /** The only values that it takes, by a CHECK that the tool writes. */
  values?: readonly string[];
  place: Place;
}

export interface KeySpec {
  kind: "primary" | "unique" | "index" | "unique index" | "foreign";
  /** Absent for the server's choice. */
  name?: string;
  columns: string[];
  references?: { table: QualifiedName; columns: string[] };
  place: Place;
}

const UNKNOWN_TYPE = "type_not_given";

/** SQLite keeps no name for a unique constraint, so it is found by the name that its tool would have given it. */
function sqliteConstraint(table: Relation, name: string): Index | undefined {
  const unnamed = table.indexes.filter(
    (index) => index.name.startsWith(SQLITE_AUTOINDEX) && index.role === "constraint",
  );
  return unnamed.find(
    (index) => name.endsWith(`_${keyNames(index).join("_")}`) || name === hashedName("UQ", table.name, keyNames(index)),
  );
}

export class Database {
  readonly catalog: Catalog;
  readonly dialect: Dialect;
  /** Whether the code now running lies under a condition that could not be decided. */
  isUncertain: () => boolean = () => false;

  constructor(
    private readonly session: Session,
    private readonly runSql: (script: SqlScript) => void,
  ) {
    this.catalog = session.catalog;
    this.dialect = session.catalog.dialect;
  }

  quote(name: string): string {
    const [open, close] = this.dialect === "mysql" ? ["`", "`"] : this.dialect === "mssql" ? ["[", "]"] : ['"', '"'];
    return open + name.replaceAll(close, close + close) + close;
  }

  path({ schema, name }: QualifiedName): string {
    return (
      (schema && !schema.includes(HOLE) && this.dialect !== "sqlite" ? `${this.quote(schema)}.` : "") + this.quote(name)
    );
  }

  private list(names: readonly string[]): string {
    return `(${names.map((name) => this.quote(name)).join(", ")})`;
  }

  find(name: QualifiedName): Relation | undefined {
    return this.catalog.find(this.dialect === "sqlite" ? { name: name.name } : name);
  }

  /** Whether the table, or its column, exists at this point. Undefined when that cannot be known. */
  has(name: QualifiedName, column?: string): boolean | undefined {
    const table = this.find(name);
    if (name.name.includes(HOLE) || column?.includes(HOLE)) return undefined;
    if (!table) return this.session.incomplete ? undefined : false;
    return (
      column === undefined || this.catalog.column(table, column) !== undefined || (table.incomplete ? undefined : false)
    );
  }

  execute(sql: string, place: Place): void {
    const { session } = this;
    // A schema that is chosen at run time is taken to be the default one.
    const text = sql.replaceAll(new RegExp(`(?<![\\w"\`])(["\`]?)${HOLE}\\1\\.(?=["\`\\w])`, "g"), "");
    const isUncertain = this.isUncertain() && /\b(create|alter|drop|rename)\s/i.test(text);
    if (isUncertain) session.tolerance++;
    session.subject = undefined;
    this.runSql({ text, ...place });
    if (!isUncertain) return;
    session.tolerance--;
    const reason = "a condition around this change could not be decided";
    session.report("sql-assumed-condition", "A condition could not be decided, so this change is taken to run.", place);
    // What it removes may still be there.
    if (/\b(drop\s+column|rename)\b/i.test(text) && session.subject)
      session.markIncomplete({ reason, ...place }, [session.subject]);
  }

  /** Notes a table that something other than the migrations makes. */
  assumeExternal(table: QualifiedName, place: Place): void {
    const name = this.catalog.qualify(table);
    if (!this.find(table)) this.catalog.externalTables.set(this.catalog.key(name), { ...name, place });
  }

  /** Reports code that cannot be followed. Without a table, it may create any. */
  unread(reason: string, place: Place, table?: QualifiedName): void {
    const found = table && this.find(table);
    this.session.report("migration-unread", `Part of this migration is not replayed: ${reason}.`, place);
    this.session.markIncomplete({ reason, ...place }, found && [found]);
  }

  /** As `unread`, for code that may also change any table that the text names. */
  unreadNaming(reason: string, place: Place, text: string): void {
    this.unread(reason, place);
    this.session.doubtTablesIn(text, { reason, ...place });
  }

  /** As `unread`, for a step of which nothing is known, so that it may change any table. */
  unreadAnywhere(reason: string, place: Place): void {
    this.unread(reason, place);
    this.session.markIncomplete({ reason, ...place }, this.catalog.relations());
  }

  alter(table: QualifiedName, action: string, place: Place): void {
    this.execute(`ALTER TABLE ${this.path(table)} ${action}`, place);
  }

  /** A list of strings in SQL, as `('a', 'b')`. */
  literals(values: readonly string[]): string {
    return `(${values.map((value) => `'${value.replaceAll("'", "''")}'`).join(", ")})`;
  }

  private definition({ name, type, nullable, values }: ColumnSpec): string {
    const written = type === undefined || type.includes(HOLE) ? UNKNOWN_TYPE : type;
    const check = values ? ` CHECK (${this.quote(name)} IN ${this.literals(values)})` : "";
    return `${this.quote(name)} ${written}${nullable ? "" : " NOT NULL"}${check}`;
  }

  /** Adds what the SQL left out: it needs a type where the code may give none, and each server writes a counter its own way. */
  private complete(table: QualifiedName, specs: readonly ColumnSpec[]): void {
    const relation = this.find(table);
    for (const spec of specs) {
      const column = relation && this.catalog.column(relation, spec.name);
      if (!column) continue;
      if (column.type === UNKNOWN_TYPE) column.type = null;
      column.default ??= spec.default;
      column.generated ??= spec.generated;
    }
  }

  private constraint({ kind, name, columns, references }: KeySpec): string {
    const head = name === undefined ? "" : `CONSTRAINT ${this.quote(name)} `;
    if (!references) return `${head}${kind === "primary" ? "PRIMARY KEY" : "UNIQUE"} ${this.list(columns)}`;
    const targets = references.columns.length > 0 ? ` ${this.list(references.columns)}` : "";
    return `${head}FOREIGN KEY ${this.list(columns)} REFERENCES ${this.path(references.table)}${targets}`;
  }

  createTable(table: QualifiedName, columns: readonly ColumnSpec[], keys: readonly KeySpec[], place: Place): void {
    const isInline = ({ kind }: KeySpec): boolean => kind === "primary" || kind === "unique";
    let { line } = place;
    // Line breaks put each column on the line that its code is on.
    const definitions = columns.map((column) => {
      const gap = column.place.file === place.file ? Math.max(0, column.place.line - line) : 0;
      line += gap;
      return "\n".repeat(gap) + this.definition(column);
    });
    this.execute(
      `CREATE TABLE ${this.path(table)} (${[...definitions, ...keys.filter(isInline).map((key) => this.constraint(key))].join(", ")})`,
      place,
    );
    this.complete(table, columns);
    // MySQL makes an index for a foreign key only when none serves, so those come last.
    for (const key of keys) if (!isInline(key) && !key.references) this.addKey(table, key);
    for (const key of keys) if (key.references) this.addKey(table, key);
  }

  /** With no query, its columns are those listed, or else unknown. */
  createView(
    view: QualifiedName,
    query: string | undefined,
    columns: readonly string[],
    materialized: boolean,
    place: Place,
  ): void {
    const listed = columns.length > 0 ? ` ${this.list(columns)}` : "";
    if (this.find(view)) this.drop("VIEW", view, place);
    this.execute(
      `CREATE ${materialized ? "MATERIALIZED " : ""}VIEW ${this.path(view)}${listed} AS ${query ?? "SELECT * FROM unknown_query()"}`,
      place,
    );
  }

  drop(kind: "TABLE" | "VIEW", table: QualifiedName, place: Place): void {
    this.execute(`DROP ${kind} IF EXISTS ${this.path(table)}`, place);
  }

  renameTable(from: QualifiedName, to: QualifiedName, place: Place): void {
    const moves = to.schema !== undefined && to.schema !== from.schema && this.dialect !== "sqlite";
    if (moves && this.dialect === "mssql")
      this.execute(`ALTER SCHEMA ${this.quote(to.schema ?? "")} TRANSFER ${this.path(from)}`, place);
    else if (moves) this.alter(from, `SET SCHEMA ${this.quote(to.schema ?? "")}`, place);
    if (to.name !== from.name)
      this.alter(
        { schema: moves ? to.schema : from.schema, name: from.name },
        `RENAME TO ${this.quote(to.name)}`,
        place,
      );
  }

  addColumn(table: QualifiedName, column: ColumnSpec, position: string = ""): void {
    this.alter(table, `ADD ${this.definition(column)} ${this.dialect === "mysql" ? position : ""}`, column.place);
    this.complete(table, [column]);
  }

  /** Changes what is given. Each server has its own syntax for this, and SQLite has none, so the catalog is changed directly. */
  changeColumn(table: QualifiedName, change: Omit<ColumnSpec, "nullable"> & { nullable?: boolean }): void {
    const { name, type, nullable, place } = change;
    const relation = this.find(table);
    const column = relation && this.catalog.column(relation, name);
    if (!relation || !column)
      return this.alter(table, `RENAME COLUMN ${this.quote(name)} TO ${this.quote(name)}`, place);
    relation.changedIn.add(place.file);
    if (type !== undefined) {
      column.type = type.includes(HOLE) ? null : type.replace(/^[^']+/, (head) => head.toLowerCase());
      column.typePlace = place;
      // The tool may have written the column's CHECK anew.
      for (const check of relation.checks) check.lists = check.lists.filter((list) => list.column !== column);
    }
    if ("default" in change) column.default = change.default;
    column.generated = change.generated ?? column.generated;
    column.nullable = nullable ?? column.nullable;
  }

  renameColumn(table: QualifiedName, from: string, to: string, place: Place): void {
    if (from !== to) this.alter(table, `RENAME COLUMN ${this.quote(from)} TO ${this.quote(to)}`, place);
  }

  dropColumn(table: QualifiedName, name: string, place: Place): void {
    this.alter(table, `DROP COLUMN ${this.quote(name)}`, place);
  }

  addKey(table: QualifiedName, key: KeySpec): void {
    const { kind, name = HOLE, columns, place } = key;
    if (kind !== "index" && kind !== "unique index") this.alter(table, `ADD ${this.constraint(key)}`, place);
    else
      this.execute(
        `CREATE ${kind.toUpperCase()} ${this.quote(name)} ON ${this.path(table)} ${this.list(columns)}`,
        place,
      );
  }

  /** Drops an index, a key or a constraint by name; with no name, the primary key. */
  dropKey(table: QualifiedName, kind: "index" | "foreign", name: string | undefined, place: Place): void {
    const relation = this.find(table);
    const index =
      relation &&
      (name === undefined
        ? primaryKeyOf(relation)
        : (this.catalog.index(relation, name) ?? sqliteConstraint(relation, name)));
    const quoted = this.quote(index?.name ?? name ?? "");
    if (name === undefined && !index) return;
    if (kind === "foreign")
      this.alter(
        table,
        `DROP ${this.dialect === "mysql" ? "FOREIGN KEY" : "CONSTRAINT"} ${this.quote(name ?? "")}`,
        place,
      );
    else if (index && index.role !== "index" && this.dialect !== "mysql")
      this.alter(table, `DROP CONSTRAINT ${quoted}`, place);
    else this.execute(`DROP INDEX ${quoted} ON ${this.path(table)}`, place);
  }

  dropCheck(table: QualifiedName, name: string): void {
    const relation = this.find(table);
    if (relation) dropCheck(this.catalog, relation, name, false);
  }

  renameIndex(table: QualifiedName | undefined, from: string, to: string): void {
    const relation = table ? this.find(table) : this.catalog.findIndex({ name: from })?.table;
    const index = relation && this.catalog.index(relation, from);
    if (relation && index) renameIndex(this.catalog, relation, index, to);
  }
}
