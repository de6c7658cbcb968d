import { chmodSync } from "node:fs";
import { join } from "node:path";
import { git, runBin, tempProject } from "#testing";
import { buildGraph, explainFile, graphToMermaid, lintCommands } from "@x/command-lint";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { brief, contract, findings, frontmatter, skill } from "./projects.js";

const SETTINGS = ".claude/settings.json";
const MANIFEST = ".claude-plugin/plugin.json";
const MARKETPLACE = ".claude-plugin/marketplace.json";
const json = (value) => JSON.stringify(value);
const run = (command, more = {}) => ({ type: "command", command, ...more });
const on = (event, handler, matcher?) => ({ [event]: [{ matcher, hooks: [handler] }] });
const plugin = (fields = {}) => ({ [MANIFEST]: json({ name: "p", ...fields }) });
const marketplace = (plugins, more = {}) => ({
  [MARKETPLACE]: json({ name: "m", owner: { name: "o" }, plugins, ...more }),
});
const rules = async (files) => (await findings(files)).map((finding) => finding.replace(/ \S+$/, ""));

test("finds a fault in each kind of file, at its line", async () => {
  const settings = [
    '{ "hooks": {',
    '"PreToolUze": [],',
    `"Stop": [{ "hooks": [${json(run('"$CLAUDE_PROJECT_DIR"/.claude/hooks/gone.sh'))}] }],`,
    '"PreToolUse": [{ "matcher": "Bash", "command": "x" }] },',
    '"permissions": { "allow": ["Edit:*",',
    '"Bash(npm test"] } }',
  ];
  const entry = '{ "name": "p", "source": "./p" }';
  expect(
    await findings({
      [SETTINGS]: settings.join("\n"),
      "p/hooks/hooks.json": '{"hooks": {,}',
      ".mcp.json": '{"mcpServers":{"a":{"type":"stdio"}}}',
      "CLAUDE.md": "@docs/missing.md",
      ".claude/commands/a.md": "Read @docs/gone.md",
      ".claude/agents/r.md": skill("r", "skills: [no-such-skill]\nhooks:\n  PreToolUze: []"),
      [`p/${MANIFEST}`]: '{\n"hooks": "./hooks/gone.json" }',
      [MARKETPLACE]: `{ "owner": { "name": "o" }, "plugins": [${entry},\n${entry}] }`,
    }),
  ).toEqual([
    `error manifest-invalid ${MARKETPLACE}:1`,
    `error name-duplicate ${MARKETPLACE}:2`,
    "warning name-undefined .claude/agents/r.md:4",
    "error hook-event .claude/agents/r.md:6",
    "warning reference-dangling .claude/commands/a.md:1",
    `error hook-event ${SETTINGS}:2`,
    `error script-missing ${SETTINGS}:3`,
    `error hook-invalid ${SETTINGS}:4`,
    `error permission-invalid ${SETTINGS}:5`,
    `error permission-invalid ${SETTINGS}:6`,
    "error mcp-invalid .mcp.json:1",
    "error import-broken CLAUDE.md:1",
    `error manifest-invalid p/${MANIFEST}:1`,
    `error manifest-invalid p/${MANIFEST}:2`,
    "error hook-invalid p/hooks/hooks.json:1",
  ]);
});

describe("settings", () => {
  test.each([
    ["", []],
    ['\ufeff{\r\n"model": "opus", "anythingNew": 1, "//": 1, "//": 2\r\n}', []],
    ['{ // why\n"model": "opus" }', ["error settings-invalid"]],
    ["[]", ["error settings-invalid"]],
    ['{ "hooks": [] }', ["error settings-invalid"]],
    ['{ "hook": {} }', ["warning field-unknown"]],
    ['{ "Stop": [], "allow": [] }', ["error settings-invalid", "error settings-invalid"]],
    ['{ "mcpServers": { "a": {} } }', ["warning field-ignored"]],
    ['{ "hooks": { "Stop": [], "Stop": [] } }', ["warning key-duplicate"]],
    ['{ "permissions": { "deny": "Bash" } }', ["error settings-invalid"]],
    ['{ "statusLine": { "type": "command", "command": "./line.sh" } }', ["error script-missing"]],
    ['{ "enabledMcpjsonServers": ["db"] }', ["warning name-undefined"]],
    [`{ "a": ${"[".repeat(50000)}${"]".repeat(50000)} }`, ["error settings-invalid"]],
  ])("%#", async (text, expected) => expect(await rules({ [SETTINGS]: text })).toEqual(expected));

  test.each([
    ["allow", ["Bash(git log:*)", "Bash(npm run test:*)", "Read(./.env)", "mcp__db", "mcp__db__get_*", "// Git"], []],
    ["deny", ["*", "mcp__*", "Agent(model:opus)", "Write", "Bash(command:*)"], []],
    ["allow", ["*", "mcp__*", "npm test"], Array(3).fill("error permission-invalid")],
    [
      "deny",
      ["Write(.env)", "Bash(git:* push)", "Bash(command:rm *)"],
      Array(3).fill("warning permission-ineffective"),
    ],
    ["allow", ["WebFetch(https://example.com)"], ["warning permission-ineffective"]],
    ["ask", ["Teleport"], ["warning tool-unknown"]],
  ])("%s %j", async (list, entries, expected) => {
    expect(await rules({ [SETTINGS]: json({ permissions: { [list]: entries } }) })).toEqual(expected);
  });

  test("are checked under the contract preset too, and not under agent-skills", async () => {
    expect(await rules(contract({ files: { [SETTINGS]: "{,}" } }))).toEqual(["error settings-invalid"]);
    expect(await findings({ [SETTINGS]: "{,}", "a/SKILL.md": skill("a") }, { preset: "agent-skills" })).toEqual([]);
  });

  test("any JSON gives findings, never a crash", async () => {
    const keys = ["hooks", "Stop", "type", "command", "args", "plugins", "source", "mcpServers", "agents", "__proto__"];
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 6 },
        fc.constantFrom(null, 1, true, "command", "./", "a/$(", ""),
        fc.array(tie("value"), { maxLength: 2 }),
        fc.dictionary(fc.constantFrom(...keys), tie("value"), { maxKeys: 5 }),
      ),
    }));
    const files = [SETTINGS, MANIFEST, MARKETPLACE, ".mcp.json", "hooks/hooks.json"];
    await fc.assert(
      fc.asyncProperty(value, async (content) => {
        const root = tempProject(Object.fromEntries(files.map((file) => [file, json(content)])));
        expect((await lintCommands({ root })).summary).toMatchObject({ settings: 5, passed: false });
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});

describe("hooks", () => {
  test.each([
    [on("PreToolUse", run("jq .", { if: "Bash(git *)", timeout: 3600 }), "Edit|Write, MultiEdit|apply_patch"), []],
    [on("PostToolUse", { type: "http", url: "http://localhost" }, "mcp__db__.*"), []],
    [on("SessionStart", run("date"), "startup|resume"), []],
    [{ _comment: "why", ...on("Stop", { type: "prompt", prompt: "Done?" }, "*") }, []],
    [on("PreToolBatch", run("date")), ["warning hook-event"]],
    [on("preToolUse", run("date")), ["error hook-event"]],
    [{ hooks: on("Stop", run("date")) }, ["error hook-event"]],
    [{ Stop: { hooks: [] } }, ["error hook-invalid"]],
    [on("Stop", { command: "date" }), ["error hook-invalid"]],
    [on("Stop", { type: "comand", command: "date" }), ["error hook-invalid"]],
    [on("Stop", { type: "wasm" }), ["warning hook-invalid"]],
    [on("Stop", run("date", { timeout: "5" })), ["error hook-invalid"]],
    [on("Stop", run("date", { timeout: 5000 })), ["warning hook-timeout"]],
    [on("Stop", run("date", { if: "Bash" })), ["error hook-invalid"]],
    [on("Stop", run("date", { once: true })), ["warning field-ignored"]],
    [on("Stop", run("node a", { args: [] })), ["error hook-invalid"]],
    [on("Stop", run("echo ${user_config.key}")), ["error hook-invalid"]],
    [on("Stop", { type: "mcp_tool", server: "db", tool: "a" }), ["warning name-undefined"]],
    [on("SessionStart", { type: "prompt", prompt: "Hi" }), ["error hook-invalid"]],
    ...["bash", "Bash(git *)", "*.ts", 'tool == "Bash"', "mcp__db"].map((matcher) => [
      on("PreToolUse", run("date"), matcher),
      ["error hook-matcher"],
    ]),
    [on("PreToolUse", run("date"), "Teleport"), ["warning hook-matcher"]],
    [on("Stop", run("date"), "Bash"), ["warning hook-matcher"]],
  ])("%j", async (hooks, expected) => expect(await rules({ [SETTINGS]: json({ hooks }) })).toEqual(expected));

  test.each([
    [run('python3 -u "${CLAUDE_PROJECT_DIR:-.}/tools/a b.py" --fix'), []],
    [run("node", { args: ["${CLAUDE_PROJECT_DIR}/tools/a b.py"] }), []],
    [run("cd web && ./gone.sh; npx eslint gone.js; python -m gone.py; ~/gone.sh; /usr/bin/gone"), []],
    [run("uv run $CLAUDE_PROJECT_DIR/tools/run.sh"), ["warning hook-unquoted-path"]],
    [run('cd "$CLAUDE_PROJECT_DIR" && cat | npx tsx tools/gone.ts'), ["error script-missing"]],
    [run("[ -f tools/gone.sh ] && bash tools/gone.sh"), ["warning script-missing"]],
    [run("./node_modules/.bin/lint; ./local/mine.sh"), ["info script-missing", "info script-missing"]],
    [run("tools/run.sh"), ["error script-not-executable"]],
  ])("a project's %j", async (handler, expected) => {
    const files = { "tools/a b.py": "", "tools/run.sh": "", ".gitignore": "local/" };
    expect(await rules({ ...files, [SETTINGS]: json({ hooks: on("Stop", handler) }) })).toEqual(expected);
  });

  test.each([
    ['sh "${CLAUDE_PLUGIN_ROOT}/run.sh"; ./users-own.sh; "$CLAUDE_PROJECT_DIR"/theirs.sh', []],
    ['"${CLAUDE_PLUGIN_ROOT}"/gone.sh', ["error script-missing"]],
    ['sh "${CLAUDE_PLUGIN_ROOT}/../run.sh"', ["error script-missing"]],
    ["sh ./run.sh", ["error script-missing"]],
  ])("a plugin's %j", async (command, expected) => {
    const hooks = json({ hooks: on("Stop", run(command)) });
    expect(await rules({ ...plugin(), "run.sh": "", "hooks/hooks.json": hooks })).toEqual(expected);
  });

  test("a plugin's script must be executable in git; a mere copy may have lost the mode", async () => {
    const root = tempProject({ ...plugin({ hooks: on("Stop", run('"${CLAUDE_PLUGIN_ROOT}/a.sh"')) }), "a.sh": "" });
    const found = async () => (await lintCommands({ root })).diagnostics.map(brief);
    expect(await found()).toEqual([`warning script-not-executable ${MANIFEST}:1`]);
    git(root, "init", "-q");
    expect(await found()).toEqual([`error script-not-executable ${MANIFEST}:1`]);
    chmodSync(join(root, "a.sh"), 0o755);
    expect(await found()).toEqual([]);
  });

  test("in frontmatter are reported at their own line", async () => {
    const hook = (command) => `      - type: command\n        command: ${command}`;
    const text = skill("a", `hooks:\n  Stop:\n    - hooks:\n${hook("date")}\n${hook("./gone.sh")}`);
    expect(await findings({ ".claude/skills/a/SKILL.md": text })).toEqual([
      "error script-missing .claude/skills/a/SKILL.md:10",
    ]);
  });
});

test.each([
  [{ mcpServers: { a: { command: "npx", args: ["-y", "a"] }, b: { type: "streamable-http", url: "${URL}" } } }, []],
  [{ a: { command: "a" } }, ["error mcp-invalid"]],
  [{ mcpServers: { a: { url: "http://localhost" } } }, ["error mcp-invalid"]],
  [{ mcpServers: { a: { command: "a", env: { PORT: 1 } } } }, ["error mcp-invalid"]],
  [{ mcpServers: { workspace: { command: "a" } } }, ["error mcp-invalid"]],
  [{ mcpServers: { a: { type: "grpc" } } }, ["warning mcp-invalid"]],
  [{ mcpServers: { a: { command: "node", args: ["server.js"] } } }, ["error script-missing"]],
])("the MCP file %j", async (content, expected) => {
  expect(await rules({ ".mcp.json": json(content) })).toEqual(expected);
});

describe("plugins", () => {
  const files = { "agents/a.md": skill("a"), "skills/s/SKILL.md": skill("s") };
  test.each([
    [
      {
        ...plugin({ agents: ["./agents/a.md"], skills: "./skills/", category: "x" }),
        ".mcp.json": '{"a":{"command":"a"}}',
      },
      [],
    ],
    [
      marketplace([
        { name: "p", source: "./" },
        { name: "q", source: { source: "github", repo: "a/b" } },
      ]),
      [],
    ],
    [marketplace([{ name: "p", source: "s" }], { metadata: { pluginRoot: "./skills" } }), []],
    ...[{ name: "a b" }, { author: "me" }, { keywords: "a" }, { agents: "agents/a.md" }, { agents: "./agents" }].map(
      (fields) => [plugin(fields), ["error manifest-invalid"]],
    ),
    [plugin({ skills: ["./skills/s/SKILL.md", "./../s"] }), ["error manifest-invalid", "error manifest-invalid"]],
    [plugin({ descripton: "a" }), ["warning field-unknown"]],
    [marketplace([{ name: "p", source: { source: "github" } }]), ["error manifest-invalid"]],
    [
      {
        ...plugin({ skills: "./skills" }),
        ...marketplace([{ name: "p", source: "./", strict: false, skills: "./skills" }]),
      },
      ["error manifest-invalid"],
    ],
    [{ ...plugin(), "hooks/hooks.json": json(on("Stop", run("date"))) }, ["error hook-invalid"]],
    [{ ...plugin({ agents: "./b.md" }), "b.md": skill("b") }, ["warning component-not-loaded"]],
    [
      { ...marketplace([{ name: "p", source: "./", skills: ["./t"] }]), "t/SKILL.md": skill("t") },
      ["warning component-not-loaded"],
    ],
    [{ ...plugin(), ".claude-plugin/commands/c.md": "" }, ["error component-not-loaded"]],
  ])("%j", async (more, expected) => expect(await rules(Object.assign({}, files, more))).toEqual(expected));

  test.each([
    ["a skill alone", {}, "../../shared.md", ["warning reference-outside"]],
    ["a plugin", { [`p/${MANIFEST}`]: json({ name: "p" }) }, "../../shared.md", []],
    ["a plugin, upwards", { [`p/${MANIFEST}`]: json({ name: "p" }) }, "../../../top.md", ["warning reference-outside"]],
    [
      "a plugin, as if from its root",
      { [`p/${MANIFEST}`]: json({ name: "p" }) },
      "shared.md",
      ["warning reference-dangling"],
    ],
  ])("a link out of %s", async (_, more, path, expected) => {
    const linking = { "p/skills/s/SKILL.md": skill("s", "", `See [it](${path}).`), "p/shared.md": "", "top.md": "" };
    expect(await rules({ ...linking, ...more })).toEqual(expected);
  });
});

describe("imports", () => {
  test.each([
    "See @docs/a.md, and @README.",
    "Ask @alice about @types/node, a@b.md or @~/.claude/mine.md",
    "`@gone.md` <!-- @gone.md -->\n```\n@gone.md\n```",
    "@CLAUDE.local.md @private/notes.md @docs/my\\ notes.md#top",
  ])("%j is fine", async (text) => {
    const files = { "docs/a.md": "@../CLAUDE.md", "docs/my notes.md": "", ".gitignore": "private/" };
    expect(await findings({ ...files, "CLAUDE.md": text })).toEqual([]);
  });

  test("are relative to their own file, and stop after four hops", async () => {
    const chain = Object.fromEntries([1, 2, 3, 4, 5].map((hop) => [`docs/${hop}.md`, `@${hop + 1}.md`]));
    const root = tempProject({ ...chain, "CLAUDE.md": "@docs/1.md", "web/AGENTS.md": "@docs/1.md" });
    expect((await lintCommands({ root })).diagnostics).toMatchObject([
      { file: "docs/4.md", severity: "error", message: expect.stringContaining("stop after 4 hops") },
      { file: "web/AGENTS.md", severity: "warning", hint: expect.stringContaining("`@../docs/1.md`") },
    ]);
  });
});

test.each([
  [".claude/agents/a.md", skill("a", "skills: [s, other:t]\nmcpServers: [db, { x: { command: x } }]"), []],
  [".claude/agents/a.md", skill("a", "mcpServers: [bd, { x: {} }]"), ["warning name-undefined", "error mcp-invalid"]],
  [".claude/agents/a.md", skill("a", "skills: manual"), ["warning field-ignored"]],
  [".claude/commands/a.md", frontmatter("context: fork\nagent: nobody"), ["warning name-undefined"]],
  [".claude/commands/a.md", "Fix $1.\n```\ngh pr view $1\n```", []],
  [".claude/commands/a.md", "Run `ls | awk '{print $4}'`", ["warning argument-placeholder"]],
  [".claude/skills/a/SKILL.md", skill("a", "", "```sh\necho \\$1 $4\n```"), ["warning argument-placeholder"]],
  ["agents/b.md", "You review code.", ["warning file-unread"]],
  ["src/agents/notes.md", "How the module works.", ["info file-unread"]],
])("%s holding %j", async (file, text, expected) => {
  const defined = {
    ".claude/skills/s/SKILL.md": skill("s"),
    ".claude/skills/manual/SKILL.md": skill("manual", "disable-model-invocation: true"),
    ".mcp.json": json({ mcpServers: { db: { command: "db" } } }),
  };
  expect(await rules({ ...defined, [file]: text })).toEqual(expected);
});

test("the graph shows scripts, preloaded skills, imports and broken links", async () => {
  const root = tempProject({
    [SETTINGS]: json({ hooks: on("Stop", run("sh a.sh; sh gone.sh")) }),
    "a.sh": "",
    "CLAUDE.md": "@rules.md",
    "rules.md": "Be brief.",
    ".claude/agents/a.md": skill("a", "skills: [s, t]"),
    ".claude/skills/s/SKILL.md": skill("s"),
  });
  const graph = await buildGraph({ root });
  expect(graph.edges.map(({ from, load, to }) => `${from} ${load} ${to}`)).toEqual([
    ".claude/agents/a.md eager .claude/skills/s/SKILL.md",
    `${SETTINGS} lazy a.sh`,
    "CLAUDE.md eager rules.md",
  ]);
  expect(graph.broken.map(({ ruleId, to }) => `${ruleId} ${to}`)).toEqual([
    "name-undefined t",
    "script-missing gone.sh",
  ]);
  expect(graphToMermaid(graph)).toContain('--x b1["gone.sh"]');
  expect(await explainFile({ root, file: "a.sh" })).toMatchObject({ reachable: true, chain: [{ from: SETTINGS }] });
  expect(runBin("command-lint", ["why", "gone.sh"], { cwd: root })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(`${SETTINGS}:1 the command runs gone.sh, which does not exist`),
  });
});
