/**
 * Keeps WebAssembly on V8's baseline compiler. Optimising tree-sitter costs a short run a quarter more, and
 * only pays its way over some 15 MB of source.
 * Call it after importing the library and before parsing: once a flag changes, Node's own modules load without their cache.
 */
export function skipWasmOptimization(): void {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--wasm-tiering-budget=60000000");
  // Inlining into the code that walks the trees costs the compiler's threads more than such a run wins back.
  setFlagsFromString("--no-turbo-inlining");
  // V8 renamed these after Node 20, and complains of a flag that it does not know.
  if (!process.versions.node.startsWith("20.")) return;
  setFlagsFromString("--interrupt-budget=700000");
  setFlagsFromString("--semi-space-growth-factor=16");
}
