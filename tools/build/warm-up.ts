// Fills V8's cache of a bundled CLI by running it on the examples. The cache holds only the functions that have run.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { repoRoot, type WorkspacePackage } from "../workspace.js";

const JSON_FORMAT = ["--format", "json"];

/** Each is an example's folder and the arguments. None writes a file. */
const RUNS: Record<string, string[][]> = {
  "api-extract": [["lending-library", ...JSON_FORMAT], ["reading-list"], ["orchestrator/recorded"]],
  "command-lint": [["agent-commands"]],
  contracts: [["reading-list", "check"]],
  "schema-extract": [["lending-library", ...JSON_FORMAT], ["library-db"]],
  "seam-validator": [
    ["lending-library", "code", ...JSON_FORMAT],
    ["reading-list", "code"],
  ],
};

// A cache that is made after a flag has changed would be refused at the next start.
const RUN_AND_SAVE = `
  require("node:v8").setFlagsFromString = () => {};
  const bundles = require(process.argv[1]);
  process.on("exit", () => {
    for (const [cache, { script }] of bundles) require("node:fs").writeFileSync(cache, script.createCachedData());
  });`;

export function warmUp(pkg: WorkspacePackage): void {
  for (const [example = "", ...args] of [[".", "--help"], ...(RUNS[pkg.folder] ?? [])]) {
    const { status, stderr } = spawnSync(
      process.execPath,
      ["-e", RUN_AND_SAVE, "--", join(pkg.dir, "dist/bin/main.js"), ...args],
      { cwd: join(repoRoot, "examples", example), encoding: "utf8" },
    );
    if (status !== 0 && status !== 1) throw new Error(`x-${pkg.folder} failed on examples/${example}: ${stderr}`);
  }
}
