// Gathers what a query builder is told, and reads it as one SQL statement, so that aliases and subqueries resolve as in SQL.
import type { Place } from "@x/core/facts";
import { summaryOf, type FunctionDeclaration } from "@x/syntax";
import type { SqlDialect } from "@x/syntax/sql";
import { emptyQuery, type Literal, type Naming, type Query, type RowSource } from "../facts/queries.js";
import { sqlQuery } from "./sql/query.js";
import { writtenValues, type Row } from "./trace.js";

/** `join` is SQL that goes on from the sources. `order` may name the outputs of `select`. */
export type Clause = "select" | "join" | "where" | "order";

interface Part {
  text: string;
  place: Place;
  /** The constants of each `?` in the text. */
  values?: Literal[][];
}

interface Statement {
  sql: string;
  places: { offset: number; place: Place }[];
  /** By the number in the name that stands for each. */
  sources: RowSource[];
  values: Literal[][];
}

export interface BuilderOptions {
  dialect: SqlDialect | undefined;
  /** Names that `with` gives to subqueries. */
  commonTables?: ReadonlySet<string>;
  /** The builder gives its outputs names of its own, such as `u_email`, so a bare name in ORDER BY may be one of those. */
  namesOutputs?: boolean;
}

const STAND_IN = /^__rows(\d+)$/;
const quote = (name: string): string => `\`${name.replaceAll("`", "")}\``;

/** Splits `users as u` into its name and its alias. */
export function splitAlias(text: string): [name: string, alias: string | undefined] {
  const [name = "", alias] = text.trim().split(/\s+as\s+/i);
  return [name, alias];
}

/** The SQL for a builder's `u.name`, which may be spelt like a keyword. Undefined for anything but names and `*`. */
export function columnSql(reference: string): string | undefined {
  const parts = reference.trim().split(".");
  const isPlain = parts.every((part) => /^([\p{L}_][\p{L}\p{N}_]*|\*)$/u.test(part));
  return isPlain ? parts.map((part) => (part === "*" ? part : quote(part))).join(".") : undefined;
}

export class SqlBuilder {
  readonly query: Query;
  /** It is read as a part of another. */
  isNested = false;
  private readonly sources: { source: RowSource | undefined; alias: string | undefined; place: Place }[] = [];
  private readonly parts: Record<Clause, Part[]> = { select: [], join: [], where: [], order: [] };
  private readonly subqueries: SqlBuilder[] = [];
  private readonly writes: { name: string; values: Literal[]; place: Place }[] = [];
  private readonly rows: { keys: string[]; closed: boolean; place: Place }[] = [];
  private hasUnknownOutput = false;
  private mayBeJoined = false;

  constructor(
    reader: string,
    place: Place,
    private readonly naming: Naming = "column",
  ) {
    this.query = emptyQuery(reader, place);
  }

  get hasSource(): boolean {
    return this.sources.length > 0;
  }

  /** An undefined source is a subquery, or a table that is known only at run time. The first is the one that is written. */
  from(source: RowSource | undefined, alias: string | undefined, place: Place): void {
    const name = alias ?? source?.name.replace(/^.*\./, "");
    const isRepeated = this.sources.some((known) => known.alias === name && known.source?.name === source?.name);
    if (!isRepeated) this.sources.push({ source, alias: name, place });
  }

  /** A table as builders write it: `users` or `users as u`. */
  fromTable(text: string | undefined, place: Place): void {
    const [name, alias] = splitAlias(text ?? "");
    this.from(columnSql(name) === undefined ? undefined : { kind: "table", name, spelling: "quoted" }, alias, place);
  }

  sourceOf(alias: string): RowSource | undefined {
    return this.sources.find((known) => known.alias === alias)?.source;
  }

  /** Undefined text is a part that could not be read. */
  add(clause: Clause, text: string | undefined, place: Place, values?: Literal[][]): void {
    if (text !== undefined) this.parts[clause].push({ text, place, values });
    if (text !== undefined && !text.includes("${")) return;
    if (clause === "select") this.hasUnknownOutput = true;
    if (clause === "join") this.from(undefined, undefined, place);
  }

  /** An output as builders write it, `u.name as owner`, perhaps inside an aggregate. */
  select(text: string | undefined, place: Place, aggregate: string = ""): void {
    const [name, alias] = splitAlias(text ?? "");
    const column = columnSql(name);
    this.add("select", column && `${aggregate}(${column})${alias === undefined ? "" : ` AS ${quote(alias)}`}`, place);
  }

  /** Names the outputs that are given no alias, as PostgreSQL does. */
  nameOutput(name: string, place: Place): void {
    this.add("select", `1 AS ${quote(name)}`, place);
  }

  /** A column that is compared, with the constants that it must equal. */
  filter(reference: string, place: Place, values: Literal[] = []): void {
    const column = columnSql(reference);
    if (column !== undefined) this.add("where", `${column} = ?`, place, [values]);
  }

  write({ entries, closed }: Row, place: Place, isNewRow: boolean): void {
    // A variable that is to hold a column's name starts as a blank.
    for (const [name, value] of entries.filter(([key]) => key !== ""))
      this.writes.push({ name: name.replace(/^.*\./, ""), values: writtenValues(value), place });
    if (isNewRow) this.rows.push({ keys: entries.map(([name]) => name), closed, place });
  }

  nest(subquery: SqlBuilder): void {
    if (subquery.isNested || subquery.contains(this)) return;
    subquery.isNested = true;
    this.subqueries.push(subquery);
  }

  /** Notes that a function which is not followed was given the builder, and so may join more tables. */
  handTo(declaration: FunctionDeclaration | undefined): void {
    this.mayBeJoined ||= !declaration || [...summaryOf(declaration).calls].some((name) => /\wJoin|^[jJ]oin/.test(name));
  }

  toQuery(options: BuilderOptions): Query {
    const statement: Statement = { sql: "", places: [], sources: [], values: [] };
    this.writeStatement(statement, options);
    const placeAt = (offset: number): Place =>
      statement.places.findLast((part) => part.offset <= offset)?.place ?? this.query.place;
    const valuesOf = (parameter: string | number): Literal[] =>
      statement.values[Number(String(parameter).slice(1))] ?? [];
    const read = sqlQuery({ text: statement.sql, place: this.query.place, placeAt, valuesOf }, options.dialect);
    const sourceFor = (source: RowSource): RowSource =>
      statement.sources[Number(STAND_IN.exec(source.name)?.[1])] ?? source;
    const isCommon = ({ name }: RowSource): boolean => options.commonTables?.has(name) === true;
    const [first] = this.sources;
    const target = first?.source && !isCommon(first.source) ? [first.source] : [];
    const { naming } = this;
    return {
      ...this.query,
      tables: read.tables
        .filter((table) => !isCommon(table))
        .map((table) => ({ ...sourceFor(table), place: table.place })),
      columns: [
        ...read.columns
          .filter(({ sources }) => !sources.some(isCommon))
          .map((column) => ({
            ...column,
            naming,
            sources: column.sources.map(sourceFor),
            doubts: this.mayBeJoined ? ["may-be-joined" as const] : [],
          })),
        ...target.flatMap((source) =>
          this.writes.map((write) => ({
            ...write,
            naming,
            spelling: "quoted" as const,
            sources: [source],
            role: "write" as const,
          })),
        ),
      ],
      inserts: target.flatMap((source) => this.rows.map((row) => ({ ...row, naming, target: source }))),
    };
  }

  private contains(builder: SqlBuilder): boolean {
    return builder === this || this.subqueries.some((subquery) => subquery.contains(builder));
  }

  private writeStatement(statement: Statement, options: BuilderOptions): void {
    const write = (lead: string, { text, place, values = [] }: Part): void => {
      statement.places.push({ offset: statement.sql.length, place });
      const marks = text.split("?").length - 1;
      let position = 0;
      const bound = text.replaceAll(
        "?",
        () => ` @v${statement.values.push(marks === values.length ? (values[position++] ?? []) : []) - 1} `,
      );
      // The line break ends a comment in the part.
      statement.sql += `${lead}${bound}\n`;
    };
    const { select, join, where, order } = this.parts;
    statement.sql += "SELECT 1";
    for (const part of select) write(", ", part);
    statement.sql += " FROM ";
    if (!this.hasSource) statement.sql += "(SELECT 1)";
    for (const [index, { source, alias, place }] of this.sources.entries()) {
      const isStored = source && !options.commonTables?.has(source.name);
      const rows = isStored ? `__rows${statement.sources.push(source) - 1}` : "(SELECT 1)";
      write(index === 0 ? "" : ", ", { text: alias === undefined ? rows : `${rows} AS ${quote(alias)}`, place });
    }
    for (const part of join) write(" ", part);
    statement.sql += " WHERE TRUE";
    for (const part of where) write(" AND ", { ...part, text: `(${part.text}\n)` });
    for (const subquery of this.subqueries) {
      statement.sql += " AND EXISTS (";
      subquery.writeStatement(statement, options);
      statement.sql += ")";
    }
    statement.sql += " ORDER BY 1";
    // An output that was not read may have given the name.
    const isCertain = ({ text }: Part): boolean =>
      !this.hasUnknownOutput && (!options.namesOutputs || /^\w+\.\w+$/.test(text));
    for (const part of order.filter(isCertain)) write(", ", part);
  }
}
