import { unique } from "@x/core/collections";
import { compareText } from "@x/core/text";
import { groupByEach } from "../collections/index.js";
import type { Catalog } from "../model/catalog.js";
import type { Artifact, Tool } from "../model/dsl.js";
import type { Team } from "../project/team.js";
import { boundSlots, type ContractReader, type Direction } from "../project/tool-contracts.js";

export interface ArtifactOperation {
  tool: string;
  cli_contract: string;
  command: string;
  slot: string;
  invokable_by: string[];
}

type RouteStep = { candidate_agents: string[] } & (
  | { type: "edit_artifact"; artifact: string }
  | { type: "run_operation"; operation: string }
);

export interface ArtifactRoute {
  purpose: "validate" | "regenerate" | "update";
  steps: RouteStep[];
}

export interface IndexedArtifact {
  id: string;
  files: { path_patterns: string[]; exclude_patterns: string[] };
  properties: Pick<Artifact, "type"> & Required<Pick<Artifact, "authority" | "manual_edit" | "change_control">>;
  relations: { source_artifacts: string[]; derived_artifacts: string[] };
  operations: Record<"producers" | "validators" | "consumers", ArtifactOperation[]>;
  agents: Record<"owners" | "editors" | "readers", string[]>;
  routes: Partial<Record<ArtifactRoute["purpose"], ArtifactRoute[]>>;
}

/** For each artifact: its files, who may touch it, and the steps by which to change or check it. */
export interface NavigationIndex {
  version: "1.0.0";
  generated_at: string;
  system: { id: string; name: string };
  artifacts: Record<string, IndexedArtifact>;
}

interface Use {
  artifact: string;
  direction: Direction;
  validates: boolean;
  operation: ArtifactOperation;
}

const CHECKING_KINDS = /^(linter|checker|validator|test)$/;
const CHECKING_WORDS = /lint|check|validate|test|verify|audit/i;

function usesOf(id: string, tool: Tool, contracts: ContractReader): Use[] {
  const words = [tool.command, ...tool.commands.flatMap(({ category, command }) => [category, command])];
  const validates = CHECKING_KINDS.test(tool.kind ?? "") || CHECKING_WORDS.test(words.join(" "));
  const use = (artifact: string, direction: Direction, command: string, slot: string): Use => {
    const operation = {
      tool: id,
      cli_contract: tool.cli_contract ?? "",
      command,
      slot,
      invokable_by: tool.invokable_by,
    };
    return { artifact, direction, validates, operation };
  };
  if (!tool.cli_contract) {
    return tool.commands.flatMap(({ command, reads, writes }) => [
      ...reads.map((artifact) => use(artifact, "read", command, "")),
      ...writes.map((artifact) => use(artifact, "write", command, "")),
    ]);
  }
  const directions = new Map(boundSlots(tool, contracts)?.map(({ slot, direction }) => [slot, direction]));
  return Object.entries(tool.artifact_bindings).map(([slot, artifact]) =>
    use(artifact, directions.get(slot) ?? "read", tool.command ?? "", slot),
  );
}

const sorted = (ids: Iterable<string>): string[] => unique(ids).sort(compareText);

function operationsOf(uses: Use[]): ArtifactOperation[] {
  const distinct = new Map(
    uses.map(({ operation }) => [[operation.tool, operation.command, operation.slot].join("\0"), operation]),
  );
  return [...distinct.values()].sort((a, b) => compareText(a.tool, b.tool) || compareText(a.slot, b.slot));
}

function routesOf(
  { id, properties, relations, operations }: Omit<IndexedArtifact, "routes">,
  catalog: Catalog,
): IndexedArtifact["routes"] {
  const edit = (artifact: string): RouteStep => ({
    type: "edit_artifact",
    artifact,
    candidate_agents: sorted(catalog.agentsWriting(artifact)),
  });
  const run = ({ tool, invokable_by }: ArtifactOperation): RouteStep => ({
    type: "run_operation",
    operation: tool,
    candidate_agents: invokable_by,
  });
  const checks = operations.validators.map(run);
  const routes: IndexedArtifact["routes"] = {};
  if (checks.length > 0) routes.validate = checks.map((step) => ({ purpose: "validate", steps: [step] }));
  if (properties.authority === "generated" && relations.source_artifacts.length > 0)
    routes.regenerate = [
      { purpose: "regenerate", steps: [...relations.source_artifacts.map(edit), ...operations.producers.map(run)] },
    ];
  if (properties.authority === "canonical") routes.update = [{ purpose: "update", steps: [edit(id), ...checks] }];
  return routes;
}

export function navigationIndex({ catalog, contracts }: Team): NavigationIndex {
  const uses = [...catalog.tools].flatMap(([id, tool]) => usesOf(id, tool, contracts));
  const byArtifact = groupByEach(uses, ({ artifact }) => [artifact]);
  const byTool = groupByEach(uses, ({ operation }) => [operation.tool]);

  const describe = (id: string, artifact: Artifact): IndexedArtifact => {
    const { type, authority = "canonical", manual_edit = "allowed", change_control = "none" } = artifact;
    const accesses = byArtifact.get(id) ?? [];
    const toolsThat = (wanted: Direction): string[] =>
      unique(accesses.filter(({ direction }) => direction === wanted).map(({ operation }) => operation.tool));
    const reachedBy = (tools: string[], wanted: Direction): string[] =>
      sorted(
        tools
          .flatMap((tool) => byTool.get(tool) ?? [])
          .flatMap((use) => (use.direction === wanted && use.artifact !== id ? use.artifact : [])),
      );
    const writers = toolsThat("write");
    const reading = accesses.filter(({ operation }) => !writers.includes(operation.tool));
    const entry = {
      id,
      files: { path_patterns: artifact.path_patterns ?? [], exclude_patterns: artifact.exclude_patterns ?? [] },
      properties: { type, authority, manual_edit, change_control },
      relations: {
        source_artifacts: authority === "generated" || authority === "derived" ? reachedBy(writers, "read") : [],
        derived_artifacts: reachedBy(toolsThat("read"), "write"),
      },
      operations: {
        producers: operationsOf(accesses.filter(({ operation }) => writers.includes(operation.tool))),
        validators: operationsOf(reading.filter(({ validates }) => validates)),
        consumers: operationsOf(reading.filter(({ validates }) => !validates)),
      },
      agents: {
        owners: sorted(catalog.agentsOwning(id)),
        editors: sorted(catalog.agentsWriting(id)),
        readers: sorted(catalog.agentsReading(id)),
      },
    };
    return { ...entry, routes: routesOf(entry, catalog) };
  };

  const { id, name } = catalog.dsl.system;
  const artifacts = Object.fromEntries([...catalog.artifacts].map(([key, artifact]) => [key, describe(key, artifact)]));
  return { version: "1.0.0", generated_at: new Date().toISOString(), system: { id, name }, artifacts };
}
