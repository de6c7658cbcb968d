import { FactCache, withCache } from "@x/core/cache";
import { openSourceTree } from "@x/core/files";
import { expect, test } from "vitest";

/** Runs `work` on each state of the files in turn, with one cache, and gives its result and the units that ran. */
async function runs(states: Record<string, string>[], work) {
  const cache = new FactCache();
  const outcomes = [];
  for (const files of states) {
    const ran: string[] = [];
    const unit = (workspace, key, compute) => workspace.unit(key, (view) => (ran.push(key), compute(view)));
    const result = await withCache(openSourceTree({ files }), cache, "test", (workspace) => work(workspace, unit));
    outcomes.push([result, ran.join(" ")]);
  }
  return outcomes;
}

test("a unit outlives an edit that leaves its captures as they were", async () => {
  const states = ["class A { }", "\nclass A { int n; }", "class A { } class B { }"].map((text) => ({ "a.cs": text }));
  expect(
    await runs(states, (workspace, unit) => unit(workspace, "names", (view) => view.captures("a.cs", /class (\w+)/g))),
  ).toEqual([
    [[["A"]], "names"],
    [[["A"]], ""],
    [[["A"], ["B"]], "names"],
  ]);
});

test("a unit runs again when one that it started does, and the others that it started do not", async () => {
  const states = ["12", "12", "13", "12"].map(([a, b]) => ({ a, b }));
  const work = (workspace, unit) =>
    unit(workspace, "both", async (outer) => {
      const read = (file) => unit(outer, file, (view) => view.read(file));
      return (await read("a")) + (await read("b"));
    });
  expect(await runs(states, work)).toEqual([
    ["12", "both a b"],
    ["12", ""],
    ["13", "both b"],
    ["12", ""],
  ]);
});

test("what a helper of the outer unit reads for one inner unit matters to all, through any number of runs", async () => {
  const states = ["12x", "13x", "13y"].map(([a, b, suffix]) => ({ a, b, suffix }));
  const work = (workspace, unit) =>
    unit(workspace, "both", async (outer) => {
      let suffix;
      const read = (file) =>
        unit(outer, file, (view) => view.read(file) + (suffix ??= outer.captures("suffix", /(.)/g).join()));
      return (await read("a")) + (await read("b"));
    });
  expect(await runs(states, work)).toEqual([
    ["1x2x", "both a b"],
    ["1x3x", "both b"],
    ["1y3y", "both a b"],
  ]);
});

test("a lookup's answers outlive the units that asked, and not what they were read from", async () => {
  const states = ["1x", "2x", "3x", "3y"].map(([a, settings]) => ({ a, settings }));
  const asked: string[] = [];
  const work = (workspace, unit) =>
    unit(workspace, "a", (view) => {
      const suffixed = view.lookup("suffix", (shared) => (word) => (asked.push(word), word + shared.read("settings")));
      return view.read("a") + suffixed("-");
    });
  expect(await runs(states, work)).toEqual([
    ["1-x", "a"],
    ["2-x", "a"],
    ["3-x", "a"],
    ["3-y", "a"],
  ]);
  expect(asked).toEqual(["-", "-"]);
});
