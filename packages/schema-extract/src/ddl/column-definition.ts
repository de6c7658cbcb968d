import type { SqlToken } from "@x/syntax/sql";
import type { Column } from "../catalog/relation.js";
import { readCheck, readReference, type Constraint } from "./constraints.js";
import { HOLE, keySet, type Cursor } from "./cursor.js";
import type { Session } from "./session.js";

export interface ColumnDefinition {
  column: Column;
  constraints: Constraint[];
  /** MySQL's FIRST (null) and AFTER. */
  after?: string | null;
}

const ENDS_TYPE = keySet(`
  NOT NULL DEFAULT PRIMARY UNIQUE REFERENCES CHECK CONSTRAINT COLLATE GENERATED AS AUTO_INCREMENT AUTOINCREMENT IDENTITY
  COMMENT ON FIRST AFTER KEY FOREIGN INDEX CHARSET USING INVISIBLE VISIBLE SRID STORAGE COMPRESSION OPTIONS SPARSE
  ROWGUIDCOL FILESTREAM MASKED ENCRYPTED HIDDEN`);
const SERIAL = /^(small|big)?serial[248]?$/;

function typeText(tokens: readonly SqlToken[]): string {
  return tokens
    .map((token, position) => {
      if (token.children) return `(${typeText(token.children)})`;
      if (token.kind === "symbol") return token.text;
      const previous = tokens[position - 1];
      const gap = previous && previous.kind !== "symbol" ? " " : "";
      if (token.kind === "string") return `${gap}'${token.text.replaceAll("'", "''")}'`;
      return gap + (token.kind === "word" ? token.text.toLowerCase() : token.text);
    })
    .join("");
}

export function readType(cursor: Cursor): string | null {
  const first =
    cursor.dialect !== "sqlite" && cursor.peek()?.kind === "word" && !cursor.sees("AS") ? [cursor.next()] : [];
  const others = cursor.until(
    ({ key }) => ENDS_TYPE.has(key) || cursor.sees("CHARACTER", "SET") || cursor.sees("WITH", "VALUES"),
  );
  const text = typeText([...first, ...others]);
  if (text === "" || text.includes(HOLE)) return null;
  return cursor.dialect === "mssql" ? text.toLowerCase() : text;
}

/** Reads a column with its options. With `typed` false it has options only, as in a partition's definition. */
export function readColumnDefinition(session: Session, cursor: Cursor, typed = true): ColumnDefinition {
  const { dialect } = cursor;
  const nameToken = cursor.peek();
  const name = cursor.name();
  if (typed && dialect !== "sqlite" && cursor.peek()?.kind !== "word" && cursor.peek()?.kind !== "quoted")
    cursor.fail("a type");
  const type = typed ? readType(cursor) : null;
  const isSerial = dialect !== "sqlite" && SERIAL.test(type ?? "");
  const column: Column = { name, type, nullable: !isSerial, place: session.source.place(nameToken) };
  if (isSerial) column.generated = "identity";
  if (dialect === "mssql" && /^(rowversion|timestamp)$/.test(type ?? "")) column.generated = "computed";
  const definition: ColumnDefinition = { column, constraints: [] };
  let constraintName: string | undefined;
  const add = (constraint: Constraint): void => {
    definition.constraints.push({ ...constraint, name: constraint.name ?? constraintName });
    constraintName = undefined;
  };
  const addIndex = (role: "primary" | "constraint" | "index", indexName?: string): void => {
    cursor.eatAny("CLUSTERED", "NONCLUSTERED");
    // T-SQL lets a table constraint follow the last column with no comma.
    const keys =
      dialect === "mssql" && cursor.sees("(")
        ? cursor.list().map(({ tokens }) => tokens)
        : [nameToken ? [nameToken] : []];
    add({ kind: "index", name: indexName, role, unique: role !== "index", keys, tail: [], cursor });
  };
  if (isSerial && dialect === "mysql" && !(session.mariadb && cursor.holds("PRIMARY"))) addIndex("constraint");

  let referringColumns = [name];
  while (!cursor.done) {
    if (cursor.eat("CONSTRAINT")) constraintName = cursor.sees("CHECK") ? undefined : cursor.name();
    else if (cursor.eat("NOT", "NULL") || cursor.eatAny("IDENTITY", "AUTO_INCREMENT")) {
      if (cursor.key(-1) !== "NULL") column.generated = "identity";
      column.nullable = false;
      constraintName = undefined;
    } else if (cursor.eat("BY", "DEFAULT") || cursor.eat("SET", "DEFAULT")) continue;
    else if (
      cursor.sees("AS", "(") ||
      cursor.sees("AS", "ROW") ||
      (dialect === "mssql" && type === null && cursor.sees("AS"))
    ) {
      column.generated = "computed";
      cursor.next();
      add({ kind: "computed", column: name, expression: cursor.done ? [] : [cursor.next()], cursor });
    } else if (cursor.eat("PRIMARY", "KEY") || (dialect === "mysql" && cursor.eat("KEY"))) addIndex("primary");
    else if (cursor.eat("UNIQUE", "KEY") || cursor.eat("UNIQUE")) addIndex("constraint");
    else if (dialect === "mssql" && cursor.eat("INDEX")) addIndex("index", cursor.name());
    else if (cursor.eat("FOREIGN", "KEY")) referringColumns = cursor.sees("(") ? cursor.names() : [name];
    else if (cursor.eat("REFERENCES")) {
      const reference = readReference(cursor);
      if (dialect !== "mysql" || session.mariadb)
        add({ kind: "foreign key", columns: referringColumns, ...reference, cursor });
    } else if (cursor.eat("CHECK")) add(readCheck(cursor));
    else if (cursor.eat("DEFAULT")) {
      const expression = cursor.done ? [] : [cursor.next(), ...cursor.until(({ key }) => ENDS_TYPE.has(key))];
      column.default = session.defaultOf(expression);
      if (dialect === "mssql") add({ kind: "default", column: name, expression, cursor });
      constraintName = undefined;
    } else if (dialect === "mysql" && cursor.eat("FIRST")) definition.after = null;
    else if (dialect === "mysql" && cursor.eat("AFTER")) definition.after = cursor.name();
    else cursor.next();
  }
  return definition;
}
