// Usage: pnpm build [--only] [package ...]. Named packages are built with their dependencies, unless --only is given.
import { execFileSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { repoRoot, workspacePackages } from "../workspace.js";
import { writeBuildId } from "./build-id.js";
import { bundleBin } from "./bundle-bin.js";
import { compileSchemas } from "./compile-schemas.js";
import { copyGrammars } from "./copy-grammars.js";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { only: { type: "boolean" } } });
const tsc = join(repoRoot, "node_modules/typescript/bin/tsc");

for (const pkg of workspacePackages(positionals.length > 0 ? positionals : undefined)) {
  if (values.only && !positionals.includes(pkg.folder)) continue;
  rmSync(join(pkg.dir, "dist"), { recursive: true, force: true });
  await compileSchemas(pkg);
  writeBuildId(pkg);
  try {
    execFileSync(process.execPath, [tsc, "-p", pkg.dir], { stdio: "inherit" });
  } catch {
    process.exit(1);
  }
  copyGrammars(pkg);
  if (existsSync(join(pkg.dir, "src/cli/main.ts"))) await bundleBin(pkg);
}
