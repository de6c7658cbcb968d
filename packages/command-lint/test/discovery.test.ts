import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { tempProject } from "#testing";
import { buildGraph, lintCommands } from "@x/command-lint";
import { expect, test } from "vitest";
import { findings, frontmatter, skill } from "./projects.js";

const found = async (root) => (await buildGraph({ root })).entries.map(({ kind, file }) => `${kind} ${file}`).sort();

test("finds an ignored .claude, plugins and templates, but not docs, prompts, test data or other tools' files", async () => {
  const described = skill("a");
  const wanted = [
    "agent plugins/p/agents/team/a.md",
    "command app/.claude/commands/a.md",
    "command templates/commands/a.md",
    "skill skills/test/SKILL.md",
  ];
  const others = [
    "docs/commands/a.md",
    "skills/test/agents/prompt.md",
    "tests/fixtures/a/SKILL.md",
    "app/src/test/golden/SKILL.md",
    "node_modules/a/SKILL.md",
    "dist/a/SKILL.md",
    ".opencode/agents/a.md",
    "_bmad/core/agents/a.md",
    "plugins/p/agents/README.md",
    ".claude/worktrees/w/SKILL.md",
  ];
  const files = Object.fromEntries(
    [...wanted.map((entry) => entry.split(" ")[1]), ...others].map((file) => [file, described]),
  );
  expect(
    await found(tempProject({ ...files, ".gitignore": ".claude/\ndist/", "src/commands/notes.md": "# Notes" })),
  ).toEqual(wanted);
});

test("follows the paths of a manifest, and reports those that lead nowhere", async () => {
  const files = {
    ".claude-plugin/marketplace.json":
      '{ "name": "m", "owner": { "name": "o" }, "plugins": [\n{ "name": "p", "source": "./p" },\n{ "name": "g", "source": "./gone" }\n] }',
    "p/.claude-plugin/plugin.json": '{ "name": "p", "agents": ["./helper.md",\n"./gone.md"], "commands": "./slash/" }',
    "q/.claude-plugin/plugin.json": '{\n"name": "q",\n}',
    "p/helper.md": skill("helper"),
    "p/slash/go.md": "Read ${CLAUDE_PLUGIN_ROOT}/helper.md and ${CLAUDE_PLUGIN_ROOT}/gone.md",
  };
  expect(await found(tempProject(files))).toEqual(["agent p/helper.md", "command p/slash/go.md"]);
  expect(await findings(files)).toEqual([
    "error manifest-invalid .claude-plugin/marketplace.json:3",
    "error manifest-invalid p/.claude-plugin/plugin.json:2",
    "warning reference-dangling p/slash/go.md:1",
    "error manifest-invalid q/.claude-plugin/plugin.json:3",
  ]);
});

test("a flat collection is known by its frontmatter", async () => {
  expect(
    await found(
      tempProject({ "design/a.md": skill("a", "tools: Read"), "post.md": frontmatter("description: A post") }),
    ),
  ).toEqual(["agent design/a.md"]);
});

test("the root may be .claude, a folder in it, or one skill", async () => {
  const root = tempProject({ ".claude/agents/a.md": "No frontmatter", ".claude/skills/b/SKILL.md": skill("b") });
  expect(await found(join(root, ".claude"))).toEqual(["agent agents/a.md", "skill skills/b/SKILL.md"]);
  expect((await lintCommands({ root: join(root, ".claude/agents") })).summary).toMatchObject({ agents: 1, errors: 1 });
  expect((await lintCommands({ root: join(root, ".claude/skills/b") })).summary).toMatchObject({
    skills: 1,
    errors: 0,
    warnings: 0,
  });
});

test("a skill's file that a command links to is no orphan, and a linked skill is checked once", async () => {
  const root = tempProject({
    "skill/SKILL.md": skill("skill"),
    "skill/x.md": "Do it.",
    ".claude/commands/y.md": "",
    ".claude/skills/.keep": "",
  });
  symlinkSync("../../skill/x.md", join(root, ".claude/commands/x.md"));
  symlinkSync("../../skill", join(root, ".claude/skills/skill"));
  expect(await lintCommands({ root })).toMatchObject({ diagnostics: [], summary: { commands: 2, skills: 1 } });
});

test("a skill that no loader would find is reported", async () => {
  expect(
    await findings({
      ".claude/commands/c.md": "",
      ".claude/skills/a.md": skill("a"),
      ".claude/skills/b/skill.md": skill("b"),
    }),
  ).toEqual(["warning skill-misplaced .claude/skills/a.md:1", "warning skill-misplaced .claude/skills/b/skill.md:1"]);
});

test.each([
  [{ "skills/a/SKILL.md": skill("a") }, "agent-skills"],
  [{ "skills/a/SKILL.md": skill("a", "argument-hint: x") }, "claude-code"],
  [{ ".claude/skills/a/SKILL.md": skill("a") }, "claude-code"],
])("detects preset %#", async (files, preset) => {
  expect((await lintCommands({ root: tempProject(files) })).summary.preset).toBe(preset);
});

test.each([
  [{ "README.md": "" }, {}],
  [{ ".claude/commands/a.md": "" }, { preset: "contract" }],
  [{ ".claude/commands/a.md": "" }, { preset: "agent-skills" }],
  [{ ".claude/commands/a.md": "" }, { config: { ignore: [".claude"] } }],
  [{ ".claude/skills/a.md": skill("a") }, {}],
])("never passes with nothing to check %#", async (files, options) => {
  await expect(findings(files, options)).rejects.toMatchObject({ code: "no-files" });
});
