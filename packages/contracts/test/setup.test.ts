import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { git, needsTool, runBin, tempProject, writeTree } from "#testing";
import { lintCommands } from "@x/command-lint";
import { checkProject, setUpProject } from "@x/contracts";
import { initTeam } from "@x/dsl-engine";
import fc from "fast-check";
import { expect, test } from "vitest";
import { linkWorkspace } from "../../../tools/testing/link-workspace.js";
import { addItem, addKey, removeAt } from "../src/setup/json-edit.js";
import { APP, WRONG_CALL, commit, repository } from "./project.js";

const SETTINGS = ".claude/settings.json";
const HOOK = ".git/hooks/pre-commit";
const WORKFLOW = ".github/workflows/x-contracts.yml";
const read = (root, file) => readFileSync(join(root, file), "utf8");
const actions = ({ changes }) => changes.map(({ action, file }) => `${action} ${file}`);

function contents(root) {
  const files = readdirSync(root)
    .filter((name) => name !== "node_modules" && name !== ".git")
    .flatMap((name) =>
      statSync(join(root, name)).isFile()
        ? name
        : readdirSync(join(root, name), { recursive: true }).map((file) => join(name, file)),
    );
  const present = [...files, HOOK].filter((file) => statSync(join(root, file), { throwIfNoEntry: false })?.isFile());
  return Object.fromEntries(present.map((file) => [file, read(root, file)]));
}

/** A repository that has x-contracts as a dependency. */
function installed(files = {}) {
  const root = repository({ ".gitignore": "node_modules\n", ...files });
  linkWorkspace(root);
  return root;
}

test("writes everything, tests it, changes nothing the second time, and takes it out again", async () => {
  const root = installed();
  const before = contents(root);
  const all = { root, github: true, preCommit: true };
  const files = [SETTINGS, ".mcp.json", WORKFLOW, HOOK];
  const dryRun = await setUpProject({ ...all, dryRun: true });
  expect([actions(dryRun), contents(root)]).toEqual([files.map((file) => `created ${file}`), before]);

  const result = await setUpProject(all);
  expect(result.changes).toEqual(dryRun.changes);
  expect(result.tests).toEqual(Array.from({ length: 4 }, () => ({ name: expect.any(String), ok: true })));
  expect((await lintCommands({ root })).diagnostics).toEqual([]);
  const written = contents(root);
  expect(actions(await setUpProject(all))).toEqual(files.map((file) => `unchanged ${file}`));
  expect(contents(root)).toEqual(written);

  expect(actions(await setUpProject({ root, remove: true }))).toEqual(files.map((file) => `deleted ${file}`));
  expect(contents(root)).toEqual(before);
});

test("from a checkout, keeps its path out of the shared settings, and the hook that it wrote blocks", () => {
  const cwd = repository();
  const { status, stdout } = runBin("contracts", ["setup"], { cwd });
  expect([status, existsSync(join(cwd, SETTINGS))], stdout).toEqual([0, false]);
  writeTree(cwd, WRONG_CALL);
  const { command } = JSON.parse(read(cwd, ".claude/settings.local.json")).hooks.Stop[0].hooks[0];
  const options = { input: '{"hook_event_name":"Stop"}', env: { ...process.env, CLAUDE_PROJECT_DIR: cwd } };
  expect(JSON.parse(spawnSync("sh", ["-c", command], options).stdout)).toMatchObject({ decision: "block" });
});

const AUDIT = { matcher: "Bash", hooks: [{ type: "command", command: "echo audit" }] };
const MINE = { model: "opus", hooks: { PreToolUse: [AUDIT] } };

test.each([
  ["on one line", JSON.stringify(MINE)],
  ["with tabs", JSON.stringify(MINE, null, "\t")],
  ["on Windows", `\ufeff${JSON.stringify(MINE, null, 4).replaceAll("\n", "\r\n")}\r\n`],
])("keeps every byte of settings saved %s", async (_, text) => {
  const root = installed({ [SETTINGS]: text, ".mcp.json": '{"mcpServers":{"db":{"command":"db"}}}' });
  const before = contents(root);
  await setUpProject({ root });
  const { model, hooks } = JSON.parse(read(root, SETTINGS).replace("\ufeff", ""));
  expect([model, hooks.PreToolUse.length, hooks.PreToolUse[0]]).toEqual(["opus", 2, AUDIT]);
  expect(Object.keys(JSON.parse(read(root, ".mcp.json")).mcpServers)).toEqual(["db", "x-contracts"]);
  await setUpProject({ root, remove: true });
  expect(contents(root)).toEqual(before);
});

test("an edit of any JSON adds just its value, and can be taken back", () => {
  const maps = fc.dictionary(fc.stringMatching(/^[a-c]{1,2}$/), fc.jsonValue({ maxDepth: 2 }), { minKeys: 1 });
  const lists = fc.array(fc.jsonValue({ maxDepth: 1 }), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(maps, lists, fc.constantFrom(0, 2, "\t"), (map, list, indent) => {
      const text = JSON.stringify({ ...map, list }, null, indent);
      const before = JSON.parse(text);
      const edited = addItem(addKey(text, ["new", "key"], [1]), ["list"], { z: 2 });
      expect(JSON.parse(edited)).toEqual({ ...before, list: [...before.list, { z: 2 }], new: { key: [1] } });
      expect(removeAt(removeAt(edited, ["list", list.length]), ["new", "key"])).toBe(text);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("allows commands only for as long as it is told to", async () => {
  const root = installed();
  const allowances = () => (read(root, SETTINGS) + read(root, ".mcp.json")).split("--allow-commands").length - 1;
  await setUpProject({ root });
  const plain = contents(root);
  expect(allowances()).toBe(0);
  await setUpProject({ root, allowCommands: true });
  expect(allowances()).toBe(7);
  await setUpProject({ root });
  expect(contents(root)).toEqual(plain);
});

test.each([
  [SETTINGS, "{ oops", "json-invalid"],
  [SETTINGS, '{ "hooks": [] }', "config-invalid"],
  [SETTINGS, '{ "hooks": { "Stop": {} } }', "config-invalid"],
  [SETTINGS, '{ "hooks": {}, "hooks": {} }', "config-invalid"],
  [SETTINGS, Buffer.from("\ufeff{}", "utf16le"), "file-unwritable"],
  [".mcp.json", "[]", "config-invalid"],
])("writes nothing when %s is %j", async (file, text, code) => {
  const root = installed({ [file]: text });
  const before = contents(root);
  await expect(setUpProject({ root })).rejects.toMatchObject({ code, file });
  expect(contents(root)).toEqual(before);
});

test("keeps a server, a workflow and a hook that are the user's", async () => {
  const server = { command: "x-mcp", args: ["--max-chars", "9000"] };
  const root = installed({
    ".mcp.json": JSON.stringify({ mcpServers: { "x-contracts": server } }),
    [WORKFLOW]: "on: push\n",
  });
  writeTree(root, { [HOOK]: "#!/usr/bin/env python3\n" });
  const before = contents(root);
  const result = await setUpProject({ root, github: true, preCommit: true });
  expect(actions(result)).toEqual([`created ${SETTINGS}`, "kept .mcp.json", `kept ${WORKFLOW}`, `kept ${HOOK}`]);
  await setUpProject({ root, remove: true });
  expect(contents(root)).toEqual(before);
});

test("fails when the hook would not run", () => {
  const cwd = tempProject({ [SETTINGS]: '{ "disableAllHooks": true }', "node_modules/.bin/x-contracts": "" });
  const { status, stdout } = runBin("contracts", ["setup"], { cwd });
  expect(stdout).toMatch(/FAILED: the hook objects.*\n.*x-contracts.*\nFAILED: .*\n.*disableAllHooks/);
  expect(status).toBe(1);
});

test("the hook counts as a DSL's guard", async () => {
  const root = installed();
  await setUpProject({ root });
  expect((await initTeam({ root })).hook).toBeUndefined();
  expect((await checkProject({ root })).diagnostics).toEqual([]);
});

test("the pre-commit hook stops a broken commit, and still runs the user's script", async () => {
  const root = installed();
  const script = "#!/bin/sh\nexec touch .git/mine-ran\n";
  writeTree(root, { [HOOK]: script });
  chmodSync(join(root, HOOK), 0o755);
  await setUpProject({ root, preCommit: true });
  writeTree(root, WRONG_CALL);
  expect(() => git(root, "commit", "--all", "--message", "Break")).toThrow(/web\/list\.js:2.*endpoint-missing/);
  writeTree(root, APP);
  commit(root);
  expect(existsSync(join(root, ".git/mine-ran"))).toBe(true);
  await setUpProject({ root, remove: true });
  expect(read(root, HOOK)).toBe(script);
});

test("follows husky's folder, and leaves hooks that other repositories share", async () => {
  const root = installed({ ".husky/pre-commit": "npm test\n" });
  const last = async () => actions(await setUpProject({ root, preCommit: true, dryRun: true })).at(-1);
  git(root, "config", "core.hooksPath", ".husky/_");
  expect(await last()).toBe("updated .husky/pre-commit");
  git(root, "config", "core.hooksPath", tempProject());
  expect(await last()).toBe("kept pre-commit");
});

test("the workflow's check marks a pull request's wrong call", async () => {
  const root = installed();
  await setUpProject({ root, github: true });
  git(root, "update-ref", "refs/remotes/origin/main", "HEAD");
  writeTree(root, WRONG_CALL);
  commit(root);
  const [, step] = /run: (node_modules.*)/.exec(read(root, WORKFLOW));
  const env = { ...process.env, GITHUB_BASE_REF: "main" };
  expect(spawnSync("sh", ["-ec", step], { cwd: root, env, encoding: "utf8" })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^::error file=web\/list\.js,line=2,.*\n$/),
  });
});

test("the workflow passes actionlint", async (context) => {
  needsTool(context, "actionlint");
  const cwd = installed({ "pnpm-lock.yaml": "" });
  await setUpProject({ root: cwd, github: true });
  expect(spawnSync("actionlint", [WORKFLOW], { cwd, encoding: "utf8" })).toMatchObject({ status: 0, stdout: "" });
});
