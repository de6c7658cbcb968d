// Runs one case in a process of its own, and prints its Growth as JSON.
import { setImmediate } from "node:timers/promises";
import { CASES } from "./cases.js";

export interface Growth {
  /** JavaScript's heap with the buffers that it holds, after collecting garbage. */
  heapBytes: number;
  /** Shows what the heap does not, such as syntax trees left in WebAssembly's memory. */
  residentBytes: number;
  cpuMsPerCall: number;
}

/** Modules and grammars load, and V8 sizes its heap, during these. */
const WARM_UP_CALLS = 2000;

const [name, root = "", count] = process.argv.slice(2);
const call = await CASES.find((candidate) => candidate.name === name)?.prepare(root);

async function measureAfter(from: number, calls: number): Promise<{ heap: number; resident: number }> {
  for (let n = from; n < from + calls; n++) if (!(await call?.(n))) throw new Error(`call ${n} gave a wrong result`);
  // Finalizers and weak references are dealt with between turns of the event loop.
  for (let round = 0; round < 3; round++) {
    await setImmediate();
    globalThis.gc?.();
  }
  const { heapUsed, external, rss } = process.memoryUsage();
  return { heap: heapUsed + external, resident: rss };
}

const before = await measureAfter(0, WARM_UP_CALLS);
const cpuBefore = process.cpuUsage();
const after = await measureAfter(WARM_UP_CALLS, Number(count));
const { user, system } = process.cpuUsage(cpuBefore);
const growth: Growth = {
  heapBytes: after.heap - before.heap,
  residentBytes: after.resident - before.resident,
  cpuMsPerCall: (user + system) / 1000 / Number(count),
};
console.log(JSON.stringify(growth));
