import { lstatSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Finding } from "../findings/index.js";
import type { OutputPlan, PlannedFile } from "./plan.js";
import { digestOf } from "./record.js";

export const BACKUP_NAME = /\.bak(\.\d+)?$/;

/** Where to keep a file that is about to be replaced or deleted, unless all that it would lose was generated. */
export function backupFor(plan: OutputPlan, planned: PlannedFile, stored: Buffer): string | undefined {
  const isGenerated = stored.length === 0 || plan.record.get(planned.file).has(digestOf(stored));
  if (planned.isPatch ? !planned.replacesForeign : isGenerated) return undefined;
  for (let number = 1; ; number++) {
    const backup = `${planned.file}.bak${number > 1 ? `.${number}` : ""}`;
    if (plan.files.has(backup)) continue;
    const path = resolve(plan.project.files.root, backup);
    const taken = lstatSync(path, { throwIfNoEntry: false });
    if (!taken || (taken.isFile() && readFileSync(path).equals(stored))) return backup;
  }
}

export function backupFinding({ file, origin: { at, mark } }: PlannedFile, backup: string, dryRun?: boolean): Finding {
  return {
    rule: "output-backed-up",
    at,
    mark,
    path: file,
    message: `\`${file}\` has text that is not on record as generated, so it ${dryRun ? "would be" : "is"} kept in \`${backup}\``,
    hint: "Move what you want to keep into the DSL or the template and delete the copy, or choose another output path.",
  };
}
