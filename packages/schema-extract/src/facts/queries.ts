// What a project's code asks of its database, as plain data.
import type { Gap, Place } from "@x/core/facts";
import type { ModelFact } from "./models.js";
import type { Dialect } from "./tables.js";

export type Literal = string | number | boolean | null;

/**
 * Why a use may be sound although the schema seems to lack it.
 * - `run-time-sql`: text that is added at run time may supply the name.
 * - `may-be-joined`: more may be added to the query, so the column may be another table's.
 * - `presumed-client`: the call has a library's form, but its receiver was not traced to that library.
 * - `beside-ddl`: the same function changes the schema, so the query may be meant for an earlier one.
 * - `names-dialect`: the same function names a kind of database, so the query may be for that kind alone.
 * - `may-be-prose`: it is only words in lower case, as "delete from cart" is.
 */
export type QueryDoubt =
  | "run-time-sql"
  | "may-be-joined"
  | "presumed-client"
  | "beside-ddl"
  | "names-dialect"
  | "may-be-prose";

/** How a name reaches the database. PostgreSQL keeps the case of a quoted one, and lowers a bare one. */
export type Spelling = "quoted" | "bare";

/** Where rows come from. */
export interface RowSource {
  kind: "table" | "model";
  /** A table has its schema in front if the query gives one. */
  name: string;
  spelling?: Spelling;
  /** The file that declares the model, which tells apart models of one name. */
  declaredIn?: string;
  /** The relations that lead on from there: members of a model, or for a table, its foreign keys and the tables that they join. */
  through?: string[];
}

/** With `through`, it is the last relation that is used here. */
export interface TableUse extends RowSource {
  place: Place;
  doubts?: QueryDoubt[];
}

export type ColumnRole = "read" | "filter" | "write";

/** Whether a name is the database's, that of a model's member, or whichever of the two exists. */
export type Naming = "column" | "member" | "either";

export interface ColumnUse {
  name: string;
  /** Default: `column`. */
  naming?: Naming;
  spelling?: Spelling;
  /** Any one of them may have it. Nearest first. */
  sources: RowSource[];
  /** It may also come from a subquery, a function or a table that is not named, so its absence shows nothing. */
  open?: true;
  role: ColumnRole;
  /** Constants that are written to it, or that a filter wants it to equal. There may be other values too. */
  values?: Literal[];
  place: Place;
  doubts?: QueryDoubt[];
}

/** The keys of a new row. Each is a `ColumnUse` of the query too. */
export interface Insert {
  target: RowSource;
  keys: string[];
  /** Default: `column`. A model may have defaults of its own for its members. */
  naming?: Naming;
  /** Whether the row certainly has no other key. */
  closed: boolean;
  place: Place;
}

/** A call of a function in the database, by name. */
export interface FunctionUse {
  name: string;
  /** The names of its arguments. */
  keys: string[];
  /** Whether it certainly has no other argument. */
  closed: boolean;
  place: Place;
}

/** One statement or chain of calls. It names nothing when its table is known only at run time. */
export interface Query {
  /** `sql`, or the stack that read it. */
  reader: string;
  place: Place;
  tables: TableUse[];
  columns: ColumnUse[];
  inserts: Insert[];
  functions: FunctionUse[];
  /** These hold for every use in it. */
  doubts: QueryDoubt[];
  /** Set where the client talks to one kind of database only. */
  dialect?: Dialect;
  /** A plugin respells its names, so `createdAt` may mean `created_at`. */
  isRespelt?: true;
}

/** A table or a column that is created outside every migration history. A name that is known only at run time is absent. */
export interface LooseDdl {
  creates: "table" | "column" | "function";
  /** Or the function. */
  table?: string;
  /** Or one of its parameters. */
  column?: string;
  /** `program` covers the scripts that it names. `types` are those that Supabase generates from a live database. */
  source: "program" | "script" | "types";
  place: Place;
}

export interface QueryFacts {
  queries: Query[];
  gaps: Gap[];
}

export function joinedQueries(parts: readonly QueryFacts[]): QueryFacts {
  return { queries: parts.flatMap(({ queries }) => queries), gaps: parts.flatMap(({ gaps }) => gaps) };
}

export function modelSource({ name, place }: ModelFact): RowSource {
  return { kind: "model", name, declaredIn: place.file };
}

/** A query that uses nothing yet. */
export function emptyQuery(reader: string, place: Place): Query {
  return { reader, place, tables: [], columns: [], inserts: [], functions: [], doubts: [] };
}
