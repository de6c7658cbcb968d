// Cuts a program's strings into DDL statements, and says what each does to which table.
import { nestSql, tokenizeSql, type SqlToken } from "@x/syntax/sql";
import type { QualifiedName } from "../catalog/relation.js";
import { startsConstraint } from "../ddl/constraints.js";
import { Cursor, HOLE, flatten, isName, keySet, splitAt } from "../ddl/cursor.js";
import { readStatementHead } from "../ddl/statement.js";

export interface DdlStatement {
  text: string;
  /** How many lines of its string lie above it. */
  linesAbove: number;
  /** `remove` drops or renames a column. `other` is an index, a view, a type, a routine or a DO block. */
  action: "create" | "add" | "alter" | "remove" | "drop" | "rename" | "other";
  /** The table that it creates or needs. Its name may have holes. */
  table?: QualifiedName;
  /** The name that a table has after it, when it creates or renames one. */
  makes?: QualifiedName;
  /** The columns that it defines. */
  columns: string[];
}

type Effect = Omit<DdlStatement, "text" | "linesAbove">;

const TABLE_MODIFIERS = keySet("OR REPLACE VIRTUAL UNLOGGED FOREIGN TEMP TEMPORARY");
const AFTER_CREATED_NAME = keySet("( AS LIKE USING PARTITION");
const ALTER_VERBS = keySet("ADD DROP RENAME ALTER MODIFY CHANGE WITH");
const KEY_WORDS = keySet("CONSTRAINT INDEX KEY FOREIGN PRIMARY CHECK");
const OTHER_OBJECTS = keySet("INDEX VIEW TYPE DOMAIN FUNCTION TRIGGER");
/** T-SQL puts its conditions in front of a statement, with no `;` between. */
const CONTROL_WORDS = keySet("IF BEGIN ELSE END");

const isHole = (token: SqlToken | undefined): boolean => token?.text.includes(HOLE) === true;

function readName(cursor: Cursor): QualifiedName | undefined {
  const parts: string[] = [];
  do {
    const isBracketed = cursor.eat("[");
    if (!isName(cursor.peek()) && cursor.peek()?.kind !== "string") return undefined;
    parts.push(cursor.next().text);
    if (isBracketed) cursor.eat("]");
  } while (cursor.eat("."));
  const [name = "", schema] = parts.toReversed();
  return { name, schema: schema?.includes(HOLE) ? undefined : schema };
}

const columnsIn = (items: readonly Cursor[]): string[] =>
  items.flatMap((item) => (startsConstraint(item) ? [] : (readName(item)?.name ?? [])));

function readCreateTable(cursor: Cursor): Effect | undefined {
  cursor.eat("IF", "NOT", "EXISTS");
  const table = readName(cursor);
  if (!table || (!AFTER_CREATED_NAME.has(cursor.key()) && !isHole(cursor.peek()))) return undefined;
  // A partition for each month or tenant has its parent's columns, and no query names it.
  const isCopy = cursor.sees("PARTITION", "OF") || (cursor.peek()?.children ?? [cursor.peek()])[0]?.key === "LIKE";
  if (isCopy && table.name.includes(HOLE)) return undefined;
  return { action: "create", table, makes: table, columns: cursor.sees("(") ? columnsIn(cursor.list()) : [] };
}

function readAlterTable(cursor: Cursor): Effect | undefined {
  cursor.eat("IF", "EXISTS");
  cursor.eat("ONLY");
  const table = readName(cursor);
  if (!table || (!ALTER_VERBS.has(cursor.key()) && !isHole(cursor.peek()))) return undefined;
  if (cursor.eat("RENAME", "TO")) return { action: "rename", table, makes: readName(cursor), columns: [] };
  const actions = cursor.parts();
  const removes = actions.some(
    (action) => ["DROP", "RENAME", "CHANGE"].includes(action.key()) && !KEY_WORDS.has(action.key(1)),
  );
  const additions = actions.filter((action) => action.eat("ADD") || isHole(action.peek()));
  for (const action of additions) {
    action.eat("COLUMN");
    action.eat("IF", "NOT", "EXISTS");
  }
  const columns = columnsIn(additions);
  return { action: removes ? "remove" : columns.length > 0 ? "add" : "alter", table, columns };
}

const startsTableStatement = (tokens: readonly SqlToken[], position: number): boolean =>
  ["CREATE", "ALTER"].includes(tokens[position]?.key ?? "") && tokens[position + 1]?.key === "TABLE";

/** A DO block needs the first table that it alters. */
function readBlock(body: SqlToken): Effect {
  const tokens = nestSql(tokenizeSql(body.text));
  const start = tokens.findIndex((_, position) => startsTableStatement(tokens, position));
  const first = start === -1 ? undefined : effectOf(splitAt(tokens.slice(start), ";")[0] ?? []);
  return { action: "other", table: first?.makes ? undefined : first?.table, columns: first?.columns ?? [] };
}

/** Undefined for what is no DDL, such as the sentence "Create table failed". */
function effectOf(tokens: readonly SqlToken[]): Effect | undefined {
  const cursor = new Cursor(tokens, "sqlite");
  if (cursor.sees("DO") && tokens[1]?.kind === "string") return readBlock(tokens[1]);
  if (cursor.eat("RENAME", "TABLE")) {
    const table = readName(cursor);
    return table && cursor.eat("TO") ? { action: "rename", table, makes: readName(cursor), columns: [] } : undefined;
  }
  if (!["CREATE", "ALTER", "DROP"].includes(cursor.key())) return undefined;
  const { verb, object = "", modifiers } = readStatementHead(cursor);
  if (OTHER_OBJECTS.has(object)) {
    // No query depends on an index or a trigger that is named at run time.
    if ((object === "INDEX" || object === "TRIGGER" || verb === "DROP") && flatten(tokens).some(isHole))
      return undefined;
    cursor.until(({ key }) => key === "ON");
    const needsTable = verb === "CREATE" && (object === "INDEX" || object === "TRIGGER") && cursor.eat("ON");
    // The start of a statement, as code that picks one apart has it.
    if (verb === "CREATE" && object === "INDEX" && !needsTable) return undefined;
    return { action: "other", table: needsTable ? readName(cursor) : undefined, columns: [] };
  }
  if (object !== "TABLE" || [...modifiers].some((word) => !TABLE_MODIFIERS.has(word) && !word.includes(HOLE)))
    return undefined;
  if (verb !== "DROP") return verb === "CREATE" ? readCreateTable(cursor) : readAlterTable(cursor);
  cursor.eat("IF", "EXISTS");
  const table = readName(cursor);
  return table && !table.name.includes(HOLE) ? { action: "drop", table, columns: [] } : undefined;
}

/** The statements in a text that change a schema. */
export function ddlIn(text: string): DdlStatement[] {
  if (!/\b(create|alter|drop|rename)\s/i.test(text)) return [];
  let [linesAbove, counted] = [0, 0];
  return splitAt(nestSql(tokenizeSql(text, undefined, { withoutRows: true })), ";").flatMap((part) => {
    const isControlled = CONTROL_WORDS.has(part[0]?.key ?? "");
    const start = isControlled ? part.findIndex((_, position) => startsTableStatement(part, position)) : 0;
    const tokens = part.slice(start, isControlled && part.at(-1)?.key === "END" ? -1 : undefined);
    const effect = start === -1 ? undefined : effectOf(tokens);
    if (!effect) return [];
    const from = tokens[0]?.start ?? 0;
    linesAbove += text.slice(counted, from).split("\n").length - 1;
    counted = from;
    // The `;` in a trigger's body has cut it short, and only its head matters.
    const body = effect.action === "other" ? tokens.find(({ key }) => key === "BEGIN") : undefined;
    const written = body ? `${text.slice(from, body.end)} END` : text.slice(from, tokens.at(-1)?.end);
    return [{ ...effect, text: written, linesAbove }];
  });
}

/** Whether the table or one of the columns has a name that is known only at run time. */
export function hasUnknownName({ table, columns }: DdlStatement): boolean {
  return table !== undefined && [table.name, ...columns].some((name) => name.includes(HOLE));
}

export const tableKey = (table: QualifiedName | undefined): string | undefined => table?.name.toLowerCase();

/** Turns what `Sprintf`, `format` or a driver would fill in into holes. A quoted `'{}'` is a value. */
export function withFormatHoles(text: string): string {
  return text.replace(/(?<!['%])(%(\(\w+\)|\[\d\])?[sdvqI]|\{\w*\}|\?\?)(?!')/g, HOLE);
}
