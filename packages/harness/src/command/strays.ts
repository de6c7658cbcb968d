import { readFileSync, readdirSync } from "node:fs";

export interface StrayTracker {
  /** Marks a command and everything that it starts. */
  env: NodeJS.ProcessEnv;
  killAll(): void;
}

const MAX_SWEEPS = 10;

function startTime(pid: string): number {
  const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
  return Number(stat.slice(stat.lastIndexOf(")") + 2).split(" ")[19]);
}

function markedProcesses(mark: string): number[] {
  const selfStart = startTime("self");
  const isMarked = (pid: string): boolean => {
    try {
      return startTime(pid) >= selfStart && readFileSync(`/proc/${pid}/environ`, "utf8").includes(mark);
    } catch {
      // It has ended, or is another user's.
      return false;
    }
  };
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name) && isMarked(name))
    .map(Number);
}

/**
 * A daemon leaves the command's process group, but still inherits its environment. On Linux that is how it is found.
 * The variable's name is the mark, so that a run inside another keeps both.
 */
export function trackStrays(): StrayTracker {
  const mark = `X_HARNESS_RUN_${process.pid}_${Math.random().toString(36).slice(2)}`;
  const sweep = (): boolean => {
    const pids = markedProcesses(`${mark}=`);
    for (const pid of pids) {
      try {
        process.kill(pid, "SIGKILL");
      } catch {
        // It has ended by itself.
      }
    }
    return pids.length > 0;
  };
  return {
    env: { [mark]: "1" },
    killAll() {
      if (process.platform !== "linux") return;
      // A supervisor may start another child between the listing and the kill.
      for (let round = 0; round < MAX_SWEEPS; round++) if (!sweep()) return;
    },
  };
}
