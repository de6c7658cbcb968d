import { readdirSync } from "node:fs";
import { join } from "node:path";
import { approveContract, approveHumanGate, gateFeature, initFeature, recordAttempt } from "@x/harness";
import { describe, expect, test } from "vitest";
import { git, tempProject, writeTree } from "#testing";
import {
  APPROVAL,
  CONTRACT,
  HONEST,
  PLAN,
  PROGRESS,
  cli,
  command,
  commitAll,
  editJson,
  feature,
  found,
  patterns,
  slug,
} from "./project.js";

const MIGRATION = { "db/migrations/001.sql": "CREATE TABLE a (id int);" };
const RUNTIME = { ".aioson/briefings/shop/prototype-manifest.md": "" };
const GATES = ["build", "migrate", "boot", "smoke"].map((name) => command(`RG-${name}`, `test ! -f ${name}.broken`));
const progress = (value) => ({ [PROGRESS]: JSON.stringify(value) });

describe("runtime signals", () => {
  test.each([
    ["prototype-manifest", RUNTIME],
    ["prototype-manifest", { ".aioson/context/done/shop/briefings/prototype-manifest.md": "" }],
    ["prototype-reference", { ".aioson/context/prd-shop.md": "# Shop\n\n## Prototype reference\n" }],
    ["manifest", { "manifest.json": '{"has_api": true}' }],
    ["migrations", progress({ changed_files: ["db\\Migrations\\1.sql"] })],
    ["migrations", progress({ touched_files: ["a.prisma"] })],
    ["migrations", progress({ completed_steps: [1, { step: "wrote prisma/seed.ts" }] })],
  ])("%s needs a contract, and one with a runtime gate", async (signal, files) => {
    const bare = await gateFeature({ root: tempProject(files), slug });
    expect([found(bare), bare.runtime.signals]).toEqual([["error missing_runtime_contract"], [signal]]);
    expect(found(await gateFeature({ ...feature([HONEST], files), stage: "dev" }))).toEqual([
      "error missing_runtime_gate",
    ]);
  });

  test("words that only resemble one are none, and the gate is skipped", async () => {
    const steps = progress({
      completed_steps: ["plan the migration later", "src/migrations.ts", "src/prismatic/a.ts"],
    });
    const result = await gateFeature({
      root: tempProject({ ...steps, "manifest.json": '{"has_api": false, "name": "x"}' }),
      slug,
    });
    expect([result.ok, result.status, result.has_contract, found(result)]).toEqual([
      true,
      "skipped",
      false,
      ["info no_contract"],
    ]);
  });

  test("a migration seen only in git advises without a contract and binds with one", async () => {
    const project = feature([HONEST]);
    commitAll(project);
    writeTree(project.root, MIGRATION);
    expect(found(await gateFeature({ ...project, slug: "other" }))).toEqual(["warning unattributed_runtime_churn"]);
    expect(found(await gateFeature(project))).toEqual(["error missing_runtime_gate", "error harness_check_failed"]);
  });

  test("a committed migration is seen with since, or against the first approved commit", async () => {
    const project = { ...feature([HONEST]), stage: "dev" };
    commitAll(project);
    await approveContract(project);
    git(project.root, "checkout", "-qb", "work");
    writeTree(project.root, MIGRATION);
    commitAll(project);
    expect(found(await gateFeature(project))).toEqual(["error missing_runtime_gate"]);
    expect(found(await gateFeature({ ...project, since: "HEAD" }))).toEqual([]);
    expect(found(await gateFeature({ ...project, since: "main" }))).toEqual(["error missing_runtime_gate"]);
    await expect(gateFeature({ ...project, since: "nowhere" })).rejects.toMatchObject({ code: "git-failed" });
  });
});

test.each([
  ["advisory", { ...GATES[0], binary: false }],
  ["empty", { id: "RG-build" }],
  ["static", patterns("RG-smoke", ["README.md"], { must_match: ["Shop"] })],
])("an %s RG- criterion is no runtime gate", async (_kind, criterion) => {
  expect(found(await gateFeature({ ...feature([HONEST, criterion], RUNTIME), stage: "dev" }))).toEqual([
    "error missing_runtime_gate",
  ]);
});

test("a runtime gate left out warns until it is waived", async () => {
  const project = feature(GATES.toSpliced(1, 1), RUNTIME);
  expect(found(await gateFeature(project))).toEqual(["warning runtime_gate_omitted RG-migrate"]);
  expect(cli(project, "approve", "--slug=shop", "--waive=RG-migrate").status).toBe(2);
  expect(cli(project, "approve", "--slug=shop", "--waive=rg-migrate", "--reason=no database").status).toBe(0);
  expect(found(await gateFeature(project))).toEqual([]);
});

test("a runtime feature is always strict", async () => {
  const result = await gateFeature(feature([...GATES, { id: "J1", binary: true }], RUNTIME));
  expect(found(result)).toEqual(["error unverified_criterion J1", "error harness_check_failed"]);
});

test("dev checks the static criteria, runs no command and writes nothing; qa runs them", async () => {
  const project = feature([
    command("C1", "touch ran && exit 1"),
    patterns("S1", ["README.md"], { must_match: ["zzz"] }),
  ]);
  const dev = await gateFeature({ ...project, stage: "dev" });
  expect([found(dev), dev.deferred, dev.check]).toEqual([["error static_criteria_failed S1"], ["C1"], null]);
  await expect(gateFeature({ ...project, stage: "static" })).rejects.toMatchObject({ code: "usage" });
  expect([readdirSync(project.root).sort(), readdirSync(join(project.root, PLAN))]).toEqual([
    [".aioson", "README.md"],
    ["harness-contract.json"],
  ]);
  expect((await gateFeature(project)).errors.map(({ code }) => code)).toEqual([
    "command_failed",
    "static_criteria_failed",
    "harness_check_failed",
  ]);
});

test("close needs a recorded success and the publish gate", async () => {
  const project = {
    ...feature([HONEST], {}, { human_gate: { required_for: ["publish"] }, governor: { max_steps: 1 } }),
    stage: "close",
  };
  commitAll(project);
  await approveContract({ ...project, waive: ["proof"], reason: "no behaviour changes" });
  expect(found(await gateFeature(project))).toEqual(["error human_gate_pending", "error not_ready_to_close"]);
  await recordAttempt({ ...project, success: true });
  await approveHumanGate({ ...project, gate: "publish" });
  expect(found(await gateFeature(project))).toEqual([]);
});

test("a contract that cannot be read fails the gate", async () => {
  expect(found(await gateFeature(feature([], { [CONTRACT]: "{" })))).toEqual(["error contract_invalid_json"]);
  expect(found(await gateFeature(feature([], { [CONTRACT]: "{}" })))).toEqual([
    "error contract_schema_invalid",
    "error contract_schema_invalid",
  ]);
});

test("advisory mode reports the failure and exits 0", () => {
  const project = feature([command("C1", "exit 1")]);
  expect(cli(project, "gate", "--slug=shop").status).toBe(1);
  const { status, stdout } = cli(project, "gate", "--slug=shop", "--advisory", "--json");
  expect([status, JSON.parse(stdout)]).toMatchObject([0, { ok: false, advisory: true }]);
});

test("an approved commit that git does not have is said to be missing", async () => {
  const project = { ...feature([HONEST]), stage: "dev" };
  commitAll(project);
  await approveContract(project);
  editJson(project, APPROVAL, ({ approvals }) => (approvals[0].commit = "0".repeat(40)));
  expect(found(await gateFeature(project))).toEqual(["warning baseline_unavailable"]);
});

test("an empty allow list warns", async () => {
  expect(found(await gateFeature(feature([HONEST], {}, { allowed_files: [] })))).toEqual([
    "warning empty_allowed_files",
  ]);
});

describe("a feature with no contract", () => {
  test.each([
    [{ slug: "shpo" }, "feature-not-found"],
    [{ slug: "shops" }, "feature-not-found"],
    [{ plansDir: "plnas" }, "path-not-found"],
  ])("is refused when %j looks mistyped", async (options, code) => {
    await expect(gateFeature({ ...feature([HONEST]), ...options })).rejects.toMatchObject({ code });
  });

  test.each(["shop-2", "footer"])("passes as %s, unless a contract is asked for", async (other) => {
    const project = { ...feature([HONEST]), slug: other };
    expect(found(await gateFeature(project))).toEqual(["info no_contract"]);
    expect(found(await gateFeature({ ...project, strict: true }))).toEqual(["error no_contract"]);
    expect(found(await gateFeature({ ...project, prd: "README.md" }))).toEqual(["error no_contract"]);
  });

  test("is held to the safe mode when small, and cannot close with an open circuit", async () => {
    const project = { ...feature([HONEST]), slug: "shops" };
    await initFeature({ ...project, classification: "small" });
    await recordAttempt({ ...project, success: true });
    expect(found(await gateFeature({ ...project, stage: "close" }))).toEqual(["info no_contract"]);
    for (const error of ["a", "b", "c"]) await recordAttempt({ ...project, error });
    expect(found(await gateFeature({ ...project, stage: "close" }))).toEqual([
      "info no_contract",
      "error circuit_open",
      "error not_ready_to_close",
    ]);
  });
});
