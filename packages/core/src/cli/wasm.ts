/**
 * Keeps WebAssembly that is loaded from now on on V8's baseline compiler, since optimising a tree-sitter grammar costs more
 * than it saves, and holds back the optimising of JavaScript.
 * Call it after importing the library and before parsing: once a flag changes, Node's own modules load without their cache.
 */
export function skipWasmOptimization(): void {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--no-wasm-dynamic-tiering");
  setFlagsFromString("--no-wasm-tier-up");
  // Inlining into the code that walks the trees costs the compiler's threads more than such a run wins back.
  setFlagsFromString("--no-turbo-inlining");
  // V8 renamed this threshold after Node 20, and complains of a flag that it does not know.
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=700000");
}

/** The same for a run that may parse megabytes. The parser itself, which `load` loads, is still optimised once it is hot. */
export async function optimizeOnlyParser(load: () => Promise<void>): Promise<void> {
  process.getBuiltinModule("node:v8").setFlagsFromString("--wasm-tiering-budget=20000000");
  await load();
  skipWasmOptimization();
}
