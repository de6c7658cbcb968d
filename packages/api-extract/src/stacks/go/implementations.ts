import { nonNullable, typeText, type FunctionDeclaration } from "@x/syntax";
import type { Scan } from "../../scan.js";

/** Package qualifiers depend on where a signature is written. */
function parameterTypes({ parameters }: FunctionDeclaration): string {
  return parameters.map(({ type }) => type && typeText(nonNullable(type)).replace(/\w+\./g, "")).join();
}

/** The methods that may stand behind a method of an interface: those with its name and parameter types. */
export function implementationsOf(scan: Scan, files: string[], method: FunctionDeclaration): FunctionDeclaration[] {
  return scan
    .matching(files, new RegExp(`^func ?\\([^)]*\\) ${method.name}\\(`, "m"))
    .flatMap((path) => scan.project.file(path)?.body ?? [])
    .flatMap((statement) => (statement.kind === "function" ? [statement.declaration] : []))
    .filter(
      (candidate) =>
        candidate.receiver && candidate.name === method.name && parameterTypes(candidate) === parameterTypes(method),
    );
}
