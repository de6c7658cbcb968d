import { unique } from "@x/core/collections";
import { compareText } from "@x/core/text";
import { boundSlots, type ContractReader } from "./tool-contracts.js";
import type { Catalog } from "../model/catalog.js";
import type { Tool } from "../model/dsl.js";

function effectsOfTool(tool: Tool, contracts: ContractReader): string[] {
  const reads = [...tool.input_artifacts, ...tool.commands.flatMap((command) => command.reads)];
  const writes = [...tool.output_artifacts, ...tool.commands.flatMap((command) => command.writes)];
  return [
    ...tool.side_effects.filter(Boolean),
    ...reads.map((artifact) => `read:${artifact}`),
    ...writes.map((artifact) => `write:${artifact}`),
    ...(boundSlots(tool, contracts) ?? []).map(({ direction, artifact }) => `${direction}:${artifact}`),
  ];
}

/** The sorted effects that the tools have between them. */
export function effectsOf(
  toolIds: Iterable<string | undefined>,
  catalog: Catalog,
  contracts: ContractReader,
): string[] {
  const tools = unique(toolIds).flatMap((id) => catalog.tools.get(id) ?? []);
  return unique(tools.flatMap((tool) => effectsOfTool(tool, contracts))).sort(compareText);
}
