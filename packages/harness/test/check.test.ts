import { createHash } from "node:crypto";
import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { checkContract, initFeature } from "@x/harness";
import { describe, expect, test } from "vitest";
import { runBin, tempProject, writeTree } from "#testing";
import {
  CONTRACT,
  HONEST,
  LAST_CHECK,
  PLAN,
  PROGRESS,
  cli,
  command,
  contractText,
  feature,
  found,
  patterns,
  readJson,
  readText,
} from "./project.js";

test("the report has aioson's keys in order, is saved, and leaves progress alone", async () => {
  const criteria = [
    HONEST,
    command("C2", "exit 3"),
    patterns("S1", ["README.md"], { must_match: ["Shop"] }),
    { id: "J1" },
  ];
  const project = feature(criteria, { [PROGRESS]: '{"circuit_state":"OPEN"}' });
  const report = await checkContract(project);
  expect(Object.keys(report).slice(0, 18).join(" ")).toBe(
    "ok slug checked_at strict criteria_total executable_total passed failed skipped_no_verification todo_placeholders " +
      "placeholder_errors static_total static_passed static_failed strict_errors integrity checks static_checks",
  );
  expect(report).toMatchObject({
    ok: false,
    criteria_total: 4,
    executable_total: 2,
    passed: 1,
    failed: 1,
    skipped_no_verification: 1,
    static_passed: 1,
  });
  expect(report.checks).toMatchObject([
    { exitCode: 0, signature: null },
    { exitCode: 3, reason: "command_failed" },
  ]);
  expect(readText(project, LAST_CHECK)).toBe(JSON.stringify(report, null, 2));
  expect(readText(project, PROGRESS)).toBe('{"circuit_state":"OPEN"}');
});

test("advisory criteria are run but not scored", async () => {
  const advisory = [
    command("A1", "exit 1", { binary: false }),
    patterns("A2", ["README.md"], { must_match: ["zzz"], binary: false }),
  ];
  const report = await checkContract(feature([HONEST, ...advisory]));
  expect(report).toMatchObject({ ok: true, passed: 1, failed: 0, static_total: 0 });
  expect(found(report)).toEqual(["warning command_failed A1", "warning static_criteria_failed A2"]);
});

test("a placeholder is not run and fails", async () => {
  const report = await checkContract(feature([HONEST, command("C2", "todo: write it; exit 0")]));
  expect(report).toMatchObject({
    ok: false,
    todo_placeholders: ["C2"],
    placeholder_errors: [{ id: "C2" }],
    integrity: { ok: true },
  });
  expect(found(report)).toEqual(["error todo_placeholder C2"]);
});

test("strict fails a binary criterion that nothing verifies", async () => {
  const project = feature([HONEST, { id: "J1", binary: true }]);
  expect(await checkContract(project)).toMatchObject({ ok: true, strict_errors: [] });
  expect(await checkContract({ ...project, strict: true })).toMatchObject({
    ok: false,
    strict_errors: [expect.stringContaining("J1")],
  });
  expect([
    cli(project, "check", "--slug=shop").status,
    cli(project, "check", "--slug=shop", "--fail-on-warnings").status,
  ]).toEqual([0, 1]);
});

test("a selection runs only its criteria, but the whole contract is examined", async () => {
  const report = await checkContract({
    ...feature([HONEST, command("C2", "exit 1"), command("C3", "true")]),
    criteria: ["C1"],
  });
  expect([report.checks.map(({ id }) => id), found(report)]).toEqual([["C1"], ["error hollow_verification C3"]]);
});

test("the signature ignores paths, numbers, spacing and case", async () => {
  const files = { "a.txt": "\n  Error 42  in /tmp/x/a.js:7 (C:\\b\\c.js)\nmore" };
  const { checks } = await checkContract(feature([command("C1", "cat a.txt >&2; exit 2")], files));
  expect(checks[0].signature).toBe(createHash("sha1").update("C1|2|error # in <path>:# (<path>)").digest("hex"));
});

test("long output keeps its start and its end, and no secret", async () => {
  const secrets = [`ghp_${"a".repeat(30)}`, "DB_PASSWORD=hunter2", "postgres://me:hunter2@db/x", "Bearer abcdefgh1234"];
  const text = `first line\n${"filler\n".repeat(300_000)}${secrets.join("\n")}\nUnexpected token: }\n3 things went wrong\n`;
  const { checks } = await checkContract(feature([command("C1", "cat a.txt; exit 1")], { "a.txt": text }));
  expect(checks[0].stdout).toHaveLength(5120);
  expect(checks[0].stdout).toMatch(/^first line\n/);
  expect(checks[0].stdout.split("filler\n").at(-1)).toBe(
    "[masked]\nDB_PASSWORD=[masked]\npostgres://me:[masked]@db/x\nBearer [masked]\nUnexpected token: }\n3 things went wrong\n",
  );
});

test("the saved report holds no secret of the environment, and no cookie", () => {
  const script =
    'echo "login failed for $DB_PASSWORD in $SHOP_MODE"; echo "Cookie: sid=fake0123; b=2"; echo "cookie: absent"';
  const project = feature([command("C1", "sh run.sh && test -s nofile")], { "run.sh": script });
  runBin("harness", ["check", "--slug=shop"], {
    cwd: project.root,
    env: { DB_PASSWORD: "hunter(2)", SHOP_MODE: "staging" },
  });
  expect(readJson(project, LAST_CHECK).checks[0].stdout).toBe(
    "login failed for [masked] in staging\nCookie: [masked]\ncookie: absent\n",
  );
});

test("progress names each command before it runs", async () => {
  const events = [];
  await checkContract({ ...feature([HONEST]), onProgress: (event) => events.push(event) });
  expect(events).toEqual([{ phase: "running C1: test -f README.md", done: 0, total: 1 }]);
});

test("the readable report shows each criterion, the end of a failure's output and its line in the contract", () => {
  const project = feature([HONEST, command("C2", "printf 'broke \\033]0;x\\007 \\001' >&2; exit 1")]);
  const { status, stdout } = cli(project, "harness:check", ".", "--feature", "shop");
  expect(status).toBe(1);
  expect(stdout).toMatch(/pass {2}C1 {2}test -f README.md .*\n {2}FAIL {2}C2 .*\n +\| broke +\\x01\n/);
  expect(stdout).toContain(`${CONTRACT}:13:7: error: C2`);
  expect(stdout).toContain("shop: FAILED (1 of 2 commands, 0 of 0 static; 1 error, 0 warnings)");
  expect(JSON.parse(cli(project, "check", "--slug=shop", "--format=sarif").stdout).runs[0].results).toMatchObject([
    { ruleId: "command_failed" },
  ]);
});

describe("stable ids", () => {
  const citing = (description) => feature([{ ...HONEST, description }]);

  test.each([
    ["AC-shop-001-004", ["error ac_range C1"]],
    ["AC-shop-01/02", ["error ac_range C1"]],
    ["AC-1..4", ["error ac_range C1"]],
    ["AC-shop-01 to AC-shop-04", ["error ac_range C1"]],
    ["AC-shop-01-02", ["warning ac_range C1"]],
    ["AC-shop-001, AC-shop-002, AC-1-2, AC-2024-001, AC-1/AC-2, HMAC-001-004", []],
  ])("%s", async (description, expected) => {
    expect(found(await checkContract(citing(description)))).toEqual(expected);
  });

  test("against a document: unknown, uncited and untraced", async () => {
    const criteria = [
      { ...HONEST, description: "AC-a-01-02", assertion: "AC-a-9" },
      command("C2", "test -s README.md"),
    ];
    const report = await checkContract({
      ...feature(criteria, { "prd.md": "- AC-a-01-02: one\n- AC-a-3: two\n" }),
      prd: "prd.md",
    });
    expect(found(report)).toEqual(["error ac_unknown C1", "warning criterion_untraced C2", "error ac_uncited"]);
    expect(report.diagnostics[2]).toMatchObject({ file: "prd.md", line: 2 });
  });
});

describe("a check that cannot start", () => {
  const RUNS = command("C0", "touch ran && test -f ran");

  test.each([
    [{ criteria: [RUNS, { id: "S", must_match: ["a"] }] }, "criteria[1].files"],
    [{ criteria: [RUNS, { id: "S", files: [], must_not_match: ["a"] }] }, "criteria[1].files"],
    [{ criteria: [{ ...RUNS, files: ["README.md"], must_match: ["a"] }] }, "criteria[0].verification"],
    [{ criteria: [{ ...RUNS, verification: " " }] }, "criteria[0].verification"],
    [{ criteria: [RUNS, { binary: true }] }, "criteria[1].id"],
    [{ criteria: [{ ...RUNS, binary: "yes" }] }, "criteria[0].binary"],
    [{ contract_mode: "URGENT" }, "contract_mode"],
    [{ governor: undefined }, "governor"],
    [{ governor: { cost_ceiling_usd: 1 } }, "governor.cost_ceiling_usd"],
    [{ governor: { max_diff_lines: 0 } }, "governor.max_diff_lines"],
    [{ allowed_files: ["src/{a,b}"] }, "allowed_files[0]"],
    [{ human_gate: { required_for: ["deploy"] } }, "human_gate.required_for[0]"],
    [{ $schema: "x" }, "$schema"],
  ])("%j names %s, runs nothing and changes nothing", async (change, field) => {
    const project = feature([RUNS], {}, change);
    await expect(checkContract(project)).rejects.toMatchObject({
      code: "contract-schema-invalid",
      file: CONTRACT,
      message: expect.stringContaining(field),
      errors: [{ field }],
    });
    expect([readdirSync(project.root).sort(), readdirSync(join(project.root, PLAN))]).toEqual([
      [".aioson", "README.md"],
      ["harness-contract.json"],
    ]);
  });

  test.each([
    [[], {}, { error: "missing_slug" }],
    [["--slug=shoq"], {}, { error: "contract_not_found", slug: "shoq", hint: "Did you mean `shop`?" }],
    [
      ["--slug=shop"],
      { [CONTRACT]: '{\n"feature": }' },
      { error: "invalid_json", slug: "shop", line: 2, detail: expect.stringContaining(CONTRACT) },
    ],
    [
      ["--slug=shop"],
      { [CONTRACT]: "[]" },
      { error: "contract_schema_invalid", errors: [{ field: "(root)", reason: "must be object" }] },
    ],
    [["--slug=shop", "--criteria=C1,C9"], {}, { error: "unknown_criteria", missing: ["C9"] }],
  ])("%j exits 2 with aioson's JSON", (args, files, expected) => {
    const { status, stdout } = cli(feature([HONEST], files), "check", "--json", ...args);
    expect([status, JSON.parse(stdout)]).toMatchObject([2, { ok: false, ...expected }]);
  });
});

describe("finding the feature", () => {
  test.each(["..", ".", "", "../x", "a/b", "a\\b", "/tmp", "C:x", "a\0", "out"])(
    "the slug %j cannot leave the plans folder",
    async (slug) => {
      const { root } = feature([HONEST], { "elsewhere/keep.txt": "" });
      symlinkSync(join(root, "elsewhere"), join(root, ".aioson/plans/out"));
      for (const run of [checkContract, initFeature])
        await expect(run({ root, slug })).rejects.toMatchObject({ code: "invalid-slug" });
      expect(readdirSync(join(root, "elsewhere"))).toEqual(["keep.txt"]);
    },
  );

  test("with no slug, the active feature that was updated last", async () => {
    const { root } = feature([HONEST]);
    for (const [slug, status, year] of [
      ["a", "in_progress", 2020],
      ["b", "human_gate", 2021],
      ["c", "done", 2022],
    ]) {
      const progress = JSON.stringify({ status, last_updated: `${year}-01-01` });
      writeTree(join(root, `.aioson/plans/${slug}`), {
        "harness-contract.json": contractText([HONEST]),
        "progress.json": progress,
      });
    }
    expect((await checkContract({ root })).slug).toBe("b");
  });

  test("in the archive, or in another plans folder, saved by a Windows editor", async () => {
    const text = Buffer.from(`\ufeff${contractText([HONEST]).replaceAll("\n", "\r\n")}`, "utf16le");
    const root = tempProject({
      "README.md": "",
      ".aioson/context/done/old/plans/harness-contract.json": text,
      ".aioson/plans/old/notes.md": "",
      "plans/new/harness-contract.json": text,
    });
    expect((await checkContract({ root, slug: "old" })).ok).toBe(true);
    expect(cli({ root }, "check", "--slug=new", "--plans-dir=plans").status).toBe(0);
    expect(readJson({ root }, "plans/new/last-check-output.json").ok).toBe(true);
    await expect(checkContract({ root, slug: "new", plansDir: "../plans" })).rejects.toMatchObject({
      code: "path-outside-root",
    });
  });
});
