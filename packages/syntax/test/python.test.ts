import { expect, test } from "vitest";
import { emitted } from "./support.js";

const main = (...lines: string[]) => ({ "main.py": `${lines.join("\n")}\n` });

test("a name that is imported twice has each value in turn", async () => {
  const files = {
    ...main("from a import bp", "emit(bp)", "from b import bp", "emit(bp)"),
    "a.py": 'bp = "a"',
    "b.py": 'bp = "b"',
  };
  expect(await emitted(files)).toEqual(["a", "b"]);
});

test("import_module and getattr follow known names", async () => {
  const files = {
    ...main("from importlib import import_module", 'emit(getattr(import_module("apps.{}".format("a")), "bp"))'),
    "apps/a.py": 'bp = "a"',
  };
  expect(await emitted(files)).toEqual(["a"]);
});

test("the decorators of classes and methods run, and see the class's variables", async () => {
  const files = main('@emit("class")', "class A:", '    path = "method"', "    @emit(path)", "    def f(self): ...");
  expect(await emitted(files)).toEqual(["method", "<f>", "class", "<A>"]);
});

test("keywords pass through **, mixins and explicit base constructors", async () => {
  const files = main(
    "class Mixin: ...",
    "class Base:",
    "    def __init__(self, path=None): self.path = path",
    "class Middle(Mixin, Base): ...",
    "class Leaf(Middle):",
    "    def __init__(self, **options): Middle.__init__(self, **options)",
    'emit(Leaf(path="/a").path)',
  );
  expect(await emitted(files)).toEqual(["/a"]);
});

test("slices and case methods build names", async () => {
  const files = main(
    'words = "ab_cd_ef".split("_")',
    'emit(words[0][:1] + "".join(w.title() for w in words[1:]), "a_b_c".replace("_", "-"), "aB".capitalize())',
  );
  expect(await emitted(files)).toEqual(["aCdEf, a-b-c, Ab"]);
});

test("membership is decided over lists, sets and dictionaries that are known in full", async () => {
  const files = main(
    'rows = [{"name": "a", "on": True}, {"name": "b", "on": False}]',
    'names = {row["name"] for row in rows if row["on"]}',
    'by_name = {row["name"]: row for row in rows}',
    'emit("a" in names, "b" not in names, "b" in by_name, any(name == "c" for name in set(by_name)))',
    'emit("b" in [row["name"] for row in rows if unknown(row)], "a" in unknown)',
  );
  expect(await emitted(files)).toEqual(["true, true, true, false", "{?}, {?}"]);
});

test("continue skips the rest of one pass", async () => {
  const files = main('for name in ["a", "b"]:', '    if name == "a":', "        continue", "    emit(name)");
  expect(await emitted(files)).toEqual(["b"]);
});

test("+= and append extend a list in place, under any number of conditions", async () => {
  const files = main('items = ["a"]', "if debug:", '    items += ["b"]', 'items.append("c")', "emit(items)");
  expect(await emitted(files)).toEqual(["[a, b, c]"]);
});

test("a class body sees the names that it bound above", async () => {
  const files = main(
    'size = "module"',
    "class A:",
    "    first = size",
    '    size = "class"',
    "    second = size",
    "emit(A.first, A.second)",
  );
  expect(await emitted(files)).toEqual(["module, class"]);
});
