import { posix } from "node:path";
import { XError } from "@x/core/errors";
import { isRecord, parseJson } from "@x/core/json";
import type { Scan } from "../../scan.js";

/** The commands in the `scripts` of the package that a path lies in. */
export function scriptsOf({ workspace }: Scan, path: string): string[] {
  const file = posix.join(workspace.packageOf(path).folder, "package.json");
  try {
    const manifest = parseJson(workspace.read(file) ?? "{}", file, { lenient: true });
    const scripts = isRecord(manifest) && isRecord(manifest.scripts) ? Object.values(manifest.scripts) : [];
    return scripts.filter((command) => typeof command === "string");
  } catch (error) {
    // With a broken manifest no script runs.
    if (error instanceof XError) return [];
    throw error;
  }
}
