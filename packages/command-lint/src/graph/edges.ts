import { compareText, positionFinder } from "@x/core/text";
import type { Project } from "../model/project.js";
import { codeMap } from "../references/markdown.js";
import type { GraphEdge } from "../model/public-types.js";
import { groupBySource } from "../model/traverse.js";

/** One edge for each pair of files: the first include, or else the first mention. */
export function graphEdges({ references, texts }: Project): GraphEdge[] {
  const edges = [...groupBySource(references)].flatMap(([from, outgoing]) => {
    const text = texts.get(from) ?? "";
    const positionAt = positionFinder(text);
    const code = codeMap(text);
    const byTarget = new Map<string, GraphEdge>();
    for (const { to, start, isPreloaded } of outgoing.toSorted((a, b) => a.start - b.start)) {
      const isInclude = from.endsWith(".md") && text[start] === "@" && !code.inCode(start);
      const load = isInclude || isPreloaded ? "eager" : "lazy";
      const known = byTarget.get(to);
      if (to === from || known?.load === "eager" || known?.load === load) continue;
      byTarget.set(to, { from, to, line: positionAt(start).line, load });
    }
    return [...byTarget.values()];
  });
  return edges.sort((a, b) => compareText(a.from, b.from) || a.line - b.line || compareText(a.to, b.to));
}
