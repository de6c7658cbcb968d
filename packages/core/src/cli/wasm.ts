/**
 * Keeps WebAssembly on V8's baseline compiler. Optimising a tree-sitter grammar costs more than it saves until some 2 MB
 * of source have been parsed, and saves only a fifth at 5 MB.
 * Call it after importing the library and before parsing: once a flag changes, Node's own modules load without their cache.
 */
export function skipWasmOptimization(): void {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--no-wasm-dynamic-tiering");
  setFlagsFromString("--no-wasm-tier-up");
  // Inlining into the code that walks the trees costs the compiler's threads more than such a run wins back.
  setFlagsFromString("--no-turbo-inlining");
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=700000");
}
