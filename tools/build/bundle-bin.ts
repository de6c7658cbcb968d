import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { build, type Plugin } from "esbuild";
import { readManifest, repoRoot, type WorkspacePackage } from "../workspace.js";
import { writeTree } from "../write-tree.js";

// Run with `--help` after the launcher, so the cache holds what every start needs.
const SAVE_CACHE = `
  process.argv.splice(1, 0, "cli");
  const script = require("./main.js");
  process.on("exit", () => require("node:fs").writeFileSync("cli.cache", script.createCachedData()));`;

/** Its ES module declares a `require` of its own, which would hide the one that its imports become. */
const treeSitterAsCommonJs: Plugin = {
  name: "tree-sitter-as-commonjs",
  setup(bundler) {
    bundler.onResolve({ filter: /^web-tree-sitter$/ }, ({ path, kind, resolveDir }) =>
      kind === "require-call" ? undefined : bundler.resolve(path, { kind: "require-call", resolveDir }),
    );
  },
};

/** It loads Node's crypto and worker modules, which a run that writes nothing need not pay for. */
const atomicWriterOnDemand: Plugin = {
  name: "atomic-writer-on-demand",
  setup(bundler) {
    const namespace = "on-demand";
    bundler.onResolve({ filter: /^write-file-atomic$/ }, ({ path, kind, resolveDir }) =>
      kind === "require-call" ? undefined : { path, namespace, pluginData: resolveDir },
    );
    bundler.onLoad({ filter: /./, namespace }, ({ path, pluginData }) => ({
      contents: `export default { get sync() { return require("${path}").sync; } };`,
      resolveDir: String(pluginData),
    }));
  },
};

/** `src/cli/parts/harness.ts` is bundled apart and stands in for `@x/harness`, so that a run reads only what it uses. */
function siblingsAsParts(parts: readonly string[]): Plugin {
  return {
    name: "siblings-as-parts",
    setup(bundler) {
      bundler.onResolve({ filter: /^@x\// }, ({ path, kind }) => {
        const name = path.slice("@x/".length);
        return kind === "dynamic-import" && parts.includes(name) ? { path: `./${name}.js`, external: true } : undefined;
      });
    },
  };
}

/**
 * Bundles the CLI with its dependencies into one CommonJS file, since Node's ES module loader costs more than most runs do.
 * A module behind a dynamic import still runs only when it is imported.
 */
export async function bundleBin(pkg: WorkspacePackage): Promise<void> {
  const outdir = join(pkg.dir, "dist/bin");
  const shared = { format: "cjs", platform: "node", target: "node20" } as const;
  // A server holds every package, and merely reading that much would slow `--help`.
  const server = existsSync(join(pkg.dir, "src/cli/serve.ts"));
  const partsFolder = join(pkg.dir, "src/cli/parts");
  const parts = existsSync(partsFolder) ? readdirSync(partsFolder).map((file) => basename(file, ".ts")) : [];
  const { metafile } = await build({
    ...shared,
    absWorkingDir: pkg.dir,
    entryPoints: {
      cli: "src/cli/main.ts",
      ...(server && { serve: "src/cli/serve.ts" }),
      ...Object.fromEntries(parts.map((name) => [name, join(partsFolder, `${name}.ts`)])),
    },
    external: server ? ["./serve.js"] : [],
    outdir,
    bundle: true,
    mainFields: ["module", "main"],
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "__fileUrl" },
    banner: { js: '"use strict";const __fileUrl=require("node:url").pathToFileURL(__filename).href;' },
    plugins: [treeSitterAsCommonJs, atomicWriterOnDemand, siblingsAsParts(parts)],
    minifyWhitespace: true,
    minifySyntax: true,
    legalComments: "none",
    metafile: true,
  });
  await build({
    ...shared,
    entryPoints: [join(repoRoot, "tools/build/launcher.cts")],
    outfile: join(outdir, "main.js"),
  });
  writeTree(outdir, {
    "package.json": '{ "type": "commonjs" }\n',
    "THIRD-PARTY-LICENSES.txt": licences(pkg.dir, Object.keys(metafile.inputs)),
  });
  execFileSync(process.execPath, ["-e", SAVE_CACHE, "--", "--help"], { cwd: outdir });
}

function licences(base: string, inputs: string[]): string {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  return [...folders]
    .sort()
    .map((folder) => {
      const dir = resolve(base, folder);
      const { name, version, license } = readManifest(dir);
      const file = readdirSync(dir).find((entry) => /^licen[cs]e/i.test(entry));
      return `${name} ${version} (${license ?? "see below"})\n\n${file ? readFileSync(join(dir, file), "utf8") : ""}`;
    })
    .join("\n\n");
}
