import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repoRoot } from "#testing";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { editorSchema } from "../scripts/editor-schema.js";
import { createHelpers } from "../src/render/helpers.js";
import { RULES } from "../src/findings/rule-ids.js";

const read = (file) => readFileSync(join(repoRoot, file), "utf8");
const firstColumn = (markdown) =>
  [...markdown.matchAll(/^\| (`[^|]+)/gm)].flatMap(([, cell]) => cell.match(/(?<=`)[\w-]+(?=`)/g) ?? []);

test("the rule list has every rule, and no other", () => {
  expect(new Set(firstColumn(read("docs/dsl-engine/rules.md")))).toEqual(new Set(Object.keys(RULES)));
});

test("the helper list has every helper, and no other", () => {
  const helpers = Object.keys(createHelpers({ config: {} } as never));
  expect(new Set(firstColumn(read("docs/dsl-engine/templates.md").split("## Helpers")[1]))).toEqual(new Set(helpers));
});

test("the DSL reference names every key of the schema", () => {
  const reference = read("docs/dsl-engine/dsl.md");
  const keys = new Set<string>();
  JSON.parse(read("packages/dsl-engine/schemas/dsl.schema.json"), (key, value) => {
    if (key === "properties") Object.keys(value).forEach((name) => keys.add(name));
    return value;
  });
  expect([...keys].filter((key) => !reference.includes(`\`${key}\``))).toEqual([]);
});

test("the editor's schema is current, takes references and operators, and catches a typo", () => {
  const shipped = JSON.parse(read("packages/dsl-engine/schemas/dsl.editor.json"));
  expect(shipped).toEqual(editorSchema());
  const validate = new Ajv({ strict: false }).compile(shipped);
  const files = ["agent-contracts.yaml", "base/agent-contracts.yaml"].map((file) =>
    parse(read(`examples/agent-team/${file}`)),
  );
  expect([...files, { agents: { a: { purpos: "" } } }].map((document) => validate(document))).toEqual([
    true,
    true,
    false,
  ]);
});
