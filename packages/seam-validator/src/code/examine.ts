import { resolve } from "node:path";
import type { SourceOptions } from "@x/core";
import { openSourceTree } from "@x/core/files";
import { checkoutOf } from "./checkout.js";
import { examineDatabase } from "./db/examine.js";
import { examineFrontend } from "./frontend/examine.js";
import { judged, type Judged } from "./judged.js";
import type { CheckedSeam, UncheckedSeam } from "./seam.js";
import type { CodeConfig, CodeResult, Seam } from "./types.js";

/** Everything that a run finds, before anything is left out. */
export interface Examined extends Required<Omit<CodeResult, "status" | "blockers" | "warnings">> {
  findings: Judged[];
}

/** Checks each seam whose layers are there. Naming one outer layer and not the other limits the run to that seam. */
export async function examine(source: SourceOptions, config: CodeConfig): Promise<Examined> {
  const workspace = openSourceTree(source);
  const backend = checkoutOf(source, workspace, config.backend);
  if (config.db !== undefined) workspace.list([config.db]);

  const seams: Seam[] = [];
  const unchecked: Examined["unchecked"] = [];
  const note = <T extends Omit<CheckedSeam, "findings">>(seam: Seam, outcome: T | UncheckedSeam): T | undefined => {
    if ("reason" in outcome) {
      unchecked.push({ seam, reason: outcome.reason });
      return undefined;
    }
    seams.push(seam);
    return outcome;
  };
  const db = note(
    "db→backend",
    config.db === undefined && config.frontend !== undefined
      ? { reason: "only the frontend was named" }
      : await examineDatabase(backend, config.db && resolve(workspace.root, config.db), config.backend !== undefined),
  );
  const web = note(
    "backend→frontend",
    config.frontend === undefined && config.db !== undefined
      ? { reason: "only the database was named" }
      : await examineFrontend(backend, checkoutOf(source, workspace, config.frontend), config),
  );

  const checked = [db, web].filter((seam) => seam !== undefined);
  const calls = web?.calls ?? [];
  const callsChecked = calls.filter(({ resolved }) => resolved).length;
  return {
    findings: [...(db?.mismatches.flatMap(judged) ?? []), ...(web?.findings ?? [])],
    calls,
    layers: {
      db: db?.migrationFolders ?? [],
      backend: [...new Set(checked.flatMap(({ backendFolders }) => backendFolders))].sort(),
      frontend: web?.frontendFolders ?? [],
    },
    basePaths: web?.basePaths ?? [],
    unchecked,
    incomplete: web?.incomplete ?? [],
    unusedEndpoints: web?.unusedEndpoints ?? [],
    summary: {
      seams,
      models: db?.models ?? 0,
      queries: db?.queries ?? 0,
      endpoints: web?.endpoints ?? 0,
      callsChecked,
      callsUnresolved: calls.length - callsChecked,
      suppressed: 0,
    },
    diagnostics: checked.flatMap(({ diagnostics }) => diagnostics),
  };
}
