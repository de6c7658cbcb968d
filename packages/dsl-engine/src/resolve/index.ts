import { isError, type Finding, type Report } from "../findings/index.js";
import type { ProjectFiles } from "./files.js";
import { child, markAt, type MapNode, type Mark, type Node } from "../yaml/node.js";
import { applyClones } from "./clone.js";
import { loadChain } from "./extends.js";
import { ENTITY_SECTIONS, mergeSection, mergeValue, type KeyMerger } from "./merge.js";
import { readReported } from "./read.js";
import { inlineReferences } from "./references.js";
import { applyToolInheritance } from "./tool-extends.js";
import { substituteVars } from "./vars.js";

const MERGERS = new Map<string, KeyMerger>([
  ["system", mergeValue],
  ...ENTITY_SECTIONS.map((section) => [section, mergeSection] as const),
]);

export interface Resolution {
  /** Undefined when a part of the DSL could not be read. */
  root: MapNode | undefined;
  findings: Finding[];
}

/** Loads a DSL and applies, in order: references, `extends`, `$clone`, tool `extends` and vars. */
export function resolveDocument(files: ProjectFiles, file: string, vars?: Record<string, string>): Resolution {
  const findings: Finding[] = [];
  const reported = new Set<string>();
  // A file or a value that is used twice is still wrong only once.
  const report: Report = (finding) => {
    const key = JSON.stringify([finding.mark?.source.file, finding.mark?.offset, finding.message]);
    if (!reported.has(key)) findings.push(finding);
    reported.add(key);
  };
  let complete = true;

  const read = (layerFile: string, namedAt?: Mark): Node | undefined => {
    const written = readReported(files, layerFile, report, namedAt);
    if (!written) return undefined;
    const layer = inlineReferences(files, written, (finding) => {
      complete &&= !isError(finding);
      report(finding);
    });
    const version = child(layer, "version");
    if (complete && layer.kind === "map" && (version?.kind !== "scalar" || version.value !== 1)) {
      const message = "the entry file and every base must have `version: 1`";
      const hint = "Write the number 1, without quotes.";
      report({ rule: "version-must-be-1", at: ["version"], mark: markAt(layer, ["version"]), message, hint });
    }
    return layer;
  };

  const merged = loadChain(files, file, { entryName: "agent-contracts", mergers: MERGERS, read }, report);
  if (!merged || !complete) return { root: undefined, findings };
  const derived = applyToolInheritance(applyClones(merged, report), report);
  return { root: vars ? (substituteVars(derived, vars, report) as MapNode) : derived, findings };
}
