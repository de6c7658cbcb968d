import { expect, test } from "vitest";
import { junit, story, verifyReported } from "./support.js";

const go = (...events) => events.map(([Action, Test]) => JSON.stringify({ Action, Package: "m", Test })).join("\n");
const jest = (status, ...assertionResults) =>
  JSON.stringify({ testResults: [{ name: "/ci/a.test.ts", status, assertionResults }] });
const trx = (
  outcome,
) => `<TestRun xmlns="urn:x"><Results><UnitTestResult testId="1" testName="Shop.CartTests.AddsAnItem" outcome="${outcome}"/></Results>
  <TestDefinitions><UnitTest id="1"><TestMethod className="Shop.CartTests"/></UnitTest></TestDefinitions></TestRun>`;

test.each([
  ["a lone testcase", '<testcase name="adds an item"/>', "adds an item"],
  [
    "nested suites",
    '<testsuites failures="9"><testsuite name="cart"><testsuite name="adds"><testcase name="an item"/></testsuite></testsuite></testsuites>',
    "cart > adds > an item",
  ],
  [
    "a flaky test that passed",
    '<testsuite><testcase name="adds an &#105;tem"><flakyFailure/><system-out><![CDATA[<failure/>]]></system-out></testcase></testsuite>',
    "adds an item",
  ],
  ["Jest's JSON", jest("passed", { title: "an item", ancestorTitles: ["adds"], status: "passed" }), "adds > an item"],
  ["Go's events", go(["start"], ["run", "TestAddsAnItem"], ["pass", "TestAddsAnItem"], ["pass"]), "m#TestAddsAnItem"],
  [
    "Cargo's output",
    "running 1 test\r\ntest cart::adds_an_item ... ok\r\n\r\ntest result: ok. 1 passed",
    "cart#adds_an_item",
  ],
  ["TRX", trx("Passed"), "Shop.CartTests#AddsAnItem"],
])("reads %s", async (_, results, name) => {
  expect(await verifyReported({ results })).toMatchObject({
    failures: [],
    acCheckResults: [{ test: name }],
    tests: { passed: 1 },
  });
});

test.each([
  ["a failure", junit("adds an item", "other [failure]")],
  ["an error", junit("adds an item [error]")],
  ["a suite's own error", '<testsuite name="s"><error/><testcase name="adds an item"/></testsuite>'],
  ["a file that Jest could not load", jest("failed")],
  ["a Go test that never ended", go(["run", "TestAddsAnItem"])],
  ["a failed .NET test", trx("Failed")],
])("%s fails the suite", async (_, results) => {
  await expect(verifyReported({ results })).rejects.toMatchObject({
    code: "tests-failed",
    message: "Test suite failed (1 failure in the results)",
  });
});

const JAVA_TEST = "class TaxTest { @Test void addsTax() {} }";
test.each([
  ["absent", "tax.test.ts", 'it("adds tax", f)', [], "test/file-not-run"],
  ["skipped", "tax.test.ts", 'it.skip("adds tax", f)', ["adds tax [skipped]"], "test/file-not-run"],
  ["with computed names", "tax.test.ts", "it.each(rates)(title, f)", [], "test/file-not-run"],
  ["filtered out", "src/test/java/TaxTest.java", JAVA_TEST, [], "test/file-not-run"],
  ["behind a build tag", "tax_test.go", "func TestTax(t *testing.T) {}", ["pkg#TestOther"], "test/file-not-run"],
  ["perhaps renamed", "tax.test.ts", 'it.each([1])("adds %s", f)', ["adds VAT"], "test/file-unconfirmed"],
  ["a base class", "src/test/java/TaxTest.java", `abstract ${JAVA_TEST}`, [], "test/file-unconfirmed"],
  ["a helper", "src/test/java/Taxes.java", "class Taxes { void reset() {} }", [], "test/file-unconfirmed"],
])("a listed test file with no passing test: %s", async (_, file, text, more, ruleId) => {
  const { diagnostics, passed } = await verifyReported({
    "story.md": story(["Adds an item"], ["src/cart.ts", "cart.test.ts", file]),
    "cart.test.ts": 'it("adds an item", f)',
    [file]: text,
    results: junit("adds an item", ...more),
  });
  expect(diagnostics.filter(({ severity }) => severity !== "info")).toMatchObject([{ ruleId, file }]);
  expect(passed).toBe(ruleId !== "test/file-not-run");
});

test.each([
  [
    "TRX",
    '<TestRun><Results><UnitTestResult testName="Adds an item" outcome="Passed"/></Results><ResultSummary outcome="END"/></TestRun>',
    "Completed",
    "Failed",
  ],
  [
    "Jest",
    '{"success": END, "testResults": [{"name": "a", "assertionResults": [{"title": "Adds an item", "status": "passed"}]}]}',
    "true",
    "false",
  ],
])("a %s run whose summary says that it crashed is no pass", async (_format, results, ended, crashed) => {
  const failures = async (end) => (await verifyReported({ results: results.replace("END", end) })).failures;
  expect([await failures(ended), await failures(crashed)]).toEqual([[], ["test: the run failed, though no test did"]]);
});

test.each([
  [
    "Go",
    '{"Action":"pass","Package":"p","Test":"TestAddsAnItem"}\n{"Action":"END","Package":"p","Test":"TestB"}',
    "pass",
    "run",
  ],
  ["pytest", '<testsuite><testcase name="test_adds_an_item"/><testcase END/></testsuite>', 'name="b"', 'time="0"'],
])("a %s test that never ended has failed", async (_format, results, ended, crashed) => {
  expect((await verifyReported({ results: results.replace("END", ended) })).failures).toEqual([]);
  await expect(verifyReported({ results: results.replace("END", crashed) })).rejects.toMatchObject({
    code: "tests-failed",
  });
});
