import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { repoRoot, workspacePackages, type WorkspacePackage } from "../workspace.js";

/** Gives the seam validator a hash of all the code that makes its facts, so that no build reads another's cache. */
export function writeBuildId(pkg: WorkspacePackage): void {
  if (pkg.folder !== "seam-validator") return;
  const hash = createHash("sha1").update(readFileSync(join(repoRoot, "pnpm-lock.yaml")));
  for (const { dir } of workspacePackages([pkg.folder])) {
    const files = readdirSync(join(dir, "src"), { recursive: true, encoding: "utf8" });
    for (const file of files.filter((name) => name.endsWith(".ts") && !name.startsWith("generated")).sort())
      hash.update(readFileSync(join(dir, "src", file)));
  }
  mkdirSync(join(pkg.dir, "src/generated"), { recursive: true });
  writeFileSync(join(pkg.dir, "src/generated/build.ts"), `export const BUILD: string = "${hash.digest("hex")}";\n`);
}
