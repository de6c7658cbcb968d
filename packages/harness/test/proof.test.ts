import { rmSync } from "node:fs";
import { join } from "node:path";
import { approveContract, gateFeature, initFeature, proveFeature, recordAttempt } from "@x/harness";
import { describe, expect, test } from "vitest";
import { git, needsTool, tempProject, writeTree } from "#testing";
import { COUPONS, SHOP, approvedShop, nodeTest } from "./coupon.js";
import { CONTRACT, cli, command, commitAll, editJson, feature, found, patterns, slug } from "./project.js";

const COUPON_TEST = command("C1", "node --test test/coupon.test.js");
const BOTH = "AC-coupon-001, AC-coupon-002";
const errors = (result) => found(result).filter((each) => each.startsWith("error"));
const close = (project) => gateFeature({ ...project, stage: "close" });

test("honest work closes, beside a criterion that guards old behaviour, committed or not", async () => {
  const project = await approvedShop([command("C0", "node --test test/cart.test.js"), COUPON_TEST], COUPONS);
  const before = git(project.root, "status", "--porcelain");
  expect(await proveFeature({ ...project, save: false })).toMatchObject({
    diagnostics: [],
    proof: {
      base: git(project.root, "rev-parse", "HEAD~"),
      claims: [{ claim: "the contract", status: "proved", proved_by: ["C1"] }],
      criteria: [
        { id: "C0", without_change: "passed" },
        { id: "C1", without_change: "failed" },
      ],
    },
  });
  expect(git(project.root, "status", "--porcelain")).toBe(before);
  commitAll(project);
  expect(cli(project, "gate", "--stage=close")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/without the change, C1 would fail[^]*close gate passed/),
  });
});

describe("a criterion that passes with no feature written proves nothing", () => {
  const PRETENCE = {
    "src/coupon.js": "// TODO applyCoupon\n",
    "skip.test.mjs":
      'import { test } from "node:test"; test("a", () => {}); test.skip("b", () => {}); test.todo("c", () => { throw new Error("no"); });',
    "prd.md": `${SHOP["prd.md"]}\nSAVE20 comes later.\n`,
    Makefile: "soft:\n\t-node --test test/nope.test.js\n",
    "scripts/verify.js": 'require("node:fs").statSync("src");',
    "package.json": '{"scripts": {"test": "node --test test/", "test:coupon": "node --test test/cart.test.js"}}',
  };

  test.for([
    "node --test test/coupon.test.js || node --test test/cart.test.js",
    "find test -name 'coupon*' | xargs -r node --test",
    "git ls-files src/nope.js",
    "sed -n /x/p README.md",
    "awk '/applyCoupon/' src/cart.js",
    `python3 -c "import os; os.system('false')"`,
    "grep -q SAVE20 prd.md",
    `grep -q verification ${CONTRACT}`,
    "grep -rq applyCoupon src",
    "ls src",
    "wc -l src/cart.js",
    "test -f package.json",
    '[ -n "$HOME" ]',
    "node --check src/coupon.js",
    "make soft",
    "f(){ false; true; }; f",
    "node --test skip.test.mjs",
    "node scripts/verify.js",
    "npm run test:coupon",
    "if [ -f test/coupon.test.js ]; then node --test test/coupon.test.js; fi",
    "[ ! -f test/coupon.test.js ] || node --test test/coupon.test.js",
    "! node --test test/coupon.test.js",
    "for f in $(find test -name 'coupon*'); do node --test $f || exit 1; done",
  ])("%s", async (verification, context) => {
    const tool = /^(make|python3) /.exec(verification)?.[1];
    if (tool) needsTool(context, tool);
    // One real change, so that the command is run at the base.
    const work = { ...PRETENCE, "src/other.js": "exports.other = 1;\n" };
    const project = await approvedShop([command("C1", verification, { description: BOTH })], work, { prd: "prd.md" });
    expect(errors(await close(project))).toEqual(["error unproved", "error unproved"]);
  });

  test.each([
    [["prd.md"], { must_match: ["SAVE20"] }],
    [["src/str.js"], { must_match: ["applyCoupon\\("] }],
    [["src/coupon.js"], { must_match: ["applyCoupon"] }],
    [["src/cart.js"], { must_not_match: ["zzzz"] }],
    [["src/str.js"], { must_not_match: ["zzzz"] }],
  ])("%j %j, at every stage", async (files, more) => {
    const work = { ...PRETENCE, "src/str.js": 'exports.note = "applyCoupon(";\n' };
    const project = await approvedShop([patterns("S1", files, { ...more, description: BOTH })], work, {
      prd: "prd.md",
    });
    for (const stage of ["dev", "qa", "close"])
      expect(errors(await gateFeature({ ...project, stage }))).toEqual(["error unproved", "error unproved"]);
  });
});

test.each([
  [{ must_match: ["applyCoupon\\("] }, COUPONS],
  [{ must_match: ["SAVE10"] }, COUPONS],
  [{ must_not_match: ["TODO"] }, COUPONS],
])("the static criterion %j is proved through git", async (more, work) => {
  const files = { "src/coupon.js": "// TODO applyCoupon(total)\n" };
  const project = await approvedShop([patterns("S1", ["src/coupon.js"], more)], work, { files });
  expect(found(await gateFeature({ ...project, stage: "dev" }))).toEqual([]);
  expect((await close(project)).proof.claims).toEqual([{ claim: "the contract", status: "proved", proved_by: ["S1"] }]);
});

test("each acceptance criterion needs its own proof, or a waiver with a reason", async () => {
  const criteria = [
    { ...COUPON_TEST, description: "AC-coupon-001" },
    command("C2", "node --test test/cart.test.js", { description: "AC-coupon-002" }),
  ];
  const project = await approvedShop(criteria, COUPONS, { prd: "prd.md" });
  expect((await close(project)).diagnostics).toMatchObject([
    { ruleId: "unproved", file: "prd.md", line: 4, hint: expect.stringContaining("--waive AC-coupon-002") },
  ]);
  expect(cli(project, "prove").status).toBe(1);
  expect(cli(project, "approve", "--waive=AC-coupon-002").status).toBe(2);
  expect(cli(project, "approve", "--waive=AC-coupon-009", "--reason=old").status).toBe(2);
  expect(cli(project, "approve", "--waive=AC-coupon-002", "--reason=true already").status).toBe(0);
  expect(await close(project)).toMatchObject({
    diagnostics: [],
    proof: { claims: [{ status: "proved" }, { status: "waived" }] },
  });
});

test("a refactoring is waived whole, which accepts no weaker contract", async () => {
  const work = { "src/cart.js": "exports.total = ([a, b]) => a + b;\n" };
  const project = await approvedShop([command("C1", "npm test"), command("C2", "ls src")], work);
  expect(found(await close(project))).toEqual(["error unproved"]);
  const waiver = { ...project, waive: ["proof"], reason: "a refactoring" };
  await approveContract(waiver);
  expect(cli(project, "prove")).toMatchObject({ status: 0, stdout: expect.stringContaining("proof waived") });
  editJson(project, CONTRACT, ({ criteria }) => criteria.pop());
  expect(found(await approveContract(waiver))).toEqual(["error contract_weakened C2"]);
});

test("close with no base fails, and --since gives one", async () => {
  const project = feature([COUPON_TEST], SHOP);
  commitAll(project);
  writeTree(project.root, COUPONS);
  expect(found(await close(project))).toEqual(["error proof_base_missing"]);
  expect(found(await close({ ...project, since: "HEAD" }))).toEqual([]);
});

test("a command that fails in the copy for its own reasons is no proof", async () => {
  const files = { ".gitignore": "dist/\n" };
  const work = {
    ...COUPONS,
    "dist/coupon.js": COUPONS["src/coupon.js"],
    "test/coupon.test.js": nodeTest("../dist/coupon", ""),
  };
  const stale = await approvedShop([COUPON_TEST], work, { files });
  expect(found(await close(stale))).toEqual(["error proof_inconclusive"]);
  const building = await approvedShop([command("C0", "mkdir -p dist && cp src/*.js dist"), COUPON_TEST], work, {
    files,
  });
  expect(found(await close(building))).toEqual([]);
});

test("what the first run leaves behind does not make the second pass", async () => {
  const once = command("C1", "test -f .cache/seen || { mkdir -p .cache; touch .cache/seen; false; }");
  const project = await approvedShop(
    [once],
    { ...COUPONS, ".cache/seen": "" },
    { files: { ".gitignore": ".cache\n" } },
  );
  expect(found(await close(project))).toEqual(["error proof_inconclusive"]);
});

test("init's requirements are remembered", async () => {
  const project = { root: tempProject(SHOP), slug: "c2" };
  const contract = CONTRACT.replace(slug, "c2");
  await initFeature({ ...project, classification: "medium", prd: "prd.md" });
  editJson(project, contract, ({ criteria }) => criteria.splice(0, 2, { ...criteria[0], verification: "npm test" }));
  commitAll(project);
  expect(found(await approveContract(project))).toEqual(["error ac_uncited"]);
  editJson(project, contract, ({ criteria }) => (criteria[0].description = BOTH));
  await approveContract(project);
  await recordAttempt({ ...project, success: true });
  expect(found(await close(project))).toEqual(["error unproved", "error unproved"]);
  writeTree(project.root, COUPONS);
  expect(found(await close(project))).toEqual([]);
  rmSync(join(project.root, "prd.md"));
  expect(found(await gateFeature({ ...project, stage: "dev" }))).toEqual(["error prd_missing"]);
});
