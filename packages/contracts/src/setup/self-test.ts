// Runs what set-up wrote, as Claude Code and git will.
import { spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { writeFileAtomic } from "@x/core/files";
import { topOf, withTemporaryFolder } from "../history/snapshot.js";
import { EMPTY_JSON, mapAt } from "./json-edit.js";
import { lastingPath, shellWord } from "./launch.js";
import type { ServerEntry } from "./mcp-entry.js";
import { LOCAL_SETTINGS, SHARED_SETTINGS } from "./settings.js";
import type { SetupTest } from "./types.js";
import { readUserFile } from "./user-file.js";

const TIMEOUT_MS = 60_000;

function expectOutput(
  name: string,
  [program = "", ...args]: readonly string[],
  { cwd, input, expected }: { cwd: string; input?: object; expected: RegExp },
): SetupTest {
  const { stdout, stderr, error } = spawnSync(program, args, {
    cwd,
    env: { ...process.env, PATH: lastingPath().join(delimiter), CLAUDE_PROJECT_DIR: cwd },
    input: input && `${JSON.stringify(input)}\n`,
    encoding: "utf8",
    timeout: TIMEOUT_MS,
  });
  if (expected.test(stdout)) return { name, ok: true };
  const said = [stderr, stdout, error?.message].map((text) => text?.trim().slice(0, 300)).find(Boolean);
  return { name, ok: false, cause: said ?? "it printed nothing" };
}

/** The plan is checked against a scratch project, so that the result does not depend on the user's. */
export function testHook(root: string, command: string): Promise<SetupTest> {
  return withTemporaryFolder((scratch) => {
    writeFileAtomic(scratch, "migrations/001_books.sql", "CREATE TABLE books (id int, title text);\n");
    writeFileAtomic(scratch, "plan.md", "```seams\nuses books.titel\n```\n");
    const input = {
      hook_event_name: "PostToolUse",
      cwd: scratch,
      tool_name: "Write",
      tool_input: { file_path: join(scratch, "plan.md") },
    };
    const argv = ["sh", "-c", `${command} --root ${shellWord(scratch)}`];
    const expected = /"decision":"block".*titel/;
    return expectOutput("the hook objects to a plan with a wrong column", argv, { cwd: root, input, expected });
  });
}

export function testHooksAreOn(root: string): SetupTest {
  const name = "the project's settings leave hooks on";
  const switchIn = (file: string): unknown =>
    mapAt(readUserFile(root, file).text?.trim() || EMPTY_JSON, file, []).disableAllHooks;
  const deciding = [LOCAL_SETTINGS, SHARED_SETTINGS].find((file) => switchIn(file) !== undefined);
  return deciding !== undefined && switchIn(deciding) === true
    ? { name, ok: false, cause: `${deciding} sets \`disableAllHooks\`` }
    : { name, ok: true };
}

export function testServer(root: string, { command, args }: ServerEntry): SetupTest {
  const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "x-contracts", version: "0" } };
  const input = { jsonrpc: "2.0", id: 1, method: "initialize", params };
  return expectOutput("the MCP server answers", [command, ...args], { cwd: root, input, expected: /"serverInfo"/ });
}

/** Only our line is run, since the rest of the hook is the user's. */
export function testPreCommit(root: string, command: string): SetupTest {
  const argv = ["sh", "-c", `${command} --format json`];
  return expectOutput("the pre-commit check runs", argv, { cwd: topOf(root), expected: /"checks"/ });
}
