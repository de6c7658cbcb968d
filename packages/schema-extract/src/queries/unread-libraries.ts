// Query libraries that are recognised and not read. Without a word of them, a project with two plain queries would pass.
import type { Gap } from "@x/core/facts";
import { searchMany } from "@x/core/files";
import { anyOf } from "@x/core/text";
import { languageOf, summaryOf } from "@x/syntax";
import type { Sources } from "../source/sources.js";

/** By the module that is imported. */
const LIBRARIES: readonly [module: string, name: string][] = [
  ["objection", "Objection.js"],
  ["bookshelf", "Bookshelf"],
  ["github.com/Masterminds/squirrel", "Squirrel"],
  ["github.com/doug-martin/goqu", "goqu"],
  ["github.com/uptrace/bun", "Bun"],
  ["github.com/gobuffalo/pop", "Pop"],
  ["org.jooq", "jOOQ"],
  ["pypika", "PyPika"],
  ["SqlKata", "SqlKata"],
];
const MAY_IMPORT = anyOf(LIBRARIES.map(([module]) => module));

/** One gap for each library, at the first file that imports it. */
export async function unreadLibraries(sources: Sources, files: readonly string[]): Promise<Gap[]> {
  const gaps = new Map<string, Gap>();
  for (const path of await searchMany(sources.workspace, files.filter(languageOf), MAY_IMPORT)) {
    const text = sources.workspace.read(path) ?? "";
    for (const [module, name] of LIBRARIES.filter(([wanted]) => !gaps.has(wanted) && text.includes(wanted))) {
      const file = (await sources.scanner()).file(path);
      const isWanted = (imported: string): boolean =>
        imported.startsWith(module) && /^([./]|$)/.test(imported.slice(module.length));
      if (!file || ![...summaryOf(file).imports].some(isWanted)) continue;
      const place = { file: path, line: file.imports.find((imported) => isWanted(imported.module))?.line ?? 1 };
      gaps.set(module, {
        kind: "stack-unread",
        scope: { of: "uses" },
        reason: `the queries that ${name} builds are not read`,
        place,
      });
    }
  }
  return [...gaps.values()];
}
