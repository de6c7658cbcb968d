// Loads tree-sitter and its grammars, and runs the parser.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { memoize } from "@x/core/collections";
import { Language, Parser } from "#tree-sitter";
import { copyTree } from "./copy-tree.js";
import type { CopiedTree } from "./node.js";

export type Grammar = "typescript" | "tsx" | "java" | "c_sharp" | "go" | "python";

// Found through the package's own name, which also works from inside a bundled CLI.
const packageFolder = dirname(createRequire(import.meta.url).resolve("@x/syntax/package.json"));

const compile = (name: string): WebAssembly.Module =>
  new WebAssembly.Module(readFileSync(join(packageFolder, `dist/grammars/${name}.wasm`)));

/** The characters that fit in the parser's input buffer. */
const CHUNK_LENGTH = 5119;
/** Error recovery can be very slow on text that is not code at all. */
const MAX_PARSE_STEPS_PER_CHARACTER = 2;

let runtime: Promise<void> | undefined;
let memory: WebAssembly.Memory;
/** Parsing is synchronous, so concurrent runs can share the parsers and this. */
let input = "";

/** Replaces the binding's own, which copies one character at a time and so costs a fifth as much as parsing. */
function supplyInput(buffer: number, index: number, _row: number, _column: number, lengthAddress: number): void {
  const heap = Buffer.from(memory.buffer);
  heap.writeInt32LE(heap.write(input.slice(index, index + CHUNK_LENGTH), buffer, "utf16le") / 2, lengthAddress);
}

function instantiateWasm(
  imports: { env: { memory: WebAssembly.Memory; tree_sitter_parse_callback: typeof supplyInput } },
  receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
): void {
  memory = imports.env.memory;
  imports.env.tree_sitter_parse_callback = supplyInput;
  const module = compile("web-tree-sitter");
  receive(new WebAssembly.Instance(module, imports), module);
}

export function loadRuntime(): Promise<void> {
  return (runtime ??= Parser.init({ instantiateWasm }));
}

const parserFor = memoize((grammar: Grammar) =>
  new Parser().setLanguage(Language.loadSync(compile(`tree-sitter-${grammar}`))),
);

/**
 * Parses the text and frees the tree at once, so that nothing outlives the call in WebAssembly memory.
 * The text may stand for the part of a `source` from `start` on, to which the nodes then refer.
 */
export function parseNodes(
  grammar: Grammar,
  text: string,
  source: string = text,
  start: number = 0,
): CopiedTree | undefined {
  const parser = parserFor(grammar);
  // The callback runs once for every hundred steps. Counting them, unlike a clock, gives the same result on every run.
  let allowance = 1000 + (text.length * MAX_PARSE_STEPS_PER_CHARACTER) / 10;
  // A parse that was cut short, by the allowance or by a full stack, would otherwise be resumed on this text.
  parser.reset();
  input = text;
  const tree = parser.parse(text, null, { progressCallback: () => --allowance < 0 });
  input = "";
  try {
    return tree ? copyTree(tree, memory.buffer, source, start) : undefined;
  } finally {
    tree?.delete();
  }
}
