import { memoize } from "@x/core/collections";
import type { SourceFile, TypeDeclaration } from "@x/syntax";
import type { Scan } from "../scan.js";

/** An annotation, or a class's header up to its body. */
const HEADER = /(@\w+|\b(?:class|record|interface)\s+\w+[^{;]*)/g;

/**
 * Parses the files that match `seed`, then those whose classes extend or are annotated with a type that `passesOn` its
 * role, and so on. Most files of a large project are never parsed.
 */
export async function searchClasses(
  scan: Scan,
  paths: readonly string[],
  seed: RegExp,
  passesOn: (type: TypeDeclaration) => boolean,
): Promise<TypeDeclaration[]> {
  const found: SourceFile[] = [];
  const left = new Set(paths);
  const wordsOf = memoize((path: string) => scan.workspace.captures(path, HEADER).join(" ").split(/\W+/));
  for (let next = scan.matching(paths, seed); next.length > 0;) {
    for (const path of next) left.delete(path);
    const parsed = await scan.parse(next);
    found.push(...parsed);
    const names = new Set(parsed.flatMap(({ types }) => types.filter(passesOn).map(({ name }) => name)));
    next = names.size === 0 ? [] : [...left].filter((path) => wordsOf(path).some((word) => names.has(word)));
  }
  return found.flatMap(({ types }) => types);
}
