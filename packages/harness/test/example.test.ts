import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { approveContract, checkContract, gateFeature, recordAttempt } from "@x/harness";
import { expect, test } from "vitest";
import { repoRoot, tempProject, writeTree } from "#testing";
import { commitAll, found, readText } from "./project.js";

const example = { root: join(repoRoot, "examples/notes-feature") };

test("the notes feature goes from red to green through its four runtime gates", { timeout: 300_000 }, async () => {
  const project = { root: tempProject(), slug: "notes", prd: "prd.md" };
  cpSync(example.root, project.root, {
    recursive: true,
    filter: (path) => !["node_modules", "dist"].includes(basename(path)),
  });
  for (const [link, target] of [
    ["node_modules/node-sqlite3-wasm", "packages/harness/node_modules/node-sqlite3-wasm"],
    ["node_modules/.bin/esbuild", "node_modules/esbuild/bin/esbuild"],
  ]) {
    mkdirSync(dirname(join(project.root, link)), { recursive: true });
    symlinkSync(join(repoRoot, target), join(project.root, link));
  }
  // Each fault gets past the gates before its own.
  const faults = [
    ["RG-build", "src/main.js", "./routes.js", "./absent.js"],
    ["RG-migrate", "migrations/001-notes.sql", "NOT NULL", "NOT NULL,"],
    ["RG-boot", "src/main.js", "const server =", "process.env.ABSENT.trim();\nconst server ="],
    ["RG-smoke", "src/routes.js", "FROM notes ORDER", "FROM notes WHERE 0 ORDER"],
  ];
  writeTree(project.root, { "src/routes.js": "" });
  commitAll(project);
  expect(found(await approveContract(project))).toEqual([]);
  writeTree(project.root, { "src/routes.js": readText(example, "src/routes.js") });

  for (const [index, [gate, file, right, wrong]] of faults.entries()) {
    writeTree(project.root, { [file]: readText(example, file).replace(right, wrong) });
    const report = await checkContract({ ...project, criteria: faults.slice(0, index + 1).map(([id]) => id) });
    expect(found(report)).toEqual([`error command_failed ${gate}`]);
    writeTree(project.root, { [file]: readText(example, file) });
  }
  expect((await recordAttempt({ ...project, verdict: { overall_score: 1 } })).recorded).toBe(null);

  await recordAttempt({ ...project, success: true });
  const result = await gateFeature({ ...project, stage: "close" });
  expect(result).toMatchObject({
    ok: true,
    diagnostics: [],
    runtime: { signals: ["migrations"] },
    check: { passed: 4, static_passed: 1 },
    proof: { claims: [{ proved_by: ["RG-smoke"] }, { proved_by: ["RG-smoke"] }, { proved_by: ["SG-bound"] }] },
  });
});
