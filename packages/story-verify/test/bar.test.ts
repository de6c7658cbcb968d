import { describe, expect, test } from "vitest";
import { tempProject, writeTree } from "#testing";
import { verifyStory } from "@x/story-verify";
import { commit, ruleIds } from "./ports.js";
import { REPORTED, junit, lcov, story } from "./support.js";

const CONFIG = "x-story-verify.config.json";
const ADD = "export const add = (a, b) => a + b;\n";

/** Commits `base`, writes `changes`, and then the reports of a run in which all is covered. */
function changed(base, changes, source = "src/cart.ts") {
  const root = tempProject({
    ".gitignore": "out\n",
    "story.md": story(["Adds an item"], [source]),
    [source]: "\n",
    ...base,
  });
  commit(root);
  writeTree(root, changes);
  writeTree(root, {
    "out/report": lcov({ [source]: [1, 1] }),
    "out/results": junit("adds an item", "adds an item twice"),
  });
  return root;
}
const rules = async (root, options = {}) => ruleIds(await verifyStory({ root, ...REPORTED, ...options }));
const config = (value) => ({ [CONFIG]: JSON.stringify(value) });

describe("the config file", () => {
  test.each([
    [{}, { thresholds: { line: 0, branch: 0 } }, ["coverage/bar-lowered", "coverage/bar-lowered"]],
    [{ thresholds: { line: 99 } }, {}, ["coverage/bar-lowered"]],
    [{}, { testCommand: "cp fake/* $X_STORY_OUTPUT" }, ["test/command-changed"]],
    [{ prove: true }, {}, ["test/command-changed"]],
    [{}, { coverageScope: "changes" }, ["coverage/bar-lowered"]],
    [{ ignore: ["a"] }, { ignore: ["a", "src"] }, ["coverage/bar-lowered"]],
    [{ smoke: { command: "npm run smoke" } }, {}, ["smoke/bar-lowered"]],
    [{ thresholds: { line: 50 }, ignore: ["a"] }, { thresholds: { line: 60 }, timeoutSeconds: 5 }, []],
  ])("going from %j to %j", async (before, after, expected) => {
    const root = changed(config(before), { ...config(after), "src/cart.ts": ADD });
    expect(await rules(root)).toEqual(expected);
    expect(await rules(root, { config: CONFIG })).toEqual([]);
    commit(root);
    expect(await rules(root, { since: "HEAD~" })).toEqual(expected);
  });

  test("that is new is held to the defaults, and a flag is the caller's word", async () => {
    const root = changed({}, config({ thresholds: { line: 0 } }));
    expect(await rules(root)).toEqual(["coverage/bar-lowered"]);
    expect(await rules(root, { lineThreshold: 0 })).toEqual([]);
  });
});

test.each([
  [["Adds an item", "Refuses a negative count"], ["Adds an item"], ["ac/scenario-removed"]],
  [["Adds an item", "Adds an item"], ["Adds an item"], ["ac/scenario-removed"]],
  [["Adds one item"], ["Adds an item"], ["ac/scenario-reworded"]],
  [["Adds an item"], ["Adds an item twice", "Adds an item"], []],
])("scenarios going from %j to %j", async (before, after, expected) => {
  const [base, changes] = [before, after].map((titles) => ({ "story.md": story(titles, ["src/cart.ts"]) }));
  expect(await rules(changed(base, changes))).toEqual(expected);
});

describe("a comment that hides lines from coverage", () => {
  const script = (comment) => `export const V = 1;\n/* ${comment} */\nexport function off(p) {\n  return p - 1;\n}\n`;
  const python = (comment) => `RATE = 10\ndef off(p):  # ${comment}\n    return p - RATE\n`;

  test.each([
    ["src/cart.ts", script("v8 ignore start -- @preserve"), ["coverage/new-lines-hidden"]],
    ["src/cart.ts", script("istanbul ignore next"), ["coverage/new-lines-hidden"]],
    ["src/cart.ts", script("v8 ignore next -- needs Windows"), ["coverage/lines-excused"]],
    ["src/cart.ts", script("we ignore next year"), []],
    ["cart.py", python("pragma: no cover"), ["coverage/new-lines-hidden"]],
    ["cart.py", python("pragma: no cover  # noqa: E501"), ["coverage/new-lines-hidden"]],
    ["cart.py", python("pragma: no cover - needs Windows"), ["coverage/lines-excused"]],
  ])("%s: %j", async (file, text, expected) => {
    expect(await rules(changed({}, { [file]: text }, file))).toEqual(expected);
  });

  test("that is old fails only once new lines come under it", async () => {
    const old = script("v8 ignore next");
    expect(await rules(changed({ "src/cart.ts": old }, { "src/cart.ts": old + ADD }))).toEqual([]);
    const grown = { "src/cart.ts": old.replace("  return", "  log(p);\n  return") };
    expect(await rules(changed({ "src/cart.ts": old }, grown))).toEqual(["coverage/new-lines-hidden"]);
  });

  test("warns where no base can tell whether the lines are new", async () => {
    expect(await rules(changed({ "src/cart.ts": script("v8 ignore next") }, {}))).toEqual(["coverage/lines-hidden"]);
  });
});
