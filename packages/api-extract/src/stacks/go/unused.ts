// Go reaches code only by naming it, so a function that nothing leads to registers no route.
import { nonNullable, summaryOf, visit, type FunctionDeclaration } from "@x/syntax";
import type { Router } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { filesWith, sourcesOf } from "../call-sites.js";
import { isFunction } from "./guesses.js";

/** What other code must name to reach a function: the function itself, or the type of a method. */
function entryName({ name, receiver }: FunctionDeclaration): string {
  const type = receiver?.type && nonNullable(receiver.type);
  return type?.kind === "named" ? type.name : name;
}

function isReachable(scan: Scan, declaration: FunctionDeclaration): boolean {
  const { file } = declaration;
  const functions = file.body.flatMap((statement) => (statement.kind === "function" ? statement.declaration : []));
  if (!functions.includes(declaration)) return true;
  // With the functions of its file that lead to it, such as the constructor of its type.
  const names = new Set([entryName(declaration)]);
  for (const name of names)
    for (const other of functions) if (summaryOf(other).names.has(name)) names.add(entryName(other));
  let isHeld = names.has("main") || names.has("init");
  visit(
    file.body.filter(({ kind }) => kind === "variable"),
    (node) => void (isHeld ||= node.kind === "name" && names.has(node.name)),
  );
  const others = sourcesOf(scan, ".go").filter((path) => path !== file.path);
  return (
    isHeld ||
    filesWith(scan, others, new RegExp(`\\b(${[...names].join("|")})\\b`)).some((other) =>
      [...names].some((name) => summaryOf(other).names.has(name)),
    )
  );
}

/** Marks the routers that stand for the parameters of functions which nothing reaches. */
export function markUnused(scan: Scan, assumed: ReadonlySet<Router>): void {
  const origins = new Map(scan.table.facts.map(({ router, origin }) => [router, origin]));
  for (const router of assumed) {
    const origin = origins.get(router);
    if (isFunction(origin) && !isReachable(scan, origin)) Object.assign(router, { isApp: false, isUnused: true });
  }
}
