import { isDeepStrictEqual } from "node:util";
import { unique } from "@x/core/collections";
import { relativePath } from "@x/core/files";
import { isRecord } from "@x/core/json";
import { formatJson } from "@x/core/report";
import { compareText, normalizeText } from "@x/core/text";
import { dump } from "js-yaml";
import type { Finding } from "../findings/index.js";
import type { Catalog } from "../model/catalog.js";
import type { TeamInterface } from "../model/dsl.js";
import type { Team } from "../project/team.js";
import { createSource, toPlain } from "../yaml/node.js";
import { YamlError, parseYaml } from "../yaml/parse.js";
import { readOutput } from "./compare.js";
import { OutputPlan } from "./plan.js";

const DEFAULT_OUTPUT = "team-interface.yaml";

export interface InterfaceSettings {
  /** Relative to the root. A team's `interface_output` wins over it. */
  output?: string;
  /** Default: that of the file which is there, or else by its name. */
  format?: "yaml" | "json";
  /** Leaves out an interface that is neither configured nor on disk. */
  onlyIfKept?: boolean;
}

function interfaceDocument(
  { dsl, handoff_types: handoffs, artifacts }: Catalog,
  declared: TeamInterface,
): Record<string, unknown> {
  const select = <T>(
    ids: string[],
    entities: ReadonlyMap<string, T>,
    view: (entity: T) => object,
  ): object | undefined => {
    const known = unique(ids)
      .sort(compareText)
      .filter((id) => entities.has(id));
    return known.length > 0 ? Object.fromEntries(known.map((id) => [id, view(entities.get(id) as T)])) : undefined;
  };
  const accepted = Object.values(declared.accepts?.workflows ?? {});
  const handoffIds = accepted.flatMap((workflow) => [workflow.input_handoff, workflow.output_handoff]);
  const exposed = select(declared.exposes?.artifacts ?? [], artifacts, ({ type, states, description }) => ({
    type,
    states,
    description,
  }));
  const document = {
    team_id: dsl.system.id,
    team_name: dsl.system.name,
    version: declared.version,
    generated_at: new Date().toISOString(),
    description: declared.description,
    accepts: accepted.length > 0 ? { workflows: declared.accepts?.workflows } : undefined,
    handoff_types: select(handoffIds, handoffs, ({ version, schema, description }) => ({
      version,
      schema,
      description,
    })),
    exposes: exposed && { artifacts: exposed },
    constraints: declared.constraints?.length ? declared.constraints : undefined,
  };
  // The round trip drops the keys that have no value.
  return JSON.parse(JSON.stringify(document)) as Record<string, unknown>;
}

/** Whether a stored interface says the same, whenever and by whatever tool it was written. */
function saysTheSame(text: string, file: string, document: Record<string, unknown>): boolean {
  try {
    const stored = toPlain(parseYaml(createSource(file, normalizeText(text))));
    return isRecord(stored) && isDeepStrictEqual({ ...stored, generated_at: "" }, { ...document, generated_at: "" });
  } catch (error) {
    if (error instanceof YamlError) return false;
    throw error;
  }
}

export function planInterface(team: Team, plan: OutputPlan, { output, format, onlyIfKept }: InterfaceSettings): void {
  const declared = team.catalog.dsl.team_interface;
  const { files, config } = team;
  const configured = team.settings.interfaceOutput;
  const file = configured
    ? files.beside(config.file, configured.value)
    : relativePath(files.root, output ?? DEFAULT_OUTPUT);
  if (!declared || (onlyIfKept && !configured && (config.settings.teams || !files.kind(file)))) return;
  const origin = { team, at: ["team_interface"], mark: configured?.mark };
  if (!plan.admits(file, origin)) return;

  const document = interfaceDocument(team.catalog, declared);
  const stored = readOutput(plan, file)?.toString();
  const storedFormat = (stored === undefined ? file.endsWith(".json") : stored.trimStart().startsWith("{"))
    ? "json"
    : "yaml";
  const wanted = format ?? storedFormat;
  const isCurrent = stored !== undefined && wanted === storedFormat && saysTheSame(stored, file, document);
  const content = isCurrent
    ? stored
    : wanted === "json"
      ? formatJson(document)
      : dump(document, { sortKeys: true, lineWidth: -1 });
  plan.add({ file, content, origin });
}

/** Imports whose interface file is not there. Each path is relative to the team's entry file. */
export function missingImports({ catalog, files, settings }: Team): Finding[] {
  return Object.entries(catalog.dsl.imports ?? {})
    .map(([id, imported]) => ({ id, file: files.beside(settings.dsl, imported.interface) }))
    .filter(({ file }) => files.kind(file) !== "file")
    .map(({ id, file }) => ({
      rule: "import-file-missing",
      at: ["imports", id, "interface"],
      message: `the interface of \`${id}\`, \`${file}\`, does not exist`,
      hint: "Run `x-dsl-engine generate interface` for that team.",
    }));
}
