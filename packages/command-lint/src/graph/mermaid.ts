import { mermaidText } from "@x/core/report";
import type { CommandGraph } from "../model/public-types.js";

/** A flowchart in which includes are solid arrows, mentions are dotted, broken links end in a cross, and unreachable files are red. */
export function graphToMermaid({ entries, nodes, edges, broken }: CommandGraph): string {
  const ids = new Map(nodes.map(({ file }, index) => [file, `n${index}`]));
  const eagerTokens = new Map(entries.map(({ file, estimatedTokens }) => [file, estimatedTokens.eager]));
  const boxes = nodes.map(({ file, reachable }) => {
    const tokens = eagerTokens.get(file);
    const name = mermaidText(file);
    const shape = tokens === undefined ? `["${name}"]` : `(["${name}<br>estimated ${tokens} tokens"])`;
    return `${ids.get(file)}${shape}${reachable ? "" : ":::unreachable"}`;
  });
  const arrows = edges.map(
    ({ from, to, load }) => `${ids.get(from)} ${load === "eager" ? "-->" : "-.->"} ${ids.get(to)}`,
  );
  const crosses = broken
    .filter(({ from, to }) => from !== to && ids.has(from))
    .map(
      ({ from, to }, index) => `${ids.get(from)} --x ${ids.get(to) ?? `b${index}["${mermaidText(to)}"]:::unreachable`}`,
    );
  const lines = [...boxes, ...arrows, ...crosses, "classDef unreachable stroke:#c00,stroke-width:2px"];
  return `flowchart LR\n${lines.map((line) => `  ${line}\n`).join("")}`;
}
