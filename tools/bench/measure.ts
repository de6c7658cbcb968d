import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export interface Sample {
  cpuMs: number;
  megabytes: number;
  /** The longest that the event loop was held, for a run that sets `globalThis.pauseMs`. */
  pauseMs: number;
}

// Preloaded into each measured process, which then reports its own usage on descriptor 3.
const probeFolder = mkdtempSync(join(tmpdir(), "x-probe-"));
const probe = join(probeFolder, "probe.cjs");
writeFileSync(
  probe,
  'process.on("exit", () => require("node:fs").writeSync(3, JSON.stringify({ ...process.resourceUsage(), pauseMs: globalThis.pauseMs ?? 0 })));',
);
process.on("exit", () => rmSync(probeFolder, { recursive: true }));

/** Runs Node once and returns the CPU time (user and system, all threads) and peak memory of that process alone. */
export function measure(
  args: string[],
  options: { cwd?: string; input?: string; status?: number; before?: () => void } = {},
): Sample {
  options.before?.();
  const result = spawnSync(process.execPath, ["--require", probe, ...args], {
    cwd: options.cwd,
    input: options.input ?? "",
    // Reading extra certificates inflates the cost of bare Node, which would flatter every multiple.
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NODE_OPTIONS: undefined },
    stdio: ["pipe", "pipe", "pipe", "pipe"],
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  if (result.status !== (options.status ?? 0)) {
    throw new Error(`exit ${result.status ?? result.signal}: ${(result.stderr || result.stdout).slice(0, 300)}`);
  }
  const usage = JSON.parse(result.output[3] ?? "") as NodeJS.ResourceUsage & Pick<Sample, "pauseMs">;
  return {
    cpuMs: (usage.userCPUTime + usage.systemCPUTime) / 1000,
    megabytes: usage.maxRSS / 1024,
    pauseMs: usage.pauseMs,
  };
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}
