import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repoRoot } from "#testing";
import { readText } from "./project.js";

const root = join(repoRoot, "packages/harness");
const ruleIds = [...readText({ root }, "src/rules.ts").matchAll(/^ {2}(\w+): (?:error|warning|info)\(/gm)].map(
  ([, id]) => id,
);

test("the reference lists exactly the rules that exist", () => {
  const table = readText({ root: repoRoot }, "docs/harness.md").split("\n## Rules\n")[1];
  const listed = table.match(/^\|[^|]+/gm).flatMap((cell) => cell.match(/(?<=`)\w+(?=`)/g) ?? []);
  expect(new Set(listed)).toEqual(new Set(ruleIds));
});

test("every rule is expected by some test", () => {
  const tests = readdirSync(join(root, "test"))
    .filter((file) => file.endsWith(".ts"))
    .map((file) => readText({ root }, `test/${file}`));
  expect(ruleIds.filter((id) => !tests.some((text) => text.includes(id)))).toEqual([]);
});
