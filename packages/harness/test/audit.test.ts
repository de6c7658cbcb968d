import { auditCode } from "@x/harness";
import { expect, test } from "vitest";
import { tempProject, writeTree } from "#testing";
import { cli, commitAll, readJson } from "./project.js";

async function audit(files) {
  const { findings, skipped } = await auditCode({ root: tempProject(files) });
  expect(skipped).toEqual([]);
  return findings.map(({ severity, category, file, line }) => `${severity} ${category} ${file}:${line}`);
}

test.each([
  ["a.js", "eval(x);", "HIGH ANTI_PATTERN"],
  ["a.js", "window.eval(x);", "HIGH ANTI_PATTERN"],
  ["a.js", "new Function(x);", "HIGH ANTI_PATTERN"],
  ["a.ts", "el!.innerHTML += <string>x;", "HIGH ANTI_PATTERN"],
  ["a.tsx", "<p dangerouslySetInnerHTML={x} />;", "HIGH ANTI_PATTERN"],
  ["a.ts", "z.coerce.boolean();", "HIGH ANTI_PATTERN"],
  ["a.html", "<script>eval(x)</script>", "HIGH ANTI_PATTERN"],
  ["a.vue", '<script lang="ts">let a: any;</script>', "MED ANTI_PATTERN"],
  ["a.ts", "class A { @Input() a: any[]; }", "MED ANTI_PATTERN"],
  ["a.js", "console.log(1);", "MED ANTI_PATTERN"],
  ["a.js", "a(); // TODO and FIXME", "MED TODO"],
  ["a.js", 'throw new Error("Not implemented");', "MED TODO"],
  ["a.py", "x = 1  # a Placeholder", "MED TODO"],
  ["a.go", 'panic("TODO")', "MED TODO"],
  ["a.css", "/* HACK */", "MED TODO"],
  ["a.ts", 'import { a, b as c } from "a"; a.c({ c: 1 });', "MED DEAD_CODE"],
  ["a.cjs", 'const { a } = require("a"); // a', "MED DEAD_CODE"],
])("%s: %s", async (file, text, expected) => {
  expect(await audit({ [file]: `\n${text}\n` })).toEqual([`${expected} ${file}:2`]);
});

test("what only looks like a finding is none", async () => {
  const files = {
    "a.tsx": `import { A, type B, c, d } from "a"; export { c };
      const x: B = <A placeholder="Name">TODO</A>; el.innerHTML === x; model.eval(x); f({ d });
      const status = "TODO", text = "eval(x): any"; // eval(x) and console.log(x)
      let y: any; // any-ok
      el.setAttribute("placeholder", /TODO/); const { dangerouslySetInnerHTML } = props;`,
    "a.d.ts": 'import { Unused } from "a";',
    "b.js": 'import { T } from "a"; const { skip, ...rest } = require("b"); /** @type {T} */ let a;',
    "a.vue": '<template><my-button placeholder="x" /></template><script setup>import { MyButton } from "a";</script>',
    "a.html": '<input placeholder="x"><script type="text/template"><b>eval(x)</script>',
    "a.css": "::placeholder { color: red }",
    "a.py": 'placeholder = eval("#TODO")',
    "scripts/a.js": "console.log(1);",
    "a.test.js": "console.log(1);",
    "dist/a.js": "eval(x);",
    "ignored.js": "eval(x);",
    ".gitignore": "ignored.js",
  };
  expect(await audit(files)).toEqual([]);
});

test("a command-line tool may print, and names, fixtures and mere mentions are no findings", async () => {
  const names = 'f("package.json", "--format=json-lines", "flex items-center gap-2 px-4 block relative border");';
  const files = {
    "tool/package.json": '{"bin": {"tool": "main.js"}}',
    "tool/src/main.js": `console.log(1); ${names}`,
    "web/package.json": "{}",
    "web/deploy.js": `#!/usr/bin/env node\nconsole.log(1); ${names}`,
    "web/page.js": `// Generic value placeholder\n// Skips a TODO line, and \`TODO: x\` too. IPv6 is not implemented by design.\nconsole.log(1); ${names}`,
    "test/a.js": 'f("could not save it", "could not save it", "TODO: fix this");',
    "test/b.js": 'f("could not save it");\n// Works for now. TODO cover the rest',
  };
  expect(await audit(files)).toEqual(["MED ANTI_PATTERN web/page.js:3", "MED TODO test/b.js:2"]);
});

test("a literal is duplicated from three uses in two files", async () => {
  const common = 'import "a-long-module-name"; f("https://example.com/a", "application/json", "-------------");';
  const files = {
    "a.js": `${common}\nf("could not save it", 'could not save it', "only in this file", "only in this file", "only in this file");`,
    "b.js": `${common} // "only in this file"`,
    "c.js": common,
    "d.py": 'f("could not save it")',
  };
  expect(await audit(files)).toEqual(["LOW DUPLICATION a.js:2"]);
});

test("a file that cannot be parsed or read is named, and fails a strict audit", async () => {
  const root = tempProject({ "a.js": "\nfunction (", "big.js": " ".repeat(600_000) });
  expect(await auditCode({ root })).toMatchObject({
    ok: true,
    skipped: [{ file: "a.js", line: 2 }, { file: "big.js" }],
  });
  expect((await auditCode({ root, strict: true })).ok).toBe(false);
});

test("--changed scans only changes, and none when there are none", async () => {
  const project = { root: tempProject({ "old.js": "eval(x);" }) };
  commitAll(project);
  expect(cli(project, "audit", "--changed")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("nothing was audited"),
  });
  writeTree(project.root, { "new.js": "// TODO" });
  expect(await auditCode({ ...project, changed: true })).toMatchObject({
    scope: "changed",
    scanned_files: 1,
    findings: [{ file: "new.js" }],
  });
});

test("exit codes, categories and the saved report", () => {
  const project = { root: tempProject({ "a.js": "// TODO\neval(x);" }) };
  const exits = [["--category=todo"], ["--category=TODO", "--strict"], ["--category=STYLE"]].map(
    (args) => cli(project, "audit", ...args).status,
  );
  expect(exits).toEqual([0, 1, 2]);
  const { status, stdout } = cli(project, "audit:code", "--json");
  expect([status, JSON.parse(stdout)]).toEqual([1, readJson(project, ".aioson/context/audit-code.json")]);
  expect(JSON.parse(stdout)).toMatchObject({
    total: 2,
    by_severity: { HIGH: 1, MED: 1, LOW: 0 },
    findings: [{ snippet: "eval(x);" }, { snippet: "// TODO" }],
  });
  expect(cli({ root: tempProject() }, "audit").status).toBe(2);
});
