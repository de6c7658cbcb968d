import { cpSync, existsSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { repoRoot, tempProject, writeTree } from "#testing";
import { connect, contractOf } from "./client.js";

const READERS = [
  "extract_schema",
  "extract_api",
  "validate_plan",
  "validate_handoff",
  "validate_code",
  "validate_dsl",
  "check_handoff_payload",
  "lint_commands",
  "harness_gate",
  "next_page",
];
const REPORT = ".aioson/plans/cart/last-check-output.json";
const COMMAND = "---\ndescription: Ships: the release\n---\nShip it.\n";

const withScript = (script) => ({
  ...contractOf([{ id: "C1", description: "It works", binary: true, verification: "node check.cjs" }]),
  "check.cjs": `const fs = require("node:fs");\n${script}`,
});
const MARKS_AND_FAILS =
  'fs.writeFileSync("ran", ""); console.error("cart is empty"); process.exit(fs.existsSync("cart") ? 0 : 3);';

test.each([
  [[], []],
  [["--allow-commands"], ["harness_check", "verify_story"]],
  [["--allow-writes"], ["fix_commands"]],
])("with the flags %j, the tools that do more than read are %j", async (flags, others) => {
  const { tools } = await connect(tempProject(), flags);
  const named = (readOnly) => tools.filter((own) => own.annotations.readOnlyHint === readOnly).map(({ name }) => name);
  expect([named(true), named(false)]).toEqual([READERS, others]);
  for (const { inputSchema, outputSchema } of tools)
    expect([inputSchema.additionalProperties, outputSchema.type]).toEqual([false, "object"]);
});

test("with no flag, nothing is run or written", async () => {
  const root = tempProject({ ...withScript(MARKS_AND_FAILS), ".claude/commands/ship.md": COMMAND });
  const before = readdirSync(root, { recursive: true });
  const { client, ask } = await connect(root);
  for (const name of ["harness_check", "verify_story", "fix_commands"]) {
    await expect(client.callTool({ name, arguments: {} })).rejects.toThrow(`${name} not found`);
    expect(client.getInstructions()).toContain(`${name} is off`);
  }
  expect(await ask("harness_gate", { slug: "cart" })).toMatchObject({ deferred: ["C1"] });
  expect(await ask("lint_commands")).toMatchObject({ summary: { fixable: 1, fixed: 0 } });
  expect(readdirSync(root, { recursive: true })).toEqual(before);
  expect(readFileSync(join(root, ".claude/commands/ship.md"), "utf8")).toBe(COMMAND);
});

test("harness_check shows a failed command's output, and saves nothing by itself", async () => {
  const root = tempProject(withScript(MARKS_AND_FAILS));
  const { ask } = await connect(root, ["--allow-commands"]);
  expect(await ask("harness_check", { slug: "cart" })).toMatchObject({
    ok: false,
    saved: false,
    failedCommands: [{ id: "C1", exitCode: 3, stderr: expect.stringContaining("cart is empty") }],
    passed: [],
  });
  writeTree(root, { cart: "" });
  expect(await ask("harness_check", { slug: "cart" })).toMatchObject({ ok: true, failedCommands: [], passed: ["C1"] });
  expect(existsSync(join(root, REPORT))).toBe(false);
});

test("with --allow-writes, the report is saved and commands are mended", async () => {
  const root = tempProject({ ...withScript(MARKS_AND_FAILS), ".claude/commands/ship.md": COMMAND });
  const { ask } = await connect(root, ["--allow-commands", "--allow-writes"]);
  expect(await ask("harness_check", { slug: "cart" })).toMatchObject({ saved: true });
  expect(JSON.parse(readFileSync(join(root, REPORT), "utf8"))).toMatchObject({ ok: false, failed: 1 });
  expect(await ask("fix_commands")).toMatchObject({ ok: true, summary: { fixed: 1 }, diagnostics: [] });
  expect(readFileSync(join(root, ".claude/commands/ship.md"), "utf8")).toBe(COMMAND.replace(/Ships.*/, '"$&"'));
});

test("verify_story runs the story's tests, with progress, and lists what they miss", async () => {
  const root = tempProject();
  cpSync(join(repoRoot, "examples/story"), root, { recursive: true });
  const { client, ask } = await connect(root, ["--allow-commands"]);
  const input = { story: "stories/coupons.md" };
  const steps = [];
  const passing = await client.callTool(
    { name: "verify_story", arguments: input },
    { onprogress: (step) => steps.push(step) },
  );
  expect(passing.structuredContent).toMatchObject({ ok: true, tests: { passed: 3, skipped: 0 }, uncovered: [] });
  expect(steps[0]).toEqual({ progress: 1, message: expect.stringContaining("running") });

  const tests = readFileSync(join(root, "test/coupon.test.js"), "utf8");
  writeTree(root, { "test/coupon.test.js": tests.slice(0, tests.indexOf('test("an expired')) });
  const { ok, uncovered, scenarios } = await ask("verify_story", input);
  expect([ok, scenarios.map(({ hasTest }) => hasTest)]).toEqual([false, [true, true, false]]);
  expect(uncovered).toMatchObject([{ file: "src/coupon.js", lines: [3, 4] }]);
});

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test.each([
  ["cancels the call", ({ cancel }) => cancel.abort()],
  ["closes the connection", ({ client }) => client.close()],
  ["sends SIGTERM", ({ pid }) => process.kill(pid, "SIGTERM")],
])("a running command ends when the client %s", async (_, leave) => {
  const root = tempProject(
    withScript('fs.writeFileSync("pid", `${process.pid}\\n`); setTimeout(() => process.exit(1), 100_000);'),
  );
  const session = await connect(root, ["--allow-commands"]);
  const cancel = new AbortController();
  const call = session.client.callTool(
    { name: "harness_check", arguments: { slug: "cart" } },
    { signal: cancel.signal },
  );
  const outcome = call.then(
    () => "answered",
    () => "rejected",
  );
  const pid = await vi.waitUntil(
    () => existsSync(join(root, "pid")) && Number(readFileSync(join(root, "pid"), "utf8")),
    30_000,
  );
  await leave({ ...session, cancel });
  await vi.waitUntil(() => !isRunning(pid), 30_000);
  expect(await outcome).toBe("rejected");
});
