// Usage: pnpm bench [--runs N] [word ...]. Words select rows by name. Exits 1 when a budget is missed.
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { binPath } from "../workspace.js";
import { measure, median, type Sample } from "./measure.js";
import type { Workload } from "./workload.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string", default: "5" } },
});

const workloads: Workload[] = [];
for (const file of readdirSync(new URL("workloads", import.meta.url)).sort()) {
  workloads.push(...((await import(`./workloads/${file}`)) as { default: Workload[] }).default);
}
const chosen = workloads.filter(
  ({ name }) => positionals.length === 0 || positionals.some((word) => name.includes(word)),
);
const needed = new Set(chosen.flatMap(({ name, relativeTo = [] }) => [name, ...relativeTo]));

async function sample(workload: Workload): Promise<Sample & { bareMs: number }> {
  const scratch = mkdtempSync(join(tmpdir(), "x-bench-"));
  try {
    const { bin, args, ...options } = await workload.prepare(scratch);
    // Bare Node is measured between the runs, so that both see the same load on the machine.
    const runs = Array.from({ length: Number(values.runs) }, () => ({
      bareMs: measure(["-e", "0"]).cpuMs,
      ...measure(bin === undefined ? args : [binPath(bin), ...args], options),
    }));
    const middle = (key: keyof (typeof runs)[number]): number => median(runs.map((run) => run[key]));
    return {
      bareMs: middle("bareMs"),
      cpuMs: middle("cpuMs"),
      megabytes: middle("megabytes"),
      pauseMs: middle("pauseMs"),
    };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}, median of ${values.runs} runs\n`);
console.log("| Work | CPU ms | Multiple | Peak MB | Budget | |\n|---|--:|--:|--:|---|---|");
const cpuByName = new Map<string, number>();
for (const workload of workloads.filter(({ name }) => needed.has(name))) {
  const { name, budget = {}, relativeTo } = workload;
  try {
    const { cpuMs, megabytes, pauseMs, bareMs } = await sample(workload);
    cpuByName.set(name, cpuMs);
    const multiple =
      cpuMs / (relativeTo?.reduce((sum, other) => sum + (cpuByName.get(other) ?? Number.NaN), 0) ?? bareMs);
    const holds =
      multiple <= (budget.cpu ?? Infinity) &&
      megabytes <= (budget.megabytes ?? Infinity) &&
      pauseMs <= (budget.pauseMs ?? Infinity);
    const limits = [
      budget.cpu,
      budget.megabytes && `${budget.megabytes} MB`,
      budget.pauseMs && `a pause of ${budget.pauseMs} ms`,
    ]
      .filter(Boolean)
      .join(", ");
    const remarks = [pauseMs > 0 && `longest pause ${pauseMs.toFixed(0)} ms`, !holds && "MISSED"]
      .filter(Boolean)
      .join(", ");
    const cells = [
      name,
      cpuMs.toFixed(0),
      multiple.toFixed(multiple < 3 ? 2 : 1),
      megabytes.toFixed(0),
      limits,
      remarks,
    ];
    console.log(`| ${cells.join(" | ")} |`);
    if (!holds) process.exitCode = 1;
  } catch (error) {
    console.log(`| ${name} | | | | | NOT RUN: ${String(error).split("\n")[0]} |`);
    process.exitCode = 1;
  }
}
