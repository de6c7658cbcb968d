// Traces the parameters of a statement to constants: "fish" in `db.Exec("INSERT … VALUES ($1)", Fish)`.
import type { Call, Project, SourceFile, Value } from "@x/syntax";
import type { Literal } from "../facts/queries.js";
import { fieldOf, type FieldConstants } from "./field-constants.js";
import { isSql } from "./sql/is-sql.js";
import type { SqlText } from "./sql/query.js";
import { Trace, textsOf, writtenValues, type ChainReader } from "./trace.js";

interface Statement {
  sql: string;
  /** By position from 0, or by name. */
  values: Map<number | string, Literal[]>;
  /** The arguments as they were given. */
  given: Map<number | string, Value>;
}

/** The methods with which drivers give a prepared statement its parameters. */
const BINDS = /^(run|get|all|bind|execute|(Exec|Query(Row)?))$/;

function bind(
  { values, given: byParameter }: Statement,
  given: readonly Value[],
  call: Call,
  trace: Trace<Statement>,
): void {
  const add = (parameter: number | string, value: Value): void => {
    // A null is often given with a flag that keeps it from being stored.
    const literals = writtenValues(value).filter((literal) => literal !== null);
    values.set(parameter, [...(values.get(parameter) ?? []), ...literals]);
    byParameter.set(parameter, value);
  };
  const [first] = given;
  if (first?.kind === "object")
    for (const [name, value] of trace.rowsOf(first, call).flatMap(({ entries }) => entries)) add(name, value);
  // Past a spread of unknown length, positions are not known.
  else if (first?.kind === "list") (first.open ? [] : first.items).forEach((value, position) => add(position, value));
  else if (!given.some((value) => value.kind === "opaque" && value.name === "..."))
    given.forEach((value, position) => add(position, value));
}

const READER: ChainReader<Statement> = {
  start(call, trace) {
    const position = call.args.findIndex((argument) => argument.kind === "literal" && textsOf(argument).some(isSql));
    const [sql] = textsOf(call.args[position]);
    if (sql === undefined) return undefined;
    const statement = { sql, values: new Map(), given: new Map() };
    const rest = call.args.slice(position + 1);
    // Only a call with one argument for each parameter shows which is which.
    const count = new Set([...sql.matchAll(/\$\d+|\?/g)].map(({ 0: mark, index }) => (mark === "?" ? index : mark)))
      .size;
    if (rest.length === count || rest[0]?.kind === "list" || rest[0]?.kind === "object")
      bind(statement, rest, call, trace);
    return statement;
  },
  step(statement, call, trace) {
    if (BINDS.test(call.name)) bind(statement, call.args, call, trace);
    return false;
  },
};

/** Gives, for the text of a statement in the file, the constants of its parameters. */
export async function boundValues(
  project: Project,
  file: SourceFile,
  fields: FieldConstants,
  restrictedColumns: ReadonlySet<string>,
): Promise<(sql: string) => Pick<SqlText, "valuesOf" | "storedBy">> {
  const { states } = await Trace.chains(project, file, READER);
  return (text) => {
    const statements = states.filter(({ sql }) => sql === text);
    return {
      valuesOf: (parameter) => statements.flatMap(({ values }) => values.get(parameter) ?? []),
      storedBy(parameter, column) {
        const value = restrictedColumns.has(column.toLowerCase()) ? statements[0]?.given.get(parameter) : undefined;
        const field = value && fieldOf(project, value);
        return field ? fields.of(field) : [];
      },
    };
  };
}
