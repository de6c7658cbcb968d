import { readdirSync } from "node:fs";
import { join } from "node:path";
import { tempProject } from "#testing";
import { describe, expect, test } from "vitest";
import { describeCommands } from "../api/commands.js";
import { describeTypes } from "../api/types.js";
import { readManifest, repoRoot, workspacePackages } from "../workspace.js";

const packages = workspacePackages();
const withBins = packages.filter(({ manifest }) => manifest.bin);
// What the user docs do not show is internal: the syntax package, the subpaths of core, and the extractors' facts.
const INTERNAL = /^@x\/(syntax|core\/.*|.*\/(facts|url))$/;
const published = packages
  .map((pkg) => ({ ...pkg, entries: pkg.entries.filter(({ specifier }) => !INTERNAL.test(specifier)) }))
  .filter(({ entries }) => entries.length > 0);
const snapshots = [
  ...published.map((pkg) => ({ file: `${pkg.folder}.d.ts`, current: () => describeTypes(pkg) })),
  ...withBins.map(({ folder }) => ({ file: `${folder}.cli.txt`, current: () => describeCommands(folder) })),
];

test.each(snapshots)("api/$file is the public API", async ({ file, current }) => {
  const advice = "If this change is meant, run `pnpm api:update` and add a changeset";
  await expect(current(), advice).toMatchFileSnapshot(join(repoRoot, "api", file));
});

test("api/ has no snapshot of something that is gone", () => {
  const known = new Set(["README.md", ...snapshots.map(({ file }) => file)]);
  expect(readdirSync(join(repoRoot, "api")).filter((file) => !known.has(file))).toEqual([]);
});

test("the root package offers every bin", () => {
  const bins = withBins.map(({ folder }) => [`x-${folder}`, `dist/node_modules/@x/${folder}/bin/x-${folder}.js`]);
  expect(readManifest(repoRoot).bin).toMatchObject(Object.fromEntries(bins));
});

describe("a snapshot of types", () => {
  function snapshot(files) {
    const dir = tempProject({ "package.json": '{ "type": "module" }', ...files });
    const entries = [{ specifier: "@x/a", source: join(dir, "src/index.ts") }];
    return describeTypes({
      folder: "a",
      dir,
      manifest: { name: "@x/a", version: "0.0.0" },
      siblings: [],
      entries,
    }).trim();
  }

  test("follows signatures into unexported types, and leaves out comments, file names and what nothing reaches", () => {
    expect(
      snapshot({
        "dist/index.d.ts": 'export { run, stop as halt } from "./run.js";',
        "dist/run.d.ts":
          '/** Runs. */ export declare function run(): import("./result.js").Result; export declare const stop: 1; export type Unused = 1;',
        "dist/result.d.ts": "type Level = 1 | 2; export interface Result { level: Level } export {};",
      }).split("\n\n"),
    ).toEqual([
      "// @x/a",
      "const stop: 1;",
      "export { stop as halt };",
      "export function run(): Result;",
      "// Not exported, but part of the signatures above",
      "type Level = 1 | 2;",
      "interface Result {\n  level: Level;\n}",
    ]);
  });
});
