import type { SqlToken } from "./token.js";

/**
 * A dump's rows say nothing of its schema, and as tokens take a hundred times their size. This forgets each row of an
 * `INSERT … VALUES` but the first as soon as it closes, and each such statement that follows another.
 */
export class RowDropper {
  private statementStart = 0;
  private isInsert = false;
  private followsInsert = false;
  /** Where the first row ends, once it has. */
  private rowsEnd: number | undefined;
  private hasValues = false;
  /** Whether something other than rows follows VALUES, such as the next statement where a `;` is missing. */
  private hasTail = false;
  private depth = 0;

  /** Call with each token, once it is the last of `tokens`. */
  after({ key }: SqlToken, tokens: SqlToken[]): void {
    if (key === ";") return this.endStatement(tokens);
    if (tokens.length === this.statementStart + 1) this.isInsert = key === "INSERT" || key === "REPLACE";
    if (!this.isInsert || this.hasTail) return;
    if (key === "(") this.depth++;
    else if (key === ")" && --this.depth === 0 && this.hasValues) tokens.length = this.rowsEnd ??= tokens.length;
    else if (this.depth === 0 && key === "VALUES") this.hasValues = true;
    else if (this.depth === 0 && this.hasValues && key !== ",") this.hasTail = true;
  }

  private endStatement(tokens: SqlToken[]): void {
    const isRowsOnly = this.rowsEnd !== undefined && !this.hasTail && this.depth === 0;
    // The last token is kept, since the tokenizer looks back to where it ends.
    if (isRowsOnly && this.followsInsert) tokens.splice(this.statementStart - 1, tokens.length - this.statementStart);
    this.followsInsert = isRowsOnly;
    this.statementStart = tokens.length;
    this.isInsert = this.hasValues = this.hasTail = false;
    this.rowsEnd = undefined;
    this.depth = 0;
  }
}
