// Starts a bundled CLI from V8's cache of it, which saves up to a third of a short run.
// V8 ignores a cache made by another version of Node, and compiles the source as usual.
import fs = require("node:fs");
import vm = require("node:vm");

/** The bundles that were loaded, by the path of their cache. */
const bundles = new Map<string, { script: vm.Script; module: { exports: unknown } }>();

/** `./name.js` is another bundle of the same CLI. */
function load(id: string): unknown {
  if (!id.startsWith("./")) return require(id);
  const filename = __dirname + id.slice(1);
  const cache = filename.replace(/js$/, "cache");
  const known = bundles.get(cache);
  if (known) return known.module.exports;
  const source = fs.readFileSync(filename, "latin1");
  const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;
  const bundle = { script: new vm.Script(source, { filename, cachedData }), module: { exports: {} } };
  bundles.set(cache, bundle);
  (bundle.script.runInThisContext() as (...args: unknown[]) => void)(load, bundle.module, filename, __dirname);
  return bundle.module.exports;
}

load("./cli.js");

export = bundles;
