import { describe, expect, test } from "vitest";
import { findings, frontmatter, skill } from "./projects.js";

const AGENT = ".claude/agents/a.md";
const SKILL = ".claude/skills/a/SKILL.md";
const PLUGIN = { ".claude-plugin/plugin.json": '{ "name": "p" }' };
const expectAt = async (file, text, expected, options) =>
  expect(await findings({ [file]: text }, options)).toEqual(
    expected.map((finding) => finding.replace(/ (\d+)$/, ` ${file}:$1`)),
  );

describe("claude-code", () => {
  test.each([
    ["tools: Bash(git:*), Read, Skill", []],
    ["tools: Read, Glob, Grep", []],
    ["tools: Agent(one, two), Task, LS, mcp__db, mcp__db__*\ndisallowedTools: [mcp__*]", []],
    ["model: claude-opus-4-1\nmaxTurns: 3\nbackground: Yes\nmemory: user\nteam: ours", []],
    [
      "tools:\n  - Raed\n  - mcp__*\n  - TodoWrite(a)\n  - Bash(git",
      [5, 6, 7, 8].map((line) => `warning tool-unknown ${line}`),
    ],
    ["allowed-tools: Read", ["warning field-unknown 4"]],
    ["permission-mode: plan", ["warning field-unknown 4"]],
    ["permissionMode: yolo\nmaxTurns: ten", ["error field-value 4", "error field-value 5"]],
    ["color: magenta\nmodel: gpt4", ["warning field-value 4", "warning field-value 5"]],
  ])("a subagent with %j", (fields, expected) => expectAt(AGENT, skill("k8s-helper", fields), expected));

  test.each([
    ["Only a prompt.", "frontmatter-missing", 1],
    [frontmatter("description: Helps"), "field-required", 1],
    [frontmatter("name: a\ndescription:"), "field-required", 3],
    [skill("team:reviewer"), "agent-name", 2],
  ])("%j is skipped in a project, but loads in a plugin", async (text, rule, line) => {
    expect(await findings({ [AGENT]: text })).toEqual([`error ${rule} ${AGENT}:${line}`]);
    expect(await findings({ ...PLUGIN, "agents/a.md": text })).toEqual([`warning ${rule} agents/a.md:${line}`]);
  });

  test.each([
    [skill("a", "allowed-tools: Workflow\nmodel: best"), []],
    [
      skill(
        "a",
        "allowed-tools: Bash(git add *) Read\ncontext: fork\nagent: Explore\nuser-invocable: 0\nhandoffs: [a]",
      ),
      [],
    ],
    [frontmatter(`description: ${"a".repeat(1100)}`), []],
    [frontmatter(`description: ${"a".repeat(1100)}\nwhen_to_use: ${"b".repeat(500)}`), ["warning skill-description 2"]],
    [skill("a", "tools: Read"), ["warning field-unknown 4"]],
    [skill("a", "agent: Explore"), ["warning field-ignored 4"]],
    [skill("a", "disable-model-invocation: maybe"), ["error field-value 4"]],
    [frontmatter("description: [to do]"), ["error field-value 2"]],
    [skill("other"), ["warning skill-name 2"]],
    ["# No frontmatter", ["warning frontmatter-missing 1"]],
    [skill("a", "", "line\n".repeat(500)), ["warning skill-size 1"]],
  ])("skill %#", (text, expected) => expectAt(SKILL, text, expected));

  test.each([
    ["Code Reviewer", ["warning agent-name 2"]],
    ["Explore", []],
  ])("a subagent called %s loads", (name, expected) => expectAt(AGENT, skill(name), expected));

  test("a command needs no frontmatter", () => expectAt(".claude/commands/a.md", "Do it.", []));

  test("a plugin's subagent ignores some fields, and its skill is held to the shared limit", async () => {
    const files = {
      "agents/a.md": skill("a", "permissionMode: plan"),
      "skills/b/SKILL.md": frontmatter(`description: ${"a".repeat(1025)}`),
    };
    expect(await findings({ ...PLUGIN, ...files })).toEqual([
      "warning field-ignored agents/a.md:4",
      "warning skill-description skills/b/SKILL.md:2",
    ]);
  });

  test("names clash only within one project or plugin", async () => {
    const files = {
      [AGENT]: skill("a"),
      ".claude/agents/team/b.md": skill("a"),
      "agents/a.md": skill("a"),
      [SKILL]: skill("a"),
      ".claude/commands/a.md": "",
    };
    expect(await findings({ ...PLUGIN, ...files })).toEqual([
      "error name-duplicate .claude/agents/team/b.md:2",
      "warning name-duplicate .claude/commands/a.md:1",
    ]);
  });
});

describe("agent-skills", () => {
  test.each([
    [
      skill(
        "pdf",
        "license: MIT\ncompatibility: Needs git\nmetadata: { version: '1' }\nallowed-tools: Bash(git:*) Read",
      ),
      [],
    ],
    ["# No frontmatter", ["error frontmatter-missing 1"]],
    [frontmatter("license: MIT"), ["error field-required 1", "error field-required 1"]],
    ...["other", "PDF", "-pdf", "p--df", "p".repeat(65)].map((name) => [skill(name), ["error skill-name 2"]]),
    [frontmatter(`name: pdf\ndescription: ${"😀".repeat(1024)}`), []],
    [frontmatter(`name: pdf\ndescription: ${"a".repeat(1025)}`), ["error skill-description 3"]],
    [skill("pdf", "model: opus"), ["error field-unknown 4"]],
    [
      skill("pdf", `metadata: { version: 1 }\ncompatibility: ${"a".repeat(501)}`),
      ["error field-value 4", "error field-value 5"],
    ],
    [skill("pdf", "allowed-tools: Frobnicate"), ["warning tool-unknown 4"]],
    [skill("pdf", "", "word ".repeat(4100)), ["warning skill-size 1"]],
  ])("skill %#", (text, expected) => expectAt("skills/pdf/SKILL.md", text, expected, { preset: "agent-skills" }));
});

describe("a skill's files", () => {
  const inSkill = (body, files) =>
    findings({
      [SKILL]: skill("a", "", body),
      ...Object.fromEntries(Object.entries(files).map(([file, text]) => [`.claude/skills/a/${file}`, text])),
    });

  test.each([
    ["[guide](references/guide.md#top)", "references/guide.md"],
    ["[guide](my%20guide.md)", "my guide.md"],
    ["Read résumé (old).md first.", "résumé (old).md"],
    ["Read guide.md.", "references/guide.md"],
    ["Read ${CLAUDE_SKILL_DIR}/guide.md", "guide.md"],
    ["Read {baseDir}/docs-for-me/guide.md", "docs-for-me/guide.md"],
    ["Pick one of `rules/*.md`.", "rules/deep/one.md"],
    ["Read rules/{topic}.md.", "rules/one.md"],
    ["Nothing.", "README.md"],
  ])("%j accounts for %s", async (body, file) => {
    expect(await inSkill(body, { [file]: "" })).toEqual([]);
  });

  test("chains pass through scripts and settings, but a cycle keeps nothing alive", async () => {
    const files = {
      "scripts/run.py": 'open("one.md")',
      "one.md": "",
      "options.toml": "two.md",
      "two.md": "",
      "x.md": "y.md",
      "y.md": "x.md",
    };
    expect(await inSkill("Run scripts/run.py", files)).toEqual(
      ["x", "y"].map((name) => `warning skill-file-unreachable .claude/skills/a/${name}.md:1`),
    );
  });

  test.each([
    "[`references/a.md`](references/a.md)",
    "See `references/a.md`.",
    "Run `${CLAUDE_SKILL_DIR}/run.sh`",
    "@.claude/rules/a.md",
  ])("%j is dangling", async (body) => {
    expect(await inSkill(body, {})).toEqual([`warning reference-dangling ${SKILL}:5`]);
  });

  test.each([
    "[a](https://example.com/a.md) [b](#b) [c](url)",
    "```\n[a](a.md) references/a.md\n```",
    "Run scripts/build.sh on @src/a.ts",
    "Paths (e.g. `references/a.md`) are relative.",
  ])("%j is not dangling", async (body) => {
    expect(await inSkill(body, {})).toEqual([]);
  });

  test("a path may lie in a neighbour that is named just before it", async () => {
    expect(
      await inSkill("See `other`'s\n`references/a.md`.", {
        "../other/SKILL.md": skill("other"),
        "../other/references/a.md": "",
      }),
    ).toEqual([]);
  });
});
