// Copies a tree straight out of WebAssembly memory. A cursor makes five calls for each node, and costs as much as parsing.
// The layouts are those of tree-sitter's subtree.h and parser.h, so its version is pinned and a test compares the two ways.
import { memoize } from "@x/core/collections";
import type { Language, Tree } from "#tree-sitter";
import { Node, type CopiedTree } from "./node.js";

/** A `Subtree` is two words: a small token itself if the lowest bit is set, and else the address of its data. */
const INLINE = { isInline: 1, visible: 1 << 1, extra: 1 << 3, missing: 1 << 5 } as const;
/** Words of `SubtreeHeapData`. Its children lie just before it. */
const DATA = { padding: 1, size: 4, childCount: 9, symbol: 10, flags: 11, production: 16 } as const;
const FLAGS = { visible: 1, extra: 1 << 2, missing: 1 << 9 } as const;
/** Words of `TSLanguage`. */
const LANGUAGE = { maxAliases: 9, fieldSlices: 16, fieldEntries: 17, publicSymbols: 19, aliases: 21 } as const;

const COMMENTS = new Set(["comment", "line_comment", "block_comment", "html_comment"]);

/** The binding keeps the address of each object under this key. */
const addressOf = (object: Tree | Language): number => (object as unknown as [number])[0];

interface NodeType {
  name: string;
  role: "node" | "token" | "comment";
}

const ERROR: NodeType = { name: "ERROR", role: "node" };

const nodeTypesOf = memoize((language: Language) =>
  language.types.map((name, id): NodeType => {
    const role = COMMENTS.has(name) ? "comment" : language.nodeTypeIsNamed(id) ? "node" : "token";
    return { name, role };
  }),
);

class Copier {
  readonly errorLines = new Set<number>();
  private readonly words: Int32Array;
  private readonly halves: Uint16Array;
  private readonly types: readonly NodeType[];
  private readonly fields: readonly (string | null)[];
  private readonly maxAliases: number;
  /** Where the grammar's tables start in `halves`. */
  private readonly tables: Record<"fieldSlices" | "fieldEntries" | "publicSymbols" | "aliases", number>;
  private line = 1;
  private lineStart = 0;
  private lineEnd: number;

  constructor(
    language: Language,
    heap: ArrayBuffer,
    private readonly text: string,
  ) {
    this.words = new Int32Array(heap);
    this.halves = new Uint16Array(heap);
    this.types = nodeTypesOf(language);
    this.fields = language.fields;
    const at = (word: number): number => this.words[addressOf(language) / 4 + word] as number;
    this.maxAliases = at(LANGUAGE.maxAliases) & 0xffff;
    this.tables = {
      fieldSlices: at(LANGUAGE.fieldSlices) / 2,
      fieldEntries: at(LANGUAGE.fieldEntries) / 2,
      publicSymbols: at(LANGUAGE.publicSymbols) / 2,
      aliases: at(LANGUAGE.aliases) / 2,
    };
    this.lineEnd = text.indexOf("\n");
  }

  /** The field that a production gives to one of its children. */
  private fieldOf(production: number, position: number): string | null {
    const { halves, tables } = this;
    const slice = tables.fieldSlices + 2 * production;
    const first = tables.fieldEntries + 2 * (halves[slice] as number);
    const end = first + 2 * (halves[slice + 1] as number);
    // The second half of an entry is the position, with a high byte that marks an inherited field.
    for (let entry = first; entry < end; entry += 2)
      if (halves[entry + 1] === position) return this.fields[halves[entry] as number] ?? null;
    return null;
  }

  /**
   * Adds `count` subtrees, from word `slot` on, to `parent`. A hidden one adds its own children instead, and hands its field
   * on to them. `offset` is where the padding of the first starts, in bytes of UTF-16.
   */
  copy(parent: Node, slot: number, count: number, production: number, offset: number, field: string | null): void {
    const { words, halves, tables, text } = this;
    let position = 0;
    for (const end = slot + 2 * count; slot < end; slot += 2) {
      const head = words[slot] as number;
      const data = head >>> 2;
      const isInline = (head & INLINE.isInline) !== 0;
      const flags = isInline ? head : (words[data + DATA.flags] as number);
      const bits = isInline ? INLINE : FLAGS;
      const sizes = words[slot + 1] as number;
      const padded = offset;
      const start = offset + (isInline ? (sizes >>> 16) & 0xff : (words[data + DATA.padding] as number));
      offset = start + (isInline ? sizes >>> 24 : (words[data + DATA.size] as number));

      const isExtra = (flags & bits.extra) !== 0;
      const isMapped = !isExtra && production !== 0;
      const alias = isMapped ? (halves[tables.aliases + production * this.maxAliases + position] as number) : 0;
      const fieldName = isExtra ? null : ((isMapped ? this.fieldOf(production, position) : null) ?? field);
      if (!isExtra) position++;

      let holder = parent;
      const isVisible = alias !== 0 || (flags & bits.visible) !== 0;
      if (isVisible) {
        const symbol = alias || (isInline ? (head >>> 8) & 0xff : (words[data + DATA.symbol] as number) & 0xffff);
        const type = symbol === 0xffff ? ERROR : (this.types[halves[tables.publicSymbols + symbol] as number] ?? ERROR);
        while (this.lineEnd !== -1 && this.lineEnd < start >> 1) {
          this.line++;
          this.lineStart = this.lineEnd + 1;
          this.lineEnd = text.indexOf("\n", this.lineStart);
        }
        if (type === ERROR || (flags & bits.missing) !== 0) this.errorLines.add(this.line);
        if (type.role === "token") parent.addToken(type.name);
        if (type.role !== "node") continue;
        const column = (start >> 1) - this.lineStart + 1;
        holder = new Node(type.name, fieldName, text, start >> 1, offset >> 1, this.line, column);
        parent.addChild(holder);
      }
      const children = isInline ? 0 : (words[data + DATA.childCount] as number);
      if (children === 0) continue;
      const inner = (words[data + DATA.production] as number) >>> 16;
      this.copy(holder, data - 2 * children, children, inner, padded, isVisible ? null : fieldName);
    }
  }
}

export function copyTree(tree: Tree, heap: ArrayBuffer, text: string, start: number): CopiedTree {
  const copier = new Copier(tree.language, heap, text);
  const top = new Node("", null, text, 0, 0, 1, 1);
  copier.copy(top, addressOf(tree) / 4, 1, 0, 2 * start, null);
  return { root: top.first ?? top, errorLines: [...copier.errorLines] };
}
