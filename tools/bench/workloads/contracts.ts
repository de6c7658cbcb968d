import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { repoRoot } from "../../workspace.js";
import { writeTree, type FileTree } from "../../write-tree.js";
import type { Workload } from "../workload.js";

interface Scene extends Pick<Workload, "budget"> {
  example?: string;
  edits?: FileTree;
}

/** One event, in a committed copy of an example. */
function hook(name: string, event: object, { budget, example = "lending-library", edits = {} }: Scene): Workload {
  return {
    name: `x-contracts hook, ${name}`,
    budget,
    prepare(cwd) {
      cpSync(join(repoRoot, "examples", example), cwd, { recursive: true });
      const author = ["-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "commit.gpgsign=false"];
      for (const args of [["init"], ["add", "--all"], [...author, "commit", "--message", "Start"]])
        execFileSync("git", args, { cwd, stdio: "ignore" });
      writeTree(cwd, edits);
      const input = JSON.stringify({ session_id: "bench", cwd, ...event });
      return { bin: "contracts", args: ["hook", "--root", cwd], cwd, input };
    },
  };
}

const IDLE = { budget: { cpu: 3 } };
const COMMAND = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "git push" } };
const EDIT = { hook_event_name: "PostToolUse", tool_name: "Edit", tool_input: { file_path: "web/src/a.ts" } };
const STOP = { hook_event_name: "Stop" };

export default [
  hook("a prompt", { hook_event_name: "UserPromptSubmit" }, IDLE),
  hook("a command with no DSL", COMMAND, IDLE),
  hook("an edit of code", EDIT, IDLE),
  hook("a stop with no change", STOP, IDLE),
  hook("a command with a DSL", COMMAND, { example: "agent-team" }),
  hook("a stop after a wrong call", STOP, { edits: { "web/src/a.ts": 'fetch("/api/nope");\n' } }),
] satisfies Workload[];
