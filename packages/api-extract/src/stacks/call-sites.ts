// Finds calls and classes by name in the trees of a project's files, without running anything.
import { simpleName, typeText, visit } from "@x/syntax";
import type { CallExpression, Context, SourceFile, Statement, TypeDeclaration } from "@x/syntax";
import { placeOf, type Place } from "../routes/table.js";
import type { Scan } from "../scan.js";

export interface CallSite {
  /** With its type argument, as in `Configure<MvcOptions>`. */
  name: string;
  node: CallExpression;
  context: Context;
  place: Place;
}

/** Every file of the project with that extension, also beyond the paths that were asked for. */
export function sourcesOf(scan: Scan, extension: string): string[] {
  return scan.workspace.list().filter((path) => path.endsWith(extension));
}

/** The trees of the files that may hold something, as `mayHold` tells from their text. */
export function filesWith(scan: Scan, paths: readonly string[], mayHold: RegExp): SourceFile[] {
  return scan.matching(paths, mayHold).flatMap((path) => scan.project.file(path) ?? []);
}

export function bodiesOf(file: SourceFile): [Context, Statement[]][] {
  const functions = file.types.flatMap(({ methods, constructors }) => [...methods, ...constructors]);
  return [
    [file, file.body.filter(({ kind }) => kind !== "type")],
    ...functions.map((declaration): [Context, Statement[]] => [declaration, declaration.body ?? []]),
  ];
}

/** Every call of the methods, or of the constructors, whose names match `names`, a regular expression's source. */
export function callSites(scan: Scan, paths: readonly string[], names: string): CallSite[] {
  const whole = new RegExp(`^(${names})$`);
  const found: CallSite[] = [];
  for (const file of filesWith(scan, paths, new RegExp(`\\b(${names})\\s*\\(`))) {
    for (const [context, body] of bodiesOf(file)) {
      visit(body, (node) => {
        if (node.kind !== "call" && node.kind !== "new") return;
        const { callee, typeArgs, line } = node;
        if (callee.kind !== "member" && !(callee.kind === "name" && node.kind === "new")) return;
        const name = callee.name + typeArgs.map((type) => `<${typeText(type)}>`).join("");
        if (whole.test(name)) found.push({ name, node, context, place: placeOf({ context, line }) });
      });
    }
  }
  return found.toSorted((a, b) => (a.place.file === b.place.file ? a.place.line - b.place.line : 0));
}

/** The classes that extend or implement a type whose simple name matches `names`, a regular expression's source. */
export function subtypesOf(scan: Scan, paths: readonly string[], names: string): TypeDeclaration[] {
  const whole = new RegExp(`^(${names})$`);
  return filesWith(scan, paths, new RegExp(`\\b(${names})\\b`))
    .flatMap(({ types }) => types)
    .filter(({ bases }) => bases.some((base) => base.kind === "named" && whole.test(simpleName(base.name))));
}
