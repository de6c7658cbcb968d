import type { Node } from "@babel/types";
import type { Span } from "../source/comments.js";

export const CATEGORIES = ["TODO", "ANTI_PATTERN", "DEAD_CODE", "DUPLICATION"] as const;

export type AuditCategory = (typeof CATEGORIES)[number];
export type AuditSeverity = "HIGH" | "MED" | "LOW";

export interface AuditFinding {
  category: AuditCategory;
  severity: AuditSeverity;
  message: string;
  file: string;
  line: number;
  snippet: string;
}

export interface ParsedFile {
  file: string;
  text: string;
  /** Comments, and strings with their quotes. */
  spans: Span[];
  /** Every syntax node of its JavaScript or TypeScript, with its parent. */
  nodes: { node: Node; parent: Node | undefined }[];
  /** What lies outside the scripts of a component or page. */
  markup: string;
  /** Why its code could not be parsed. */
  syntaxError?: { message: string; line?: number };
}

/** A source file, as the categories see it. */
export interface AuditedFile extends ParsedFile {
  isTest: boolean;
  /** It belongs to a script or a command-line tool. */
  prints: boolean;
}

/** Something found at an offset of a file. */
export interface Hit {
  severity: AuditSeverity;
  message: string;
  offset: number;
}
