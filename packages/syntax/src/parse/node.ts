/** Most nodes have no children or no tokens, and share this until they get one. */
const NONE: never[] = [];

/** A named node of the concrete tree, copied out of WebAssembly memory. */
export class Node {
  children: readonly Node[] = NONE;
  /** Its keywords and punctuation. */
  tokens: readonly string[] = NONE;

  constructor(
    readonly type: string,
    readonly fieldName: string | null,
    readonly source: string,
    readonly start: number,
    readonly end: number,
    readonly line: number,
    readonly column: number,
  ) {}

  addChild(child: Node): void {
    if (this.children === NONE) this.children = [child];
    else (this.children as Node[]).push(child);
  }

  addToken(token: string): void {
    if (this.tokens === NONE) this.tokens = [token];
    else (this.tokens as string[]).push(token);
  }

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
    const { children } = this;
    for (let index = 0; index < children.length; index++)
      if (children[index]?.fieldName === name) return children[index];
    return undefined;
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

export interface CopiedTree {
  root: Node;
  errorLines: number[];
}
