const COMMENT_LINE = /^\s*(\/\/|\/\*|\*|#(?!\[))/;
const COMMENT_OR_STRING = /(\/\/.*|\/\*[\s\S]*?\*\/)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`/g;
const PYTHON_COMMENT_OR_STRING =
  /(#.*|(?<=:\s*[ru]?)(?:"""[\s\S]*?"""|'''[\s\S]*?'''))|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;

const indentOf = (line: string): number => line.search(/\S/);

/** The comments between a line, from 1, and the code before it. */
export function commentsAbove(lines: readonly string[], line: number): string {
  // Python does not close a block, so a deeper comment still belongs to the test before.
  const depth = indentOf(lines[line - 1] ?? "") + 1;
  let first = line - 1;
  for (; first > 0; first--) {
    const text = lines[first - 1] ?? "";
    if (text.trim() !== "" && !(COMMENT_LINE.test(text) && indentOf(text) <= depth)) break;
  }
  return lines.slice(first, line - 1).join("\n");
}

/** The comments and docstrings in a piece of code. */
export function commentsIn(code: string, isPython: boolean): string {
  return [...code.matchAll(isPython ? PYTHON_COMMENT_OR_STRING : COMMENT_OR_STRING)]
    .map(([, comment]) => comment ?? "")
    .join("\n");
}

/** The docstring of the Python class that starts at a line. */
export function classDocstring(lines: readonly string[], line: number): string {
  const opening = lines.slice(line - 1, line + 60).join("\n");
  return /^[^:]*:\s*[ru]?("""|''')([\s\S]*?)\1/.exec(opening)?.[2] ?? "";
}

/** The comments, and Python's docstring, with which a file opens. */
export function fileHeader(text: string, isPython: boolean): string {
  const piece = isPython ? /\s*(#.*|[ru]?("""|''')[\s\S]*?\2)/gy : /\s*(\/\/.*|\/\*[\s\S]*?\*\/)/gy;
  return text.match(piece)?.join("") ?? "";
}
