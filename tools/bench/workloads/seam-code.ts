import { spawnSync } from "node:child_process";
import { appendFileSync, cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { checkout } from "../../checkout.js";
import { binPath, repoRoot } from "../../workspace.js";
import { writeTree } from "../../write-tree.js";
import type { Workload } from "../workload.js";

const CODE = ["code", "--format", "json"];

function application(repo: string, commit: string, budget: Workload["budget"], status: number = 0): Workload {
  return {
    name: `x-seam-validator code, ${repo}`,
    budget,
    prepare: () => ({ bin: "seam-validator", args: CODE, cwd: checkout(repo, commit), status }),
  };
}

const GHOSTFOLIO = ["ghostfolio/ghostfolio", "c542997d27990365b607c7a6c9fe4bc8835a55c8"] as const;

const KAVITA = ["Kareadita/Kavita", "ed7e9d4a6e85c2ec04803ca86fb3d2b5ca15581a"] as const;
const LIBRARY = pathToFileURL(join(repoRoot, "packages/seam-validator/dist/index.js")).href;

const BACKEND_SERVICE = "apps/api/src/app/user/user.service.ts";
const FRONTEND_SERVICE = "apps/client/src/app/services/import-activities.service.ts";

async function copyGhostfolio(cwd: string): Promise<void> {
  cpSync(checkout(...GHOSTFOLIO), cwd, { recursive: true, verbatimSymlinks: true });
  // The cache reads a file again while it is this new.
  await setTimeout(2100);
}

/** Each run follows an edit of the file. */
function afterAnEdit(edited: string): Workload["prepare"] {
  return async (cwd) => {
    await copyGhostfolio(cwd);
    const args = [...CODE, "--cache", ".cache"];
    spawnSync(process.execPath, [binPath("seam-validator"), ...args], { cwd });
    const before = (): void => appendFileSync(join(cwd, edited), "// edited\n");
    return { bin: "seam-validator", args, cwd, before };
  };
}

/** A host that notes how long a timer is kept waiting during one check. */
function watchingPauses(repo: string, commit: string): Workload["prepare"] {
  const host = `
    import { monitorEventLoopDelay } from "node:perf_hooks";
    import { setTimeout } from "node:timers/promises";
    import { validateCode } from "${LIBRARY}";
    const delays = monitorEventLoopDelay({ resolution: 1 });
    delays.enable();
    await setTimeout(10);
    await validateCode();
    await setTimeout(10);
    globalThis.pauseMs = delays.max / 1e6;`;
  return () => ({ args: ["--input-type=module", "-e", host], cwd: checkout(repo, commit) });
}

/** Sources at even steps through the sorted list, so that each part of the project has its share. */
function spreadOver(root: string, count: number): string[] {
  const sources = readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((file) => /(?<!\.(spec|stories))\.ts$/.test(file))
    .sort();
  return Array.from(
    { length: count },
    (_, index) => sources[Math.floor(((index + 0.5) * sources.length) / count)] ?? "",
  );
}

/** A host that keeps a `FactCache`, and checks again after each edit. Each moves all the lines of its file. */
function inProcess(editedIn: (root: string) => string[]): Workload["prepare"] {
  const host = (files: string[]): string => `
    import { readFileSync, writeFileSync } from "node:fs";
    import { FactCache, validateCode } from "${LIBRARY}";
    const cache = new FactCache();
    await validateCode({ cache });
    for (const file of ${JSON.stringify(files)}) {
      writeFileSync(file, "// edited\\n" + readFileSync(file, "utf8"));
      await validateCode({ cache });
    }`;
  return async (cwd) => {
    await copyGhostfolio(cwd);
    return { args: ["--input-type=module", "-e", host(editedIn(cwd))], cwd };
  };
}

const tenTimes = (file: string) => (): string[] => Array.from({ length: 10 }, () => file);

/** Three routes a resource, and a frontend that calls each through a wrapper that hides the base path. Half of the resources are misspelt. */
function synthetic(count: number): Workload["prepare"] {
  const names = Array.from({ length: count }, (_, n) => `items${n}`);
  const routes = (name: string): string =>
    `app.get("/api/${name}", list); app.post("/api/${name}", add); app.delete("/api/${name}/:id", remove);`;
  const calls = (name: string): string => `
    import { send } from "./send";
    export const list = () => send("GET", "/${name}");
    export const add = (title: string) => send("POST", "/${name}", { title });
    export const remove = (id: number) => send("DELETE", "/${name}/" + id);`;
  return (cwd) => {
    writeTree(cwd, {
      "api/app.ts": ['import express from "express";', "const app = express();", ...names.map(routes)].join("\n"),
      "web/send.ts": "export const send = (method, path, body) => fetch(process.env.API + path, { method, body });",
      ...Object.fromEntries(
        names.map((name, n) => [`web/${name}.ts`, calls(n % 2 === 0 ? name : name.replace("items", "itmes"))]),
      ),
    });
    return {
      bin: "seam-validator",
      args: ["code", "--backend", "api", "--frontend", "web", "--format", "json"],
      cwd,
      status: 1,
    };
  };
}

const FIRST_CHECK = "validateCode in process, ghostfolio";
const SMALL = "x-seam-validator code, 300 calls";

export default [
  application(...GHOSTFOLIO, { cpu: 80 }),
  {
    name: "x-seam-validator code --cache, ghostfolio after one edit",
    budget: { cpu: 25 },
    prepare: afterAnEdit(FRONTEND_SERVICE),
  },
  {
    name: "x-seam-validator code --cache, ghostfolio after an edit of the backend",
    budget: { cpu: 25 },
    prepare: afterAnEdit(BACKEND_SERVICE),
  },
  { name: FIRST_CHECK, prepare: inProcess(() => []) },
  // Each further check may cost 5% of the first.
  {
    name: `${FIRST_CHECK}, and again after each of 10 edits`,
    relativeTo: [FIRST_CHECK],
    budget: { cpu: 1.5 },
    prepare: inProcess(tenTimes(FRONTEND_SERVICE)),
  },
  {
    name: `${FIRST_CHECK}, and again after each of 10 edits of the backend`,
    relativeTo: [FIRST_CHECK],
    budget: { cpu: 1.5 },
    prepare: inProcess(tenTimes(BACKEND_SERVICE)),
  },
  {
    name: `${FIRST_CHECK}, and again after an edit of each of 20 files`,
    relativeTo: [FIRST_CHECK],
    budget: { cpu: 2 },
    prepare: inProcess((root) => spreadOver(root, 20)),
  },
  { name: "validateCode beside a timer, ghostfolio", budget: { pauseMs: 100 }, prepare: watchingPauses(...GHOSTFOLIO) },
  { name: "validateCode beside a timer, Kavita", budget: { pauseMs: 100 }, prepare: watchingPauses(...KAVITA) },
  application(...KAVITA, { cpu: 180 }, 1),
  application("HongYue1/sayumi", "6409e3f14c78491c2791e953c025814e826eb7d3", { cpu: 70 }),
  application("langfuse/langfuse", "62751446149b702b419a9292ddfc2280cdf74b8c", { cpu: 600, megabytes: 1024 }),
  { name: SMALL, prepare: synthetic(100) },
  { name: "x-seam-validator code, 3,000 calls", relativeTo: [SMALL], budget: { cpu: 10 }, prepare: synthetic(1000) },
] satisfies Workload[];
