import type { SqlToken } from "@x/syntax/sql";
import { Cursor, splitAt } from "../ddl/cursor.js";
import type { Source } from "../ddl/session.js";
import { readStatementHead } from "../ddl/statement.js";
import type { Dialect } from "../facts/tables.js";
import type { Step } from "./steps.js";

/** A stored function or procedure, kept because a later statement may call it. */
export interface Routine {
  name: string;
  parameters: { name: string; fallback: SqlToken[] }[];
  /** Its steps, or in PostgreSQL the string that holds them. */
  body: Step[] | SqlToken;
  source: Source;
}

const MAY_CHANGE_SCHEMA = /\b(create|alter|drop|rename|exec|execute|call|perform)\b/i;

export function readRoutine(
  { header, body }: Step & { kind: "routine" },
  source: Source,
  dialect: Dialect,
): Routine | undefined {
  const cursor = new Cursor(header, dialect);
  const { object = "" } = readStatementHead(cursor);
  if (!["FUNCTION", "PROCEDURE", "PROC"].includes(object)) return undefined;
  cursor.eat("IF", "NOT", "EXISTS");
  const name = cursor
    .until(({ kind }) => kind === "group" || kind === "parameter")
    .at(-1)
    ?.text.toLowerCase();
  const parameters = splitAt(cursor.peek()?.children ?? cursor.rest()).map((tokens) => {
    const parameter = cursor.over(tokens);
    parameter.eatAny("IN", "OUT", "INOUT", "VARIADIC");
    const parameterName = parameter.peek()?.text.toLowerCase() ?? "";
    parameter.until(({ key }) => key === "DEFAULT" || key === "=");
    return { name: parameterName, fallback: parameter.rest().slice(1) };
  });
  const text = header.find(({ kind }, position) => kind === "string" && header[position - 1]?.key === "AS");
  if (name === undefined) return undefined;
  // Calls of a routine that only reads and writes rows need not be followed.
  return { name, parameters, body: text && MAY_CHANGE_SCHEMA.test(text.text) ? text : body, source };
}

export interface Call {
  name: string;
  args: { name: string | undefined; value: SqlToken[] }[];
}

/** The call of the routine named by `name`, with arguments that may be named, as in `a => 1` or `@a = 1`. */
export function readCall(name: SqlToken, args: readonly SqlToken[]): Call {
  return {
    name: name.text.toLowerCase(),
    args: splitAt(args).map((tokens) => {
      const [first, second] = tokens;
      const isNamed =
        second?.key === "=>" || second?.key === ":=" || (second?.key === "=" && first?.kind === "parameter");
      return isNamed ? { name: first?.text.toLowerCase(), value: tokens.slice(2) } : { name: undefined, value: tokens };
    }),
  };
}

/** The argument for a parameter, by name or else by position. */
export function argumentFor({ args }: Call, name: string, position: number): SqlToken[] | undefined {
  const positional = args[position]?.name === undefined ? args[position] : undefined;
  return (args.find((arg) => arg.name === name) ?? positional)?.value;
}
