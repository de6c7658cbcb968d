import { git, runBin, tempProject, writeTree } from "#testing";
import { checkProject } from "@x/contracts";
import { expect, test } from "vitest";
import { APP, BROKEN_IMPORT, WRONG_CALL, commit, feature, repository, seamsPlan } from "./project.js";

const found = async (options) =>
  (await checkProject(options)).diagnostics
    .filter(({ severity }) => severity === "error")
    .map(({ check, ruleId, file }) => `${check} ${ruleId} ${file}`);
const CALL = "seams endpoint-missing web/list.js";
const IMPORT = "agent-files import-broken CLAUDE.md";

test("says what was checked, and what did not apply", () => {
  const { status, stdout } = runBin("contracts", ["check"], { cwd: tempProject(APP) });
  expect(stdout).toMatch(
    /^seams +checked .*1 call against 1 endpoint.*\nplans +does not apply: .*\nagent-files +checked 1 instruction file\ndsl +does not apply: .*\ncontract +does not apply: .*\n\n0 errors, 0 warnings\n$/,
  );
  expect(status).toBe(0);
});

test("gives the faults of every check in one report", async () => {
  const root = tempProject({
    ...APP,
    ...WRONG_CALL,
    ...BROKEN_IMPORT,
    ...feature({ files: ["api/app.js"], must_match: ["lend\\("] }),
    "plan.md": seamsPlan("uses books.titel"),
    "agent-contracts.yaml":
      "version: 1\nsystem: { id: t, name: T }\nagents:\n  a: { role_name: A, purpose: P, can_invoke_agents: [b] }\n",
  });
  expect((await found({ root, plans: ["plan.md"] })).sort()).toEqual([
    IMPORT,
    expect.stringMatching(/^contract static_\w+ /),
    "dsl reference-not-found agent-contracts.yaml",
    "plans column-missing plan.md",
    CALL,
  ]);
});

test("a check that cannot run is an error, and the others still run", () => {
  const cwd = tempProject({ ...APP, ...BROKEN_IMPORT, "x-seam-validator.config.json": "{ oops" });
  const { status, stdout } = runBin("contracts", ["check", "--format", "github"], { cwd });
  expect(stdout).toMatch(
    /^::error file=CLAUDE\.md.*\n::error file=x-seam-validator\.config\.json.*not valid JSON.*\n$/,
  );
  expect(status).toBe(2);
});

test("a seam that is configured and not found is no pass", async () => {
  const root = tempProject({ "CLAUDE.md": "Be brief.\n", "x-seam-validator.config.json": "{}" });
  expect(await found({ root })).toEqual(["seams check-failed undefined"]);
});

test("a project that nothing applies to is no pass", async () => {
  await expect(checkProject({ root: tempProject({ "a.txt": "" }) })).rejects.toMatchObject({
    code: "nothing-to-check",
  });
});

test("warnings fail only under strict", async () => {
  const root = tempProject({ "AGENTS.md": "Read @docs/gone.md\n" });
  expect([(await checkProject({ root })).ok, (await checkProject({ root, strict: true })).ok]).toEqual([true, false]);
});

test("`since` leaves out old faults, though their lines have moved", async () => {
  const root = repository({ ...WRONG_CALL, ...BROKEN_IMPORT });
  git(root, "switch", "--quiet", "--create", "work");
  writeTree(root, { "CLAUDE.md": `# Rules\n\n${BROKEN_IMPORT["CLAUDE.md"]}` });
  expect(await found({ root, since: "main" })).toEqual([]);
  writeTree(root, { "web/CLAUDE.md": "@lost.md\n", "web/new.js": 'fetch("/api/loans");\n' });
  commit(root);
  expect(await found({ root, since: "main" })).toEqual([
    "agent-files import-broken web/CLAUDE.md",
    "seams endpoint-missing web/new.js",
  ]);
});

test("`staged` judges the index alone, and leaves it as it is", async () => {
  const root = repository();
  writeTree(root, { ...WRONG_CALL, ...BROKEN_IMPORT });
  expect(await found({ root, staged: true })).toEqual([]);
  git(root, "add", "--all");
  writeTree(root, APP);
  const before = git(root, "status", "--porcelain");
  expect(await found({ root, staged: true })).toEqual([IMPORT, CALL]);
  expect(git(root, "status", "--porcelain")).toBe(before);
});
