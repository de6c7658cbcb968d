import { describe, expect, test } from "vitest";
import { tempProject, writeTree } from "#testing";
import { explainStory, verifyStory } from "@x/story-verify";
import { commit } from "./ports.js";
import { REPORTED, explain, junit, lcov, verifyReported } from "./support.js";

const STORY = "stories/1-1-ports.md";
const CRITERIA = [
  "**Given** a host with port 80 **When** I normalise it **Then** the port is dropped",
  "**Given** a port above 65535 **When** I normalise it **Then** an error is thrown",
];
const prose = (files, criteria = CRITERIA) =>
  [
    "# Story 1.1: Ports\n## Acceptance Criteria",
    ...criteria.map((text, index) => `${index + 1}. ${text}`),
    "### File List",
    ...files.map((file) => `- ${file}`),
  ].join("\n");
const matchedBy = ({ acCheckResults }) => acCheckResults.map((result) => result.matchedBy ?? null);

/** The rule that met each criterion, given one test file and the names that its run reported. */
async function met(file, source, results, { criteria = CRITERIA, isListed = true } = {}) {
  const text = prose(["src/cart.ts", ...(isListed ? [file] : [])], criteria);
  return matchedBy(
    await verifyReported({ [STORY]: text, [file]: source, results: junit(...results) }, { story: STORY }),
  );
}
const scripted = (names, options?) =>
  met("test/port.test.ts", names.map((name) => `test("${name}", () => check());`).join("\n"), names, options);

test.each([
  [
    ["host with port 80 keeps its port", "port above 65535 is accepted"],
    [null, null],
  ],
  [
    ["when I normalise it the port is dropped", "I normalise it and an error is thrown"],
    ["phrase", "phrase"],
  ],
  [
    ["strips 80 (AC1)", "rejects big (AC2)"],
    ["tag", "tag"],
  ],
  [["story-1-1 AC-1 AC-2"], ["tag", "tag"]],
  [["handles ports (AC #1, #2)"], ["tag", "tag"]],
  [["AC 1, 2 items remain"], ["tag", null]],
  [
    ["story 1.2 AC1", "mac1 is no id"],
    [null, null],
  ],
])("%j meets %j", async (names, expected) => {
  expect(await scripted(names)).toEqual(expected);
});

test("a bare id counts only in the story's tests, and the hint says what to write elsewhere", async () => {
  expect(await scripted(["strips 80 (AC1)", "story-1-1 AC2"], { isListed: false })).toEqual([null, "tag"]);
  const { diagnostics } = await verifyReported({ [STORY]: prose(["src/cart.ts"]) }, { story: STORY });
  expect(diagnostics.at(-1).hint).toContain('"story-1-1 AC-2"');
});

describe("a parameter's value", () => {
  const criteria = ["An item is due on 2026-06-01 at the latest"];

  test("meets no scenario in pytest", async () => {
    const run = (name) =>
      met("test_due.py", `def ${name}(day):\n    assert parse(day)\n`, [`test_due#${name}[2026-06-01-expected0]`], {
        criteria,
      });
    expect([await run("test_parses"), await run("test_item_is_due_on_2026")]).toEqual([[null], ["phrase"]]);
  });

  test("meets none in JavaScript, unless it is the whole title", async () => {
    const source = (name) => `<testsuite><testcase file="due.test.ts" name="${name}"/></testsuite>`;
    const located = async (title, name) =>
      matchedBy(
        await verifyReported(
          {
            [STORY]: prose(["src/cart.ts", "due.test.ts"], criteria),
            "due.test.ts": `test.each(rows)("${title}", (row) => check(row));`,
            results: source(name),
          },
          { story: STORY },
        ),
      );
    expect(await located("parses %s", "parses 2026-06-01")).toEqual([null]);
    expect(await located("$name", criteria[0])).toEqual(["title"]);
  });
});

test.each([
  [
    "test_port.py",
    'def test_a():\n    """AC #1: strips."""\n    assert strip()\n\ndef test_b():\n    assert strip("AC2")\n',
    ["test_port#test_a", "test_port#test_b"],
  ],
  [
    "test_port.py",
    'def test_a():\n    assert strip()  # AC1\n\ndef test_b():\n    """AC2"""\n    pass\n',
    ["test_port#test_a", "test_port#test_b"],
  ],
  ["port.test.ts", '// AC1\ntest("a", () => strip());\n// AC2\ntest.skip("b", () => strip());', ["a", "b [skipped]"]],
  [
    "port_test.go",
    "package port\n// TestA covers AC 1.\nfunc TestA(t *testing.T) { strip() }\nfunc TestB(t *testing.T) { strip() }\n",
    ["TestA", "TestB"],
  ],
  [
    "src/test/java/PortTest.java",
    "class PortTest {\n/** AC-1 */\n@Test void a() { strip(); }\n/** AC-2 */\n@Test void b() { assertTrue(true); }\n}",
    ["PortTest#a", "PortTest#b"],
  ],
])("a comment or docstring cites for its test alone: %s %#", async (file, source, results) => {
  expect(await met(file, source, results)).toEqual(["tag", null]);
});

test("with --since, an earlier story's AC2 in the same file is not this story's", async () => {
  const old = 'test("old (AC2)", () => check());\n';
  const root = tempProject({ [STORY]: prose(["src/cart.ts", "port.test.ts"]), "src/cart.ts": "", "port.test.ts": old });
  commit(root);
  writeTree(root, { "port.test.ts": `${old}test("new (AC1)", () => check());\n` });
  writeTree(root, { "out/report": lcov({ "src/cart.ts": [1, 1] }), "out/results": junit("old (AC2)", "new (AC1)") });
  expect(matchedBy(await verifyStory({ root, ...REPORTED, story: STORY, since: "HEAD" }))).toEqual(["tag", null]);
});

test.each([
  [
    "port.test.ts",
    '/**\n * AC #1, #2\n */\nimport { strip } from "./port";\ntest("a", () => strip());',
    "a",
    ["tag", "tag"],
  ],
  [
    "port.test.ts",
    '// AC1, AC2\nimport { strip } from "./port";\ntest("a (AC1)", () => strip());',
    "a (AC1)",
    ["tag", "tag"],
  ],
  ["port.test.ts", '// AC1, AC2\nimport { strip } from "./port";\ntest("a", () => {});', "a", [null, null]],
  ["port.test.ts", '// AC1\ntest("b", () => strip());\ntest("a", () => strip());', "a", [null, null]],
  [
    "test_port.py",
    '# port\n"""Covers AC 2."""\nimport port\ndef test_a():\n    assert port.strip()\n',
    "test_port#test_a",
    [null, "tag"],
  ],
])("the comment that opens %s speaks for its only test: %#", async (file, source, result, expected) => {
  expect(await met(file, source, [result])).toEqual(expected);
});

test("an id in the opening comment that each of several tests leaves out is not met", async () => {
  const source = '// AC1, AC2\nimport "./port";\ntest("a (AC1)", () => strip());\ntest("b (AC1)", () => strip());';
  expect(await met("port.test.ts", source, ["a (AC1)", "b (AC1)"])).toEqual(["tag", null]);
});

test.each([undefined, "HEAD"])("a new test counts in a file that another story began, since %s", async (since) => {
  const old = '// Story 0.9: AC2\nimport "./port";\ntest("old (AC2)", () => check());\n';
  const root = tempProject({ [STORY]: prose(["src/cart.ts", "port.test.ts"]), "src/cart.ts": "", "port.test.ts": old });
  commit(root);
  writeTree(root, { "port.test.ts": `${old}test("new (AC1)", () => check());\ntest("other", () => check());\n` });
  writeTree(root, {
    "out/report": lcov({ "src/cart.ts": [1, 1] }),
    "out/results": junit("old (AC2)", "new (AC1)", "other"),
  });
  expect(matchedBy(await verifyStory({ root, ...REPORTED, story: STORY, since }))).toEqual(["tag", null]);
});

describe("a Kiro specification", () => {
  const requirement = (number, ...criteria) =>
    `### Requirement ${number}\n\n#### Acceptance Criteria\n\n${criteria.map((text, at) => `${at + 1}. ${text}`).join("\n")}\n`;
  const KIRO = {
    ".kiro/specs/auth/requirements.md":
      requirement(1, "WHEN a user signs in THEN the system SHALL start a session") +
      requirement(
        6,
        "WHEN a token expires THEN the system SHALL refuse it",
        "IF it is forged THEN the system SHALL log it",
      ),
    ".kiro/specs/auth/tasks.md": "- [x] 1. Write `src/cart.ts` and `test/auth.test.ts`\n  - _Requirements: 1.1, 6.1_\n",
    "test/auth.test.ts": '/** Validates: Requirements 1.1, 6.1 */\ntest("a", () => check());\n',
  };

  test.each(["", "/requirements.md", "/tasks.md"])("is read from .kiro/specs/auth%s", async (file) => {
    const root = tempProject({ ...KIRO, "src/cart.ts": "" });
    expect(await explainStory({ root, story: `.kiro/specs/auth${file}` })).toMatchObject({
      id: "auth",
      scenarios: { length: 3 },
      files: [{ listed: "src/cart.ts" }, { listed: "test/auth.test.ts" }],
      diagnostics: [],
    });
  });

  test("has its criteria cited by requirement", async () => {
    const verdict = await verifyReported({ ...KIRO, results: junit("a") }, { story: ".kiro/specs/auth" });
    expect(matchedBy(verdict)).toEqual(["tag", "tag", null]);
  });
});

test("a file list under the criteria is none of them, and its entries may have a colon", async () => {
  const text = prose(["GUIDE.md: Comprehensive guide (270 lines)"]).replace("List\n", "List\n\n**Created:**\n");
  expect(await explain(text, { "GUIDE.md": "" })).toMatchObject({
    scenarios: { length: 2 },
    files: [{ resolved: ["GUIDE.md"] }],
  });
});
