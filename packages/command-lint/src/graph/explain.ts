import { readProject } from "../read/project.js";
import type { ExplainOptions, Explanation, GraphEdge } from "../model/public-types.js";
import { brokenLinks } from "./broken-links.js";
import { graphEdges } from "./edges.js";
import { findFile } from "./find-file.js";
import { groupBySource, traverse } from "../model/traverse.js";

/** The chain by which a file is loaded, if there is one. */
export async function explainFile(options: ExplainOptions): Promise<Explanation> {
  const project = await readProject(options);
  const broken = await brokenLinks(project);
  const file = findFile(project.root, new Set([...project.files.keys(), ...broken.map(({ to }) => to)]), options.file);
  const edges = graphEdges(project);
  const reached = traverse(project.loaders, groupBySource(edges));
  const chain: GraphEdge[] = [];
  for (let edge = reached.get(file); edge; edge = reached.get(edge.from)) chain.push(edge);
  return {
    file,
    kind: project.files.get(file) ?? "resource",
    reachable: reached.has(file),
    chain: chain.reverse(),
    mentions: edges.filter(({ to }) => to === file),
    broken: broken.filter(({ from, to }) => from === file || to === file),
  };
}
