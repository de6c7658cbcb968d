import { beforeEach, describe, expect, test } from "vitest";
import { needsTool, tempProject, writeTree } from "#testing";
import { commit, ruleIds } from "../ports.js";
import { cli, snapshot, story } from "../support.js";

const cartTest = (body) => `package cart\nimport "testing"\nfunc TestTotal(t *testing.T) {\n${body}\n}\n`;
const subtest = (name, condition) => `t.Run("${name}", func(t *testing.T) { if ${condition} { t.Fail() } })`;

const project = (files) =>
  tempProject({
    "api/go.mod": "module example.com/shop\n\ngo 1.19\n",
    "api/cart/cart.go": "package cart\n\nfunc Total(n int) int {\n\tif n < 0 {\n\t\treturn 0\n\t}\n\treturn n * 2\n}\n",
    "api/cart/types.go": "package cart\n\ntype Item struct{ Price int }\n",
    "api/other/cart.go": "package other\n\nfunc Other() int { return 1 }\n",
    "api/other/cart_test.go": 'package other\nimport "testing"\nfunc TestBreaks(t *testing.T) { t.Fail() }\n',
    "story.md": story(["Doubles the count"], ["api/cart/cart.go", "api/cart/types.go"]),
    ...files,
  });
const verify = (root, ...args) => cli(root, ["--story", "story.md", ...args]);

beforeEach((context) => needsTool(context, "go", ["version"]));

describe("go test", { timeout: 600_000 }, () => {
  test("passes on statements alone, says so, and changes no source", () => {
    const body = [subtest("doubles the count", "Total(2) != 4"), subtest("floor", "Total(-1) != 0")].join("\n");
    const root = project({ "api/cart/cart_test.go": cartTest(body) });
    const before = snapshot(root);
    expect(verify(root).envelope).toMatchObject({
      failures: [],
      diagnostics: [{ ruleId: "coverage/lines-only" }, { ruleId: "consistency/nothing-comparable" }],
      files: [{ path: "api/cart/cart.go", line: { covered: 3, total: 3 }, branch: null }],
      acCheckResults: [{ test: "example.com/shop/cart#TestTotal > doubles_the_count", matchedBy: "title" }],
    });
    expect(snapshot(root)).toEqual(before);
  });

  test("a test whose subtests were all skipped meets no scenario", () => {
    const skipped = 'func TestDoublesTheCount(t *testing.T) { t.Run("db", func(t *testing.T) { t.Skip() }) }';
    const root = project({ "api/cart/cart_test.go": cartTest("Total(1); Total(-1)") + skipped });
    expect(verify(root).envelope.failures).toEqual(["ac: 'Doubles the count' has no test"]);
  });

  test("a neighbour that failed before is left out, and one that the change broke is not", () => {
    const neighbour = (condition) => ({
      "story.md": story(["Counts pages"], ["api/cart/page.go", "api/cart/page_test.go"]),
      "api/cart/old_test.go": cartTest(`if ${condition} { t.Fail() }`),
      "api/cart/limit.go": "package cart\n\nvar Limit = 1\n",
    });
    const work = {
      "api/cart/page.go": "package cart\n\nfunc init() { Limit = 2 }\nfunc Pages() int { return 3 }\n",
      "api/cart/page_test.go": cartTest("if Pages() != 3 { t.Fail() }").replace("TestTotal", "TestCountsPages"),
    };
    const [failedBefore, broken] = ["Limit > 0", "Limit > 1"].map((condition) => project(neighbour(condition)));
    for (const root of [failedBefore, broken]) {
      commit(root);
      writeTree(root, work);
    }
    expect(ruleIds(verify(failedBefore, "--prove").envelope)).toEqual([
      "test/failed-before",
      "coverage/lines-only",
      "ac/proved-by-loading",
    ]);
    expect(verify(broken)).toMatchObject({ status: 2, lastError: "Test suite failed (go exit 1)" });
    commit(broken);
    expect(verify(broken).envelope.failures).toEqual(["test: tests outside the story fail: TestTotal"]);
  });

  test("a test file that does not compile without the change proves nothing for its neighbour", () => {
    const root = project({ "story.md": story(["Counts pages", "Doubles the count"], ["api/cart/page.go"]) });
    commit(root);
    writeTree(root, {
      "api/cart/page.go": "package cart\n\nfunc Pages() int { return 3 }\n",
      "api/cart/page_test.go": cartTest("if Pages() != 3 { t.Fail() }").replace("TestTotal", "TestCountsPages"),
      "api/cart/cart_test.go": cartTest(subtest("doubles the count", "Total(2) != 4")),
    });
    const { acCheckResults } = verify(root, "--prove").envelope;
    expect(acCheckResults.map(({ withoutChange }) => withoutChange)).toEqual(["not-loaded", "passed"]);
  });

  test("tells a package with no tests from one that fails and one that does not compile", () => {
    const root = project({});
    expect(verify(root).envelope.failures).toEqual([
      "test: no matching classes for pattern ./cart",
      "ac: 'Doubles the count' has no test",
    ]);
    writeTree(root, { "api/cart/cart_test.go": cartTest(subtest("wrong", "Total(2) != 5")) });
    expect(verify(root)).toMatchObject({ status: 2, lastError: "Test suite failed (go exit 1)" });
    writeTree(root, { "api/cart/cart_test.go": cartTest("missing()") });
    expect(verify(root)).toMatchObject({ status: 2, stderr: expect.stringContaining("undefined: missing") });
  });
});
