import { memoize } from "@x/core/collections";
import type { Language, Parser } from "web-tree-sitter";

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

/** Nodes whose text says all. Each step of the cursor is a call into WebAssembly, so none is spent on looking inside. */
const LEAVES = new Set([
  "identifier",
  "type_identifier",
  "field_identifier",
  "property_identifier",
  "package_identifier",
]);

const namedTypes = memoize((language: Language) => language.types.map((_, id) => language.nodeTypeIsNamed(id)));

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
  const { types } = tree.language;
  const isNamed = namedTypes(tree.language);
  const errorLines = new Set<number>();
  let line = 1;
  let lineStart = 0;
  let lineEnd = text.indexOf("\n");

  const copy = (type: string): Node => {
    const start = cursor.startIndex;
    while (lineEnd !== -1 && lineEnd < start) {
      line++;
      lineStart = lineEnd + 1;
      lineEnd = text.indexOf("\n", lineStart);
    }
    return new Node(type, cursor.currentFieldName, text, start, cursor.endIndex, line, start - lineStart + 1);
  };

  try {
    const root = copy(cursor.nodeType);
    if (root.type === "ERROR") errorLines.add(root.line);
    const parents = cursor.gotoFirstChild() ? [root] : [];
    for (let parent = parents.at(-1); parent; parent = parents.at(-1)) {
      const id = cursor.nodeTypeId;
      const type = types[id] || "ERROR";
      if (hasError && (cursor.nodeIsMissing || type === "ERROR")) errorLines.add(cursor.startPosition.row + 1);
      if (isNamed[id] === false) parent.tokens.push(type);
      else if (!COMMENTS.has(type)) {
        const node = copy(type);
        parent.children.push(node);
        if (!LEAVES.has(type) && cursor.gotoFirstChild()) {
          parents.push(node);
          continue;
        }
      }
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
