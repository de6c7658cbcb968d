// A value of a class that another extends may have more fields, and other methods, than the class declares.
import { lazy, memoize } from "@x/core/collections";
import type { TypeDeclaration } from "@x/syntax";
import type { Scan } from "../scan.js";
import { sourcesOf } from "./call-sites.js";

/** Text that names the bases of a class. It only saves parsing the other files. */
const BASES = {
  ".py": /\bclass\s+\w+\s*(?:\[[^\]]*\])?\(([^)]*)/g,
  ".cs": /\b(?:class|record)\s+\w+[^{;:]*:\s*([\w.]+)/g,
  ".java": /\bextends\s+([\w.]+)|\bnew\s+([\w.]+)(?:<[^(;]*>)?\s*\([^(){};]*\)\s*\{/g,
};

function indexOf(scan: Scan, extension: keyof typeof BASES): Map<string, Set<string>> {
  const files = new Map<string, Set<string>>();
  for (const path of sourcesOf(scan, extension))
    for (const groups of scan.workspace.captures(path, BASES[extension]))
      for (const name of groups.join().match(/\w+/g) ?? []) files.set(name, (files.get(name) ?? new Set()).add(path));
  return files;
}

/** Returns the classes of the project that extend a class directly. */
export function subclassFinder(
  scan: Scan,
  extension: keyof typeof BASES,
): (declaration: TypeDeclaration) => TypeDeclaration[] {
  const index = lazy(() => indexOf(scan, extension));
  return memoize((declaration: TypeDeclaration) =>
    [...(index().get(declaration.name) ?? [])]
      .flatMap((path) => scan.project.file(path)?.types ?? [])
      .filter((type) => type.bases.some((base) => scan.project.resolveType(base, type) === declaration)),
  );
}
