// Reads a C# file's declarations, and the body of each method only when it is asked for. A file that is opened to find a
// type is mostly bodies that nothing runs.
import { lazy } from "@x/core/collections";
import { lowerCSharp } from "../lower/csharp/statements.js";
import type { Lowering } from "../lower/build.js";
import type { SourceFile, Statement } from "../tree.js";
import { parseNodes } from "./grammars.js";
import { MAX_CHARACTERS, emptyFile } from "./parse-file.js";

/** A method's signature, as far as the brace of its body. A constructor has no result type, and so does not match. */
const METHOD =
  /^([ \t]*)(?:public|private|protected|internal) (?!.*\b(?:class|record|struct|operator)\b)[^\n=;{}]+? \w+(?:<[\w, ]+>)?\([^;{}]*\)\s*\{\n/gm;
const BRACE_OR_TEXT =
  /([{}])|\/\/.*|\/\*[^]*?\*\/|"""[^]*?"""|@\$?"(?:[^"]|"")*"|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\]|\\.)'/g;
/** For less, a whole tree, which all readers share, is the cheaper. */
const MIN_SAVING = 1500;

/** Whether the first brace closes at the very end. */
function isOneBlock(code: string): boolean {
  let depth = 0;
  for (const { 1: brace, index } of code.matchAll(BRACE_OR_TEXT))
    if (brace && (depth += brace === "{" ? 1 : -1) === 0) return index === code.length - 1;
  return false;
}

/** From the start of each body to its end, where both the indentation and the braces show it. */
function bodiesIn(text: string): Map<number, number> {
  const bodies = new Map<number, number>();
  let reached = 0;
  for (const { 0: signature, 1: indent = "", index } of text.matchAll(METHOD)) {
    const start = index + signature.length - 2;
    const closing = start < reached ? -1 : text.indexOf(`\n${indent}}`, start);
    if (closing === -1) continue;
    reached = closing + indent.length + 2;
    const code = text.slice(start, reached);
    if (!/^\s*#(if|el|endif)/m.test(code) && isOneBlock(code)) bodies.set(start, reached);
  }
  return bodies;
}

export interface Outline {
  file: SourceFile;
  /** Reads the bodies that are left. */
  complete(): void;
}

/** Undefined when the whole file had better be parsed. A body that does not parse adds to `errorLines` when it is read. */
export function parseOutline(path: string, text: string): Outline | undefined {
  const bodies = text.length > MAX_CHARACTERS ? new Map<number, number>() : bodiesIn(text);
  let code = "";
  let saving = 0;
  for (const [start, end] of bodies) {
    code += text.slice(code.length, start + 1) + " ".repeat(end - start - 2);
    saving += end - start;
  }
  const parsed = saving < MIN_SAVING ? undefined : parseNodes("c_sharp", code + text.slice(code.length), text);
  if (parsed?.errorLines.length !== 0) return undefined;

  const file = emptyFile(path, "csharp", text);
  const readBody = (start: number, line: number, at: Lowering): Statement[] => {
    const body = parseNodes("c_sharp", text.slice(start, bodies.get(start)), text, start);
    file.errorLines.push(...(body?.errorLines ?? [line]));
    const statements = body ? lowerCSharp(body.root, at) : [];
    const [block] = statements;
    return block?.kind === "block" && statements.length === 1 ? block.body : statements;
  };
  const deferred: (() => unknown)[] = [];
  const defer: Lowering["defer"] = (declaration, { start, line }, at) => {
    if (!bodies.has(start)) return;
    const get = lazy(() => readBody(start, line, at));
    Object.defineProperty(declaration, "body", { get });
    deferred.push(get);
  };
  file.body = lowerCSharp(parsed.root, { file, namespace: "", defer });
  return deferred.length === bodies.size ? { file, complete: () => deferred.forEach((read) => read()) } : undefined;
}
