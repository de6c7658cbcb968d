import { groupBy } from "@x/core/collections";
import type { Fact, RouteTable } from "../../../routes/table.js";
import { holesIn } from "../../../routes/template.js";

function pathsOf(fact: Fact): string[] {
  return fact.kind === "route" ? fact.route.paths : fact.kind === "mount" ? fact.prefixes : [];
}

function split(path: string): { base: string; rest: string } {
  const [, base = "", rest = ""] = /^\/?([^/]*)(.*)$/.exec(path) ?? [];
  return { base, rest };
}

function addSameThing(a: Fact, b: Fact): boolean {
  if (a.kind === "mount") return b.kind === "mount" && a.child === b.child;
  return a.kind === "route" && b.kind === "route" && a.route.methods.join() === b.route.methods.join();
}

/**
 * What is added at `${base}/api` and also at `/api` has a base only where a deployment sets one. Like any other setting,
 * it is taken at its default, which is empty.
 */
export function dropOptionalBases(table: RouteTable): void {
  for (const facts of groupBy(table.facts, ({ router }) => router).values()) {
    const bases = new Set(
      facts.flatMap((fact) =>
        pathsOf(fact).flatMap((path) => {
          const { base, rest } = split(path);
          const isSetting = base === "undefined" || holesIn(base).some((name) => name !== "unknown");
          return isSetting && facts.some((other) => addSameThing(fact, other) && pathsOf(other).includes(rest))
            ? base
            : [];
        }),
      ),
    );
    const withoutBases = (paths: string[]): string[] => [
      ...new Set(paths.map((path) => (bases.has(split(path).base) ? split(path).rest : path))),
    ];
    for (const fact of bases.size > 0 ? facts : []) {
      if (fact.kind === "route") fact.route.paths = withoutBases(fact.route.paths);
      else fact.prefixes = withoutBases(fact.prefixes);
    }
  }
}
