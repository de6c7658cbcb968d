import { digestOf } from "./record.js";

/** What one patch put into a file the last time, and what it does now. A place is a path in the data, or a block's id. */
export class PatchMemory {
  /** The digests of all that the patch holds now. */
  readonly written: Set<string> = new Set();
  /** The places where an item of the user's has the merge key of one of the patch's. Both are kept. */
  readonly sharedKeys: string[] = [];
  /** Whether a value that the patch did not write is replaced. */
  replacesForeign: boolean = false;

  constructor(private readonly earlier: ReadonlySet<string> = new Set()) {}

  wrote(place: unknown, value: unknown): boolean {
    return this.earlier.has(digestOf(JSON.stringify([place, value])));
  }

  write(place: unknown, value: unknown): void {
    this.written.add(digestOf(JSON.stringify([place, value])));
  }

  replace(place: unknown, value: unknown): void {
    this.replacesForeign ||= !this.wrote(place, value);
  }
}
