import type { RunOptions } from "@x/core";

export interface SetupOptions extends RunOptions {
  /** Let the hook run the commands of a feature's contract, and the MCP server offer the tools that run commands. */
  allowCommands?: boolean;
  /** Also write a GitHub workflow. */
  github?: boolean;
  /** Also write a git pre-commit hook. */
  preCommit?: boolean;
  /** Write nothing, and only say what would change. */
  dryRun?: boolean;
  /** Take out all that a set-up wrote. */
  remove?: boolean;
}

export interface SetupChange {
  /** Relative to the root. */
  file: string;
  /** `kept` was left as it is although it is not what was asked for. */
  action: "created" | "updated" | "deleted" | "unchanged" | "kept";
  /** What is put into the file. */
  added?: string;
  note?: string;
}

export interface SetupTest {
  name: string;
  ok: boolean;
  /** Why it failed. */
  cause?: string;
}

export interface SetupResult {
  /** False when a test of what was written failed. */
  ok: boolean;
  changes: SetupChange[];
  /** Empty after a dry run or a removal. */
  tests: SetupTest[];
}
