import { spawnSync } from "node:child_process";
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { checkContract } from "@x/harness";
import { describe, expect, test } from "vitest";
import { tempProject } from "#testing";
import { CONTRACT, command, contractText, feature, found, patterns } from "./project.js";

const check = (files, criterion) => checkContract(feature([patterns("S1", Object.keys(files), criterion)], files));

test("must_match needs one file, and must_not_match all of them", async () => {
  const files = { "src/a.ts": "export const a = 1;\n", "src/b.ts": "\nconst b = a as any;\n" };
  expect(found(await check(files, { must_match: ["const a", "const b"], must_not_match: ["TODO"] }))).toEqual([]);
  const report = await check(files, { must_match: ["^const b", "EXPORT"], must_not_match: ["as any"] });
  expect(report).toMatchObject({ ok: false, passed: 0, failed: 0, static_total: 1, static_failed: 1 });
  expect(report.static_checks).toMatchObject([
    { must_match_misses: ["^const b", "EXPORT"], must_not_match_hits: [{ pattern: "as any", file: "src/b.ts" }] },
  ]);
  expect(report.diagnostics).toMatchObject([{ ruleId: "static_criteria_failed" }]);
});

test("a forbidden pattern is reported where it stands", async () => {
  const { diagnostics } = await check({ "src/a.ts": "one\n  // TODO\n" }, { must_not_match: ["TODO"] });
  expect(diagnostics).toMatchObject([{ file: "src/a.ts", line: 2, column: 6 }]);
});

test("a missing or binary file fails, even with only forbidden patterns", async () => {
  const criteria = [
    patterns("S1", ["src/gone.ts"], { must_not_match: ["x"] }),
    patterns("S2", ["src/a.bin"], { must_not_match: ["x"] }),
  ];
  const report = await checkContract(feature(criteria, { "src/a.bin": new Uint8Array([1, 0, 0, 0, 2]) }));
  expect(report.static_checks.map(({ detail }) => detail)).toEqual([
    "src/gone.ts does not exist",
    "src/a.bin is a binary file, not text",
  ]);
});

test("files with no patterns must still exist", async () => {
  const report = await checkContract(feature([command("C1", "test -f README.md", { files: ["src/gone.ts"] })]));
  expect(found(report)).toEqual(["error static_criteria_failed C1"]);
});

test("Windows text matches as any other, and a pattern can still ask about line ends", async () => {
  const files = { "src/a.txt": "\ufeffone\r\ntwo\r\n", "src/b.txt": Buffer.from("\ufeffcafé", "utf16le") };
  expect(found(await check(files, { must_match: ["^one\\ntwo", "café"] }))).toEqual([]);
  expect(found(await check(files, { must_not_match: ["\\r\\n"] }))).toEqual(["error static_criteria_failed S1"]);
});

test.each([
  ["src/a.js", "// requireAuth(x)\n", "requireAuth\\(", ["warning match_only_in_comment S1"]],
  ["src/a.py", "x = 1  # require_auth\n", "require_auth", ["warning match_only_in_comment S1"]],
  ["db/a.sql", "-- CREATE TABLE a\n", "CREATE TABLE", ["warning match_only_in_comment S1"]],
  ["src/a.js", '// requireAuth\nuse("/*", requireAuth); /* end */\n', "requireAuth", []],
  ["src/a.js", "split(/[/*]/); requireAuth();\n", "requireAuth", []],
  ["src/a.js", "requireAuth(x);\n", "requireAuth(", ["warning pattern_not_regex S1"]],
  ["src/a.js", "a;\n", ".*", ["warning pattern_matches_anything S1"]],
])("%s with %j passes %s", async (file, text, pattern, warnings) => {
  const report = await checkContract({
    ...feature([patterns("S1", [file], { must_match: [pattern] })], { [file]: text }),
    strict: true,
  });
  expect([report.ok, found(report)]).toEqual([true, warnings]);
});

test("a pattern that backtracks without end is given up, and fails even when it is a forbidden one", async () => {
  const report = await check({ "src/a.txt": "a".repeat(60) }, { must_not_match: ["(\\w+\\s?)+;"] });
  expect(report.static_checks).toMatchObject([{ ok: false, detail: expect.stringContaining("given up at its limit") }]);
});

test("JavaScript gets the verdict of node --check, and is not run", async () => {
  const sources = [
    "return 1;",
    'import a from "a"; export default a;',
    "await 1;",
    "with (a) {}",
    "function f() {",
    "#!/bin/node\nprocess.exit(1);",
    "export { missing };",
    "let a; let a;",
  ];
  const files = { "esm/package.json": '{"type":"module"}', "cjs/package.json": '{"type":"commonjs"}' };
  const names = sources.flatMap((text, index) =>
    [`esm/${index}.js`, `cjs/${index}.js`, `esm/${index}.cjs`, `cjs/${index}.mjs`].map(
      (name) => ((files[name] = text), name),
    ),
  );
  const project = feature(
    names.map((name) => patterns(name, [name], { must_not_match: ["zzz"] })),
    files,
  );
  const { static_checks } = await checkContract(project);
  const byNode = names.map((name) => [
    name,
    spawnSync(process.execPath, ["--check", name], { cwd: project.root }).status === 0,
  ]);
  expect(static_checks.map(({ id, ok }) => [id, ok])).toEqual(byNode);
});

test("with no declared type either kind passes; JSON is strict; other files are not parsed", async () => {
  const files = {
    "src/esm.js": "export const a = 1;",
    "src/cjs.js": "return;",
    "src/cut.js": 'import a from "a";\n\nfunction f() {',
    "src/a.json": '{\n"a": 1,}',
    "src/a.ts": "function f( {",
  };
  const { static_checks } = await check(files, { must_not_match: ["zzz"] });
  expect(static_checks[0].parse_failures).toMatchObject([
    { file: "src/cut.js", line: 3 },
    { file: "src/a.json", line: 2 },
  ]);
});

describe("the path rule", () => {
  const withPath = (path) => {
    const files = { "src/a.js": "a", "app/[...slug]/(x)/page.tsx": "a" };
    const project = feature(
      [command("C1", "touch ran && test -f ran"), patterns("S1", [path], { must_not_match: ["zzz"] })],
      files,
    );
    symlinkSync(tempProject({ "secret.txt": "a" }), join(project.root, "link"));
    return project;
  };

  test.each([
    "src",
    "src/new/",
    "src/*.js",
    "src/{a,b}.js",
    "src/.../a.js",
    "…/a.js",
    "../a.js",
    "src/../../a.js",
    "/etc/hosts",
    "C:\\a.js",
    "link/secret.txt",
    "a.js",
    "src/a.js/b.js",
    "src/b.ts/c.ts",
  ])("refuses %s before any command runs", async (path) => {
    const project = withPath(path);
    const report = await checkContract(project);
    expect([found(report), report.passed, report.static_checks]).toEqual([["error invalid_path S1"], 0, []]);
    expect(existsSync(join(project.root, "ran"))).toBe(false);
  });

  test.each(["README.md", "./src/a.js", "src\\a.js", "app/[...slug]/(x)/page.tsx"])("accepts %s", async (path) => {
    expect(found(await checkContract(withPath(path)))).toEqual([]);
  });
});

test.each(["\bTODO\b", "/todo/i", "/^TODO/", "(?i)todo", "[[:upper:]]+", String.raw`\ATODO`])(
  "the pattern %j cannot match as it was meant",
  async (pattern) => {
    const errors = found(await check({ "./a.txt": "TODO x" }, { must_not_match: [pattern] }));
    expect(errors.filter((each) => each.startsWith("error"))).toEqual(["error pattern_invalid S1"]);
  },
);

test("patterns that only resemble those are searched for", async () => {
  const must_match = [String.raw`\bTODO\b`, "/assets/img", "/api/", String.raw`\/a/i`, "x\n", String.raw`C:\\Z`];
  expect(found(await check({ "./a.txt": "TODO x\n/assets/img /api/ /a/i C:\\Z" }, { must_match }))).toEqual([]);
});

test("a key written twice is refused at its place", async () => {
  const text = contractText([patterns("S1", ["README.md"], { must_not_match: ["Shop"], again: ["x"] })]);
  const project = feature([], { [CONTRACT]: text.replace("again", "must_not_match") });
  await expect(checkContract(project)).rejects.toMatchObject({ code: "invalid-json", line: 14 });
});

test.each([
  ["web/tsconfig.json", '{\n // strict\n "a": 1,\n}', true],
  ["web/data.json", '{\n // strict\n "a": 1\n}', false],
  ["src/App.js", "export const a = () => <b/>;", true],
  ["src/App.js", "export const a = () => <b></i>;", false],
])("%s holding %j parses as its own tools read it: %s", async (file, text, parses) => {
  expect(found(await check({ [file]: text }, { must_match: ["a\\b"] }))).toEqual(
    parses ? [] : ["error static_criteria_failed S1"],
  );
});
