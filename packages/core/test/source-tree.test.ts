import { tempProject } from "#testing";
import { openSourceTree } from "@x/core/files";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

const empty = (...files) => Object.fromEntries(files.map((file) => [file, ""]));

test("a Python file of routes that is named for tests is product code, unless it tests the file beside it", () => {
  const files = empty("api/perf_test.py", "api/users.py", "api/users_test.py", "api/test_users.py", "smoke_test.py");
  expect(openSourceTree({ files }).list()).toEqual(["api/perf_test.py", "api/users.py"]);
});

test("what is at a path is the same before and after the project is listed", async () => {
  const root = tempProject({
    ...empty("src/a.ts", "src/é.ts", "src/a.spec.ts", "made/a.ts", "dist/a.js"),
    ".gitignore": "made/",
  });
  symlinkSync("src", join(root, "link"));
  symlinkSync("gone", join(root, "broken"));
  const paths =
    "src src/a.ts src/A.ts src/b.ts src/é.ts src/a.spec.ts made made/a.ts dist/a.js link link/a.ts broken . ..".split(
      " ",
    );
  const listed = openSourceTree({ root });
  await listed.listAhead();
  const kindsIn = (tree, some) => some.map((path) => tree.kind(path));
  expect(kindsIn(listed, paths)).toEqual(kindsIn(openSourceTree({ root }), paths));
  expect(kindsIn(listed, ["link", "made/a.ts", "src/b.ts"])).toEqual(["folder", "file", undefined]);
});

test("lists product code only, but anything given by name", () => {
  const product = ["src/a.ts", "src/main/java/test/A.java", "src/vendor/list.ts"];
  const others = [
    "node_modules/a/a.js",
    "dist/a.js",
    "test/a.ts",
    "src/a.spec.ts",
    "src/a.integ.ts",
    "src/Init.Designer.cs",
    "App.UnitTests/A.cs",
    "made/a.ts",
  ];
  const tree = openSourceTree({ root: tempProject({ ...empty(...product, ...others), ".gitignore": "made/" }) });
  expect(tree.list()).toEqual([".gitignore", ...product]);
  expect(tree.list(["./src/a.spec.ts", "made", "made/a.ts"])).toEqual(["made/a.ts", "src/a.spec.ts"]);
  expect(() => tree.list(["gone"])).toThrow("gone: no such file or folder");
});

test("text in memory lies over the disk", () => {
  const root = tempProject({ "a.ts": "old", "b.ts": "disk" });
  const tree = openSourceTree({ root, files: { "./a.ts": "\ufeffnew\r\n", "new/c.ts": "" } });
  expect(tree.list()).toEqual(["a.ts", "b.ts", "new/c.ts"]);
  expect([tree.read("a.ts"), tree.read("b.ts"), tree.kind("new")]).toEqual(["new\n", "disk", "folder"]);
});

test("with no root, the disk is never read", () => {
  const tree = openSourceTree({ files: empty("a.ts", "node_modules/b.ts") });
  expect([tree.list(), tree.read("package.json"), tree.kind("package.json")]).toEqual([["a.ts"], undefined, undefined]);
});

test("an unreadable file is one warning, and an absent one is none", () => {
  const tree = openSourceTree({ root: tempProject({ "a.ts/b.ts": "" }) });
  expect(["a.ts", "a.ts", "gone.ts"].map((file) => tree.read(file))).toEqual([undefined, undefined, undefined]);
  expect(tree.diagnostics).toMatchObject([{ ruleId: "file-unreadable", severity: "warning", file: "a.ts" }]);
});

test("a step reports progress, and rejects once the run is aborted", async () => {
  const controller = new AbortController();
  const seen = [];
  const tree = openSourceTree({ files: {}, signal: controller.signal, onProgress: (progress) => seen.push(progress) });
  await tree.step("parsing", 1, 2);
  expect(seen).toEqual([{ phase: "parsing", done: 1, total: 2 }]);
  controller.abort(new Error("enough"));
  await expect(tree.step("parsing", 2, 2)).rejects.toThrow("enough");
});
