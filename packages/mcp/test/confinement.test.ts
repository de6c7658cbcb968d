import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { tempProject } from "#testing";
import { connect, contractOf, places } from "./client.js";

const route = (path) =>
  `import express from "express";\nconst app = express();\napp.get("${path}", () => {});\napp.listen(1);`;

/** A root with a neighbour whose name starts the same. Every name in the neighbour's files holds `private`. */
function neighbours(files = {}, links = {}) {
  const outer = tempProject({
    "app/db/001.sql": "CREATE TABLE own (id int);",
    ...Object.fromEntries(Object.entries(files).map(([file, text]) => [`app/${file}`, text])),
    "app-2/002.sql": "CREATE TABLE private_table (id int);",
    "app-2/more/003.sql": "CREATE TABLE private_more (id int);",
    "app-2/paths.js": 'export const base = "/private";',
    "app-2/agents/private.yaml": "private_agent: {}",
    "app-2/team.yaml": "version: private",
    "app-2/settings.json": '{ "private": 1 }',
    "app-2/command.md": "---\ndescription: private: needs quotes\n---\nGo.\n",
  });
  const root = join(outer, "app");
  for (const [link, target] of Object.entries(links)) {
    mkdirSync(dirname(join(root, link)), { recursive: true });
    symlinkSync(join(outer, "app-2", target), join(root, link));
  }
  return root;
}

const list = (path) => [path];
const keyed = (path) => ({ [path]: "" });
const PATH_ARGUMENTS = {
  paths: list,
  artifacts: list,
  under: list,
  coverageReports: list,
  testResults: list,
  files: keyed,
  project: String,
  planFile: String,
  db: String,
  backend: String,
  frontend: String,
  config: String,
  dsl: String,
  plansDir: String,
  prd: String,
  story: String,
};
const OTHER_ARGUMENTS =
  `table column namesOnly from dialect route checkpoint plan done summary since unused team lint strict minSeverity
  type payload preset slug criteria timeoutSeconds cursor`.split(/\s+/);
const REQUIRED = {
  validate_handoff: { checkpoint: "db-backend" },
  check_handoff_payload: { type: "any", payload: {} },
  verify_story: { story: "story.md" },
};

test("every path argument of every tool refuses each way out of the root", async () => {
  const root = neighbours({}, { out: ".", dangling: "absent" });
  const { tools, refusal } = await connect(root, ["--allow-commands", "--allow-writes"]);
  const ways = ["../app-2", join(root, "../app-2"), "db/../../app-2/absent", "out", "out/002.sql", "dangling"];
  for (const { name, inputSchema } of tools) {
    for (const key of Object.keys(inputSchema.properties).filter((own) => !OTHER_ARGUMENTS.includes(own))) {
      expect(PATH_ARGUMENTS, "a new argument belongs in one of the two lists").toHaveProperty(key);
      for (const path of ways) {
        const error = await refusal(name, { ...REQUIRED[name], [key]: PATH_ARGUMENTS[key](path) });
        expect(error, `${name} ${key}`).toMatchObject({ code: "path-outside-root", file: path });
      }
    }
  }
  expect(await refusal("harness_gate", { slug: "../../../app-2" })).toMatchObject({ code: "invalid-slug" });
  expect(await refusal("extract_schema", { paths: ["a\0b"] })).toMatchObject({ code: "usage" });
  expect(await refusal("extract_schema", { project: "db/001.sql" })).toMatchObject({
    code: "root-not-found",
    file: "db/001.sql",
  });
});

test("absolute paths, links and sibling projects inside the root work, as does a root that is a link", async () => {
  const root = neighbours({ "web/index.js": "" });
  symlinkSync("db", join(root, "alias"));
  symlinkSync(root, `${root}-link`);
  const { ask } = await connect(`${root}-link`);
  for (const input of [{ paths: [join(root, "db")] }, { paths: ["alias"] }, { project: "web", paths: ["../db"] }])
    expect(await ask("extract_schema", { ...input, namesOnly: true })).toMatchObject({
      names: ["own"],
      diagnostics: [],
    });
});

test("links and imports that lead out are not followed, and the answer says so", async () => {
  const server = `import { base } from "../app-2/paths.js";\n${route("/own")}\napp.get(base + "/x", () => {});`;
  const { ask } = await connect(neighbours({ "server.js": server }, { "db/002.sql": "002.sql", "db/more": "more" }));
  const schema = await ask("extract_schema", { namesOnly: true, from: "migrations" });
  expect(schema.names).toEqual(["own"]);
  expect(schema.notes).toEqual([
    "Not read, and so not checked, because outside the server's root: db/more, db/002.sql.",
  ]);
  expect(places(schema.diagnostics)).toEqual([
    "migration-unread db/002.sql",
    "path-outside-root db/002.sql",
    "path-outside-root db/more",
  ]);
  const api = await ask("extract_api");
  expect(api.endpoints.map((own) => own.route)).toContain("GET /own");
  expect(JSON.stringify(api)).not.toContain("private");
});

const team = "version: 1\nsystem: { id: a, name: A, default_workflow_order: [] }\n";
const seamConfig = (config) => ({ "x-seam-validator.config.json": JSON.stringify(config), "server.js": route("/own") });

test.each([
  ["validate_dsl", "the config's `dsl`", { "agent-contracts.config.yaml": "dsl: ../app-2/team.yaml" }],
  ["validate_dsl", "`extends`", { "agent-contracts.yaml": `${team}extends: ../app-2/team.yaml` }],
  ["validate_dsl", "a `$ref` to a file", { "agent-contracts.yaml": `${team}agents: { $ref: ../app-2/team.yaml }` }],
  ["validate_dsl", "a `$ref` to a folder", { "agent-contracts.yaml": `${team}agents: { $ref: ../app-2/agents/ }` }],
  ["validate_dsl", "a linked config", {}, { "agent-contracts.config.yaml": "team.yaml" }],
  ["validate_code", "a layer's folder", seamConfig({ db: "../app-2" })],
  ["validate_code", "the baseline", seamConfig({ baseline: "../app-2/settings.json" })],
  ["extract_api", "a linked config", { "server.js": route("/own") }, { "x-api-extract.config.json": "settings.json" }],
  ["lint_commands", "a linked config", {}, { "x-command-lint.config.json": "settings.json" }],
  ["harness_gate", "a linked plans folder", {}, { ".aioson/plans": "." }],
])("%s does not read outside the root through %s", async (name, _, files, links = {}) => {
  const { client } = await connect(neighbours(files, links));
  const { content, isError, structuredContent } = await client.callTool({ name, arguments: {} });
  expect(isError || structuredContent.ok === false).toBe(true);
  expect(content[0].text).toContain("outside the");
  expect(content[0].text).not.toContain("private");
});

test("a contract cannot search a file outside the root", async () => {
  const criteria = [{ id: "S1", description: "d", binary: true, files: ["src/out.js"], must_match: ["base"] }];
  const { ask } = await connect(neighbours(contractOf(criteria), { "src/out.js": "paths.js" }));
  const { ok, passed, diagnostics } = await ask("harness_gate", { slug: "cart" });
  expect([ok, passed, diagnostics.map(({ ruleId }) => ruleId)]).toEqual([false, [], ["invalid_path"]]);
});

test("a command that is linked from outside is neither read nor mended", async () => {
  const root = neighbours({}, { ".claude/commands/out.md": "command.md" });
  const before = readFileSync(join(root, ".claude/commands/out.md"), "utf8");
  const { ask } = await connect(root, ["--allow-writes"]);
  expect(places((await ask("fix_commands")).diagnostics)).toEqual(["file-unreadable .claude/commands/out.md"]);
  expect(readFileSync(join(root, ".claude/commands/out.md"), "utf8")).toBe(before);
});
