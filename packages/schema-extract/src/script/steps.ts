import type { SqlToken } from "@x/syntax/sql";

export interface Branch {
  /** Absent for ELSE. */
  condition?: SqlToken[];
  body: Step[];
}

/** A statement, or a piece of control flow around statements. */
export type Step =
  | { kind: "statement"; tokens: SqlToken[]; isTopLevel?: boolean }
  | { kind: "if"; branches: Branch[]; start: SqlToken }
  | { kind: "loop"; header: SqlToken[]; body: Step[]; start: SqlToken }
  /** With `handler`, a statement that fails ends the body. With `continues`, it is only passed over. */
  | { kind: "block"; body: Step[]; handler?: Step[]; continues?: boolean }
  | { kind: "routine"; header: SqlToken[]; body: Step[] };

/** Real scripts nest a handful of levels. Past this, control flow is read as plain statements. */
export const MAX_NESTING = 100;
