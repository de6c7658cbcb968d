// What every ORM reader fills in: models, and the tables that they imply.
import type { Diagnostic } from "@x/core";
import type { Place } from "@x/core/facts";
import type { Incomplete, StorageClass } from "../facts/tables.js";
import type { MemberFact, ModelFact, SelfMigration } from "../facts/models.js";
import { finding } from "../facts/rules.js";

/** A name in the database. */
export interface Name {
  text: string;
  /** Why it may be wrong. */
  guess?: string;
}

/** A name made from others, which is a guess if any of them is. */
export function nameFrom(text: string, ...sources: ({ guess?: string } | undefined)[]): Name {
  return { text, guess: sources.find((source) => source?.guess !== undefined)?.guess };
}

export interface ColumnDetails {
  type?: string;
  nullable: boolean;
  primaryKey?: boolean;
  /** The family of the member's type in code. Default: that of `type`. */
  storage?: StorageClass;
  /** The values that the ORM writes for an enum. */
  enumValues?: string[];
  /** The only values that a CHECK of the model's lets it take. */
  checkedValues?: string[];
  /** It takes NULL, but nothing says that the ORM writes one: the source is silent, or there is a default. */
  isNullIncidental?: boolean;
  /** The database or the ORM gives it a value when an insert does not. */
  hasDefault?: boolean;
  place: Place;
}

export interface Column extends ColumnDetails {
  name: Name;
  table: Table;
}

export interface Index {
  name: string;
  columns: string[];
  unique: boolean;
  place: Place;
}

export class Table {
  readonly columns: Column[] = [];
  readonly indexes: Index[] = [];
  readonly foreignKeys: { column: Column; target: Column }[] = [];
  kind: Exclude<ModelFact["kind"], "none"> = "table";
  schema: string | undefined;
  /** The file that gathers it into a database, where that is not the one that declares it. */
  owner: string | undefined;
  /** Its model only looks like one, so it may have no table at all. */
  isPresumed = false;
  /** Why the migrations need not have it. */
  excuse: string | undefined;
  incomplete: Incomplete | undefined;

  constructor(
    readonly name: Name,
    readonly place: Place,
  ) {}

  get primaryKey(): Column[] {
    return this.columns.filter(({ primaryKey }) => primaryKey);
  }

  column(name: string): Column | undefined {
    return this.columns.find((column) => column.name.text === name);
  }

  /** Several members may map one column. The first describes it. */
  addColumn(name: Name, details: ColumnDetails): Column {
    const known = this.column(name.text);
    if (!known) return this.columns[this.columns.push({ ...details, name, table: this }) - 1] as Column;
    known.primaryKey ||= details.primaryKey;
    known.type ??= details.type;
    return known;
  }

  addIndex(index: Index): void {
    if (!this.indexes.some(({ name }) => name === index.name)) this.indexes.push(index);
  }
}

export function addForeignKey(column: Column, target: Column): void {
  column.table.foreignKeys.push({ column, target });
}

export interface Property extends Pick<MemberFact, "name" | "kind" | "target" | "type"> {
  columns?: Column[];
  joinTable?: Table;
  implicit?: boolean;
  place: Place;
}

export interface Model {
  name: string;
  place: Place;
  table?: Table;
  properties: Property[];
  incomplete?: Incomplete;
}

export class Mapping {
  readonly models: Model[] = [];
  readonly tables: Table[] = [];
  readonly diagnostics: Diagnostic[] = [];
  /** Where the project lets the ORM change the schema. */
  readonly selfMigrations: SelfMigration[] = [];
  private readonly reported = new Set<string>();

  addTable(name: Name, place: Place, details: Partial<Pick<Table, "kind" | "schema">> = {}): Table {
    const table = Object.assign(new Table(name, place), details);
    this.tables.push(table);
    return table;
  }

  addModel(name: string, place: Place, table: Table | undefined): Model {
    const model = { name, place, table, properties: [] };
    this.models.push(model);
    return model;
  }

  /** Notes that something which would add members or columns to the model could not be followed. */
  unresolved(model: Model, reason: string, place: Place): void {
    model.incomplete ??= { reason, ...place };
    if (model.table) model.table.incomplete ??= model.incomplete;
    this.report("model-unresolved", `A model may have more than is listed: ${reason}.`, place);
  }

  /** Reports a file whose models cannot be read at all. */
  unread(reason: string, place: Place): void {
    this.report("model-unresolved", `A model is not listed: ${reason}.`, place);
  }

  /** Reports that a name could not be worked out, and gives the marked stand-in. */
  guess(text: string, reason: string, place: Place): Name {
    this.report("model-name-unknown", `A name in the database is a guess: ${reason}.`, place);
    return { text, guess: reason };
  }

  private report(ruleId: "model-unresolved" | "model-name-unknown", message: string, place: Place): void {
    const key = `${place.file}:${place.line} ${message}`;
    if (!this.reported.has(key)) this.diagnostics.push(finding(ruleId, message, place));
    this.reported.add(key);
  }
}
