import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { git, runBin, tempProject, writeTree } from "#testing";
import { answerHook } from "@x/contracts";
import { initTeam } from "@x/dsl-engine";
import { describe, expect, test } from "vitest";
import { APP, BROKEN_IMPORT, WRONG_CALL, commit, feature, repository, routes, seamsPlan } from "./project.js";

const send = (root, name, fields = {}, options = {}) =>
  answerHook({ root, event: { hook_event_name: name, session_id: "s1", cwd: root, ...fields }, ...options });
const bash = (command, fields) => ({ tool_name: "Bash", tool_input: { command }, ...fields });
const places = (text) => [...text.matchAll(/^- (\S+): /gm)].map(([, place]) => place);

/** The places for which the agent is sent back. */
async function objections(root, fields = {}, name = "Stop") {
  const answer = await send(root, name, fields);
  if (answer === undefined) return [];
  expect(answer).toEqual({ decision: "block", reason: expect.any(String) });
  return places(answer.reason);
}

describe("Stop", () => {
  test("names the call that a renamed route broke, and the route", () => {
    const root = repository();
    writeTree(root, { "api/app.js": routes("/api/book") });
    const input = JSON.stringify({ hook_event_name: "Stop", cwd: join(root, "web") });
    const { status, stdout } = runBin("contracts", ["hook"], { input, env: { CLAUDE_PROJECT_DIR: root } });
    expect([status, JSON.parse(stdout)]).toEqual([
      0,
      { decision: "block", reason: expect.stringMatching(/^Your changes.*\n- web\/list\.js:1: .*api\/app\.js:3.*$/) },
    ]);
  });

  test("passes over what was broken at HEAD", async () => {
    const root = repository({ ...WRONG_CALL, ...BROKEN_IMPORT });
    writeTree(root, { "web/more.js": 'fetch("/api/books");\n' });
    expect(await objections(root)).toEqual([]);
  });

  test("passes over what the user broke before the prompt, and changes nothing that git shows", async () => {
    const root = repository();
    await send(root, "SessionStart");
    writeTree(root, { ...BROKEN_IMPORT, "web/draft [1] é.js": 'fetch("/api/drafts");\n' });
    const before = git(root, "status", "--porcelain");
    await send(root, "UserPromptSubmit");
    expect(git(root, "status", "--porcelain")).toBe(before);
    writeTree(root, WRONG_CALL);
    expect(await objections(root)).toEqual(["web/list.js:2"]);
  });

  test("sees the user's mistake when the agent repeats it in another file", async () => {
    const root = repository();
    writeTree(root, WRONG_CALL);
    await send(root, "UserPromptSubmit");
    writeTree(root, { "web/more.js": WRONG_CALL["web/list.js"] });
    expect((await send(root, "Stop")).reason).toContain("web/more.js:2");
  });

  test("does not pass in silence when the work took a whole seam away", async () => {
    const root = repository();
    rmSync(join(root, "api/app.js"));
    expect(await send(root, "Stop")).toEqual({ systemMessage: expect.stringContaining("leaves no seam to check") });
  });

  test("keeps a cache out of git's sight, and still sees the next edit", async () => {
    const root = repository();
    writeTree(root, WRONG_CALL);
    expect(await objections(root)).toEqual(["web/list.js:2"]);
    expect(readdirSync(join(root, ".git/x-contracts/cache"))).not.toEqual([]);
    expect(git(root, "status", "--porcelain", "--ignored")).toBe("M web/list.js");
    writeTree(root, { "api/app.js": `${APP["api/app.js"]}app.get("/api/boks", (_, response) => response.end());\n` });
    expect(await objections(root)).toEqual([]);
  });

  test("sees work that was committed, and a turn that was interrupted", async () => {
    const root = repository();
    await send(root, "UserPromptSubmit");
    await send(root, "PreToolUse", bash("git commit -a"));
    writeTree(root, { ...WRONG_CALL, ...BROKEN_IMPORT });
    commit(root);
    await send(root, "UserPromptSubmit");
    expect(await objections(root)).toEqual(["web/list.js:2", "CLAUDE.md:1"]);
  });

  test("sees a fault in a file that was not edited", async () => {
    const root = repository({ "CLAUDE.md": "@docs/style.md\n", "docs/style.md": "Be brief.\n" });
    await send(root, "UserPromptSubmit");
    rmSync(join(root, "docs/style.md"));
    expect(await objections(root)).toEqual(["CLAUDE.md:1"]);
  });

  test("does not blame the agent for a file that git ignores", async () => {
    const root = repository({ ".gitignore": ".claude/\n", ".claude/settings.json": "{ oops" });
    writeTree(root, { "notes.txt": "Done" });
    expect(await objections(root)).toEqual([]);
  });

  test("blocks once, then tells the user, and then lets it rest", async () => {
    const root = repository();
    writeTree(root, WRONG_CALL);
    expect(await objections(root)).toEqual(["web/list.js:2"]);
    expect(await send(root, "Stop", { stop_hook_active: true })).toEqual({
      systemMessage: expect.stringMatching(/still broken:\n- web\/list\.js:2/),
    });
    writeTree(root, { "notes.txt": "Done" });
    expect(await objections(root)).toEqual([]);
  });

  test("keeps its reason short", async () => {
    const root = repository();
    writeTree(root, { "CLAUDE.md": Array.from({ length: 40 }, (_, n) => `@gone${n}.md\n`).join("") });
    const { reason } = await send(root, "Stop");
    expect([places(reason).length, reason.split("\n").at(-1)]).toEqual([5, "- and 35 more"]);
  });

  test.each([".claude/worktrees/fix", "../beside"])(
    "judges the worktree %s, and not the main checkout",
    async (folder) => {
      const root = repository();
      const cwd = join(root, folder);
      await send(root, "UserPromptSubmit");
      git(root, "worktree", "add", "--quiet", cwd);
      await send(root, "PreToolUse", bash("ls", { cwd }));
      writeTree(cwd, BROKEN_IMPORT);
      commit(cwd);
      expect(await objections(root, { cwd })).toEqual(["CLAUDE.md:1"]);
      expect(await objections(root)).toEqual([]);
    },
  );

  test("works for a project in a folder of its repository", async () => {
    const top = tempProject();
    const root = join(top, "shop");
    writeTree(root, { ...APP, ...BROKEN_IMPORT });
    git(top, "init", "--quiet");
    commit(top);
    writeTree(root, WRONG_CALL);
    expect(await objections(root)).toEqual(["web/list.js:2"]);
  });

  test("works before the first commit", async () => {
    const root = tempProject({ ...APP, ...BROKEN_IMPORT });
    git(root, "init", "--quiet");
    await send(root, "UserPromptSubmit");
    writeTree(root, WRONG_CALL);
    expect(await objections(root)).toEqual(["web/list.js:2"]);
    expect(await objections(root, { session_id: "new" })).toEqual(["web/list.js:2", "CLAUDE.md:1"]);
  });

  test.each(["{ oops", `{ "base": { "tree": "${"a".repeat(40)}" } }`])(
    "compares with HEAD when it remembers %s",
    async (text) => {
      const root = repository();
      await send(root, "UserPromptSubmit");
      const folder = join(root, ".git/x-contracts/agents");
      writeFileSync(join(folder, readdirSync(folder)[0]), text);
      writeTree(root, WRONG_CALL);
      expect(await objections(root)).toEqual(["web/list.js:2"]);
    },
  );

  test("only tells the user outside git, and of a check that cannot run", async () => {
    expect(await send(tempProject({ ...APP, ...WRONG_CALL }), "Stop")).toEqual({
      systemMessage: expect.stringMatching(/without git.*\n- web\/list\.js:2/),
    });
    const root = repository();
    writeTree(root, { "x-seam-validator.config.json": "{ oops" });
    expect(await send(root, "Stop")).toEqual({
      systemMessage: expect.stringContaining("could not check the seams: x-seam-validator.config.json:1"),
    });
  });

  test("tells the user when a finding was accepted, and not fixed", async () => {
    const root = repository();
    writeTree(root, { ...BROKEN_IMPORT, "x-command-lint.config.json": '{ "rules": { "import-broken": "off" } }' });
    expect(await send(root, "Stop")).toEqual({
      systemMessage: "The work changed what x-contracts accepts: x-command-lint.config.json.",
    });
  });

  test("waits for subagents that are still writing", async () => {
    const root = repository();
    writeTree(root, WRONG_CALL);
    expect(await objections(root, { background_tasks: [{ type: "subagent", status: "running" }] })).toEqual([]);
    expect(await objections(root, { background_tasks: [{ type: "shell", status: "running" }] })).toHaveLength(1);
  });

  test("holds a subagent to its own work, and the session to all of it", async () => {
    const root = repository();
    const subagent = { agent_id: "a1", agent_type: "writer" };
    await send(root, "UserPromptSubmit");
    writeTree(root, WRONG_CALL);
    await send(root, "SubagentStart", subagent);
    writeTree(root, BROKEN_IMPORT);
    expect(await objections(root, subagent, "SubagentStop")).toEqual(["CLAUDE.md:1"]);
    expect(await objections(root, { agent_id: "a2", agent_type: "Explore" }, "SubagentStop")).toEqual([]);
    expect(await objections(root)).toEqual(["web/list.js:2", "CLAUDE.md:1"]);
  });

  test("gates a feature in progress, also when its plan was deleted", async () => {
    const root = repository(feature({ files: ["api/app.js"], must_match: ["lend\\("] }));
    const refusal = { decision: "block", reason: expect.stringContaining("The contract of lend is not met") };
    expect(await send(root, "Stop")).toEqual(refusal);
    rmSync(join(root, ".aioson"), { recursive: true });
    expect(await send(root, "Stop")).toEqual(refusal);
  });

  test("runs a contract's commands only when that is allowed", async () => {
    const script = 'require("node:fs").writeFileSync("ran.txt", "");\nprocess.exit(1);\n';
    const root = repository({ ...feature({ verification: "node verify.cjs" }), "verify.cjs": script });
    await send(root, "Stop");
    expect(existsSync(join(root, "ran.txt"))).toBe(false);
    expect(await send(root, "Stop", {}, { allowCommands: true })).toMatchObject({ decision: "block" });
    expect(existsSync(join(root, "ran.txt"))).toBe(true);
  });
});

describe("a plan that is presented", () => {
  const present = (root, plan) => send(root, "PreToolUse", { tool_name: "ExitPlanMode", tool_input: { plan } });
  const decisionOn = async (root, line) => (await present(root, seamsPlan(line))).hookSpecificOutput.permissionDecision;

  test("goes back with its blockers, and reaches the user when it comes again", async () => {
    const root = repository();
    const plan = seamsPlan("uses books.titel");
    expect((await present(root, plan)).hookSpecificOutput).toEqual({
      hookEventName: "PreToolUse",
      permissionDecision: "deny",
      permissionDecisionReason: expect.stringMatching(/- plan:4: .*titel.*title/),
    });
    const again = await present(root, plan);
    expect([again.hookSpecificOutput.permissionDecision, places(again.systemMessage)]).toEqual([undefined, ["plan:4"]]);
  });

  test("is not refused for ever, though its faults keep changing", async () => {
    const root = repository();
    const decisions = [];
    for (const name of ["a", "b", "c", "d"]) decisions.push(await decisionOn(root, `uses books.${name}`));
    expect(decisions).toEqual(["deny", "deny", "deny", undefined]);
  });

  test.each([seamsPlan("uses books.title\ncreates GET /api/loans"), "Tidy the README.", ""])(
    "passes in silence: %j",
    async (plan) => expect(await present(repository(), plan)).toBeUndefined(),
  );
});

describe("a file that is written", () => {
  const write = (root, file, text) => {
    writeTree(root, { [file]: text });
    return send(root, "PostToolUse", { tool_name: "Write", tool_input: { file_path: join(root, file) } });
  };
  const WRONG = seamsPlan("uses books.titel");

  test.each([
    ["docs/plans/lending.md", WRONG, ["docs/plans/lending.md:4"]],
    [".planning/phases/01/01-02-PLAN.md", WRONG, [".planning/phases/01/01-02-PLAN.md:4"]],
    ["../.claude/plans/calm-fox.md", WRONG, ["../.claude/plans/calm-fox.md:4"]],
    ["specs/001-lend/tasks.md", seamsPlan("uses books.due_at\nuses books.titel"), ["specs/001-lend/tasks.md:5"]],
    [".claude/agents/a.md", "---\nname: a\n---\nWrite.\n", [".claude/agents/a.md:1"]],
    [".claude/settings.json", '{ "hooks": { "PreToolUze": [] } }', [".claude/settings.json:1"]],
  ])("%s is checked", async (file, text, expected) => {
    const root = repository({ ...BROKEN_IMPORT, "specs/001-lend/data-model.md": seamsPlan("creates books.due_at") });
    const { decision, reason } = await write(root, file, text);
    expect([decision, places(reason)]).toEqual(["block", expected]);
  });

  test.each([
    ["web/list.js", WRONG_CALL["web/list.js"]],
    ["docs/floorplan.md", WRONG],
    [".claude/commands/plan.md", WRONG],
    ["../other/plan.md", WRONG],
  ])("%s is not objected to", async (file, text) => {
    expect(await write(repository(BROKEN_IMPORT), file, text)).toBeUndefined();
  });

  test("gets its warnings as context", async () => {
    expect(await write(repository(), "AGENTS.md", "@gone.md\n")).toEqual({
      hookSpecificOutput: {
        hookEventName: "PostToolUse",
        additionalContext: expect.stringContaining("- AGENTS.md:1: "),
      },
    });
  });
});

test("a tool call meets the guard where there is a DSL, and the user when the DSL is broken", async () => {
  const root = repository();
  const decisionOn = (command) => {
    const input = JSON.stringify({ hook_event_name: "PreToolUse", cwd: root, ...bash(command) });
    const { stdout } = runBin("contracts", ["hook", "--root", root], { input });
    return stdout && JSON.parse(stdout).hookSpecificOutput.permissionDecision;
  };
  expect(decisionOn("git push --force")).toBe("");
  await initTeam({ root });
  expect([decisionOn("git push --force"), decisionOn("git push")]).toEqual(["deny", ""]);
  writeTree(root, { "agent-contracts.yaml": "version: [" });
  expect(decisionOn("git push")).toBe("ask");
});

test.each([
  [[], '{ "hook_event_name": "Notification" }', 0, /^$/],
  [[], "", 1, /standard input.*is empty/],
  [[], "[]", 1, /has no `hook_event_name`/],
  [["--frobnicate"], "{}", 1, /--frobnicate/],
])("with %j and the input %j, it never exits 2, which would block", (flags, input, status, said) => {
  expect(runBin("contracts", ["hook", ...flags], { cwd: tempProject(), input })).toEqual({
    status,
    stdout: "",
    stderr: expect.stringMatching(said),
  });
});
