import { copyFileSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { WorkspacePackage } from "../workspace.js";

const SOURCE_MAP = /^\/\/# sourceMappingURL=.*/m;

/** Ships tree-sitter and its grammars as WebAssembly, with their licences, so that users install none of their C sources and native builds. */
export function copyGrammars(pkg: WorkspacePackage): void {
  const target = join(pkg.dir, "dist/grammars");
  for (const name of Object.keys(pkg.manifest.devDependencies ?? {})) {
    if (!name.includes("tree-sitter")) continue;
    const source = join(pkg.dir, "node_modules", name);
    mkdirSync(target, { recursive: true });
    copyFileSync(join(source, "LICENSE"), join(target, `${name}.LICENSE`));
    for (const file of readdirSync(source)) {
      if (file.endsWith(".wasm")) copyFileSync(join(source, file), join(target, file));
      else if (file.endsWith(".cjs"))
        writeFileSync(join(target, file), readFileSync(join(source, file), "utf8").replace(SOURCE_MAP, ""));
    }
  }
}
