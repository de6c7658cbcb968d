import { join } from "node:path";
import { repoRoot } from "../../workspace.js";
import type { Workload } from "../workload.js";

const cwd = join(repoRoot, "examples/lending-library");

function longPlan(bullets: number): Workload {
  const nextAgentScope = Array.from(
    { length: bullets },
    (_, index) => `Step ${index}: read \`loans.due_at\` and the \`title\` column of \`books\``,
  );
  const input = JSON.stringify({ checkpoint: "db-backend", completedAgent: { artifacts: ["db"] }, nextAgentScope });
  return {
    name: `x-seam-validator handoff, a plan of ${bullets} bullets`,
    prepare: () => ({ bin: "seam-validator", args: ["handoff", "--input", "-"], cwd, input }),
  };
}

export default [
  ...["db-backend", "backend-frontend"].map((checkpoint): Workload => ({
    name: `x-seam-validator handoff ${checkpoint}, the example`,
    budget: { cpu: 12 },
    prepare: () => ({
      bin: "seam-validator",
      args: ["handoff", "--checkpoint", checkpoint, "--plan", "handoff/story-plan.md"],
      cwd,
      status: 1,
    }),
  })),
  {
    name: "x-seam-validator plan, the example",
    prepare: () => ({ bin: "seam-validator", args: ["plan", "plans/fines.md"], cwd }),
  },
  longPlan(500),
  longPlan(5000),
];
