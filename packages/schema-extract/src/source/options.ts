// Finds where a program configures a library, from its tree.
import { XError } from "@x/core/errors";
import type { Place } from "@x/core/facts";
import { parseJson } from "@x/core/json";
import {
  visit,
  type CallExpression,
  type Expression,
  type Primitive,
  type SourceFile,
  type SyntaxNode,
} from "@x/syntax";
import type { Sources } from "./sources.js";

export interface WrittenOption extends Place {
  value: Expression;
  /** Absent in a JSON file. */
  source?: SourceFile;
}

/** Visits a file's code and its classes' decorators, with the line of the last node that had one. */
function visitFile(file: SourceFile, visitor: (node: SyntaxNode, line: number) => void): void {
  let line = 1;
  const decorators = file.types.flatMap(({ annotations }) => annotations.map(({ expression }) => expression));
  visit([...file.body, ...decorators], (node) => {
    if ("line" in node) line = node.line;
    visitor(node, line);
  });
}

/** Each `key: value` of an object or struct literal, and each `key=value` argument. */
export function optionsIn(source: SourceFile, key: string): WrittenOption[] {
  const found: WrittenOption[] = [];
  visitFile(source, (node, line) => {
    const properties = "properties" in node ? (node.properties ?? []).filter((property) => property.key === key) : [];
    const named = "args" in node ? node.args.filter(({ name }) => name === key) : [];
    for (const { value } of [...properties, ...named])
      found.push({ value, source, file: source.path, line: "line" in value ? value.line : line });
  });
  return found;
}

function optionsInJson(file: string, text: string, key: string): WrittenOption[] {
  const found: WrittenOption[] = [];
  const pending: unknown[] = [];
  try {
    pending.push(parseJson(text, file, { lenient: true }));
  } catch (error) {
    // The program could not read it either.
    if (!(error instanceof XError)) throw error;
  }
  for (const holder of pending) {
    for (const [name, value] of typeof holder === "object" ? Object.entries<unknown>({ ...holder }) : []) {
      if (typeof value === "object") pending.push(value);
      else if (name === key)
        found.push({ value: { kind: "literal", value: value as Primitive, line: 1 }, file, line: 1 });
    }
  }
  return found;
}

/** The options of this name in the source and JSON files whose path matches. Only those whose text has `sign` are parsed. */
export function findOptions(
  sources: Sources,
  path: RegExp,
  key: string,
  sign: RegExp = new RegExp(`\\b${key}\\b`),
): WrittenOption[] {
  return [
    ...[...sources.scan(path, sign)].flatMap((file) => optionsIn(file, key)),
    ...sources
      .search(path, sign)
      .flatMap(({ file, text }) => (file.endsWith(".json") ? optionsInJson(file, text, key) : [])),
  ];
}

/** The value of a literal, or the default in `process.env.X ?? "default"`. */
export function literalOf(option: Pick<WrittenOption, "value"> | undefined): Primitive {
  if (!option) return undefined;
  const { value } = option;
  if (value.kind === "cast") return literalOf(value);
  if (value.kind === "binary" && (value.operator === "??" || value.operator === "||"))
    return literalOf({ value: value.right });
  if (value.kind === "template" && value.parts.every((part) => typeof part === "string")) return value.parts.join("");
  return value.kind === "literal" ? value.value : undefined;
}

export interface WrittenCall extends Place {
  name: string;
  node: CallExpression;
  source: SourceFile;
}

/** The calls, in the files whose path matches, of functions and methods whose whole name matches `name`. */
export function findCalls(
  sources: Sources,
  path: RegExp,
  name: string,
  sign: RegExp = new RegExp(`\\b(?:${name})\\b`),
): WrittenCall[] {
  const whole = new RegExp(`^(?:${name})$`);
  return [...sources.scan(path, sign)].flatMap((source) => {
    const found: WrittenCall[] = [];
    visitFile(source, (node) => {
      if ("callee" in node && "name" in node.callee && whole.test(node.callee.name))
        found.push({ name: node.callee.name, node, source, file: source.path, line: node.line });
    });
    return found.sort((a, b) => a.line - b.line || a.node.column - b.node.column);
  });
}
