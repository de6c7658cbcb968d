import { delimiter, join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { needsTool, tempProject, writeTree } from "#testing";
import { commit, ruleIds } from "../ports.js";
import { TOOLS, cli, snapshot, story } from "../support.js";

const BIN = join(TOOLS, "python/bin");
const cartTest = (cases) => `import pytest
from shop.cart import total

@pytest.mark.parametrize("count,expected", ${cases})
def test_doubles_the_count(count, expected):
    assert total(count) == expected
`;

const project = (cases) =>
  tempProject({
    "pyproject.toml": "[tool.coverage.report]\nfail_under = 100\n",
    "shop/__init__.py": "",
    "shop/cart.py": "def total(n):\n    if n < 0:\n        return 0\n    return n * 2\n",
    "shop/unused.py": "def unused():\n    return 1\n",
    "tests/conftest.py": "",
    "tests/test_cart.py": cartTest(cases),
    "tests/test_other.py": "def test_breaks():\n    assert False\n",
    "story.md": story(["Doubles the count"], ["shop/cart.py", "shop/__init__.py", "tests/conftest.py"]),
  });
const verify = (root, env = {}) =>
  cli(root, ["--story", "story.md"], { PATH: [BIN, process.env.PATH].join(delimiter), ...env });

beforeEach((context) => needsTool(context, join(BIN, "pytest")));

describe("pytest with pytest-cov", { timeout: 300_000 }, () => {
  test("passes a covered story and writes nothing into the project", () => {
    const root = project("[(2, 4), (-1, 0)]");
    const before = snapshot(root);
    expect(verify(root).envelope).toMatchObject({
      failures: [],
      coverageDelta: { line: 100, branch: 100 },
      acCheckResults: [{ testFile: "tests/test_cart.py" }],
      tests: { passed: 2 },
    });
    expect(snapshot(root)).toEqual(before);
  });

  test("a folder of tests with requirements is no project, and a mark of xfail meets no scenario", () => {
    const root = project("[(2, 4), (-1, 0)]");
    writeTree(root, { "tests/requirements.txt": "pytest\n" });
    expect(verify(root).envelope.failures).toEqual([]);
    writeTree(root, { "tests/test_cart.py": cartTest("[(2, 4), (-1, 0)]").replace("@", "@pytest.mark.xfail\n@") });
    expect(verify(root).envelope.failures).toEqual(["ac: 'Doubles the count' has no test"]);
  });

  test("proves a change by the one case that needs it, and fails hidden lines with an empty test", () => {
    const root = project("[(2, 4), (-1, 0)]");
    const source = snapshot(root).get("shop/cart.py");
    writeTree(root, {
      "shop/cart.py": "def total(n):\n    return n * 2\n",
      "x-story-verify.config.json": '{"prove": true}',
    });
    commit(root);
    writeTree(root, { "shop/cart.py": source });
    expect(verify(root).envelope).toMatchObject({ failures: [], acCheckResults: [{ withoutChange: "failed" }] });
    writeTree(root, {
      "shop/cart.py": `RATE = 2\n${source.replace(":", ":  # pragma: no cover")}`,
      "tests/test_cart.py": "import shop.cart\n\ndef test_doubles_the_count(): pass\n",
    });
    expect(ruleIds(verify(root).envelope)).toEqual(["coverage/new-lines-hidden", "ac/no-test"]);
  });

  test("reports gaps, a missing plugin, no tests and a failing test", () => {
    const root = project("[(2, 4)]");
    expect(verify(root).envelope).toMatchObject({
      failures: ["coverage: line 75.0 < 95", "coverage: branch 50.0 < 90"],
      coverageDelta: { uncoveredLines: { "shop/cart.py": [3] }, uncoveredBranchLines: { "shop/cart.py": [2] } },
    });
    expect(verify(root, { PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" }).envelope.failures).toEqual([
      "coverage: report not generated",
    ]);
    writeTree(root, { "tests/test_cart.py": "" });
    expect(verify(root).envelope.failures).toEqual([
      "test: no matching classes for pattern test_cart",
      "ac: 'Doubles the count' has no test",
    ]);
    writeTree(root, { "tests/test_cart.py": cartTest("[(2, 5)]") });
    expect(verify(root)).toMatchObject({ status: 2, lastError: "Test suite failed (pytest exit 1)" });
  });
});
