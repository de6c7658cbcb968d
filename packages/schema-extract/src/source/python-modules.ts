import { posix } from "node:path";
import type { Project, SourceFile, Statement, TypeDeclaration } from "@x/syntax";
import type { Sources } from "./sources.js";

/** The statements that run when a Python module is imported. */
export function topLevel(body: readonly Statement[]): Statement[] {
  return body.flatMap((step) =>
    step.kind === "if"
      ? topLevel([...step.whenTrue, ...step.whenFalse])
      : step.kind === "branches"
        ? topLevel(step.bodies.flat())
        : step,
  );
}

/** Less those that an `except` clause declares in the place of an import. */
export function topLevelClasses({ body, imports }: SourceFile): TypeDeclaration[] {
  const inHandlers = new Set(body.flatMap((step) => (step.kind === "branches" ? step.bodies.slice(1).flat() : [])));
  return topLevel(body).flatMap((step) =>
    step.kind === "type" && !(inHandlers.has(step) && imports.some(({ name }) => name === step.declaration.name))
      ? step.declaration
      : [],
  );
}

export const UNUSED_MODULE = "no module imports the one that declares it";

/** Whether a module may be a leftover: no other imports its name, and it has no function that would make it a program. */
export function mayBeUnused(file: SourceFile, sources: Sources, project: Project): boolean {
  const { name } = posix.parse(file.path);
  if (!/^\w+$/.test(name) || name === "__init__" || topLevel(file.body).some(({ kind }) => kind === "function"))
    return false;
  const naming = sources.search(/\.py$/, new RegExp(`\\b${name}\\b`));
  // A module called `user` is named in most files. Those that look like importers are parsed first.
  const importing = new RegExp(`^\\s*(from|import) .*\\b${name}\\b`, "m");
  return ![...naming.filter(({ text }) => importing.test(text)), ...naming].some(({ file: path }) =>
    project.file(path)?.imports.some((entry) => entry.name === name || entry.module.split(".").includes(name)),
  );
}
