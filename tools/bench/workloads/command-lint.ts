import { checkout } from "../../checkout.js";
import { writeTree, type FileTree } from "../../write-tree.js";
import type { Workload } from "../workload.js";

const PROSE = "Read the plan — all of it — then check each step against `.planning/STATE.md` before going on.\n";

/** A clean contract in which each command loads a workflow, which names a step. */
function syntheticContract(commands: number): FileTree {
  const files: FileTree = {};
  for (let index = 0; index < commands; index++) {
    const name = `task-${index}`;
    files[`commands/demo/${name}.md`] =
      `---\nname: demo:${name}\ndescription: Does task ${index}\nallowed-tools: [Read, Bash]\n---\n` +
      `<execution_context>\n@~/.claude/demo-core/workflows/${name}.md\n</execution_context>\n${PROSE.repeat(10)}`;
    files[`demo-core/workflows/${name}.md`] = `${PROSE.repeat(100)}Then follow ${name}/steps/finish.md.\n`;
    files[`demo-core/workflows/${name}/steps/finish.md`] = PROSE.repeat(30);
  }
  return files;
}

function synthetic(commands: number): Workload {
  return {
    name: `x-command-lint, ${commands} synthetic commands`,
    prepare(cwd) {
      writeTree(cwd, syntheticContract(commands));
      return { bin: "command-lint", args: ["--strict"], cwd };
    },
  };
}

const small = synthetic(200);

export default [
  {
    name: "x-command-lint, gsd-core, all rules",
    budget: { cpu: 7 },
    prepare: () => ({
      bin: "command-lint",
      args: [],
      cwd: checkout("open-gsd/gsd-core", "636ec9210720c8dc07c347ec581604fa54349b9a"),
      status: 1,
    }),
  },
  {
    name: "x-command-lint, wshobson/agents, 91 plugins",
    prepare: () => ({
      bin: "command-lint",
      args: [],
      cwd: checkout("wshobson/agents", "367cb6a4a182cf7e9b0a17c9429f7411ddd9cf35"),
      status: 1,
    }),
  },
  small,
  { ...synthetic(2000), relativeTo: [small.name], budget: { cpu: 10 } },
] satisfies Workload[];
