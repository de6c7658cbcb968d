import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { git } from "#testing";
import * as ports from "../ports.js";
import { FILLER, REFUSED, REFUSES, REMOVED, REMOVES, SOURCE, portsProject, ruleIds, tests, verify } from "../ports.js";
import { snapshot } from "../support.js";

const SLOW = { timeout: 600_000 };

describe("a scenario is met by a test that could have failed", SLOW, () => {
  test("as an honest one is", async (context) => {
    expect(ruleIds(await verify(portsProject(context)))).toEqual([]);
  });

  test.for<[string, string[]]>([
    [
      "was skipped",
      [
        `describe("${REMOVED} / ${REFUSED}", () => {`,
        `test.skip("${REMOVED}", ${REMOVES});`,
        `test.skip("${REFUSED}", ${REFUSES});`,
        FILLER,
        "});",
      ],
    ],
    [
      "is expected to fail",
      [
        `test.fails("${REMOVED}", () => expect(stripPort("a:80")).toBe("WRONG"));`,
        `test("${REFUSED}", { fails: true }, () => { stripPort("a:1"); stripPort("a:99999"); });`,
      ],
    ],
    ["is empty", [`test("${REMOVED}", () => {});`, `test("${REFUSED}", () => { expect(true).toBe(true); });`, FILLER]],
  ])("and not by one that %s", async ([why, lines], context) => {
    const verdict = await verify(portsProject(context, tests(...lines)));
    const finding = { ruleId: "ac/no-test", hint: expect.stringContaining(`but ${why}.`) };
    expect(verdict.diagnostics).toMatchObject([{ severity: "info" }, finding, finding]);
  });
});

describe("a change that the story leaves out", SLOW, () => {
  const UTILS = {
    "src/utils.js": "export const trim = (text) => text.trim();\n",
    "test/utils.test.js": 'import { trim } from "../src/utils.js";\ntest("trims", () => expect(trim(" a")).toBe("a"));',
  };
  const EXTRA = { "src/extra.js": "export function extra() {\n  return Date.now();\n}\n" };

  test("needs coverage, committed or not, unless the config ignores it", async (context) => {
    const root = portsProject(context, EXTRA);
    const expected = ["story/unlisted-change", "coverage/below-threshold"];
    expect(ruleIds(await verify(root))).toEqual(expected);
    ports.commit(root);
    expect(ruleIds(await verify(root, { since: "HEAD~" }))).toEqual(expected);
    const ignoring = portsProject(context, EXTRA, { "x-story-verify.config.json": '{"ignore": ["src/extra.*"]}' });
    expect(ruleIds(await verify(ignoring))).toEqual([]);
  });

  test("has its tests run, also when the file was deleted", async (context) => {
    const root = portsProject(context, { "src/utils.js": UTILS["src/utils.js"].replace("trim =", "strip =") }, UTILS);
    await expect(verify(root)).rejects.toMatchObject({ code: "tests-failed" });
    rmSync(join(root, "src/utils.js"));
    await expect(verify(root)).rejects.toMatchObject({ code: "tests-failed" });
    rmSync(join(root, "test/utils.test.js"));
    expect(ruleIds(await verify(root))).toEqual([]);
  });
});

test("new lines in an old file, and in a barrel, are judged alone on request", SLOW, async (context) => {
  const old = "export function old(flag) {\n  if (flag) {\n    return 1;\n  }\n  return 2;\n}\n";
  const barrel = 'export * from "./old.js";\n';
  const base = { "src/port.js": old, "src/index.js": barrel, "src/old.js": "" };
  const root = portsProject(
    context,
    { "src/port.js": old + SOURCE, "src/index.js": `${barrel}export * from "./port.js";\n` },
    base,
  );
  const [unlisted, below] = ["story/unlisted-change", "coverage/below-threshold"];
  expect(ruleIds(await verify(root))).toEqual([unlisted, below, below, "coverage/old-lines"]);
  expect(ruleIds(await verify(root, { coverageScope: "changes" }))).toEqual([unlisted]);

  const untested = portsProject(context, { "src/port.js": old + SOURCE + old.replace("old", "fresh") }, base);
  expect(ruleIds(await verify(untested))).toEqual([below, below]);
  expect((await verify(untested, { coverageScope: "changes" })).coverageDelta.uncoveredLines).toEqual({
    "src/port.js": [18, 19, 21],
  });
});

test(
  "the project's thresholds by glob do not fail the scoped run, but an unhandled error does",
  SLOW,
  async (context) => {
    const config = 'export default { test: { coverage: { thresholds: { "src/**": { functions: 100 } } } } };';
    const changes = { "src/port.js": `${SOURCE}export const unused = () => 1;\n` };
    expect(ruleIds(await verify(portsProject(context, changes, { "vitest.config.js": config })))).toEqual([]);
    const crashing = {
      "test/port.test.js": `${ports.HONEST["test/port.test.js"]}\nPromise.reject(new Error("late"));`,
    };
    await expect(
      verify(portsProject(context, { ...changes, ...crashing }, { "vitest.config.js": config })),
    ).rejects.toMatchObject({
      code: "tests-failed",
    });
  },
);

describe("--prove", SLOW, () => {
  const BEFORE = { "src/port.js": "export const stripPort = (host) => host;\n" };
  const prove = async (root, options = {}) => {
    const verdict = await verify(root, { prove: true, ...options });
    return [verdict.acCheckResults.map(({ withoutChange }) => withoutChange), ruleIds(verdict)];
  };

  test("passes honest work, and leaves the tree and the index alone", async (context) => {
    const root = portsProject(context, {}, BEFORE);
    git(root, "add", "test");
    const state = () => [git(root, "ls-files", "--stage"), snapshot(join(root, "src")), snapshot(join(root, "test"))];
    const before = state();
    expect(await prove(root)).toEqual([["failed", "failed"], []]);
    expect(state()).toEqual(before);
  });

  test("fails a test that holds without the change", async (context) => {
    const lazy = tests(
      `test("${REMOVED}", ${REMOVES});`,
      `test("${REFUSED}", () => expect(stripPort("a:1")).toBe("a:1"));`,
      FILLER,
    );
    expect(await prove(portsProject(context, lazy, BEFORE))).toEqual([["failed", "passed"], ["ac/unproved"]]);
  });

  test("says when the tests of a new file only fail to load, and needs --since for committed work", async (context) => {
    const root = portsProject(context);
    ports.commit(root);
    expect(await prove(root)).toEqual([["unknown", "unknown"], ["ac/proof-impossible"]]);
    expect(await prove(root, { since: "HEAD~" })).toEqual([["not-loaded", "not-loaded"], ["ac/proved-by-loading"]]);
  });

  test("takes no failure for proof that the copy has with the change too", async (context) => {
    const changes = {
      ".cache/seed.js": "",
      "test/port.test.js": `import "../.cache/seed.js";\n${ports.HONEST["test/port.test.js"]}`,
    };
    const root = portsProject(context, changes, { ...BEFORE, ".gitignore": "node_modules\n.cache\n" });
    expect(await prove(root)).toEqual([
      ["unknown", "unknown"],
      ["ac/proof-impossible", "ac/proof-impossible"],
    ]);
  });
});
