import { compareText } from "@x/core/text";
import { readProject } from "../read/project.js";
import { estimateTokens } from "../model/tokens.js";
import type { CommandGraph, GraphEdge, GraphOptions } from "../model/public-types.js";
import { brokenLinks } from "./broken-links.js";
import { graphEdges } from "./edges.js";
import { findFile } from "./find-file.js";
import { groupBySource, traverse } from "../model/traverse.js";

const ENTRY_KINDS = new Set(["command", "agent", "skill", "instructions"]);

/** What loads what, and roughly how many tokens each command, agent and skill brings in. */
export async function buildGraph(options: GraphOptions = {}): Promise<CommandGraph> {
  const project = await readProject(options);
  const edges = graphEdges(project);
  const everyLink = groupBySource(edges);
  const eagerLinks = groupBySource(edges.filter(({ load }) => load === "eager"));
  const reachable = traverse(project.loaders, everyLink);
  const shown =
    options.from === undefined
      ? project.files
      : traverse([findFile(project.root, new Set(project.files.keys()), options.from)], everyLink);

  const tokensOf = (file: string): number =>
    // Settings and manifests are read by Claude Code, and never shown to the model.
    project.configuration.files.has(file) ? 0 : estimateTokens(project.texts.get(file) ?? "");
  const tokensFrom = (file: string, links: Map<string, GraphEdge[]>): number =>
    [...traverse([file], links).keys()].reduce((sum, reached) => sum + tokensOf(reached), 0);

  const entries = [...project.files]
    .filter(([file, kind]) => ENTRY_KINDS.has(kind) && shown.has(file) && project.texts.has(file))
    .map(([file, kind]) => ({
      file,
      kind,
      estimatedTokens: {
        own: tokensOf(file),
        eager: tokensFrom(file, eagerLinks),
        reachable: tokensFrom(file, everyLink),
      },
    }))
    .sort((a, b) => b.estimatedTokens.eager - a.estimatedTokens.eager || compareText(a.file, b.file));
  const nodes = [...project.files]
    .filter(([file]) => shown.has(file) && (reachable.has(file) || project.texts.has(file)))
    .map(([file, kind]) => ({ file, kind, estimatedTokens: tokensOf(file), reachable: reachable.has(file) }))
    .sort((a, b) => compareText(a.file, b.file));
  const drawn = new Set(nodes.map(({ file }) => file));
  return {
    preset: project.preset,
    entries,
    nodes,
    edges: edges.filter(({ from, to }) => drawn.has(from) && drawn.has(to)),
    broken: (await brokenLinks(project)).filter(({ from }) => shown.has(from)),
  };
}
