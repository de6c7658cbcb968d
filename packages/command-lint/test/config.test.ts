import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repoRoot, tempProject } from "#testing";
import { assertCommandContract, lintCommands } from "@x/command-lint";
import { expect, test } from "vitest";
import { RULE_SEVERITIES } from "../src/model/rule-ids.js";
import { FIELDS, contract, findings, frontmatter } from "./projects.js";

const faulty = contract({
  fields: FIELDS.replace("Read", "Workflow, mcp__db__query"),
  files: { "acme-core/workflows/old.md": "" },
});
const tool = (severity) => Array(2).fill(`${severity} allowed-tools commands/acme/ship.md:4`);
const orphan = "error workflow-unreachable acme-core/workflows/old.md:1";

test.each([
  [{}, [orphan, ...tool("error")]],
  [{ extraTools: ["Workflow", "mcp__db__*"] }, [orphan]],
  [{ rules: { "allowed-tools": "warning", "workflow-unreachable": "off" } }, tool("warning")],
  [{ ignore: ["old.md"] }, tool("error")],
  [
    {
      rules: { "allowed-tools": "off" },
      overrides: [{ files: [".\\commands\\acme\\*.md"], rules: { "allowed-tools": "info" } }],
    },
    [orphan, ...tool("info")],
  ],
])("config %j", async (config, expected) => {
  expect(await findings({ ...faulty, "x-command-lint.config.json": JSON.stringify(config) })).toEqual(expected);
});

test("an ignored loader still keeps its workflow alive", async () => {
  const files = { "agents/a.md": frontmatter("name: [", "workflows/old.md"), "acme-core/workflows/old.md": "" };
  expect(await findings(contract({ files }), { config: { ignore: ["agents/"] } })).toEqual([]);
});

test("the prefix and a nested core can be named", async () => {
  const files = {
    "commands/acme/a.md": frontmatter(FIELDS, "workflows/a.md"),
    "commands/x/a.md": "",
    "commands/x/b.md": "",
    "lib/kit/workflows/a.md": "",
    "lib/kit/workflows/b.md": "",
  };
  expect(await findings(files, { config: { prefix: "acme", core: "./lib/kit/" } })).toEqual([
    "error workflow-unreachable lib/kit/workflows/b.md:1",
  ]);
});

test.each([
  ['{\n"rules": { "alowed-tools": "off" } }', { line: 2, hint: "Did you mean `allowed-tools`?" }],
  ['{ "core": "gone" }', { message: "the core folder `gone` does not exist" }],
])("refuses the config %j", async (text, error) => {
  await expect(findings({ ...faulty, "x-command-lint.config.json": text })).rejects.toMatchObject({
    code: "config-invalid",
    ...error,
  });
});

test("every rule can be configured, and has a section in the docs", () => {
  const read = (file) => readFileSync(join(repoRoot, file), "utf8");
  const schema = JSON.parse(read("packages/command-lint/schemas/config.schema.json"));
  const sections = [...read("docs/command-lint.md").matchAll(/^### `([a-z-]+)`$/gm)].map(([, id]) => id);
  expect(Object.keys(schema.definitions.rules.properties)).toEqual(Object.keys(RULE_SEVERITIES));
  expect(sections).toEqual(Object.keys(RULE_SEVERITIES));
});

test("the assertion passes on a clean tree, and otherwise lists what fails", async () => {
  await expect(
    assertCommandContract({ root: join(repoRoot, "examples/agent-commands"), strict: true }),
  ).resolves.toBeUndefined();
  await expect(assertCommandContract({ root: tempProject(faulty) })).rejects.toMatchObject({
    name: "AssertionError",
    message: expect.stringMatching(/3 errors[^]*old\.md:1: .*\[workflow-unreachable\]/),
  });
});

test("a run stops when it is aborted", async () => {
  const controller = new AbortController();
  const options = { signal: controller.signal, onProgress: () => controller.abort(new Error("enough")) };
  await expect(lintCommands({ root: tempProject(faulty), ...options })).rejects.toThrow("enough");
});
