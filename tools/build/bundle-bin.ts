import { existsSync, readFileSync, readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { build, type Plugin } from "esbuild";
import { readManifest, repoRoot, type WorkspacePackage } from "../workspace.js";
import { writeTree } from "../write-tree.js";
import { warmUp } from "./warm-up.js";

/**
 * Text in ASCII loads three times as fast. esbuild escapes all but regular expressions and `String.raw`, which here always
 * spells one, and in those the escape means the same.
 */
const inAscii = (code: string): string =>
  code.replace(/[^\0-\x7f]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);

const FILE_URL = 'const __fileUrl=require("node:url").pathToFileURL(__filename).href;';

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
  const { metafile, outputFiles } = await build({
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
    // The launcher calls each bundle as a function.
    banner: { js: `(function(require,module,__filename,__dirname){"use strict";${FILE_URL}` },
    footer: { js: "})" },
    plugins: [atomicWriterOnDemand, siblingsAsParts(parts)],
    minifyWhitespace: true,
    minifySyntax: true,
    legalComments: "none",
    metafile: true,
    write: false,
  });
  await build({
    ...shared,
    entryPoints: [join(repoRoot, "tools/build/launcher.cts")],
    outfile: join(outdir, "main.js"),
  });
  writeTree(outdir, {
    ...Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path), inAscii(text)])),
    "package.json": '{ "type": "commonjs" }\n',
    "THIRD-PARTY-LICENSES.txt": licences(pkg.dir, Object.keys(metafile.inputs)),
  });
  warmUp(pkg);
}

function licences(base: string, inputs: string[]): string {
  const origins = inputs.map((input) => input.replace(/dist\/grammars\/(.*)\.cjs$/, "node_modules/$1"));
  const folders = new Set(origins.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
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
