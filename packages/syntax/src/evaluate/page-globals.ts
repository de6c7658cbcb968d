// The plain scripts of one page share their top-level names, and what they put on `window`.
import { memoizeWeakly } from "@x/core/collections";
import { dottedName, visit } from "../query.js";
import { declaredIn } from "../resolve/definition.js";
import type { SourceFile } from "../tree.js";
import type { Machine } from "./machine.js";
import { definitionValue, moduleScope } from "./modules.js";
import type { Value } from "./value.js";

const putOnWindow = memoizeWeakly((file: SourceFile): ReadonlySet<string> => {
  const names = new Set<string>();
  visit(file.body, (node) => {
    if (node.kind === "assign" && node.target.kind === "member" && dottedName(node.target.object) === "window")
      names.add(node.target.name);
  });
  // A patched `fetch` still sends what it is given.
  names.delete("fetch");
  return names;
});

/** Undefined when no other script gives the name a value, or several declare it. */
export function pageGlobal(machine: Machine, name: string, from: SourceFile): Value | undefined {
  const others = machine.options.pageScripts?.filter((script) => script !== from) ?? [];
  if (others.length === 0) return undefined;
  const [declared, ...rivals] = others.flatMap((script) =>
    script.exports.length === 0 ? (declaredIn(script, name, "value") ?? []) : [],
  );
  if (declared) return rivals.length === 0 ? definitionValue(machine, declared) : undefined;
  const assigning = others.filter((script) =>
    name === "window" ? putOnWindow(script).size > 0 : putOnWindow(script).has(name),
  );
  for (const script of assigning) moduleScope(machine, script);
  const window = machine.globals("typescript")("window");
  return assigning.length > 0 && window.kind === "opaque" ? window.members?.get(name) : undefined;
}
