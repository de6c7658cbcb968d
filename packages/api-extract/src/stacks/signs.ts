// What shows that a project uses a stack. The text of a file only decides whether it is parsed.
import type { Place } from "@x/core/facts";
import { escapeRegExp } from "@x/core/text";
import { summaryOf, type SourceFile } from "@x/syntax";
import type { Scan } from "../scan.js";
import { callsIn, lastName, leadingText, mentions } from "./code.js";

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
  const name = imported.replace(/^(npm:|jsr:|https:\/\/(deno\.land\/x|esm\.sh)\/)/, "");
  return modules.some((module) => name.startsWith(module) && /^($|[/.@])/.test(name.slice(module.length)));
}

function lineOfImport(file: SourceFile, modules: readonly string[]): number | undefined {
  const isWanted = (module: string | undefined): boolean => module !== undefined && isAmong(modules, module);
  const line = file.imports.find(({ module }) => isWanted(module))?.line;
  if (line !== undefined || ![...summaryOf(file).imports].some(isWanted)) return line;
  return callsIn(file.body).find(({ args }) => isWanted(leadingText(args[0]?.value)))?.line ?? 1;
}

/** The first place in the files whose code shows a sign. */
export function findInCode({ workspace, project }: Scan, files: readonly string[], signs: Signs): Place | undefined {
  const { modules = [], names, calls } = signs;
  const first = (text: RegExp | undefined, lineOf: (file: SourceFile) => number | undefined): Place | undefined => {
    for (const path of text ? workspace.search(files, text) : []) {
      const file = project.file(path);
      const line = file && lineOf(file);
      if (line !== undefined) return { file: path, line };
    }
    return undefined;
  };
  // The name comes first and what precedes it is looked back for, since that search is ten times as fast.
  const name = `(?:${modules.map(escapeRegExp).join("|")})`;
  const importing = String.raw`${name}(?<=(?:["'\x60](?:[\w:/.]*[:/])?|\b(?:import|from|using|static)\s+)${name})(?:["'\x60/.@;,\s]|$)`;
  const lineOfCall = (file: SourceFile, callee: RegExp): number =>
    callsIn(file.body).find((call) => callee.test(lastName(call.callee)))?.line ?? 1;
  return (
    first(modules.length > 0 ? new RegExp(importing) : undefined, (file) => lineOfImport(file, modules)) ??
    first(calls, (file) => (calls && mentions(summaryOf(file).calls, calls) ? lineOfCall(file, calls) : undefined)) ??
    first(names, (file) => (names && mentions(summaryOf(file).names, names) ? 1 : undefined))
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

/** A place that shows a sign. `files` are those in the stack's language. */
export function findSign(scan: Scan, files: readonly string[], signs: Signs): Place | undefined {
  const file = signs.files && scan.files.find((path) => signs.files?.test(path));
  if (file) return { file, line: 1 };
  return findDependent(scan, files, signs.modules ?? []) ?? findInCode(scan, files, signs);
}
