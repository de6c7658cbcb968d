import { readdirSync } from "node:fs";
import { checkContract, featureStatus, gateFeature, initFeature } from "@x/harness";
import { describe, expect, test } from "vitest";
import { tempProject } from "#testing";
import { CONTRACT, HONEST, PROGRESS, cli, editJson, found, readJson, readText, slug } from "./project.js";

const project = (files = {}) => ({ root: tempProject(files), slug });
const RG = ["RG-build", "RG-migrate", "RG-boot", "RG-smoke"];

test.each([
  ["micro", false, [], undefined, undefined],
  ["micro", true, [CONTRACT, PROGRESS], "SAFE", RG],
  ["small", false, [PROGRESS], undefined, undefined],
  ["small", true, [CONTRACT, PROGRESS], "SAFE", RG],
  ["medium", false, [CONTRACT, PROGRESS], "BUILDER", ["C1"]],
  ["medium", true, [CONTRACT, PROGRESS], "BUILDER", ["C1", ...RG]],
  [undefined, false, [CONTRACT, PROGRESS], "BALANCED", ["C1"]],
])("%s, runtime %s", async (classification, runtime, files, mode, ids) => {
  const options = project();
  const { created, contract } = await initFeature({ ...options, classification, runtime });
  expect([created, contract?.contract_mode, contract?.criteria.map(({ id }) => id)]).toEqual([files, mode, ids]);
  expect(
    readdirSync(options.root, { recursive: true, encoding: "utf8" })
      .filter((file) => file.endsWith(".json"))
      .sort(),
  ).toEqual(files);
  expect(await gateFeature(options)).toMatchObject({ ok: !contract, runtime: { is_runtime_feature: runtime } });
});

test("a sensitive medium feature is safe", async () => {
  const modeOf = async (more) =>
    (await initFeature({ ...project({ "prd.md": "- AC-1: refunds are paid" }), classification: "medium", ...more }))
      .contract.contract_mode;
  expect([
    await modeOf({ sensitive: true }),
    await modeOf({ prd: "prd.md" }),
    await modeOf({ slug: "login" }),
    await modeOf({ slug: "authors" }),
  ]).toEqual(["SAFE", "SAFE", "SAFE", "BUILDER"]);
});

test("the preset takes effect, and the files are laid out as aioson's", async () => {
  const options = project();
  expect(cli(options, "harness:init", "--slug=shop", "--mode=SAFE").status).toBe(0);
  expect((await featureStatus(options)).governor.max_steps).toBe(10);
  for (const file of [CONTRACT, PROGRESS])
    expect(readText(options, file)).toBe(JSON.stringify(readJson(options, file), null, 2));
  expect(Object.keys(readJson(options, PROGRESS)).join(" ")).toBe(
    "feature phase status completed_steps last_error session_count last_updated circuit_state iterations consecutive_errors ready_for_done_gate",
  );
});

test("the drafted C1 keeps the contract red when everything else passes", async () => {
  const options = project({ "README.md": "" });
  await initFeature(options);
  editJson(options, CONTRACT, ({ criteria }) => criteria.push({ ...HONEST, id: "C2" }));
  expect(found(await checkContract(options))).toEqual(["error todo_placeholder C1"]);
});

test("an existing file is never changed, and a dry run writes nothing", async () => {
  const options = project({ [PROGRESS]: '{"mine": 1}' });
  expect(await initFeature(options)).toMatchObject({ ok: true, skipped: true, created: [] });
  expect(await initFeature({ ...options, addMissing: true, dryRun: true })).toMatchObject({
    dryRun: true,
    would_create: [CONTRACT],
  });
  expect(await initFeature({ ...options, addMissing: true })).toMatchObject({ skipped: false, created: [CONTRACT] });
  expect(readText(options, PROGRESS)).toBe('{"mine": 1}');
});

test.each([
  [
    {
      "pnpm-lock.yaml": "",
      "package.json": JSON.stringify({
        scripts: { build: "tsc", start: "node .", "db:migrate": "m", "test:e2e": "e" },
      }),
    },
    ["pnpm run build", "pnpm run db:migrate", "TODO", "pnpm run test:e2e"],
  ],
  [
    { "go.mod": "", Makefile: "migrate:\n\tm\nsmoke: migrate\n\ts\nboot:=1\n" },
    ["go build ./...", "make migrate", "TODO", "make smoke"],
  ],
  [{ "package.json": '{"scripts": {"db:reset": "r"}}' }, ["TODO", "TODO", "TODO", "TODO"]],
])("runtime gates come from the project's own commands: %#", async (files, commands) => {
  const { contract } = await initFeature({ ...project(files), classification: "micro", runtime: true });
  expect(contract.criteria.map(({ verification }) => verification.replace(/^TODO.*/, "TODO"))).toEqual(commands);
});

describe("criteria drafted from requirements", () => {
  test.each([
    [
      "- **AC-a-1:** adds\n  two items\n- [x] `AC-a-2` — sorts, unlike AC-a-1\n\n```\nAC-a-3: code\n```\n<!-- AC-a-4: gone -->",
      ["AC-a-1: adds two items", "AC-a-2: sorts, unlike AC-a-1"],
    ],
    [
      "| # | Id | Text |\r\n|---|---|---|\r\n| 1 | AC-1 | adds |\r\n| 2 | AC-2 | sorts |\r\n\r\nAC-1: again",
      ["AC-1: adds", "AC-2: sorts"],
    ],
    [
      "### AC-1\n\nadds\n\n### AC-2: sorts\n\nAC-3: one\nAC-4: two",
      ["AC-1: adds", "AC-2: sorts", "AC-3: one", "AC-4: two"],
    ],
    [
      "- AC-1: -1 is odd\n- AC-2 - --force wins\n- AC-3: .env is read",
      ["AC-1: -1 is odd", "AC-2: --force wins", "AC-3: .env is read"],
    ],
    [
      "## Goals\n- fast\n## Acceptance Criteria\n1. adds\n   - detail\n### More\n- [ ] sorts\n## Risks\n- none",
      ["adds", "sorts"],
    ],
  ])("%j", async (text, descriptions) => {
    const options = { ...project({ "prd.md": text }), prd: "prd.md" };
    expect((await initFeature(options)).contract.criteria.map(({ description }) => description)).toEqual(descriptions);
    expect(found(await checkContract(options))).toEqual(
      descriptions.map((_, index) => `error todo_placeholder C${index + 1}`),
    );
  });

  test("a document with none is refused", async () => {
    const options = { ...project({ "prd.md": "# Nice things" }), prd: "prd.md" };
    await expect(initFeature(options)).rejects.toMatchObject({ code: "no-acceptance-criteria", file: "prd.md" });
    expect(readdirSync(options.root)).toEqual(["prd.md"]);
  });
});
