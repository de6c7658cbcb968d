import { cpSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { git, needsTool, repoRoot, runBin, tempProject, writeTree } from "#testing";
import { describe, expect, test } from "vitest";
import { codeFindings } from "./code-project.js";

const run = (cwd: string, ...args: string[]) => runBin("seam-validator", ["code", ...args], { cwd });
const json = (cwd: string, ...args: string[]) => JSON.parse(run(cwd, ...args, "--format", "json").stdout);
const read = (root: string, file: string) => readFileSync(join(root, file), "utf8");
const edit = (root: string, file: string, from: string, to: string) =>
  writeTree(root, { [file]: read(root, file).replace(from, to) });

const RENEW = "!endpoint-missing POST /api/loans/${id}/renew @web/src/loans.ts:12";
const ISBN = "!column-missing books.isbn @api/src/entities.ts:7";

function example() {
  const root = tempProject();
  cpSync(join(repoRoot, "examples/lending-library"), root, { recursive: true });
  return root;
}
const renameRoute = (root: string) => edit(root, "api/src/loans.controller.ts", ":id/renew", ":id/renewal");
const dropColumn = (root: string) =>
  writeTree(root, { "db/migrations/003_no_isbn.sql": "ALTER TABLE books DROP isbn;" });

test("with no flags it finds the layers and says what it checked", () => {
  expect(run(example())).toMatchInlineSnapshot(`
    {
      "status": 0,
      "stderr": "",
      "stdout": "Layers: db db/migrations; backend api; frontend web
    db→backend: 2 models and 0 queries checked
    backend→frontend: 3 calls checked against 3 endpoints, 0 could not be resolved; 5 fields compared
    no blocker: 0 blockers, 0 warnings
    ",
    }
  `);
});

test("a broken seam is shown at the call, with the nearest real thing", () => {
  const root = example();
  renameRoute(root);
  dropColumn(root);
  expect(run(root)).toMatchInlineSnapshot(`
    {
      "status": 1,
      "stderr": "",
      "stdout": "api/src/entities.ts:7: error: \`Book.isbn\` maps column \`isbn\` in table \`books\`, but a migration dropped it. [column-missing]
        7 |   @Column() isbn!: string;
          |   ^
      see db/migrations/003_no_isbn.sql:1: what was built
      hint: Add the column in a migration, or correct the name.

    web/src/loans.ts:12: error: The frontend calls POST /api/loans/\${id}/renew but the backend has no such endpoint; the nearest is POST /api/loans/{id}/renewal. [endpoint-missing]
       12 |   const loan = await api(\`/loans/\${id}/renew\`, "POST");
          |   ^
      see api/src/loans.controller.ts:35: POST /api/loans/{id}/renewal
      hint: Add the route, or correct the call.

    Layers: db db/migrations; backend api; frontend web
    db→backend: 2 models and 0 queries checked
    backend→frontend: 3 calls checked against 3 endpoints, 0 could not be resolved; 3 fields compared
    blocked: 2 blockers, 0 warnings
    ",
    }
  `);
  expect(run(root, "--format", "github").stdout).toContain(
    "::error file=web/src/loans.ts,line=12,title=x-seam-validator endpoint-missing::",
  );
  const { results } = JSON.parse(run(root, "--format", "sarif").stdout).runs[0];
  expect(results.map((own) => own.relatedLocations[0].physicalLocation.artifactLocation.uri)).toEqual([
    "db/migrations/003_no_isbn.sql",
    "api/src/loans.controller.ts",
  ]);
});

test("a layer may lie in another checkout", () => {
  const root = example();
  renameRoute(root);
  expect(codeFindings(json(join(root, "api"), "--frontend", "../web"))).toEqual([RENEW.replace("@web", "@../web")]);
  dropColumn(root);
  expect(codeFindings(json(join(root, "api"), "--db", "../db"))).toEqual([ISBN.replace("@api/", "@")]);
});

test("a baseline accepts today's findings wherever they move in their file, and no new one", () => {
  const root = example();
  renameRoute(root);
  expect(run(root, "--update-baseline").status).toBe(0);
  edit(root, "x-seam-validator.baseline.json", '"check"', '"why": "LIB-9", "check"');
  edit(root, "web/src/loans.ts", "async function", "\n\nasync function");
  dropColumn(root);
  const result = json(root);
  expect([codeFindings(result), result.summary.suppressed]).toEqual([[ISBN], 1]);
  run(root, "--update-baseline");
  expect(JSON.parse(read(root, "x-seam-validator.baseline.json"))).toEqual({
    version: 1,
    findings: [
      { check: "column-missing", subject: "books.isbn", file: "api/src/entities.ts" },
      { why: "LIB-9", check: "endpoint-missing", subject: "POST /api/loans/${id}/renew", file: "web/src/loans.ts" },
    ],
  });
});

test("--since reports only what the branch broke, even in a file that it did not touch", (context) => {
  needsTool(context, "git");
  const root = example();
  renameRoute(root);
  git(root, "init");
  git(root, "add", ".");
  git(root, "commit", "-m", "start");
  git(root, "switch", "-c", "work");
  dropColumn(root);
  renameSync(join(root, "web/src/loans.ts"), join(root, "web/src/moved.ts"));
  expect(codeFindings(json(root, "--since", "main"))).toEqual([ISBN]);
  expect(json(root, "--since", "no-such-ref").error.code).toBe("git-failed");
});

test.each([
  [{ severity: { "endpoint-missing": "warning", "column-missing": "off" } }, [RENEW.slice(1)]],
  [{ ignore: [{ subject: "* /api/loans/*" }] }, [ISBN]],
  [{ ignore: [{ file: "api" }, { file: "web/**", check: "method-mismatch" }] }, [RENEW]],
  [{ frontend: "web" }, [RENEW]],
])("the configuration %j", (config, expected) => {
  const root = example();
  renameRoute(root);
  dropColumn(root);
  writeTree(root, { "x-seam-validator.config.json": JSON.stringify(config) });
  expect(codeFindings(json(root))).toEqual(expected);
});

describe("exit 2", () => {
  test.each([
    [
      "no seam",
      { "a.ts": "export {}" },
      [],
      "found no seam to check (db→backend: no migrations were found; backend→frontend: no endpoints were found)",
    ],
    ["a missing folder", {}, ["--backend", "nope"], "nope: no such file or folder"],
    [
      "a misspelt key",
      { "x-seam-validator.config.json": '{\n"basepath": "/"}' },
      [],
      "x-seam-validator.config.json:2:1: `basepath` is not a known key\nDid you mean `basePath`?",
    ],
    ["a missing baseline", {}, ["--baseline", "b.json"], "b.json: no such file or folder"],
  ])("for %s", (_, files, args, message) => {
    expect(run(tempProject(files), ...args)).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });

  test("for a frontend that was named and has no calls, although the other seam holds", () => {
    expect(json(example(), "--db", "db", "--frontend", "handoff").error.code).toBe("no-seam");
  });

  test("for a baseline that cannot be read, which is left as it is", () => {
    const root = example();
    writeTree(root, { "x-seam-validator.baseline.json": "<<<<<<< HEAD" });
    expect([run(root, "--update-baseline").status, read(root, "x-seam-validator.baseline.json")]).toEqual([
      2,
      "<<<<<<< HEAD",
    ]);
  });
});

test("the README shows what it says of the Next.js and Supabase example", () => {
  const { stdout } = runBin("seam-validator", ["code", "--root", "examples/reading-list"], { cwd: repoRoot });
  expect(readFileSync(join(repoRoot, "README.md"), "utf8")).toContain(stdout);
});
