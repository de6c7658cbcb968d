// Prisma's schema language, as far as tables need it.
import type { Place } from "@x/core/facts";

/** A string, a bare word or a call such as `title(sort: Desc)` gives its text; a list gives its items. */
export type Argument = string | Argument[];

export interface Attribute {
  name: string;
  /** Positional ones are keyed `0`, `1` and so on. */
  args: Map<string, Argument>;
  place: Place;
}

export interface Field {
  name: string;
  type: string;
  isList: boolean;
  isOptional: boolean;
  attributes: Attribute[];
  place: Place;
}

export interface Block {
  keyword: string;
  name: string;
  fields: Field[];
  attributes: Attribute[];
  /** The `key = "value"` lines of a datasource. */
  settings: Map<string, Argument>;
  place: Place;
  /** The first line that could not be read. */
  problem?: Place;
}

const TOKEN = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"|@@?[\w.]+|[\p{L}\p{N}_][\p{L}\p{N}_.-]*|\S|\n/gu;
const MAX_NESTING = 32;
const isWord = (token: string): boolean => /^[\p{L}\p{N}_]/u.test(token);

class Reader {
  private readonly tokens: { text: string; line: number }[] = [];
  private at = 0;

  constructor(
    private readonly file: string,
    text: string,
  ) {
    let line = 1;
    for (const [token] of text.matchAll(TOKEN)) {
      if (!/^\/[/*]/.test(token)) this.tokens.push({ text: token, line });
      line += token.split("\n").length - 1;
    }
  }

  get place(): Place {
    return { file: this.file, line: (this.tokens[this.at] ?? this.tokens.at(-1))?.line ?? 1 };
  }

  /** Empty at the end. */
  peek(ahead = 0): string {
    return this.tokens[this.at + ahead]?.text ?? "";
  }

  next(): string {
    return this.tokens[this.at++]?.text ?? "";
  }

  take(token: string): boolean {
    return this.peek() === token && this.next() === token;
  }
}

function readArguments(reader: Reader, close: string, depth: number): Map<string, Argument> {
  const args = new Map<string, Argument>();
  while (!["", "}"].includes(reader.peek()) && !reader.take(close)) {
    if (reader.take(",") || reader.take("\n")) continue;
    const key = reader.peek(1) === ":" ? reader.next() : String(args.size);
    reader.take(":");
    args.set(key, readValue(reader, depth + 1));
  }
  return args;
}

function readValue(reader: Reader, depth = 0): Argument {
  const token = reader.next();
  if (depth > MAX_NESTING) return token;
  if (token === "[") return [...readArguments(reader, "]", depth).values()];
  if (reader.take("(")) readArguments(reader, ")", depth);
  return token.startsWith('"') ? token.slice(1, -1).replace(/\\(.)/g, "$1") : token;
}

function readAttributes(reader: Reader): Attribute[] {
  const attributes: Attribute[] = [];
  while (reader.peek().startsWith("@")) {
    const { place } = reader;
    const name = reader.next().replace(/^@+/, "");
    attributes.push({
      name,
      place,
      args: reader.take("(") ? readArguments(reader, ")", 0) : new Map<string, Argument>(),
    });
  }
  return attributes;
}

function readLine(reader: Reader, block: Block): void {
  const { place } = reader;
  if (reader.peek().startsWith("@@")) block.attributes.push(...readAttributes(reader));
  else if (block.keyword === "enum" && isWord(reader.peek())) {
    const name = reader.next();
    block.fields.push({
      name,
      type: block.name,
      isList: false,
      isOptional: false,
      attributes: readAttributes(reader),
      place,
    });
    return;
  } else if (reader.peek(1) === "=") {
    const key = reader.next();
    reader.next();
    block.settings.set(key, readValue(reader));
  } else if (isWord(reader.peek()) && isWord(reader.peek(1))) {
    const [name, word] = [reader.next(), reader.next()];
    const native = reader.take("(") ? readArguments(reader, ")", 0).get("0") : undefined;
    const isList = reader.take("[") && reader.take("]");
    const isOptional = reader.take("?");
    block.fields.push({
      name,
      type: typeof native === "string" ? native : word,
      isList,
      isOptional,
      attributes: readAttributes(reader),
      place,
    });
  }
  while (!["", "}"].includes(reader.peek()) && !reader.take("\n")) {
    if (block.keyword !== "enum") block.problem ??= place;
    reader.next();
  }
}

const startsBlock = (reader: Reader): boolean =>
  isWord(reader.peek()) && isWord(reader.peek(1)) && reader.peek(2) === "{";

/** The blocks of a file, and the first line outside them that makes no sense. */
export function parseSchema(file: string, text: string): { blocks: Block[]; problem?: Place } {
  const reader = new Reader(file, text);
  const blocks: Block[] = [];
  let problem: Place | undefined;
  while (reader.peek() !== "") {
    const { place } = reader;
    if (!startsBlock(reader)) {
      if (reader.next() !== "\n") problem ??= place;
      continue;
    }
    const block: Block = {
      keyword: reader.next(),
      name: reader.next(),
      fields: [],
      attributes: [],
      settings: new Map(),
      place,
    };
    blocks.push(block);
    reader.next();
    while (!["", "}"].includes(reader.peek()) && !startsBlock(reader)) readLine(reader, block);
    if (!reader.take("}")) block.problem ??= reader.place;
  }
  return { blocks, problem };
}
