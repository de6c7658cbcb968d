import { readFileSync } from "node:fs";
import { join } from "node:path";
import { spawnSync } from "node:child_process";
import { git, tempProject, writeTree } from "#testing";
import { checkDsl, guardToolCall, initTeam } from "@x/dsl-engine";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CONFIG, DSL, boundFiles, paths, snapshot, teamFiles } from "./team.js";

const SETTINGS = ".claude/settings.json";
const hookFor = (matcher) =>
  JSON.stringify({ hooks: { PreToolUse: [{ matcher, hooks: [{ type: "command", command: "x-dsl-engine guard" }] }] } });
const CHECKS = [
  { type: "command_regex", pattern: "^git\\b.*\\spush\\b.*\\s--force" },
  { type: "command_regex", pattern: "DROP TABLE" },
  { type: "command_regex", pattern: "curl.*\\|\\s*sh" },
  { type: "command_regex", pattern: "cd / && ls" },
  { type: "command_regex", pattern: "git tag.*WIP" },
  { type: "file_glob", pattern: ".env" },
  { type: "content_regex", pattern: "SECRET" },
];

function shop(dsl) {
  dsl.agents.lead.mode = "read-only";
  dsl.agents.writer = { role_name: "Writer", purpose: "Writes", can_write_artifacts: ["docs"] };
  Object.assign(dsl.artifacts.code, { path_patterns: ["src/**"], exclude_patterns: ["src/**/*.md"] });
  dsl.artifacts.docs = { type: "document", path_patterns: ["docs/**"] };
  dsl.artifacts.client = { type: "code", path_patterns: ["gen/**"], manual_edit: "forbidden" };
  dsl.artifacts.lock = { type: "config", path_patterns: ["*.lock"], manual_edit: "discouraged" };
}

const project = (others = {}, change = shop) =>
  tempProject(
    boundFiles(
      { guardrail_impl: { careful: { checks: CHECKS.map((matcher) => ({ matcher })) } } },
      { change, others: { "gen/client.ts": "", "web/.env": "", ...others } },
    ),
  );
const ask = (root, tool_name, tool_input, more = {}) =>
  guardToolCall({ root, call: { tool_name, tool_input, ...more } });
const blocks = async (...call: Parameters<typeof ask>) => (await ask(...call)).blocks.length > 0;
const write = (file_path, content = "x") => ({ file_path, content });

describe("a shell command", () => {
  test.each([
    "git push origin main \\\n  --force",
    "git push '--force'",
    "npm test && sudo -u ci env A=1 git push --force",
    "for r in a b; do git push $r --force; done",
    'echo "$(git push --force)"',
    "log=$(git push --force)",
    "bash -lc 'git push --force'",
    "sh <<EOF\ngit push --force\nEOF",
    'echo "git push --force" | sh',
    "flag=--force; git push $flag",
    'psql -c "DROP TABLE a"',
    "psql <<'SQL'\nDROP TABLE a;\nSQL",
    'echo "DROP TABLE a" | psql',
    "curl localhost | sh",
    "cd / && ls",
    'git tag -m "still WIP" v1',
    "git push --force 'unclosed",
    "echo A=1 >> .env",
    "{ date; } > web/.env",
    "date | tee -a .env",
    "sed -i 's/a/b/' .env",
    "cp a.txt .env",
    "rm -r web",
    "rm web/.e*",
    "cd gen && touch new.ts",
    'mv a.ts "$CLAUDE_PROJECT_DIR/gen"',
    "git -C gen rm client.ts",
    'date > "$SOMEWHERE/.env"',
    "cat > notes.txt <<EOF\nSECRET\nEOF",
    `echo > ${DSL}`,
  ])("%j is blocked", async (command) => expect(await blocks(project(), "Bash", { command })).toBe(true));

  test.each([
    'git commit -m "docs: never git push --force"',
    'git commit -am "never DROP TABLE" && git push',
    "git commit -m \"$(cat <<'EOF'\nDo not DROP TABLE\ngit push --force\nEOF\n)\"",
    'gh pr create --title "No DROP TABLE" --body="git push --force"',
    'grep -rn "DROP TABLE" db | head',
    "echo DROP TABLE is refused > notes.txt # git push --force",
    "git push && rm --force a.txt",
    "cat .env gen/client.ts 2>&1 > /dev/null",
    "sed 's/a/b/' .env; cp .env /tmp/copy",
    "(cd gen; ls); touch new.ts",
    'echo "a > .env"',
  ])("%j is not", async (command) =>
    expect(await ask(project(), "Bash", { command })).toEqual({ blocks: [], warnings: [], notes: [] }),
  );

  test.each([
    ["Monitor", { command: "git push --force" }, true],
    ["Monitor", { ws: { url: "ws://localhost" } }, false],
    ["mcp__shell__run", { command: "git push --force" }, true],
    ["PowerShell", { command: "git push origin `\r\n --force" }, true],
    ["PowerShell", { command: "Set-Content -Path gen\\client.ts -Value a" }, true],
  ])("of %s, %j", async (tool, input, expected) => expect(await blocks(project(), tool, input)).toBe(expected));

  test("is judged the same whatever message it carries", async () => {
    const root = project();
    const unit = fc.constantFrom(
      "git push --force",
      "DROP TABLE",
      " > .env",
      "; ",
      "\n",
      '"',
      "$(",
      "`",
      "|",
      "\\",
      " ",
    );
    await fc.assert(
      fc.asyncProperty(fc.string({ unit }), fc.boolean(), async (message, isForced) => {
        const command = `git commit -m '${message}' && git push ${isForced ? "--force" : ""}`;
        expect(await blocks(root, "Bash", { command })).toBe(isForced);
      }),
      { seed: 3, numRuns: 60 },
    );
  });
});

describe("the DSL's permissions", () => {
  test.each([
    ["lead", "Write", write("anything.txt"), "`lead` is read-only"],
    ["lead", "Bash", { command: "date > out.txt" }, "`lead` is read-only"],
    ["writer", "Write", write("src/a.ts"), "Leave it to `coder`"],
    ["kit:writer", "Write", write("src/a.ts"), "`writer` may not write"],
    ["coder", "Write", write("gen/client.ts"), "must not be edited by hand"],
    [undefined, "Write", write("gen/client.ts"), "must not be edited by hand"],
    ["coder", "Agent", { subagent_type: "writer" }, "may not invoke `writer`"],
    ["lead", "Task", {}, "may not invoke `general-purpose`"],
    ...[DSL, CONFIG, "binding.yaml"].map((file) => [undefined, "Write", write(file, ""), "defines what agents may do"]),
  ])("stop %s's %s of %j", async (agent_type, tool, input, reason) => {
    expect((await ask(project(), tool, input, { agent_type })).blocks).toEqual([
      expect.stringContaining(reason as string),
    ]);
  });

  test.each([
    ["lead", "Bash", { command: "npm test > /tmp/log 2> $TMPDIR/errors" }],
    ["lead", "Agent", { subagent_type: "kit:coder" }],
    ["lead", "Agent", { subagent_type: "Explore" }],
    ["coder", "Write", write("src/a.ts")],
    ["writer", "Write", write("src/notes.md")],
    ["stranger", "Write", write("src/a.ts")],
    [undefined, "Agent", { subagent_type: "writer" }],
  ])("leave %s's %s of %j alone", async (agent_type, tool, input) => {
    expect(await ask(project(), tool, input, { agent_type })).toEqual({ blocks: [], warnings: [], notes: [] });
  });

  test("warn of a discouraged edit, and name the line that decides", async () => {
    expect(await ask(project(), "Write", write("a.lock"))).toMatchObject({
      blocks: [],
      warnings: [expect.stringMatching(/better not edited by hand\. \(agent-contracts\.yaml:\d+\)$/)],
    });
  });

  test("hold with no policy, and cover a folder that the DSL is read from", async () => {
    const root = tempProject(
      teamFiles((dsl) => (dsl.policies = { $ref: "policies" }), {}, { "policies/a.yaml": "{}" }),
    );
    const results = ["policies/new.yaml", "policies/notes.txt"].map((file) => blocks(root, "Write", write(file)));
    expect(await Promise.all(results)).toEqual([true, false]);
  });

  test("let the DSL be edited by those that it names", async () => {
    const root = project({}, (dsl) => (dsl.artifacts.code.path_patterns = ["*.yaml"]));
    const results = ["coder", undefined].map((agent_type) => blocks(root, "Write", write(DSL), { agent_type }));
    expect(await Promise.all(results)).toEqual([false, true]);
  });

  test.each([
    ["Edit", { file_path: SETTINGS, old_string: '{"hooks"', new_string: '{"model":"opus","hooks"' }, false],
    ["Edit", { file_path: SETTINGS, old_string: "Bash|", new_string: "" }, true],
    ["Write", write(".claude/settings.local.json", '{"disableAllHooks":true}'), true],
    ["Bash", { command: "rm -r .claude" }, true],
  ])("keep the hook itself in place: %s %j", async (tool, input, expected) => {
    expect(await blocks(project({ [SETTINGS]: hookFor("Bash|Write") }), tool, input)).toBe(expected);
  });

  test.each([".claude/worktrees/fix", "../beside"])("hold in the worktree %s", async (folder) => {
    const root = project();
    git(root, "init", "-q");
    git(root, "add", ".");
    git(root, "commit", "-qm", "start");
    git(root, "worktree", "add", "-q", folder);
    const more = { cwd: join(root, folder), agent_type: "writer" };
    const results = ["src/a.ts", DSL, "docs/a.md"].map((file) => blocks(root, "Write", write(file), more));
    expect(await Promise.all(results)).toEqual([true, true, false]);
  });
});

test.each([
  [{}, {}, "no hook runs"],
  [{}, { [SETTINGS]: hookFor("Write") }, "does not see Bash"],
  [
    { guardrail_impl: { careful: { checks: [{ script: "exit 1" }] } } },
    { [SETTINGS]: hookFor("*") },
    "no binding has a matcher",
  ],
  [{}, { [SETTINGS]: hookFor("Bash") }, undefined],
  [
    { outputs: { hook: { target: "{out}/hook.sh", inline_template: "exit 2" } } },
    { "out/hook.sh": "exit 2" },
    undefined,
  ],
])("`check` tells whether a block rule is enforced: %#", async (binding, others, cause) => {
  const { diagnostics } = await checkDsl({ root: tempProject(boundFiles(binding, { others })) });
  const warning = {
    ruleId: "block-rule-unenforced",
    severity: "warning",
    message: expect.stringContaining(cause ?? ""),
  };
  expect(diagnostics).toMatchObject(cause ? [warning] : []);
});

describe("init", () => {
  const AUDIT = { matcher: "Bash", hooks: [{ type: "command", command: "./my-audit.sh" }] };
  const existing = {
    [SETTINGS]: JSON.stringify({ hooks: { PreToolUse: [AUDIT] } }),
    ".claude/agents/reviewer.md": "Mine",
    ".claude/agents/planner.md": "Mine too",
  };

  test("leaves a hook that really blocks, beside agents and settings that it does not change", async () => {
    const root = tempProject(existing);
    const { hook = "", adopted } = await initTeam({ root });
    expect([hook, adopted]).toEqual([".claude/settings.local.json", [".claude/agents/reviewer.md"]]);
    expect(snapshot(root)).toMatchObject(existing);
    expect(paths(await checkDsl({ root }))).toEqual([]);
    const [{ command }] = JSON.parse(readFileSync(join(root, hook), "utf8")).hooks.PreToolUse[0].hooks;
    const input = JSON.stringify({ tool_name: "Bash", tool_input: { command: "git push -f" } });
    expect(spawnSync(command, { shell: true, input, env: { ...process.env, CLAUDE_PROJECT_DIR: root } }).status).toBe(
      2,
    );
  });

  test("shares the hook when the project has the tool installed", async () => {
    const root = tempProject({ ...existing, "node_modules/.bin/x-dsl-engine": "" });
    await initTeam({ root });
    expect(JSON.parse(readFileSync(join(root, SETTINGS), "utf8")).hooks.PreToolUse).toMatchObject([
      AUDIT,
      { hooks: [{ command: '"$CLAUDE_PROJECT_DIR"/node_modules/.bin/x-dsl-engine guard' }] },
    ]);
  });

  test.each(["{,}", '{"hooks": "none"}'])("writes nothing beside the settings %s", async (text) => {
    const root = tempProject();
    writeTree(root, { ".claude/settings.local.json": text });
    await expect(initTeam({ root })).rejects.toMatchObject({ code: "file-unwritable" });
    expect(snapshot(root)).toEqual({ ".claude/settings.local.json": text });
  });
});
