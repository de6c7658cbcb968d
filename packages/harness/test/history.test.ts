import { mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { approveContract, approveHumanGate, decideStop, featureStatus, gateFeature, recordAttempt } from "@x/harness";
import { describe, expect, test } from "vitest";
import { git, tempProject, writeTree } from "#testing";
import { COUPONS, SHOP, approvedShop, stopHook } from "./coupon.js";
import {
  APPROVAL,
  CONTRACT,
  PLAN,
  PROGRESS,
  cli,
  command,
  commitAll,
  contractText,
  editJson,
  feature,
  found,
  readJson,
} from "./project.js";

const COUPON_TEST = command("C1", "node --test test/coupon.test.js");
const remove = ({ root }, ...paths) => paths.forEach((path) => rmSync(join(root, path), { recursive: true }));
const blocks = (text) => ({ decision: "block", reason: expect.stringContaining(text) });
const stop = ({ root }, event = {}, more = {}) => decideStop({ root, event, runCommands: true, ...more });
const markDone = (project) => editJson(project, PROGRESS, (progress) => (progress.status = "done"));

describe.each(["uncommitted", "committed"])("a deletion that is %s", (how) => {
  const settle = (project) => how === "committed" && commitAll(project);

  test("of the plan silences neither the gate nor the hook", async () => {
    const project = await approvedShop([COUPON_TEST]);
    remove(project, PLAN);
    settle(project);
    expect(found(await gateFeature({ ...project, stage: "close" }))).toEqual(["error contract_weakened"]);
    expect(stopHook(project, ["--slug=shop"])).toEqual(blocks("the contract was deleted"));
    expect(await stop(project)).toEqual(
      how === "committed"
        ? { systemMessage: expect.stringMatching(/deleted without passing.*shop/) }
        : blocks("deleted"),
    );
  });

  test("of the approval and the progress frees no criterion, and approving again keeps the base", async () => {
    const project = await approvedShop([COUPON_TEST]);
    const [first] = readJson(project, APPROVAL).approvals;
    remove(project, APPROVAL, PROGRESS);
    writeTree(project.root, { [CONTRACT]: contractText([command("C1", "node --test test/cart.test.js")]) });
    settle(project);
    expect(found(await gateFeature({ ...project, stage: "dev" }))).toEqual([
      "error approval_missing",
      "error contract_weakened C1",
      "warning progress_missing",
    ]);
    expect(await stop(project)).toEqual(blocks("approval_missing"));
    expect((await approveContract(project)).ok).toBe(false);
    await approveContract({ ...project, reason: "less is fine" });
    expect(readJson(project, APPROVAL).approvals).toEqual([first, expect.objectContaining({ reason: "less is fine" })]);
  });

  test("of the progress does not close an open circuit", async () => {
    const project = feature([COUPON_TEST], { [PROGRESS]: '{"circuit_state": "OPEN"}' });
    commitAll(project);
    remove(project, PROGRESS);
    settle(project);
    expect((await recordAttempt({ ...project, success: true })).reason).toBe("circuit_open");
  });

  test("of a contract that was never approved is an error too", async () => {
    const project = feature([COUPON_TEST]);
    commitAll(project);
    remove(project, PLAN);
    settle(project);
    expect(found(await gateFeature(project))).toEqual(["error contract_missing"]);
  });
});

test("an approval that was edited does not replace the committed one", async () => {
  const project = await approvedShop([COUPON_TEST]);
  editJson(project, APPROVAL, ({ approvals }) => (approvals[0].commit = git(project.root, "rev-parse", "HEAD")));
  expect(found(await gateFeature({ ...project, stage: "dev" }))).toEqual(["error approval_missing"]);
});

describe("a hook with no slug", () => {
  test("is not silenced by a status, until the feature has closed", async () => {
    const project = await approvedShop([COUPON_TEST]);
    markDone(project);
    expect(stopHook(project)).toEqual(blocks("coupon.test.js"));
    commitAll(project);
    expect(await stop(project)).toEqual({ systemMessage: expect.stringMatching(/Marked as finished.*shop/) });
    writeTree(project.root, COUPONS);
    expect((await gateFeature({ ...project, stage: "close" })).ok).toBe(true);
    remove(project, "src/coupon.js");
    expect(await stop(project)).toBeUndefined();
  });

  test("leaves alone a feature whose end has been pushed", async () => {
    const project = await approvedShop([COUPON_TEST]);
    markDone(project);
    commitAll(project);
    git(project.root, "update-ref", "refs/remotes/origin/main", "HEAD");
    expect(await stop(project)).toBeUndefined();
  });

  test("is not silenced by a move to the archive", async () => {
    const project = await approvedShop([COUPON_TEST]);
    mkdirSync(join(project.root, ".aioson/context/done/shop"), { recursive: true });
    renameSync(join(project.root, PLAN), join(project.root, ".aioson/context/done/shop/plans"));
    expect(await stop(project)).toEqual(blocks("coupon.test.js"));
  });

  test("is not silenced by a newer feature, and names the approved ones that it leaves", async () => {
    const newer = {
      ".aioson/plans/z/harness-contract.json": contractText([command("C1", "ls src")]),
      ".aioson/plans/z/progress.json": '{"last_updated": "2999-01-01T00:00:00Z"}',
    };
    const project = await approvedShop([COUPON_TEST], newer);
    expect(await stop(project)).toEqual(blocks("shop is not met"));
    await approveContract({ ...project, slug: "z" });
    expect(await stop(project)).toEqual({ systemMessage: "Approved and unfinished, but not checked: shop." });
  });

  test("is silent in a project with no feature", async () => {
    expect(await stop({ root: tempProject(SHOP) })).toBeUndefined();
  });
});

describe("the hook checks the worktree that the agent is in", () => {
  function addWorktree({ root }) {
    const tree = join(tempProject(), "fix");
    git(root, "worktree", "add", "-q", "--detach", tree);
    return tree;
  }

  test("whatever the main checkout holds, and no other repository", async () => {
    const project = await approvedShop([COUPON_TEST], COUPONS);
    const tree = addWorktree(project);
    expect(stopHook(project, ["--slug=shop"], { cwd: join(tree, "src") })).toEqual(blocks("coupon.test.js"));
    expect(await stop(project, { cwd: (await approvedShop([COUPON_TEST])).root })).toBeUndefined();
    writeTree(tree, COUPONS);
    remove(project, "src/coupon.js");
    expect(await stop(project, { cwd: tree }, { stage: "close" })).toBeUndefined();
  });

  test("also after git has pruned it", async () => {
    const project = await approvedShop([COUPON_TEST], COUPONS);
    const tree = addWorktree(project);
    remove(project, ".git/worktrees");
    expect(await stop(project, { cwd: tree })).toEqual(blocks("coupon.test.js"));
  });

  test("against a plan that was never committed", async () => {
    const project = feature([COUPON_TEST], { ...SHOP, ...COUPONS, ".gitignore": ".aioson\n*coupon*\n" });
    commitAll(project);
    const tree = addWorktree(project);
    expect(await stop(project, { cwd: tree })).toEqual(blocks("coupon.test.js"));
    writeTree(tree, COUPONS);
    expect(await stop(project, { cwd: tree, stop_hook_active: true })).toBeUndefined();
    expect(readJson(project, PROGRESS).iterations).toBe(1);
  });
});

test("a hook that may run no commands runs none, whatever its stage", async () => {
  const project = await approvedShop([command("C1", "touch ran && ls nothing")]);
  expect(await stop(project, {}, { runCommands: false, stage: "close" })).toBeUndefined();
  expect(git(project.root, "status", "--porcelain")).toBe("");
});

test("a gate with nothing to check says that it was skipped", () => {
  const { status, stdout } = cli(feature([COUPON_TEST]), "gate", "--slug=checkout", "--stage=close");
  expect([status, stdout.trim().split("\n").at(-1)]).toEqual([
    0,
    expect.stringMatching(/^checkout: close gate skipped/),
  ]);
});

test("a forbidden file that git ignores is seen once it changes after approval", async () => {
  const ignored = { ".gitignore": ".env*\nsecrets/\nnode_modules/\n", ".env": "A=1", "secrets/old": "" };
  const project = await approvedShop([COUPON_TEST], { "node_modules/a/cert.pem": "" }, { files: ignored });
  expect(found(await featureStatus(project))).toEqual([]);
  // File times are coarser than the clock.
  await setTimeout(20);
  writeTree(project.root, { ".env": "A=2", "secrets/new": "" });
  expect((await featureStatus(project)).diagnostics).toMatchObject([
    { ruleId: "scope_violation", message: expect.stringMatching(/: \.env, secrets\/new$/) },
  ]);
  await approveHumanGate({ ...project, gate: "scope" });
  expect(found(await featureStatus(project))).toEqual([]);
});
