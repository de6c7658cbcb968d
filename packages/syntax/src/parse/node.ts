import type { Parser } from "web-tree-sitter";

/** A named node of the concrete tree, copied out of WebAssembly memory. */
export class Node {
  readonly children: Node[] = [];
  /** Its keywords and punctuation. */
  readonly tokens: string[] = [];

  constructor(
    readonly type: string,
    readonly fieldName: string | null,
    readonly source: string,
    readonly start: number,
    readonly end: number,
    readonly line: number,
    readonly column: number,
  ) {}

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  get first(): Node | undefined {
    return this.children[0];
  }

  get last(): Node | undefined {
    return this.children.at(-1);
  }

  field(name: string): Node | undefined {
    return this.children.find((child) => child.fieldName === name);
  }

  fields(name: string): Node[] {
    return this.children.filter((child) => child.fieldName === name);
  }

  child(type: string): Node | undefined {
    return this.children.find((child) => child.type === type);
  }

  ofType(...types: string[]): Node[] {
    return this.children.filter((child) => types.includes(child.type));
  }

  has(token: string): boolean {
    return this.tokens.includes(token);
  }
}

const COMMENTS = new Set(["comment", "line_comment", "block_comment", "html_comment"]);

/** Error recovery can be very slow on text that is not code at all. */
const MAX_PARSE_STEPS_PER_CHARACTER = 2;

/** Parses the text and frees the tree at once, so that nothing outlives the call in WebAssembly memory. */
export function parseNodes(parser: Parser, text: string): { root: Node; errorLines: number[] } | undefined {
  // The callback runs once for every hundred steps. Counting them, unlike a clock, gives the same result on every run.
  let allowance = 1000 + (text.length * MAX_PARSE_STEPS_PER_CHARACTER) / 10;
  // A parse that was cut short, by the allowance or by a full stack, would otherwise be resumed on this text.
  parser.reset();
  const tree = parser.parse(text, null, { progressCallback: () => --allowance < 0 });
  if (!tree) return undefined;
  const cursor = tree.walk();
  const { hasError } = tree.rootNode;
  const errorLines = new Set<number>();
  let line = 1;
  let lineStart = 0;
  let lineEnd = text.indexOf("\n");

  const copy = (): Node => {
    const start = cursor.startIndex;
    while (lineEnd !== -1 && lineEnd < start) {
      line++;
      lineStart = lineEnd + 1;
      lineEnd = text.indexOf("\n", lineStart);
    }
    return new Node(
      cursor.nodeType,
      cursor.currentFieldName,
      text,
      start,
      cursor.endIndex,
      line,
      start - lineStart + 1,
    );
  };

  try {
    const root = copy();
    if (root.type === "ERROR") errorLines.add(root.line);
    const parents = cursor.gotoFirstChild() ? [root] : [];
    for (let parent = parents.at(-1); parent; parent = parents.at(-1)) {
      if (hasError && (cursor.nodeIsMissing || cursor.nodeType === "ERROR"))
        errorLines.add(cursor.startPosition.row + 1);
      if (cursor.nodeIsNamed) {
        const node = copy();
        if (!COMMENTS.has(node.type)) parent.children.push(node);
        if (cursor.gotoFirstChild()) {
          parents.push(node);
          continue;
        }
      } else parent.tokens.push(cursor.nodeType);
      while (parents.length > 0 && !cursor.gotoNextSibling()) {
        cursor.gotoParent();
        parents.pop();
      }
    }
    return { root, errorLines: [...errorLines] };
  } finally {
    cursor.delete();
    tree.delete();
  }
}
