import { countOf } from "@x/core/text";
import type { AuditFinding, AuditedFile } from "./model.js";

/** Three plain words in a row: a message or a query. A key, a path, a flag or a list of CSS classes is its own name. */
const SENTENCE = /(^|\s)\p{L}+,? \p{L}+,? \p{L}+([\s.,:!?]|$)/u;
const CLASS_LIST = /^(?=.*\w-\w)[a-z\d\s:/[\].%-]+$/;

export interface Literal {
  value: string;
  file: string;
  line: number;
}

/** The sentences of product code, which drift apart when one copy is edited. Tests repeat theirs on purpose. */
export function literalsIn({ spans, isTest }: AuditedFile): { value: string; offset: number }[] {
  if (isTest) return [];
  return spans.flatMap(({ kind, start, text }) => {
    const value = text.slice(1, -1);
    const isWhole = kind === "string" && value.length >= 12 && value.length <= 80 && !/\$\{|\n/.test(value);
    return isWhole && SENTENCE.test(value) && !CLASS_LIST.test(value) ? { value, offset: start } : [];
  });
}

/** One finding for each literal seen three times or more over two files or more, at its first place. */
export function duplication(literals: readonly Literal[]): AuditFinding[] {
  const groups = new Map<string, { first: Literal; count: number; files: Set<string> }>();
  for (const literal of literals) {
    const group = groups.get(literal.value) ?? { first: literal, count: 0, files: new Set() };
    group.count++;
    group.files.add(literal.file);
    groups.set(literal.value, group);
  }
  return [...groups.values()]
    .filter(({ count, files }) => count >= 3 && files.size >= 2)
    .map(({ first: { value, file, line }, count, files }) => {
      const message = `"${value}" is written ${count} times in ${countOf(files.size, "file")}`;
      return { category: "DUPLICATION", severity: "LOW", message, file, line, snippet: value };
    });
}
