import { join } from "node:path";
import { git, needsTool, repoRoot, runBin, tempProject, writeTree } from "#testing";
import { describe, expect, test } from "vitest";
import { SHOP, findings } from "./project.js";

const run = (cwd: string, args: string[], input?: string) =>
  runBin("seam-validator", ["handoff", ...args], { cwd, input });
const packet = (more: object = {}) =>
  JSON.stringify({
    checkpoint: "db->backend",
    completedAgent: { name: "db-agent", artifacts: ["db/2_sessions.sql"] },
    nextAgentScope: ["Read `orders.id`"],
    ...more,
  });

const PLAN = `# Server-side sessions

## Database
- Create \`user_sessions.nothing_here\`

## Backend scope
- Read \`orders.id\`
- Read \`user_sessions.session_token\`

## Frontend scope
- Call POST /api/login
`;

describe("the text report", () => {
  test("of a wrong column", () => {
    const { status, stdout } = run(tempProject({ ...SHOP, "story-plan.md": PLAN }), [
      "--checkpoint",
      "db-backend",
      "--plan",
      "story-plan.md",
      "--artifact",
      "db",
    ]);
    expect(status).toBe(1);
    expect(stdout).toMatchInlineSnapshot(`
      "CONTRACT BLOCKER [db→backend]: Backend scope references column \`session_token\` in table \`user_sessions\`, but the DB agent only created column \`token\`.

        Scope reference: story-plan.md (backend scope, bullet 2)
          - Read \`user_sessions.session_token\`
                                ^^^^^^^^^^^^^
        DB artifact:     db/2_sessions.sql:4

      Fix the discrepancy before re-running. Options:
        a) Update the DB migration to add/rename the column
        b) Update story-plan.md backend scope to use the correct column name \`token\`
        c) If the plan does not depend on it, write \`ignore user_sessions.session_token\` in a \`seams\` fence

      Not read: Database (story-plan.md:3), Frontend scope (story-plan.md:10)

      blocked: 1 blocker, 0 warnings, 0 discrepancies; 1 reference verified
      "
    `);
  });

  test("of a wrong path", () => {
    const { status, stdout } = run(tempProject({ ...SHOP, "story-plan.md": PLAN }), [
      "--checkpoint",
      "backend->frontend",
      "--plan",
      "story-plan.md",
    ]);
    expect(status).toBe(1);
    expect(stdout).toMatchInlineSnapshot(`
      "CONTRACT BLOCKER [backend→frontend]: Frontend scope plans to call POST /api/login but the backend agent created POST /api/auth/login (different path prefix).

        Scope reference: story-plan.md (frontend scope, bullet 1)
          - Call POST /api/login
                      ^^^^^^^^^^
        Backend artifact: src/auth.ts:4

      Fix the discrepancy before re-running. Options:
        a) Update the backend route to use /api/login
        b) Update story-plan.md frontend scope to reference the correct path /api/auth/login
        c) If the plan does not depend on it, write \`ignore POST /api/login\` in a \`seams\` fence

      Not read: Database (story-plan.md:3), Backend scope (story-plan.md:6)

      blocked: 1 blocker, 0 warnings, 0 discrepancies; 0 references verified
      "
    `);
  });

  test("of an enriched summary", () => {
    const { status, stdout } = run(tempProject(SHOP), ["--input", "-"], packet());
    expect(status).toBe(0);
    expect(stdout).toMatchInlineSnapshot(`
      "CONTRACT CHECK [db→backend]: context-bridge summary enriched with 1 additional table and 5 additional columns found in migration files. Backend context packet updated.

      enriched: 0 blockers, 0 warnings, 0 discrepancies; 1 reference verified
      "
    `);
  });
});

test("GitHub annotations and SARIF point at the plan's line, and at the evidence", () => {
  const root = tempProject({ ...SHOP, "docs/plan.md": PLAN });
  const args = ["--root", root, "--checkpoint", "db-backend", "--plan", "docs/plan.md", "--format"];
  expect(run(repoRoot, [...args, "github"]).stdout).toMatch(
    /^::error file=docs\/plan.md,line=8,title=x-seam-validator column-missing::.*token \(db\/2_sessions.sql:4\)[^\n]*\n$/,
  );
  expect(JSON.parse(run(repoRoot, [...args, "sarif"]).stdout).runs[0].results).toMatchObject([
    {
      ruleId: "column-missing",
      level: "error",
      relatedLocations: [{ physicalLocation: { region: { startLine: 4 } } }],
    },
  ]);
});

test.each([
  ["bold labels", "**DB:**\n- `orders.a`\n\n**Backend:**\n- `orders.b`\n\n**Frontend:**\n- `orders.c`"],
  [
    "bullets",
    "- db-coding-agent: `orders.a`\n- backend-coding-agent:\n  - `orders.b`\n- frontend-coding-agent: `orders.c`",
  ],
  ["subsections", "## DB\n`orders.a`\n## Back-end\n### Services\n`orders.b`\n## Front-end\n### Pages\n`orders.c`"],
  ["no sections", "# Plan\n- `orders.b`"],
  ["UTF-16 with CRLF", Buffer.from("\ufeff## Backend\r\n\r\n- `orders.b`\r\n", "utf16le")],
])("the backend's part is taken from a plan with %s", (_, plan) => {
  const { stdout } = run(tempProject({ ...SHOP, "plan.md": plan }), [
    "--checkpoint",
    "db-backend",
    "--plan",
    "plan.md",
    "--format",
    "json",
  ]);
  expect(findings(JSON.parse(stdout))).toEqual(["!column-missing orders.b"]);
});

test("--since takes the artifacts from git", (context) => {
  needsTool(context, "git");
  const root = tempProject({ ...SHOP, "plan.md": "- Read `orders.coupon`" });
  git(root, "init");
  git(root, "add", ".");
  git(root, "commit", "-m", "start");
  writeTree(root, { "db/3_coupon.sql": "ALTER TABLE orders ADD coupon text;" });
  const result = JSON.parse(
    run(root, ["--checkpoint", "db-backend", "--plan", "plan.md", "--since", "main", "--format", "json"]).stdout,
  );
  expect(result).toMatchObject({ status: "enriched", blockers: [], enrichments: [{ added: "orders.coupon" }] });
});

test.each([
  [["db-agent", "BackendAgent"], "enriched"],
  [["database", "back-end-dev", "qa"], "enriched"],
  [["feedback-agent", "backend-agent"], "skipped"],
  [["db-agent"], "skipped"],
  [[], "skipped"],
])("the sequence %j gives %s", (executionSequence, status) => {
  expect(
    JSON.parse(run(tempProject(SHOP), ["--input", "-", "--format", "json"], packet({ executionSequence })).stdout)
      .status,
  ).toBe(status);
});

test("an unreadable artifact warns, the rest is checked, and --strict fails", () => {
  const root = tempProject({ ...SHOP, "db/3_image.sql": new Uint8Array([0x89, 0x50, 0, 0, 0, 1, 2]) });
  const input = packet({ completedAgent: { artifacts: ["db\\3_image.sql", "../elsewhere.sql"] } });
  const { status, stdout } = run(root, ["--input", "-", "--format", "json", "--strict"], input);
  expect(findings(JSON.parse(stdout))).toEqual(["unverifiable db/3_image.sql", "artifact-missing ../elsewhere.sql"]);
  expect(status).toBe(1);
});

test.each([
  [
    "malformed JSON",
    SHOP,
    ["--input", "-"],
    '{\n"checkpoint": }',
    "json-invalid",
    "standard input:2:15: is not valid JSON",
  ],
  [
    "a missing key",
    SHOP,
    ["--input", "-"],
    packet({ completedAgent: {} }),
    "input-invalid",
    "`completedAgent.artifacts` is required",
  ],
  [
    "an unknown checkpoint",
    SHOP,
    ["--input", "-"],
    packet({ checkpoint: "db→frontend" }),
    "checkpoint-unknown",
    'unknown checkpoint "db→frontend"',
  ],
  [
    "an empty plan",
    SHOP,
    ["--input", "-"],
    packet({ nextAgentScope: " " }),
    "input-invalid",
    "`nextAgentScope` is empty",
  ],
  ["a missing input", SHOP, ["--input", "nope.json"], "", "path-not-found", "nope.json: no such file"],
  ["a missing root", SHOP, ["--input", "-", "--root", "nope"], packet(), "root-not-found", "nope: is not a folder"],
  ["no schema", { "a.txt": "" }, ["--input", "-"], packet(), "no-sources", "found no migrations or models"],
  [
    "no endpoints",
    { "a.ts": "" },
    ["--input", "-"],
    packet({ checkpoint: "backend-frontend" }),
    "no-sources",
    "found no endpoint",
  ],
  [
    "a plan with no such section",
    { "p.md": "## Frontend\n- x" },
    ["--checkpoint", "db-backend", "--plan", "p.md"],
    "",
    "input-invalid",
    "p.md: has no backend section",
  ],
  ["no flags", SHOP, [], "", "usage", "give --input, or else --checkpoint and --plan"],
])("%s is exit 2 with one message", (_, files, args, input, code, message) => {
  const { status, stdout, stderr } = run(tempProject(files), [...args, "--format", "json"], input);
  expect({ status, code: JSON.parse(stdout).error.code }).toEqual({ status: 2, code });
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test.each(["db-backend", "backend-frontend"])(
  "the example's plan is blocked at %s, and its fix is not",
  (checkpoint) => {
    const statusOf = (plan: string) =>
      run(join(repoRoot, "examples/lending-library"), [
        "--checkpoint",
        checkpoint,
        "--plan",
        `handoff/${plan}`,
        "--strict",
      ]).status;
    expect([statusOf("story-plan.md"), statusOf("story-plan.fixed.md")]).toEqual([1, 0]);
  },
);
