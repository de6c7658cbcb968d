// What shows that a project uses a stack. The text of a file only decides whether it is parsed.
import type { Place } from "@x/core/facts";
import { searchMany } from "@x/core/files";
import { anyOf } from "@x/core/text";
import { lastName, leadingText, summaryOf, type SourceFile } from "@x/syntax";
import type { Scan } from "../scan.js";
import { callsIn, mentions } from "./code.js";

/** Any one of them is enough. */
export interface Signs {
  /** Packages that a manifest depends on, or that a file imports. What lies under one counts too, as `hono/tiny` does. */
  modules?: readonly string[];
  /** Names in the code, for what needs no import. */
  names?: RegExp;
  /** Functions that the code calls. */
  calls?: RegExp;
  /** Paths of files, for a stack that gives them a meaning. */
  files?: RegExp;
}

/** Whether an import or a dependency is one of the modules, or lies under one. Deno's `npm:` and versions are ignored. */
export function isAmong(modules: readonly string[], imported: string): boolean {
  if (!modules.some((module) => imported.includes(module))) return false;
  const name = imported.replace(/^(npm:|jsr:|https:\/\/(deno\.land\/x|esm\.sh)\/)/, "");
  return modules.some((module) => name.startsWith(module) && /^($|[/.@])/.test(name.slice(module.length)));
}

function lineOfImport(file: SourceFile, modules: readonly string[]): number | undefined {
  const isWanted = (module: string | undefined): boolean => module !== undefined && isAmong(modules, module);
  const line = file.imports.find(({ module }) => isWanted(module))?.line;
  if (line !== undefined || ![...summaryOf(file).imports].some(isWanted)) return line;
  return callsIn(file.body).find(({ args }) => isWanted(leadingText(args[0]?.value)))?.line ?? 1;
}

/** Text that imports one of the modules. The name comes first and what precedes it is looked back for, which is ten times as fast. */
function importOf(modules: readonly string[]): RegExp {
  const name = `(?:${anyOf(modules).source})`;
  return new RegExp(
    String.raw`${name}(?<=(?:["'\x60](?:[\w:/.]*[:/])?|\b(?:import|from|using|static)\s+)${name})(?:["'\x60/.@;,\s]|$)`,
  );
}

/** The files that may show a sign of any of the stacks. One search for them all leaves few files for each to search. */
export async function mayShow(scan: Scan, files: readonly string[], stacks: readonly Signs[]): Promise<string[]> {
  const modules = stacks.flatMap((signs) => signs.modules ?? []);
  const words = stacks.flatMap(({ calls, names }) => [calls?.source ?? [], names?.source ?? []].flat());
  const importers = modules.length > 0 ? await searchMany(scan.workspace, files, importOf(modules)) : [];
  const naming = words.length > 0 ? await searchMany(scan.workspace, files, new RegExp(words.join("|"))) : [];
  const found = new Set([...importers, ...naming]);
  return files.filter((file) => found.has(file));
}

/** The first place in the files whose code shows a sign. */
export async function findInCode(
  { workspace, project }: Scan,
  files: readonly string[],
  signs: Signs,
): Promise<Place | undefined> {
  const { modules = [], names, calls } = signs;
  const first = async (text: RegExp, lineOf: (file: SourceFile) => number | undefined): Promise<Place | undefined> => {
    for (const path of await searchMany(workspace, files, text)) {
      const file = project.file(path);
      const line = file && lineOf(file);
      if (line !== undefined) return { file: path, line };
      await workspace.pause();
    }
    return undefined;
  };
  const lineOfCall = (file: SourceFile, callee: RegExp): number =>
    callsIn(file.body).find((call) => callee.test(lastName(call.callee)))?.line ?? 1;
  return (
    (modules.length > 0 ? await first(importOf(modules), (file) => lineOfImport(file, modules)) : undefined) ??
    (calls &&
      (await first(calls, (file) => (mentions(summaryOf(file).calls, calls) ? lineOfCall(file, calls) : undefined)))) ??
    (names && (await first(names, (file) => (mentions(summaryOf(file).names, names) ? 1 : undefined))))
  );
}

/** The manifest of a package, among those of the files, that depends on one of the modules. */
export function findDependent(
  { workspace }: Scan,
  files: readonly string[],
  modules: readonly string[],
): Place | undefined {
  const dependents = workspace
    .packages()
    .filter(({ dependencies }) => [...dependencies].some((dependency) => isAmong(modules, dependency)));
  const isRead = (folder: string): boolean => files.some((file) => folder === "." || file.startsWith(`${folder}/`));
  const file = dependents.find(({ folder }) => isRead(folder))?.manifests[0];
  return file === undefined ? undefined : { file, line: 1 };
}

/** A place that shows a sign. `files` are those in the stack's language, and `likely` those of them whose code may show one. */
export async function findSign(
  scan: Scan,
  files: readonly string[],
  signs: Signs,
  likely: readonly string[] = files,
): Promise<Place | undefined> {
  const file = signs.files && scan.files.find((path) => signs.files?.test(path));
  if (file) return { file, line: 1 };
  return findDependent(scan, files, signs.modules ?? []) ?? findInCode(scan, likely, signs);
}
