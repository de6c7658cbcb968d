// V8 is set up for programs that run for long. A CLI usually ends before its optimising compilers repay their work.

/** What a run spends its time on. */
export type Load = "no parsing" | "little parsing" | "much parsing";

const LITTLE_INLINING = ["--max-inlined-bytecode-size=60", "--max-inlined-bytecode-size-cumulative=200"];

/** Optimising tree-sitter costs as much as it saves on a megabyte of source. */
const FLAGS: Record<Load, string[]> = {
  "no parsing": [],
  "little parsing": [...LITTLE_INLINING, "--no-wasm-dynamic-tiering", "--no-wasm-tier-up"],
  "much parsing": [...LITTLE_INLINING, "--wasm-tiering-budget=60000000", "--no-wasm-opt", "--no-wasm-loop-unrolling"],
};

/** Short pauses matter to nobody here, and cost more in all. And one function makes both values that last and ones that do not. */
const NODE_20_HEAP = [
  "--semi-space-growth-factor=16",
  "--no-parallel-scavenge",
  "--no-allocation-site-pretenuring",
  "--no-incremental-marking",
];

/** V8 renamed its thresholds after Node 20, and complains of a flag that it does not know. */
function flagsOfThisNode(load: Load): string[] {
  if (!process.versions.node.startsWith("20.")) return load === "no parsing" ? ["--no-maglev"] : [];
  return [`--interrupt-budget=${load === "no parsing" ? 8_000_000 : 700_000}`, ...NODE_20_HEAP];
}

/** Call it after importing the library and before the work: once a flag changes, Node's own modules load without their cache. */
export function tuneV8(load: Load): void {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  for (const flag of ["--no-regexp-tier-up", ...FLAGS[load], ...flagsOfThisNode(load)]) setFlagsFromString(flag);
}
