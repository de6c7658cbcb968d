// Which functions lead to DDL, so that the rest of a large file is not run.
import { summaryOf, visit, type FunctionDeclaration, type Project, type SourceFile } from "@x/syntax";
import { asFunction } from "../code-migrations/program.js";
import type { WrittenDdl } from "./written.js";

function functionsIn(file: SourceFile): FunctionDeclaration[] {
  const found = file.types.flatMap(({ constructors, methods }) => [...constructors, ...methods]);
  visit([...file.body, ...found.flatMap(({ body = [] }) => body)], (node) => {
    if (node.kind === "function") found.push(node.declaration);
  });
  return [...new Set(found)];
}

export interface Relevance {
  /** Those that hold DDL, and those that name what does, at any remove. */
  functions: Set<FunctionDeclaration>;
  /** Those among them that another names, and so may call with the arguments that matter. */
  named: Set<FunctionDeclaration>;
}

export function relevanceOf(project: Project, files: readonly SourceFile[], written: readonly WrittenDdl[]): Relevance {
  const functions = new Set(written.flatMap((statement) => statement.functions));
  const names = new Set([
    ...written.flatMap((statement) =>
      statement.functions.length === 0 ? statement.holders : statement.holders.slice(0, 1),
    ),
    ...[...functions].map(({ name }) => name),
  ]);
  const paths = new Set<string | undefined>(files.map(({ path }) => path));
  const variables = new Map<string, FunctionDeclaration>();
  for (const file of files) {
    for (const { local, module } of file.language === "typescript" ? file.imports : [])
      if (local !== undefined && module.startsWith(".") && paths.has(project.findModule(module, file.path)))
        names.add(local);
    for (const statement of file.body)
      if (statement.kind === "variable" && statement.target.kind === "name")
        variables.set(statement.target.name, asFunction(file, [statement]));
  }
  const candidates = files.flatMap(functionsIn);
  const namesAny = (code: FunctionDeclaration): boolean =>
    [...summaryOf(code).names].some((name) => name !== "" && names.has(name));
  for (let known = -1; known < names.size + functions.size;) {
    known = names.size + functions.size;
    for (const [name, code] of variables) if (!names.has(name) && namesAny(code)) names.add(name);
    for (const candidate of candidates.filter((other) => !functions.has(other) && namesAny(other))) {
      functions.add(candidate);
      names.add(candidate.name);
    }
  }
  const mentioned = new Set(
    [...functions].flatMap((code) => [...summaryOf(code).names].filter((name) => name !== code.name)),
  );
  return { functions, named: new Set([...functions].filter(({ name }) => mentioned.has(name))) };
}
