// A function that nothing was seen to call is run with unknown arguments. What it declares then may lack a prefix.
import { formatPlace } from "@x/core/facts";
import type { FunctionDeclaration } from "@x/syntax";
import { type Fact, type RouteTable, type Router } from "../../routes/table.js";
import { holesIn } from "../../routes/template.js";
import type { Scan } from "../../scan.js";

/** Whether a router is known only by its declared type. */
type IsAssumed = (router: Router) => boolean;

/** A name that more files than this call, such as `New`, says nothing. */
const MAX_CALLERS = 12;

function isGuess(fact: Fact, isAssumed: IsAssumed): boolean {
  const paths = fact.kind === "route" ? fact.route.paths : fact.prefixes;
  return isAssumed(fact.router) || paths.some((path) => holesIn(path).length > 0);
}

export function isFunction(origin: unknown): origin is FunctionDeclaration {
  return typeof origin === "object" && origin !== null && "kind" in origin && origin.kind === "function";
}

/** The files that may call the functions whose routes are incomplete. */
export function callersOfGuesses(scan: Scan, files: string[], isAssumed: IsAssumed): string[] {
  const origins = new Set(scan.table.facts.filter((fact) => isGuess(fact, isAssumed)).map(({ origin }) => origin));
  const names = [...origins].flatMap((origin) =>
    isFunction(origin) && (origin.receiver || origin.parameters.length > 0) ? origin.name : [],
  );
  const callers = [...new Set(names)]
    .filter((name) => name !== "")
    .map((name) => scan.matching(files, new RegExp(`^[ \\t].*\\b${name}\\(`, "m")));
  return [...new Set(callers.filter(({ length }) => length <= MAX_CALLERS).flat())];
}

/** A route that one run saw in full needs no incomplete copy, unless that run is also where the copy comes from. */
export function dropRepeatedGuesses(table: RouteTable, isAssumed: IsAssumed): void {
  const origins = new Map<string, unknown>();
  for (const fact of table.facts)
    if (fact.kind === "route" && !isGuess(fact, isAssumed)) origins.set(formatPlace(fact.route.place), fact.origin);
  table.facts = table.facts.filter((fact) => {
    const place = fact.kind === "route" && isGuess(fact, isAssumed) ? formatPlace(fact.route.place) : undefined;
    if (place === undefined || !origins.has(place)) return true;
    return !isAssumed(fact.router) && origins.get(place) === fact.origin;
  });
}
