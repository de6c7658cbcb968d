import { resolve } from "node:path";
import type { RunOptions } from "@x/core";
import type { Gap } from "@x/core/facts";
import type { Workspace } from "@x/core/files";
import type { Rewrite } from "../rules/http/rewrites.js";
import { checkoutOf, rebased } from "./checkout.js";
import { examineDatabase } from "./db/examine.js";
import { gapMismatches, type SeamMismatch } from "./findings.js";
import { examineFrontend } from "./frontend/examine.js";
import { unreadFiles, type CheckedSeam, type UncheckedSeam } from "./seam.js";
import type { CodeConfig, CodeResult, Seam } from "./types.js";

/** Everything that a run finds, before anything is left out. */
export interface Examined extends Required<Omit<CodeResult, "status" | "blockers" | "warnings">> {
  /** The gaps that are reported are among them. */
  mismatches: SeamMismatch[];
  gaps: Gap[];
  rewrites: ReadonlyMap<string, Rewrite>;
}

/** Checks each seam whose layers are there. Naming one outer layer and not the other limits the run to that seam. */
export async function examine(
  workspace: Workspace,
  run: RunOptions,
  config: CodeConfig,
  before?: Examined,
): Promise<Examined> {
  const backend = checkoutOf(run, workspace, config.backend);
  const frontend = checkoutOf(run, workspace, config.frontend);
  if (config.db !== undefined) workspace.list([config.db]);
  const database =
    config.db === undefined && config.frontend !== undefined
      ? { reason: "only the frontend was named" }
      : await examineDatabase(backend, config.db && resolve(workspace.root, config.db), config.backend !== undefined);
  await workspace.pause();
  const http =
    config.frontend === undefined && config.db !== undefined
      ? { reason: "only the database was named" }
      : await examineFrontend(backend, frontend, config, before?.rewrites);
  const outcomes: [Seam, CheckedSeam | UncheckedSeam][] = [
    ["db→backend", database],
    ["backend→frontend", http],
  ];
  const [db, web] = ["reason" in database ? undefined : database, "reason" in http ? undefined : http];
  const checked = [db, web].filter((seam) => seam !== undefined);

  const failures = [backend, frontend].flatMap((checkout) => rebased([...checkout.workspace.diagnostics], checkout));
  const gaps = outcomes.flatMap(([, outcome]) => outcome.gaps ?? []);
  const unread = unreadFiles(failures).filter(({ place }) => !gaps.some((gap) => gap.place.file === place.file));
  const calls = web?.calls ?? [];
  const callsChecked = calls.filter(({ resolved }) => resolved).length;
  return {
    mismatches: outcomes.flatMap(([seam, outcome], index) => {
      const reported = gapMismatches([...(outcome.gaps ?? []), ...(index === (web ? 1 : 0) ? unread : [])]);
      return [...("reason" in outcome ? [] : outcome.mismatches), ...reported].map((mismatch) => ({
        ...mismatch,
        seam,
      }));
    }),
    gaps: [
      ...gaps,
      ...checked.flatMap(({ mismatches }) =>
        mismatches.flatMap(({ doubts }) => doubts.flatMap(({ gap }) => gap ?? [])),
      ),
    ],
    rewrites: web?.rewrites ?? new Map(),
    calls,
    layers: {
      db: db?.migrationFolders ?? [],
      backend: [...new Set(checked.flatMap(({ backendFolders }) => backendFolders))].sort(),
      frontend: web?.frontendFolders ?? [],
    },
    basePaths: web?.basePaths ?? [],
    unchecked: outcomes.flatMap(([seam, outcome]) => ("reason" in outcome ? [{ seam, reason: outcome.reason }] : [])),
    incomplete: web?.incomplete ?? [],
    unusedEndpoints: web?.unusedEndpoints ?? [],
    summary: {
      seams: outcomes.flatMap(([seam, outcome]) => ("reason" in outcome ? [] : [seam])),
      models: db?.models ?? 0,
      queries: db?.queries ?? 0,
      endpoints: web?.endpoints ?? 0,
      callsChecked,
      callsUnresolved: calls.length - callsChecked,
      fieldsCompared: web?.fields ?? 0,
      suppressed: 0,
    },
    diagnostics: [...failures, ...checked.flatMap(({ diagnostics }) => diagnostics)],
  };
}
