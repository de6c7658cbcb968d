import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { binPath, repoRoot } from "../../workspace.js";
import { writeTree } from "../../write-tree.js";
import { agentTeam } from "../generators/agent-team.js";
import type { Workload } from "../workload.js";

const bin = "dsl-engine";

function check(agents: number, limits: Pick<Workload, "budget" | "relativeTo">): Workload {
  return {
    name: `x-dsl-engine check, ${agents.toLocaleString("en")} agents${limits.relativeTo ? ", against a tenth of them" : ""}`,
    ...limits,
    prepare(cwd) {
      writeTree(cwd, agentTeam(agents));
      execFileSync(process.execPath, [binPath(bin), "render", "--quiet"], { cwd });
      return { bin, args: ["check", "--strict"], cwd };
    },
  };
}

const thousand = check(1000, { budget: { cpu: 100 } });

export default [
  check(10, { budget: { cpu: 10 } }),
  thousand,
  check(10_000, { budget: { cpu: 10 }, relativeTo: [thousand.name] }),
  {
    name: "x-dsl-engine guard, one tool call",
    prepare: () => ({
      bin,
      args: ["guard", "--root", ".", "--on-error", "block"],
      cwd: join(repoRoot, "examples/agent-team"),
      input: JSON.stringify({ tool_name: "Bash", tool_input: { command: "git push" } }),
    }),
  },
] satisfies Workload[];
