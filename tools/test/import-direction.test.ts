import { readFileSync, readdirSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { describe, expect, test } from "vitest";
import { workspacePackages } from "../workspace.js";

const BASE = ["core", "syntax"];
const EXTRACTORS = ["schema-extract", "api-extract"];
const MAY_IMPORT = {
  core: [],
  syntax: ["core"],
  "schema-extract": BASE,
  "api-extract": BASE,
  "seam-validator": [...BASE, ...EXTRACTORS],
  "story-verify": BASE,
  "dsl-engine": ["core"],
  "command-lint": ["core"],
  harness: BASE,
  contracts: [...BASE, "seam-validator", "dsl-engine", "command-lint", "harness"],
  mcp: [...BASE, ...EXTRACTORS, "seam-validator", "story-verify", "dsl-engine", "command-lint", "harness"],
};

function sources(dir) {
  return readdirSync(join(dir, "src"), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts") && !file.startsWith("generated"))
    .map((file) => ({ file, path: join(dir, "src", file), text: readFileSync(join(dir, "src", file), "utf8") }));
}

const specifiers = (text) =>
  [...text.matchAll(/(?:^(?:import|export|\})[^"\n]*\bfrom |^import |\bimport\()"([^"]+)"/gm)].map((match) => match[1]);

const runtimeImports = (text) =>
  [...text.matchAll(/^(?:import|export) (?!type )[^;]*? from "(\.[^"]+)"/gm)].map((match) => match[1]);

describe.each(workspacePackages())("$folder", ({ folder, dir, siblings, manifest }) => {
  test("depends only on packages below it", () => {
    expect(MAY_IMPORT[folder]).toEqual(expect.arrayContaining(siblings));
  });

  test("imports exactly the dependencies that it declares, and no file of another package", () => {
    const imported = new Set();
    for (const { path, text } of sources(dir)) {
      for (const specifier of specifiers(text)) {
        if (specifier.startsWith(".")) expect(relative(dir, resolve(dirname(path), specifier))).not.toMatch(/^\.\./);
        else if (!specifier.startsWith("node:") && !(specifier in (manifest.imports ?? {})))
          imported.add(/^(@[^/]+\/)?[^/]+/.exec(specifier)?.[0]);
      }
    }
    // A package of types alone is imported under the name that it describes.
    const declared = Object.keys(manifest.dependencies ?? {}).filter((name) => !name.startsWith("@types/"));
    for (const name of Object.keys(manifest.devDependencies ?? {}))
      if (name.startsWith("@types/") && !declared.includes(name.slice(7))) imported.delete(name.slice(7));
    // Its bundle holds the parsers of the packages below, and finds their grammars through this name.
    if (folder === "mcp" || folder === "contracts") imported.add("@x/syntax");
    expect(imported).toEqual(new Set(declared));
  });

  test("has no folders that import each other in a circle", () => {
    const folderOf = (path) => dirname(relative(join(dir, "src"), path));
    const edges = new Map();
    for (const { path, text } of sources(dir)) {
      const targets = runtimeImports(text).map((specifier) => folderOf(resolve(dirname(path), specifier)));
      // The files at the top are the package's entries and its small helpers, and a folder is one with those inside it.
      const [from, ...to] = [folderOf(path), ...targets].map((name) => name.split(sep)[0]);
      if (from !== ".") edges.set(from, new Set([...(edges.get(from) ?? []), ...to.filter((name) => name !== from)]));
    }
    const reaches = (start) => {
      const seen = new Set(edges.get(start));
      for (const name of seen) for (const next of edges.get(name) ?? []) seen.add(next);
      return seen;
    };
    expect([...edges.keys()].filter((name) => reaches(name).has(name))).toEqual([]);
  });

  test("leaves the process alone outside its CLI", () => {
    const forbidden = /\bprocess\.(exit|exitCode|argv|chdir|stdout|stderr)\b|setFlagsFromString/;
    expect(
      sources(dir)
        .filter(({ file, text }) => !file.startsWith("cli") && forbidden.test(text))
        .map(({ file }) => file),
    ).toEqual([]);
  });
});

test("the root entry of @x/core is types only", async () => {
  expect(Object.keys(await import("@x/core"))).toEqual([]);
});

test("the seam validator's rules import nothing that reads files, and set no level", () => {
  const [{ dir }] = workspacePackages().filter(({ folder }) => folder === "seam-validator");
  const rules = sources(dir).filter(({ file }) => /^(rules|api|plan.rules)[\\/]/.test(file));
  const impure =
    /from "(node:fs|@x\/core\/(files|git)|@x\/syntax)"|\bread(Api|Schema|Queries|Calls)\b|"(blocker|warning)"/;
  expect(rules.length).toBeGreaterThan(20);
  expect(rules.filter(({ text }) => impure.test(text)).map(({ file }) => file)).toEqual([]);
});
