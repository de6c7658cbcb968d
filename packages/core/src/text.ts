import { readFileSync, statSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import escapeRegExp from "escape-string-regexp";
import { XError } from "./errors.js";
import { fileError } from "./file-error.js";
import { assertReadable } from "./files/confine.js";

const MAX_TEXT_BYTES = 256 * 2 ** 20;

/** Drops a byte order mark and turns CRLF and CR into LF. */
export function normalizeText(text: string): string {
  const body = text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
  return body.includes("\r") ? body.replace(/\r\n?/g, "\n") : body;
}

/** UTF-8, or UTF-16 with a byte order mark, as text with LF line ends. Any other byte becomes U+FFFD. */
export function decodeText(bytes: Uint8Array): string {
  return normalizeText(legacyHookDecode(bytes, "utf-8"));
}

/** Reads a text file. Errors call it `name`. */
export function readText(path: string, name: string = path, maxBytes: number = MAX_TEXT_BYTES): string {
  assertReadable(path, name);
  let bytes: Buffer | undefined;
  try {
    if (statSync(path).size <= maxBytes) bytes = readFileSync(path);
  } catch (error) {
    throw fileError("read", name, error);
  }
  if (bytes) return decodeText(bytes);
  throw new XError("file-too-large", `is larger than the limit of ${maxBytes / 2 ** 20} MB`, {
    file: name,
    hint: "Split it, or leave it out.",
  });
}

export interface Position {
  line: number;
  column: number;
}

/** Returns a function from an offset in the text to its line and column, both from 1. */
export function positionFinder(text: string): (offset: number) => Position {
  const starts = [0];
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return (offset) => {
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
  };
}

/** Orders by code unit, so that output does not depend on the locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** `1 table`, `2 tables`. */
export function countOf(count: number, singular: string, plural: string = `${singular}s`): string {
  return `${count} ${count === 1 ? singular : plural}`;
}

/** The first few names, and how many more there are. */
export function listOf(names: readonly string[], shown: number = 5): string {
  return names.slice(0, shown).join(", ") + (names.length > shown ? ` and ${names.length - shown} more` : "");
}

/** Matches any of the texts as it is written. With none, it matches nothing. */
export function anyOf(texts: readonly string[]): RegExp {
  return new RegExp(texts.length > 0 ? texts.map(escapeRegExp).join("|") : "(?!)");
}

export { escapeRegExp };
