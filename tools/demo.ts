// Runs the main job on the examples: code with a fault in each seam, then a plan with a wrong column and its correction.
import { spawnSync } from "node:child_process";
import { binPath, repoRoot } from "./workspace.js";

function show(title: string, args: string[][], expectedStatus: number): void {
  console.log(`\n# ${title}\n$ x-seam-validator ${args.map((line) => line.join(" ")).join(" \\\n    ")}\n`);
  const { status } = spawnSync(process.execPath, [binPath("seam-validator"), ...args.flat()], {
    cwd: repoRoot,
    stdio: "inherit",
  });
  console.log(`(exit ${status})`);
  if (status !== expectedStatus) process.exitCode = 1;
}

const handoff = (plan: string): string[][] => [
  ["handoff", "--root", "examples/lending-library", "--checkpoint", "db-backend"],
  ["--plan", plan, "--artifact", "db/migrations/002_loans.sql", "--summary", "handoff/db-summary.md"],
];

show("A Next.js and Supabase application with a fault in each seam", [["code", "--root", "examples/reading-list"]], 1);
show("The backend agent's plan names a column that the DB agent did not create", handoff("handoff/story-plan.md"), 1);
show("The same plan, corrected", handoff("handoff/story-plan.fixed.md"), 0);
