import { delimiter, join } from "node:path";
import { checkContract } from "@x/harness";
import { expect, onTestFinished, test, vi } from "vitest";
import { needsTool, repoRoot } from "#testing";
import { command, feature, found } from "./project.js";

/** Runs each command as a criterion, and expects that many passed tests of it; 0 means `no_tests_ran`. */
async function expectPassed(files, cases) {
  const criteria = Object.keys(cases).map((text, index) => command(`C${index}`, text));
  const report = await checkContract({ ...feature(criteria, files), strict: true });
  const results = report.checks.map(({ command: text, reason, tests }) => [text, reason ?? tests?.passed]);
  expect(Object.fromEntries(results)).toEqual(
    Object.fromEntries(Object.entries(cases).map(([text, count]) => [text, count || "no_tests_ran"])),
  );
  expect(report.diagnostics).toHaveLength(Object.values(cases).filter((count) => count === 0).length);
}

const NODE_TESTS = {
  "a.test.js":
    'const { test } = require("node:test"); test("adds", () => {}); test("later", { skip: true }, () => {});',
  "skipped.test.js":
    'const { describe, it } = require("node:test"); describe("s", () => { it.skip("a", () => {}); it.todo("b"); });',
  "empty.test.js": "// soon\n",
  "plain.test.js": 'require("node:assert").equal(require("node:os").EOL.length > 0, true);',
  "bad.test.js": 'require("node:test").test("fails", () => { throw new Error("no"); });',
};

test("node:test", () =>
  expectPassed(NODE_TESTS, {
    "node --test a.test.js": 1,
    "node --test plain.test.js": 1,
    "node --test --test-name-pattern=nothing a.test.js": 0,
    "node --test --test-reporter=spec --test-name-pattern=nothing a.test.js": 0,
    "node --test skipped.test.js": 0,
    "node --test --test-reporter=spec empty.test.js": 0,
    "node --test --test-reporter=dot a.test.js": 1,
    "node --test --test-reporter=dot skipped.test.js": 0,
    "node --test --test-reporter=junit a.test.js": 1,
    "node --test --test-reporter=junit skipped.test.js empty.test.js": 0,
    "node --test a.test.js > run.log": 1,
    "node --test skipped.test.js > run.log": 0,
    "set -o pipefail; node --test a.test.js | tee t.log": 1,
    "[[ -f a.test.js ]] && node --test a.test.js": 1,
    "source /dev/null && node --test a.test.js": 1,
  }));

test("a wrapper that swallows the runner's status does not hide its failures", async () => {
  const wrapper =
    'require("node:child_process").spawnSync(process.execPath, ["--test", "bad.test.js"], { stdio: "inherit" });';
  const report = await checkContract(feature([command("C1", "node run.js")], { ...NODE_TESTS, "run.js": wrapper }));
  expect(found(report)).toEqual(["error tests_failed C1"]);
});

test("a runner whose summary is thrown away passes with a warning", async () => {
  const report = await checkContract(feature([command("C1", "node --test a.test.js > /dev/null")], NODE_TESTS));
  expect(found(report)).toEqual(["warning tests_unconfirmed C1"]);
});

test("a strict check does not take such a run on trust", async () => {
  const unseen = command("C1", "node --test --test-name-pattern=absent a.test.js > /dev/null");
  const report = await checkContract({ ...feature([unseen], NODE_TESTS), strict: true });
  expect([found(report), report.failed]).toEqual([["error tests_unconfirmed C1"], 1]);
});

test("vitest", () => {
  vi.stubEnv("PATH", [join(repoRoot, "node_modules/.bin"), process.env.PATH].join(delimiter));
  onTestFinished(() => void vi.unstubAllEnvs());
  const vitest = `node "${join(repoRoot, "node_modules/vitest/vitest.mjs")}" run --globals`;
  return expectPassed(
    {
      "a.test.js": 'test("adds", () => {});',
      "package.json": JSON.stringify({ scripts: { test: "vitest run --globals" } }),
    },
    {
      [vitest]: 1,
      [`${vitest} -t nothing`]: 0,
      [`${vitest} --passWithNoTests nothing`]: 0,
      [`${vitest} --reporter=json`]: 1,
      [`${vitest} --reporter=json -t nothing`]: 0,
      "npm test -- --reporter=junit --outputFile=j.xml": 1,
      "npm test -- --reporter=junit --outputFile=j.xml -t nothing": 0,
    },
  );
});

test.each([
  ["jest", "Tests:       2 skipped, 2 total", 0],
  ["jest", "No tests found, exiting with code 0", 0],
  ["jest", "\x1b[1mTests:       \x1b[22m1 skipped, \x1b[32m3 passed\x1b[39m, 4 total", 3],
  ["mocha", "  0 passing (1ms)\n  2 pending", 0],
  ["mocha", "  2 passing (4ms)", 2],
  ["a workspace", "packages/a test:       Tests  no tests\npackages/b test:       Tests  2 passed (2)", 2],
  ["a workspace", "web:test:       Tests  2 skipped (2)", 0],
  ["dotnet", "No test matches the given testcase filter `Nope` in Shop.dll", 0],
  ["dotnet", "Passed!  - Failed:     0, Passed:     3, Skipped:     0, Total:     3, Duration: 5 ms", 3],
])("the summary of %s: %j", (_runner, output, count) => expectPassed({ "out.txt": output }, { "cat out.txt": count }));

test("pytest and unittest", (context) => {
  needsTool(context, "pytest");
  const tests =
    "import unittest\nclass T(unittest.TestCase):\n  def test_adds(self): pass\n  @unittest.skip('later')\n  def test_later(self): pass\n";
  return expectPassed(
    { "test_a.py": tests },
    {
      pytest: 1,
      "pytest -k nothing": 0,
      "pytest -q -k later": 0,
      "pytest -qq": 1,
      "pytest -qq -k later": 0,
      "pytest > log": 1,
      "pytest -qq --junitxml=mine.xml && test -s mine.xml": 1,
      "pytest --collect-only": 0,
      "python3 -m unittest": 1,
      "python3 -m unittest -k later": 0,
    },
  );
});

test("go", { timeout: 600_000 }, (context) => {
  needsTool(context, "go", ["version"]);
  const tests = `package shop
import "testing"
func TestAdds(t *testing.T) { t.Run("one", func(t *testing.T) {}) }
func TestLater(t *testing.T) { t.Skip() }
func TestParent(t *testing.T) { t.Run("later", func(t *testing.T) { t.Skip() }) }`;
  return expectPassed(
    { "go.mod": "module shop\n\ngo 1.19\n", "a_test.go": tests, "util/util.go": "package util\n" },
    {
      "go test ./...": 1,
      "go test -json -run Adds": 1,
      "go test -run Nothing ./...": 0,
      "go test -run Adds/nothing": 0,
      "go test -run 'Later|Parent'": 0,
      "go test ./util": 0,
    },
  );
});

test("cargo", (context) => {
  needsTool(context, "cargo");
  return expectPassed(
    {
      "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
      "src/lib.rs": "#[test] fn adds() {}\n#[test] #[ignore] fn later() {}\n",
    },
    { "cargo test --offline": 1, "cargo test --offline nothing": 0, "cargo test --offline -q later": 0 },
  );
});

test("Maven", { timeout: 600_000 }, (context) => {
  needsTool(context, "mvn");
  const plugin = (name, version) =>
    `<plugin><artifactId>maven-${name}-plugin</artifactId><version>${version}</version></plugin>`;
  const pom = `<project><modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
    <properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
    <dependencies><dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.11.4</version></dependency></dependencies>
    <build><plugins>${plugin("compiler", "3.11.0")}${plugin("surefire", "3.2.5")}</plugins></build></project>`;
  return expectPassed(
    {
      "pom.xml": pom,
      "src/test/java/AddTest.java":
        "import org.junit.jupiter.api.*; class AddTest { @Nested class Inner { @Test void adds() {} } }",
      "src/test/java/LaterTest.java":
        "import org.junit.jupiter.api.*; class LaterTest { @Disabled @Test void later() {} }",
    },
    {
      "mvn -B -q test": 1,
      "mvn -B -q test -Dtest=LaterTest": 0,
      "mvn -B test -Dtest=LaterTest": 0,
      "mvn -B test -Dtest=Nothing -Dsurefire.failIfNoSpecifiedTests=false": 0,
    },
  );
});
