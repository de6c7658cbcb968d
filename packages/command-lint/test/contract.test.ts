import { tempProject } from "#testing";
import { lintCommands } from "@x/command-lint";
import { describe, expect, test } from "vitest";
import { FIELDS, SHIP, context, contract, findings, frontmatter, skill } from "./projects.js";

const at = (rule, line, severity = "error") => `${severity} ${rule} commands/acme/ship.md:${line}`;
const withTools = (tools) => `name: acme-ship\ndescription: Ships it\nallowed-tools:${tools}`;

test("a clean project says what was checked", async () => {
  expect(await lintCommands({ root: tempProject(contract()) })).toEqual({
    diagnostics: [],
    summary: {
      passed: true,
      preset: "contract",
      commands: 1,
      agents: 0,
      skills: 0,
      settings: 0,
      instructions: 0,
      contract: { prefix: "acme", core: "acme-core", workflows: 1, reachableWorkflows: 1 },
      errors: 0,
      warnings: 0,
      fixable: 0,
      fixed: 0,
    },
  });
});

describe("fields", () => {
  test.each([
    " Read, Write",
    " Read Write",
    " [Read]",
    "\n- Read",
    "\n  - Read # note",
    " [\n  Read\n]",
    " mcp__context7__anything",
  ])("accepts allowed-tools:%j", async (tools) => {
    expect(await findings(contract({ fields: withTools(tools) }))).toEqual([]);
  });

  test.each([
    [FIELDS.replace("acme:ship", '"acme:ship"'), []],
    [FIELDS.replace("acme:", "Acme:"), [at("command-name", 2)]],
    [FIELDS.replace("acme:ship", "acmeship"), [at("command-name", 2)]],
    [FIELDS.replace("Ships it", '""'), [at("command-description", 3)]],
    [FIELDS.replace("Ships it", ">"), [at("command-description", 3)]],
    [withTools(" []"), [at("allowed-tools", 4)]],
    [
      withTools("\n  - Read\n  - Bash(git add:*)\n  - mcp__other__a\n  - read\n  - 7"),
      [6, 7, 8, 9].map((line) => at("allowed-tools", line)),
    ],
    ["other: 1", [at("allowed-tools", 1), at("command-description", 1), at("command-name", 1)]],
  ])("%j", async (fields, expected) => {
    expect(await findings(contract({ fields }))).toEqual(expected);
  });

  test("binds only the files directly in the prefix's folder", async () => {
    expect(await findings(contract({ files: { "commands/acme/parts/a.md": "", "commands/README.md": "" } }))).toEqual(
      [],
    );
  });
});

describe("context blocks", () => {
  const gone = "@~/.claude/acme-core/workflows/gone.md";

  test.each([
    [
      "every spelling of a path",
      context(
        SHIP,
        "@$HOME/.claude/acme-core/workflows/ship.md",
        "  @acme-core/workflows/ship.md",
        "@workflows/ship.md",
      ),
      [],
    ],
    ["a missing file", context(SHIP, gone), [at("reference-missing", 8)]],
    ["a folder", context(SHIP, "@~/.claude/acme-core/workflows"), [at("reference-missing", 8)]],
    [
      "a path that leaves the core",
      context(SHIP, "@~/.claude/acme-core/../commands/acme/ship.md"),
      [at("reference-missing", 8)],
    ],
    [
      "both faults on one line",
      context(SHIP, `${gone} first`),
      [at("reference-missing", 8), at("reference-trailing-prose", 8)],
    ],
    [
      "list items",
      context(`- ${SHIP} (main)`, `- ${gone}`, `- ${SHIP} and obey`),
      [at("reference-missing", 8), at("reference-trailing-prose", 9)],
    ],
    [
      "an extended block",
      `${context(SHIP)}<execution_context_extended>\n${gone}\n</execution_context_extended>`,
      [at("reference-missing", 10)],
    ],
    ["tags on the reference's line", `<execution_context>${SHIP}</execution_context>`, []],
    [
      "an unclosed block",
      `<execution_context>\n${SHIP}\n${gone}\n<context>\n@.planning/STATE.md\n</context>`,
      [at("reference-missing", 8)],
    ],
    ["a block in a fence", `${context(SHIP)}\`\`\`\n${context("@example.md here")}\`\`\``, []],
    ["a tag in inline code", `Use \`<execution_context>\`.\n@.planning/STATE.md\n${context(SHIP)}`, []],
    [
      "a missing file outside a block",
      `${context(SHIP)}See ${gone}, @scope/pkg.md or @acme-core/workflows/{name}.md.`,
      [at("reference-dangling", 9, "warning")],
    ],
    [
      "a repeat in prose",
      `${context(SHIP)}Follow \`${SHIP}\`, that is workflows/ship.md.`,
      [at("reference-redundant", 9, "warning")],
    ],
    ["a path in prose alone", `Follow ${SHIP}.`, []],
    ["a repeat in a subagent's prompt", `${context(SHIP)}~~~\nAgent(prompt="${SHIP}")\n~~~`, []],
  ])("%s", async (_, body, expected) => {
    expect(await findings(contract({ body }))).toEqual(expected);
  });

  test("suggests the file that was probably meant", async () => {
    const { diagnostics } = await lintCommands({
      root: tempProject(contract({ body: context(SHIP, "@workflows/shpi.md") })),
    });
    expect(diagnostics.map(({ hint }) => hint)).toEqual(["Did you mean acme-core/workflows/ship.md?"]);
  });

  test("a missing include in an agent or a workflow only warns", async () => {
    expect(
      await findings(contract({ files: { "agents/a.md": gone, "acme-core/workflows/ship.md": `\n${gone}` } })),
    ).toEqual(["warning reference-dangling acme-core/workflows/ship.md:2", "warning reference-dangling agents/a.md:1"]);
  });
});

test("warns of underscores, and of a large command only if it delegates nothing", async () => {
  const long = "Do this step. ".repeat(500);
  const files = { "commands/acme/big.md": frontmatter(FIELDS, long), "acme-core/workflows/a_b.md": "" };
  expect(await findings(contract({ body: `${context(SHIP)}workflows/a_b.md ${long}`, files }))).toEqual([
    "warning workflow-name acme-core/workflows/a_b.md:1",
    "warning command-inline-size commands/acme/big.md:1",
  ]);
});

test.each([
  ["user-invocable: false", "\n> 🔒 **INTERNAL SKILL**\n", 0],
  ["user-invocable: true", "> INTERNAL\n", 1],
  ["user-invocable: no", "# Title\n\nLater: INTERNAL\n", 1],
  ["", "Text\n", 2],
])("an internal skill with %j and the body %j", async (field, body, count) => {
  const files = { "skills/a/SKILL.md": skill("a", `visibility: internal\n${field}`, body) };
  const expected = Array(count).fill("warning internal-skill skills/a/SKILL.md:4");
  expect(await findings(contract({ files }))).toEqual(expected);
  expect(await findings(files)).toEqual(expected);
});

describe("detection", () => {
  test("finds a core folder of any name from the includes", async () => {
    const root = tempProject({
      "commands/acme/a.md": frontmatter(FIELDS, context("@~/.claude/engine/workflows/a.md")),
      "engine/workflows/a.md": "",
      "docs/workflows/b.md": "",
    });
    expect((await lintCommands({ root })).summary).toMatchObject({ passed: true, contract: { core: "engine" } });
  });

  test("a deleted core folder fails, rather than turning the contract off", async () => {
    expect(await findings({ "commands/acme/ship.md": frontmatter(FIELDS, context(SHIP)) })).toEqual([
      at("reference-missing", 7),
    ]);
  });

  test("an ordinary plugin with namespaces and workflow docs is no contract", async () => {
    const root = tempProject({ "commands/git/push.md": "Push.", "docs/workflows/release.md": "" });
    expect((await lintCommands({ root })).summary).toMatchObject({ passed: true, preset: "claude-code" });
  });
});
