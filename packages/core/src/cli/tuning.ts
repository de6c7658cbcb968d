// V8 is set up for programs that run for long. A CLI usually ends before its optimising compilers repay their work.
import type { Progress } from "../index.js";

const WHEN_PARSING = [
  "--no-wasm-dynamic-tiering",
  "--no-wasm-tier-up",
  "--max-inlined-bytecode-size=60",
  "--max-inlined-bytecode-size-cumulative=200",
];
const WASM_TIERS = [
  "--wasm-dynamic-tiering",
  "--wasm-tier-up",
  "--wasm-tiering-budget=60000000",
  "--no-wasm-opt",
  "--no-wasm-loop-unrolling",
];
/** Short pauses matter to nobody here, and cost more in all. And one function makes both values that last and ones that do not. */
const NODE_20_HEAP = [
  "--semi-space-growth-factor=16",
  "--no-parallel-scavenge",
  "--no-allocation-site-pretenuring",
  "--heap-growing-percent=300",
  "--no-incremental-marking",
];
/** Optimising tree-sitter pays from about a megabyte of source, which is what is parsed of a project of this many files. */
const MANY_FILES = 1000;

function setFlags(flags: readonly string[]): void {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  for (const flag of flags) setFlagsFromString(flag);
}

/** Call it after importing the library and before the work: once a flag changes, Node's own modules load without their cache. */
export function tuneV8({ parses }: { parses: boolean }): void {
  setFlags(["--no-regexp-tier-up", ...(parses ? WHEN_PARSING : [])]);
  // V8 renamed its thresholds after Node 20, and complains of a flag that it does not know.
  if (process.versions.node.startsWith("20."))
    setFlags([`--interrupt-budget=${parses ? 700_000 : 8_000_000}`, ...NODE_20_HEAP]);
  else if (!parses) setFlags(["--no-maglev"]);
}

/** Listens to a run that reads all of a project, and has tree-sitter optimised once the listing shows a large one. */
export function tuneV8ForSize({ phase, total = 0 }: Progress): void {
  if (phase === "listing files" && total >= MANY_FILES) setFlags(WASM_TIERS);
}
