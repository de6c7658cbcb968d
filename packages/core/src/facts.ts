// What the extractors and the validator say to each other. All of it is plain data, and becomes text only in a report.
import { compareText } from "./text.js";

export interface Place {
  /** Relative to the root, with `/`. */
  file: string;
  /** From 1. */
  line: number;
}

export type GapKind =
  /** A file or folder is unreadable, too large, or has a syntax error. */
  | "file-unread"
  /** A framework, ORM or migration tool is in use, and no stack reads it. */
  | "stack-unread"
  /** Routes are made by code that could not be followed. */
  | "routes-unread"
  /** A library serves its own well-known paths. It is reported only if a use falls there. */
  | "library-routes"
  /** A part of a path is known only at run time, or nothing was found that mounts a router. */
  | "prefix-unknown"
  /** Requests are passed on to another server. It is reported only if a use falls there. */
  | "proxy"
  /** A statement or an operation of a migration was not understood. */
  | "sql-unread"
  /** A migration was left out, or its order is unknown. */
  | "migration-unread"
  | "model-unread"
  /** The migrations use a table that they never create. It is reported only if a use falls there. */
  | "table-external"
  /** Code that may call or query was too deep or too long to follow. */
  | "uses-unread"
  /** Nothing shows which backend a client talks to. */
  | "client-unbound"
  /** One side of a seam is there, and the other was not found. */
  | "seam-lost";

/** What may be missing because of a gap. */
export type GapScope =
  | { of: "routes"; prefix: string }
  /** The columns of one table. */
  | { of: "table"; table: string }
  /** Whole tables. */
  | { of: "tables" }
  /** Calls or queries. Nothing that is provided is in doubt. */
  | { of: "uses" };

/** Something that could not be read. A result that has one is never `passed`. */
export interface Gap {
  kind: GapKind;
  scope: GapScope;
  /** A clause, as in "requests are passed to a proxy". */
  reason: string;
  place: Place;
  /** The next step, where there is a better one than the usual one for its kind. */
  hint?: string;
}

/** `file:line`. */
export function formatPlace({ file, line }: Place): string {
  return `${file}:${line}`;
}

export function comparePlaces(a: Place, b: Place): number {
  return compareText(a.file, b.file) || a.line - b.line;
}
