import type { SqlToken } from "@x/syntax/sql";
import type { QualifiedName } from "../catalog/relation.js";
import { POSTGRES_NAME_BYTES, clipToBytes } from "../catalog/server-names.js";
import type { Dialect } from "../facts/tables.js";

/** Stands in SQL text for a part that is known only at run time. The tokenizer takes it for a letter. */
export const HOLE = "\uE000";

/** Ends the reading of one statement. */
export class NotUnderstood extends Error {
  constructor(
    reason: string,
    readonly token: SqlToken | undefined,
  ) {
    super(reason);
  }
}

export function keySet(keys: string): ReadonlySet<string> {
  return new Set(keys.trim().split(/\s+/));
}

export function isName(token: SqlToken | undefined): boolean {
  return token?.kind === "word" || token?.kind === "quoted";
}

function foldAscii(text: string): string {
  const lowerCased = text.toLowerCase();
  return lowerCased === text ? text : text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/** The name that a token stands for, as the server would store it. */
export function storedName({ kind, text }: SqlToken, dialect: Dialect): string {
  if (dialect !== "postgres") return text;
  const name = kind === "word" ? foldAscii(text) : text;
  return name.length * 3 > POSTGRES_NAME_BYTES ? clipToBytes(name, POSTGRES_NAME_BYTES) : name;
}

/** Splits at a key, but not inside the brackets of an array. */
export function splitAt(tokens: readonly SqlToken[], separator = ","): SqlToken[][] {
  let part: SqlToken[] = [];
  const parts = [part];
  let brackets = 0;
  for (const token of tokens) {
    brackets += token.key === "[" ? 1 : token.key === "]" ? -1 : 0;
    if (token.key === separator && brackets <= 0) parts.push((part = []));
    else part.push(token);
  }
  return parts.filter(({ length }) => length > 0);
}

/** Every token, with those inside parentheses. */
export function flatten(tokens: readonly SqlToken[], into: SqlToken[] = []): SqlToken[] {
  for (const token of tokens) {
    into.push(token);
    if (token.children) flatten(token.children, into);
  }
  return into;
}

/** Reads through the tokens of a statement, or of a part of one. */
export class Cursor {
  private position = 0;

  constructor(
    readonly tokens: readonly SqlToken[],
    readonly dialect: Dialect,
  ) {}

  get done(): boolean {
    return this.position >= this.tokens.length;
  }

  peek(ahead = 0): SqlToken | undefined {
    return this.tokens[this.position + ahead];
  }

  key(ahead = 0): string {
    return this.tokens[this.position + ahead]?.key ?? "";
  }

  next(): SqlToken {
    const token = this.peek() ?? this.fail("more");
    this.position++;
    return token;
  }

  // The hottest path of a replay, hence the plain loop.
  private matches(keys: readonly string[]): boolean {
    for (let ahead = 0; ahead < keys.length; ahead++)
      if (this.tokens[this.position + ahead]?.key !== keys[ahead]) return false;
    return true;
  }

  sees(...keys: string[]): boolean {
    return this.matches(keys);
  }

  /** Passes these keys if they come next, in this order. */
  eat(...keys: string[]): boolean {
    if (!this.matches(keys)) return false;
    this.position += keys.length;
    return true;
  }

  /** Passes the next token if it is one of these, and returns its key. */
  eatAny(...keys: string[]): string | undefined {
    return keys.includes(this.key()) ? this.next().key : undefined;
  }

  expect(...keys: string[]): void {
    if (!this.eat(...keys)) this.fail(keys.join(" "));
  }

  fail(expected: string): never {
    const token = this.peek();
    const found = token ? `"${(token.text || token.key).slice(0, 40)}"` : "the end";
    throw new NotUnderstood(`expected ${expected} but found ${found}`, token ?? this.tokens.at(-1));
  }

  /** Passes and returns the tokens before the first that `stops`. */
  until(stops: (token: SqlToken) => boolean): SqlToken[] {
    const start = this.position;
    for (let token = this.tokens[start]; token && !stops(token);) token = this.tokens[++this.position];
    return this.tokens.slice(start, this.position);
  }

  rest(): SqlToken[] {
    const rest = this.tokens.slice(this.position);
    this.position = this.tokens.length;
    return rest;
  }

  /** Whether the key is among the tokens still to come, outside parentheses. */
  holds(key: string): boolean {
    return this.tokens.some((token, position) => position >= this.position && token.key === key);
  }

  over(tokens: readonly SqlToken[]): Cursor {
    return new Cursor(tokens, this.dialect);
  }

  /** One cursor for each of the comma-separated parts that remain. */
  parts(): Cursor[] {
    return splitAt(this.rest()).map((part) => this.over(part));
  }

  /** One cursor for each item in the parentheses that come next. */
  list(): Cursor[] {
    if (!this.sees("(")) this.fail("(");
    return this.over(this.next().children ?? []).parts();
  }

  name(): string {
    const token = this.peek();
    const isStringName = token?.kind === "string" && this.dialect === "sqlite";
    if (!token || !(isName(token) || isStringName) || token.text.includes(HOLE)) this.fail("a name");
    return storedName(this.next(), this.dialect);
  }

  names(): string[] {
    return this.list().map((item) => item.name());
  }

  /** The parts of `a.b.c`. T-SQL's `a..c` has an empty one. */
  path(): string[] {
    const parts = [this.name()];
    while (this.eat(".")) parts.push(this.sees(".") ? "" : this.name());
    return parts;
  }

  qualifiedName(): QualifiedName {
    return nameFromPath(this.path());
  }
}

export function nameFromPath(path: readonly string[]): QualifiedName {
  return { schema: path.at(-2), name: path.at(-1) ?? "" };
}
