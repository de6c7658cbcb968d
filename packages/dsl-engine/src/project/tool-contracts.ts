import { memoize } from "@x/core/collections";
import { XError } from "@x/core/errors";
import { relativePath } from "@x/core/files";
import type { Tool } from "../model/dsl.js";
import { child, nodeAt, textOf, type Node } from "../yaml/node.js";
import type { ProjectFiles } from "../resolve/files.js";

export type Direction = "read" | "write";

/** What a tool's CLI or component contract says about its command. */
export interface ToolContract {
  /** Why the file could not be read. */
  failure?: string;
  /** Undefined when the contract declares no slots. */
  declared?: ReadonlyMap<string, Direction>;
  /** The slots that the command's `effects` name. */
  used: ReadonlyMap<string, Direction>;
}

export type ContractReader = (tool: Tool) => ToolContract | undefined;

const entriesOf = (node: Node | undefined): [string, Node][] =>
  node?.kind === "map" ? [...node.entries].map(([key, entry]) => [key, entry.node]) : [];

function declaredSlots(holder: Node | undefined): Map<string, Direction> | undefined {
  const slots = entriesOf(child(holder, "artifact_slots")).map(
    ([slot, node]) =>
      [slot, (textOf(node) ?? textOf(child(node, "direction")) ?? "read") === "read" ? "read" : "write"] as const,
  );
  return slots.length > 0 ? new Map(slots) : undefined;
}

function usedSlots(contract: Node, command: string): Map<string, Direction> {
  const effects = entriesOf(child(contract, "command_sets"))
    .map(([, set]) => nodeAt(set, ["commands", command, "effects"]))
    .findLast(Boolean);
  const named = (key: string, direction: Direction): [string, Direction][] => {
    const list = child(effects, key);
    return (list?.kind === "list" ? list.items : [])
      .flatMap((item) => textOf(item) ?? [])
      .map((slot) => [slot, direction]);
  };
  return new Map([...named("reads", "read"), ...named("writes", "write")]);
}

/** Contract files are relative to the root. */
export function createContractReader(files: ProjectFiles): ContractReader {
  return memoize(({ cli_contract, component_contract, command = "" }: Tool): ToolContract | undefined => {
    const path = cli_contract ?? component_contract;
    if (!path) return undefined;
    try {
      const contract = files.yaml(relativePath(files.root, path));
      if (cli_contract) return { declared: declaredSlots(contract), used: usedSlots(contract, command) };
      const declared = declaredSlots(nodeAt(contract, ["operations", command])) ?? declaredSlots(contract);
      return { declared, used: new Map() };
    } catch (error) {
      if (!(error instanceof XError)) throw error;
      return { failure: error.message, used: new Map() };
    }
  });
}

export interface BoundSlot {
  slot: string;
  artifact: string;
  direction: Direction;
}

/** A tool's bindings with the direction that its CLI contract gives each. Undefined when that declares no slots. */
export function boundSlots(tool: Tool, contracts: ContractReader): BoundSlot[] | undefined {
  const contract = tool.cli_contract ? contracts(tool) : undefined;
  if (!contract?.declared) return undefined;
  return Object.entries(tool.artifact_bindings).map(([slot, artifact]) => ({
    slot,
    artifact,
    direction: contract.used.get(slot) ?? contract.declared?.get(slot) ?? "read",
  }));
}
