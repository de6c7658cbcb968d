import { describe, expect, test } from "vitest";
import { tempProject } from "#testing";
import { REPORTED_FLAGS, cli, junit, lcov, reportedProject, story } from "./support.js";

const USAGE = "usage: --story-id <id> --epic-id <id> [--coverage-threshold-line N] [--coverage-threshold-branch N]";
const IDS = ["--story-id", "story-0049-0014", "--epic-id=49"];

describe("the envelope", () => {
  test("is one line, with its keys in order", () => {
    const { status, stdout, stderr } = cli(reportedProject(), [...REPORTED_FLAGS, "--coverage-threshold-line=80"]);
    expect([status, stderr]).toEqual([0, ""]);
    expect(stdout).toMatch(/^[^\n]+\n$/);
    expect(stdout).toContain(
      '{"passed":true,"coverageDelta":{"line":100,"branch":100,"lineThreshold":80,"branchThreshold":90,"lineDelta":20,"branchDelta":10},' +
        '"failures":[],"acCheckResults":[{"scenario":"Adds an item","hasTest":true,',
    );
  });

  test("a failed verdict exits 0, or 4 on request, and a coverage failure always exits 3", () => {
    const untested = reportedProject({ results: junit("other") });
    expect(cli(untested, REPORTED_FLAGS)).toMatchObject({ status: 0, envelope: { passed: false } });
    expect(cli(untested, [...REPORTED_FLAGS, "--fail-on-verdict"]).status).toBe(4);
    const both = reportedProject({ results: junit("other"), report: lcov({ "src/cart.ts": [1, 2] }) });
    expect(cli(both, [...REPORTED_FLAGS, "--fail-on-verdict"])).toMatchObject({
      status: 3,
      stderr: "Coverage below threshold\n",
      envelope: { failures: ["coverage: line 50.0 < 95", "ac: 'Adds an item' has no test"] },
    });
  });
});

test.each(["text", "github", "sarif"])("%s exits 4 on a failed verdict with no flag, and 0 on a pass", (format) => {
  const status = (results) => cli(reportedProject({ results }), [...REPORTED_FLAGS, "--format", format]).status;
  expect([status(junit("other")), status(junit("adds an item"))]).toEqual([4, 0]);
});

test("the summary and the table round alike", () => {
  const arms = Array.from({ length: 12 }, (_, arm) => `BRDA:1,0,${arm},${arm === 0 ? 0 : 1}`);
  const root = reportedProject({ report: ["SF:src/cart.ts", "DA:1,1", ...arms, "end_of_record"].join("\n") });
  expect(cli(root, [...REPORTED_FLAGS, "--format", "text"]).stdout.match(/91\.\d%/g)).toEqual(["91.7%", "91.7%"]);
});

describe("failures with no envelope", () => {
  const JAVA = {
    "plans/epic-0049/story-0049-0014.md": story(["A"], ["ATest.java"]),
    "src/test/ATest.java": "",
    "pom.xml": "",
  };

  test.each([
    [[], 64, USAGE],
    [["--story-id", "story-49-14", "--epic-id", "49"], 64, USAGE],
    [["--story-id=", "--epic-id", "49"], 64, USAGE],
    [[...IDS, "--story", "a.md"], 64, USAGE],
    [[...IDS, "--fast=1"], 64, `unknown flag --fast; ${USAGE}`],
    [[...IDS, "--coverage-threshold-line", "101"], 64, "threshold must be in [0,100]"],
    [[...IDS, "--coverage-threshold-branch=9.5"], 64, USAGE],
    [[...IDS, "--config", "none.json"], 64, "Check the path and the root it is relative to."],
    [["--story", "none.md"], 1, "Could not identify story files"],
    [[...IDS, "--test-command", "exit 3"], 2, "Test suite failed (test command exit 3)"],
    [[...IDS, "--test-command", "kill -KILL $$"], 2, "Test suite failed (SIGKILL)"],
    [[...IDS, "--test-command", "x-no-such-program run"], 127, "dependency missing: x-no-such-program"],
    [IDS, 127, "dependency missing: mvn"],
  ])("%j exits %i", (args, status, lastError) => {
    const root = tempProject(JAVA);
    expect(cli(root, args, { PATH: root })).toMatchObject({ status, stdout: "", lastError });
  });

  test("a misspelt config key is named with its place", () => {
    const root = reportedProject({ "x-story-verify.config.json": '{\n  "treshholds": {}\n}' });
    expect(cli(root, REPORTED_FLAGS)).toMatchObject({
      status: 64,
      stderr: "x-story-verify.config.json:2:3: `treshholds` is not a known key\nDid you mean `thresholds`?\n",
    });
  });
});

test("text is Markdown in which a title stays text", () => {
  const root = reportedProject({
    "story.md": story(["Adds an item", "<b>|[x](y)"], ["src/cart.ts"]),
    report: lcov({ "src/cart.ts": [1, 4] }),
  });
  expect(cli(root, [...REPORTED_FLAGS, "--format", "text"]).stdout).toMatchInlineSnapshot(`
    "## Story not verified: 2 failures

    - Tests: 1 passed, 0 skipped
    - Coverage: lines 25.0% (needs 95), branches 100.0% (needs 90)
    - Scenarios: 1 of 2 with a passing test

    ### Failures

    - coverage: line 25.0 < 95 (\`src/cart.ts:2\`)
      - 1 of 4 are covered. Add tests that reach 3 more.
    - ac: '\\<b\\>\\|\\[x\\](y)' has no test (\`story.md:6\`)
      - Put the title in a test's name, or "AC-2" in the name or a comment of a test that the story lists. Elsewhere, write "story AC-2".

    ### Scenarios

    - [x] Adds an item: \`CartTest#adds an item\` (by title)
    - [ ] \\<b\\>\\|\\[x\\](y)

    ### Coverage

    | File        | Lines       | Branches     | Uncovered lines | Partial branches |
    | ----------- | ----------- | ------------ | --------------- | ---------------- |
    | src/cart.ts | 25.0% (1/4) | 100.0% (1/1) | 2-4             |                  |

    ### Notes

    - consistency: no two files share a role, so nothing was compared
    "
  `);
});

test("the project's YAML turns the smoke gate on", () => {
  const root = reportedProject({ "project.yaml": "testing:\n  smoke_tests: true\n" });
  expect(cli(root, [...REPORTED_FLAGS, "--project-config", "project.yaml"])).toMatchObject({
    status: 0,
    envelope: { failures: ["smoke: configured but runner absent"] },
  });
});

test("annotations point at the scenario", () => {
  const { stdout } = cli(reportedProject({ results: junit("other") }), [...REPORTED_FLAGS, "--format", "github"]);
  expect(stdout).toContain(
    "::error file=story.md,line=4,title=x-story-verify ac/no-test::ac: 'Adds an item' has no test",
  );
});

test("explain and coverage show what is read, as text or JSON", () => {
  const root = reportedProject();
  expect(cli(root, ["explain", "--story", "story.md"]).stdout).toBe(
    "story: story.md\n\n1 scenario\n  Adds an item (line 4)\n\n1 listed file\n  src/cart.ts\n",
  );
  const counts = { line: { covered: 1, total: 1 }, branch: { covered: 1, total: 1 } };
  expect(cli(tempProject(), ["--root", root, "coverage", "out/report", "--format", "json"]).envelope).toEqual({
    format: "lcov",
    ...counts,
    files: [{ path: "src/cart.ts", ...counts }],
  });
  expect(cli(root, ["coverage", "story.md", "--format=json"])).toMatchObject({
    status: 3,
    envelope: { error: { code: "report-unreadable", file: "story.md" } },
  });
});
