import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { proveFeature } from "@x/harness";
import { expect, test, vi } from "vitest";
import { binPath, git, needsTool, repoRoot, runBin, tempProject, writeTree } from "#testing";
import { COUPONS, SHOP, approvedShop } from "./coupon.js";
import { CONTRACT, command, commitAll, contractText, feature, readJson, readText, slug } from "./project.js";

const PNPM = ["-y", readJson({ root: repoRoot }, "package.json").packageManager];

async function atBase(project) {
  const { proof, diagnostics } = await proveFeature({ ...project, since: "HEAD", save: false });
  return proof?.criteria.map(({ without_change }) => without_change) ?? diagnostics;
}

test("a pnpm workspace's links lead into the copy, from any of its packages", { timeout: 300_000 }, async (context) => {
  needsTool(context, "npx", [...PNPM, "--version"]);
  const uses = (price) => `require("node:assert").equal(require("@shop/prices").price, ${price});`;
  const root = tempProject({
    ".gitignore": "node_modules/\n",
    "package.json": "{}",
    "pnpm-workspace.yaml": "packages: [packages/*]\n",
    "packages/prices/package.json": '{"name": "@shop/prices"}',
    "packages/prices/index.js": "exports.price = 1;",
    "packages/web/package.json": '{"name": "web", "dependencies": {"@shop/prices": "workspace:*"}}',
    "packages/web/test/loads.test.js": 'require("@shop/prices");',
    [`packages/web/${CONTRACT}`]: contractText(
      ["loads", "price"].map((name) => command(name, `node --test test/${name}.test.js`)),
    ),
  });
  execFileSync("npx", [...PNPM, "install", "--offline", "--no-frozen-lockfile"], { cwd: root });
  commitAll({ root });
  writeTree(root, { "packages/prices/index.js": "exports.price = 2;", "packages/web/test/price.test.js": uses(2) });
  expect(await atBase({ root: join(root, "packages/web"), slug })).toEqual(["passed", "failed"]);
});

test.for([
  ["a path file", "src/shop", '[tool.setuptools.packages.find]\nwhere = ["src"]\n'],
  ["an import hook", "code", '[tool.setuptools]\npackages = ["shop"]\npackage-dir = { shop = "code" }\n'],
])(
  "pip's editable install by %s leads into the copy",
  { timeout: 300_000 },
  async ([_how, folder, layout], context) => {
    needsTool(context, "python3", ["-c", "import venv, ensurepip"]);
    const python = (code) => `.venv/bin/python -c "import shop, sys; sys.exit(${code})"`;
    const project = feature([command("loads", python("shop.price < 0")), command("price", python("shop.price != 2"))], {
      ".gitignore": ".venv/\n*.egg-info/\n__pycache__/\n",
      "pyproject.toml": `[project]\nname = "shop"\nversion = "1"\n${layout}`,
      [`${folder}/__init__.py`]: "price = 1\n",
    });
    execFileSync("python3", ["-m", "venv", ".venv"], { cwd: project.root });
    execFileSync(".venv/bin/python", ["-m", "pip", "install", "--quiet", "-e", "."], {
      cwd: project.root,
      stdio: "pipe",
    });
    commitAll(project);
    writeTree(project.root, { [`${folder}/__init__.py`]: "price = 2  # new\n" });
    expect(await atBase(project)).toEqual(["passed", "failed"]);
  },
);

test("Rust's inline tests stay when their file goes back", { timeout: 300_000 }, async (context) => {
  needsTool(context, "cargo");
  const criteria = ["positive", "doubled"].map((name) => command(name, `cargo test --offline ${name}`));
  const project = feature(criteria, {
    ".gitignore": "target\n",
    "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\n',
    "src/lib.rs": "pub fn price() -> u8 { 1 }\n",
  });
  commitAll(project);
  const tests =
    "#[test] fn positive() { assert!(super::price() > 0) }\n#[test] fn doubled() { assert_eq!(super::price(), 2) }";
  writeTree(project.root, { "src/lib.rs": `pub fn price() -> u8 { 2 }\n#[cfg(test)]\nmod tests {\n${tests}\n}\n` });
  expect(await atBase(project)).toEqual(["passed", "failed"]);
});

test("deleted files come back, and the copy has git and the ignored settings", async () => {
  const criteria = [
    command("gone", "test ! -f src/cart.js"),
    command("git", "git grep -q Shop HEAD && grep -q A .env"),
  ];
  const project = feature(criteria, { ...SHOP, ".gitignore": ".env\n", ".env": "A=1" });
  commitAll(project);
  git(project.root, "rm", "-q", "src/cart.js");
  expect(await atBase(project)).toEqual(["failed", "passed"]);
});

test("what a command writes in the copy reaches neither the dependencies nor, in a git hook, the index", async () => {
  const atBaseOnly = "test -f src/coupon.js || { echo old > node_modules/client/index.js; git add -A; false; }";
  const files = { ".gitignore": "node_modules\n", "node_modules/client/index.js": "new" };
  const project = await approvedShop([command("C1", atBaseOnly)], COUPONS, { files });
  const env = { GIT_INDEX_FILE: join(project.root, ".git/index"), GIT_DIR: join(project.root, ".git") };
  expect(runBin("harness", ["prove", "--no-save"], { cwd: project.root, env }).status).toBe(0);
  expect([readText(project, "node_modules/client/index.js"), git(project.root, "diff", "--cached")]).toEqual([
    "new",
    "",
  ]);
});

test("a kill leaves the project as it was, and the next proof removes the abandoned copy", async () => {
  const temporary = tempProject();
  const waits = `test -f src/coupon.js || { test ! -f "$WAITING" && touch "$WAITING" && sleep 5 && false; }`;
  const project = await approvedShop([command("C1", waits)], COUPONS);
  git(project.root, "add", "test");
  const state = () => [
    git(project.root, "status", "--porcelain"),
    git(project.root, "ls-files", "--stage"),
    readFileSync(join(project.root, "src/coupon.js")),
  ];
  const before = state();
  const env = { ...process.env, TMPDIR: temporary, WAITING: join(tempProject(), "waiting") };
  const child = spawn(process.execPath, [binPath("harness"), "prove", "--no-save"], { cwd: project.root, env });
  await vi.waitUntil(() => existsSync(env.WAITING), { timeout: 60_000 });
  child.kill("SIGKILL");
  await once(child, "exit");
  expect([state(), readdirSync(temporary)]).toEqual([before, [expect.stringMatching(/^x-proof-/)]]);
  expect(runBin("harness", ["prove", "--no-save"], { cwd: project.root, env }).status).toBe(0);
  expect([state(), readdirSync(temporary)]).toEqual([before, []]);
});

test("a copy that cannot be made proves nothing", async () => {
  const project = await approvedShop([command("C1", "test -f src/coupon.js")], COUPONS);
  const { status, stdout } = runBin("harness", ["prove", "--json"], {
    cwd: project.root,
    env: { TMPDIR: join(project.root, "none") },
  });
  expect([status, JSON.parse(stdout).diagnostics]).toMatchObject([1, [{ ruleId: "proof_inconclusive" }]]);
});
