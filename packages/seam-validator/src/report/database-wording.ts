// Every sentence of the database rules.
import { formatPlace, type Place } from "@x/core/facts";
import type { AllowedValues, Dialect, FormerFact, FunctionFact, Literal } from "@x/schema-extract/facts";
import { listNames } from "../names.js";

const DIALECTS: Record<Dialect, string> = {
  postgres: "PostgreSQL",
  mysql: "MySQL",
  sqlite: "SQLite",
  mssql: "SQL Server",
};

const code = (name: string): string => `\`${name}\``;
const fateOf = ({ renamedTo }: FormerFact): string =>
  renamedTo === undefined ? "a migration dropped it" : `a migration renamed it to ${code(renamedTo)}`;
const signatureOf = ({ name, parameters }: FunctionFact): string =>
  code(
    `${name}(${parameters.map((parameter) => `${parameter.name ?? "_"}${parameter.optional ? "?" : ""}`).join(", ")})`,
  );

export function sqlLiteral(value: Literal): string {
  return typeof value === "string" ? `'${value}'` : String(value);
}

/** What is known of a column that a table lacks. */
export interface ColumnAbsence {
  former?: FormerFact;
  nearest?: string;
  columns: readonly string[];
  /** The other tables that have a column of that name. */
  elsewhere: readonly string[];
  /** The table is known from a model, and not from migrations. */
  isFromModels: boolean;
}

function columnAbsence({ former, nearest, columns, elsewhere, isFromModels }: ColumnAbsence): string {
  if (former) return fateOf(former);
  if (nearest !== undefined)
    return `${isFromModels ? "no model maps it" : "no migration creates it"}; the nearest is ${code(nearest)}`;
  const hint =
    elsewhere.length > 0 && elsewhere.length <= 3
      ? `; a column of that name is in ${listNames(elsewhere.map(code))}`
      : "";
  return `that table has ${columns.length > 0 ? `only ${listNames(columns)}` : "no known column"}${hint}`;
}

/** Each opens a sentence of `MESSAGES`. */
export const USERS = {
  query: "The query uses",
  model: (model: string): string => `The model ${code(model)} maps`,
  member: (model: string, member: string): string => `${code(`${model}.${member}`)} maps`,
  write: "The query writes",
  filter: "The query looks for",
  enumMember: (model: string, member: string): string => `${code(`${model}.${member}`)} may be set to`,
};

export const MESSAGES = {
  tableMissing: (user: string, table: string, former: FormerFact | undefined, hasMigrations: boolean): string =>
    `${user} table ${code(table)}, but ${former ? fateOf(former) : hasMigrations ? "no migration creates it" : "no model maps it"}.`,
  modelMissing: (model: string): string => `The query uses the model ${code(model)}, but there is none of that name.`,
  columnMissing: (user: string, table: string, column: string, absence: ColumnAbsence): string =>
    `${user} column ${code(column)} in table ${code(table)}, but ${columnAbsence(absence)}.`,
  caseDiffers: (used: string, stored: string, isQuoted: boolean): string =>
    `The query uses ${code(used)}, but PostgreSQL has it as ${code(`"${stored}"`)}: ${isQuoted ? "the query's name is matched by its exact case" : "a name without quotes is read in lower case"}.`,
  memberMissing: (model: string, member: string, nearest: string | undefined): string =>
    `The query uses ${code(`${model}.${member}`)}, but that model has no such field${nearest === undefined ? "" : `; the nearest is ${code(nearest)}`}.`,
  relationMissing: (table: string, relation: string): string =>
    `The query embeds ${code(relation)} in table ${code(table)}, but no foreign key joins them.`,
  dialectLacks: (user: string, table: string, column: string, has: Dialect, lacks: Dialect, path: string): string =>
    `${user} column ${code(column)} in table ${code(table)}, which the ${DIALECTS[has]} migrations create and the ${DIALECTS[lacks]} migrations in ${path} do not.`,
  valueNotAllowed: (
    user: string,
    refused: readonly Literal[],
    table: string,
    column: string,
    { by, values }: AllowedValues,
  ): string =>
    `${user} ${refused.map(sqlLiteral).join(", ")} in column ${code(column)} of table ${code(table)}, but its ${by === "check" ? "CHECK constraint" : "enum type"} admits only ${listNames(values.map(sqlLiteral))}.`,
  columnOmitted: (table: string, column: string): string =>
    `The insert leaves out column ${code(column)} of table ${code(table)}, which is NOT NULL and has no default.`,
  nullWritten: (table: string, column: string): string =>
    `The query writes NULL to column ${code(column)} of table ${code(table)}, which is NOT NULL.`,
  memberOptional: (model: string, member: string, table: string, column: string): string =>
    `${code(`${model}.${member}`)} may be null, but column ${code(column)} of table ${code(table)} is NOT NULL and has no default.`,
  typeDiffers: (
    model: string,
    member: string,
    memberType: string,
    table: string,
    column: string,
    columnType: string,
  ): string =>
    `${code(`${model}.${member}`)} is of type ${code(memberType)}, which column ${code(column)} of table ${code(table)} cannot hold: it is ${code(columnType)}.`,
  functionMissing: (name: string): string => `The query calls function ${code(name)}, but no migration creates it.`,
  argumentsDiffer: (name: string, keys: readonly string[], overloads: readonly FunctionFact[]): string =>
    `The query calls ${code(`${name}(${keys.join(", ")})`)}, but the migrations create only ${listNames(overloads.map(signatureOf))}.`,
};

/** The message of findings that share a cause. Their subjects follow it. */
export const CAUSES = {
  selfMigrating: (by: string): string => `${code(by)} may create what these models map, but no migration does`,
  unmigratedModels: (orm: string): string => `No migration creates the tables of these ${orm} models`,
  generatedTypes: (file: string): string =>
    `Queries use columns or arguments that ${file} lists and no migration creates`,
  noMigrations: "Queries use tables that no model maps",
  otherSchema: (schema: string): string =>
    `Queries use the schema ${code(schema)}, which no migration creates a table in`,
  otherDatabase: (folder: string): string => `The queries in ${folder} use tables that no migration creates`,
};

/** Each follows "This does not block, because". */
export const REASONS = {
  external: (tables: readonly string[]): string =>
    `the migrations use ${listNames(tables.map(code))} but do not create ${tables.length > 1 ? "them" : "it"}`,
  openView: (view: string): string => `the query of the view ${code(view)} does not show all its columns`,
  selfMigrating: (place: Place): string => `the ORM may create it (${formatPlace(place)})`,
  presumedModel: "nothing shows that this type has a table",
  unmigratedModels: "none of the migrations are for the models of this package",
  noMigrations: "the project has no migrations, and a table need not have a model",
  otherSchema: (schema: string): string => `the schema ${code(schema)} may be made elsewhere`,
  otherDatabase: "no query in that folder uses a known table, so they may be for another database",
  runTimeSql: "a part of the query that is added at run time may supply it",
  presumedClient: "the call was not traced to a database client",
  looseDdl: (place: Place): string => `a statement outside the migrations may create it (${formatPlace(place)})`,
  generatedTypes: (place: Place): string =>
    `the generated types list it (${formatPlace(place)}), and the migrations are not the whole schema`,
  outOfOrder: (place: Place): string =>
    `a migration that sorts before the table is created may add it (${formatPlace(place)})`,
  besideDdl: "the same function changes the schema, so the query may be for an earlier one",
  oneDialect: "the same function names a kind of database, so the query may be for that kind alone",
  onlyCompared: "the value is only compared, which does not fail",
  valueConverted: "the ORM may store the value under another name",
  trigger: (place: Place): string => `a trigger may fill it (${formatPlace(place)})`,
};
