import { memoizeWeakly } from "@x/core/collections";
import { summaryOf, visit, type FunctionDeclaration, type SourceFile } from "@x/syntax";

const namedFunctionsIn = memoizeWeakly((file: SourceFile) => {
  const named: [name: string, code: FunctionDeclaration][] = [];
  for (const { methods, fields } of file.types) {
    for (const method of methods) named.push([method.name, method]);
    for (const { name, value } of fields) if (value?.kind === "function") named.push([name, value.declaration]);
  }
  visit(file.body, (node) => {
    if (node.kind === "function") named.push([node.declaration.name, node.declaration]);
    else if (node.kind === "object")
      for (const { key, value } of node.properties)
        if (typeof key === "string" && value.kind === "function") named.push([key, value.declaration]);
  });
  return named;
});

/** Tells the functions of a file that make a call of such a name, or name another of its functions that does. */
export function leadingTo(file: SourceFile, called: RegExp): (declaration: FunctionDeclaration) => boolean {
  const named = namedFunctionsIn(file);
  const leads = new Set([...summaryOf(file).names].filter((name) => called.test(name)));
  const isLeading = (code: FunctionDeclaration): boolean => [...leads].some((name) => summaryOf(code).names.has(name));
  for (let size = 0; size < leads.size;) {
    size = leads.size;
    for (const [name, code] of named) if (name !== "" && !leads.has(name) && isLeading(code)) leads.add(name);
  }
  return isLeading;
}
