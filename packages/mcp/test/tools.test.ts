import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { repoRoot } from "#testing";
import { places, start } from "./client.js";

let mcp;
beforeAll(async () => {
  mcp = await start(join(repoRoot, "examples"));
});
afterAll(() => mcp.client.close());

const library = { project: "lending-library" };
const team = { project: "agent-team" };
const example = (file) => readFileSync(join(repoRoot, "examples", file), "utf8");

describe("extract_schema", () => {
  test("describes the tables that are asked for, and says what it hid", async () => {
    expect(await mcp.ask("extract_schema", { ...library, table: ["LOAN"] })).toEqual({
      totals: { tables: 3, models: 2, diagnostics: 0 },
      histories: [{ path: "db/migrations", tool: "plain", dialect: "postgres" }],
      notes: ["The filters hide 2 of 3 tables."],
      tables: [
        {
          name: "loans",
          source: "db/migrations/002_loans.sql:1",
          columns: [
            "id serial primary key mapped by Loan.id",
            "reader_id integer not null references readers.id mapped by Loan.readerId",
            "book_id integer not null references books.id mapped by Loan.book",
            "due_at timestamptz not null mapped by Loan.dueAt",
            "returned_at timestamptz mapped by Loan.returnedAt",
          ],
          indexes: ["loans_by_reader (reader_id)"],
        },
      ],
      diagnostics: [],
    });
  });

  test("finds a column under its old name, in a migration that is not written yet", async () => {
    const files = { "db/migrations/003.sql": "ALTER TABLE readers RENAME email TO mail;" };
    const { tables } = await mcp.ask("extract_schema", { ...library, column: ["email"], files });
    expect(tables.map(({ name, columns, formerColumns }) => [name, columns, formerColumns])).toEqual([
      ["readers", [], ["email was renamed to mail at db/migrations/003.sql:1"]],
    ]);
  });

  test("lists names alone, views among them", async () => {
    const files = { "db/migrations/003.sql": "CREATE VIEW late AS SELECT id FROM loans;" };
    const { names, tables } = await mcp.ask("extract_schema", { ...library, namesOnly: true, files });
    expect([names.toSorted(), tables]).toEqual([["books", "late", "loans", "readers"], undefined]);
  });

  test("is an error where there is no schema", async () => {
    expect(await mcp.refusal("extract_schema", team)).toEqual({
      code: "no-sources",
      message: "found no migrations or models in .",
      hint: expect.any(String),
    });
  });
});

describe("extract_api", () => {
  test("gives the endpoints that are asked for with their own DTOs", async () => {
    expect(await mcp.ask("extract_api", { ...library, route: ["get /api"] })).toEqual({
      totals: { endpoints: 3, dtos: 2, incomplete: 0, diagnostics: 0 },
      notes: ["The filters hide 2 of 3 endpoints.", "The filters hide 1 of 2 DTOs."],
      endpoints: [
        {
          route: "GET /api/loans",
          source: "api/src/loans.controller.ts:24",
          query: ["readerId: number"],
          response: "LoanResponse[]",
        },
      ],
      dtos: [
        {
          name: "LoanResponse",
          source: "api/src/loans.controller.ts:11",
          fields: ["id: number", "title: string", "dueAt: string"],
        },
      ],
      incomplete: [],
      diagnostics: [],
    });
  });

  test("follows a DTO's fields through lists, maps, unions and cycles", async () => {
    const controller = `import { Controller, Get } from "@nestjs/common";
      class Tag { shelf: Shelf }
      class Box { size: number }
      class Bag { size: string }
      class Shelf { tags: Record<string, Tag[]>; holder: Box | Bag }
      @Controller("shelves") export class Shelves { @Get() all(): Shelf[] { return []; } }`;
    const { dtos } = await mcp.ask("extract_api", {
      ...library,
      route: ["shelves"],
      files: { "api/src/s.ts": controller },
    });
    expect(dtos.map(({ name }) => name).sort()).toEqual(["Bag", "Box", "Shelf", "Tag"]);
  });

  test("lists names alone", async () => {
    const { names, dtos } = await mcp.ask("extract_api", { ...library, namesOnly: true });
    expect([names, dtos]).toEqual([["GET /api/loans", "POST /api/loans", "POST /api/loans/{id}/renew"], undefined]);
  });
});

describe("validate_handoff", () => {
  test.each([
    ["db-backend", "column-missing", 6],
    ["backend-frontend", "endpoint-missing", 11],
  ])("blocks the wrong plan at %s, and not the mended one", async (checkpoint, check, line) => {
    const wrong = await mcp.ask("validate_handoff", { ...library, checkpoint, planFile: "handoff/story-plan.md" });
    expect([wrong.ok, wrong.blockers.map((own) => [own.check, own.scopeLine])]).toEqual([false, [[check, line]]]);
    const plan = example("lending-library/handoff/story-plan.fixed.md");
    expect(await mcp.ask("validate_handoff", { ...library, checkpoint, plan })).toMatchObject({
      ok: true,
      blockers: [],
    });
  });

  test("checks the last agent's claims, and reads a plan that is not written yet", async () => {
    const answer = await mcp.ask("validate_handoff", {
      ...library,
      checkpoint: "db-backend",
      planFile: "./new plan.md",
      files: { "new plan.md": "- Read `loans.due_at`" },
      artifacts: ["db/migrations/002_loans.sql", "db/migrations/003_fines.sql"],
    });
    expect(answer.discrepancies.map(({ subject }) => subject)).toEqual(["db/migrations/003_fines.sql"]);
    expect(answer.verified).toContain("loans.due_at");
    expect(answer.contextForNext.join("\n")).toContain("returned_at");
  });

  test.each([[{}], [{ plan: "- x", planFile: "plan.md" }]])("needs exactly one plan: %j", async (input) => {
    const { message } = await mcp.refusal("validate_handoff", { ...library, checkpoint: "db-backend", ...input });
    expect(message).toBe("give one of `plan` and `planFile`");
  });
});

describe("validate_plan", () => {
  const plan = "- Add the route `POST /api/fines`\n- Read `loans.due_at`";

  test("lists what the plan builds, and with `done` requires it", async () => {
    expect(await mcp.ask("validate_plan", { ...library, plan })).toMatchObject({
      ok: true,
      blockers: [],
      planned: ["POST /api/fines"],
      verified: ["loans.due_at"],
    });
    const files = { "plans/fines.md": plan };
    const { ok, blockers } = await mcp.ask("validate_plan", { ...library, planFile: "plans", files, done: true });
    expect([ok, blockers.map(({ subject, location }) => [subject, location])]).toEqual([
      false,
      [["POST /api/fines", "plans/fines.md:1"]],
    ]);
  });

  test.each([[{}], [{ plan, planFile: "plan.md" }]])("needs exactly one plan: %j", async (input) => {
    const { message } = await mcp.refusal("validate_plan", { ...library, ...input });
    expect(message).toBe("give one of `plan` and `planFile`");
  });
});

describe("validate_code", () => {
  const files = { "web/src/fines.ts": 'export const fines = () => fetch("/api/fines");' };

  test("passes the example, and blocks a call that leads nowhere", async () => {
    expect(await mcp.ask("validate_code", library)).toMatchObject({
      ok: true,
      blockers: [],
      summary: { callsChecked: 3 },
    });
    const { ok, blockers } = await mcp.ask("validate_code", { ...library, files });
    expect([ok, blockers.map(({ subject, location }) => [subject, location])]).toEqual([
      false,
      [["GET /api/fines", "web/src/fines.ts:1"]],
    ]);
  });

  test("a filter hides findings but does not change the verdict", async () => {
    expect(await mcp.ask("validate_code", { ...library, files, under: ["./web/src/fine", "api/"] })).toMatchObject({
      ok: false,
      blockers: [],
      notes: ["The filters hide 1 of 1 blockers."],
    });
  });
});

describe("the DSL", () => {
  const entry = example("agent-team/agent-contracts.yaml");

  test("is valid and clean in the example", async () => {
    expect(await mcp.ask("validate_dsl", { ...team, lint: true, strict: true })).toEqual({ ok: true, diagnostics: [] });
  });

  test("is not linted while it is invalid", async () => {
    const files = { "agent-contracts.yaml": entry.replace("target_agent: reviewer", "target_agent: reveiwer") };
    const { ok, diagnostics, notes } = await mcp.ask("validate_dsl", { ...team, lint: true, files });
    expect([ok, diagnostics.map(({ path }) => path), notes]).toEqual([
      false,
      ["tasks.review-change.target_agent"],
      ["The lint rules were not run, since the DSL is not valid."],
    ]);
  });

  test("gets the lint rules' findings only when they are asked for", async () => {
    const files = {
      "agent-contracts.yaml": entry.replace(
        "\n        - { guardrail: no-secrets, severity: critical, action: block }",
        " []",
      ),
    };
    expect(await mcp.ask("validate_dsl", { ...team, strict: true, files })).toEqual({ ok: true, diagnostics: [] });
    const { ok, diagnostics } = await mcp.ask("validate_dsl", { ...team, strict: true, lint: true, files });
    expect([ok, diagnostics.map(({ path }) => path)]).toEqual([false, ["guardrails.no-secrets"]]);
  });

  test("checks a payload against its handoff type", async () => {
    const check = (payload) => mcp.ask("check_handoff_payload", { ...team, type: "review-result", payload });
    expect(await check({ summary: "Fine", verdict: "approve" })).toEqual({ ok: true, problems: [] });
    const { ok, problems } = await check({ verdict: "aprove" });
    expect([ok, problems.map(({ message }) => message)]).toEqual([
      false,
      ["`summary` is required", '`verdict` must be one of approve, revise, not "aprove"'],
    ]);
  });

  test("names the nearest handoff type to an unknown one", async () => {
    const { code, hint } = await mcp.refusal("check_handoff_payload", { ...team, type: "review-reslt", payload: {} });
    expect([code, hint]).toEqual(["handoff-type-not-found", expect.stringContaining("review-result")]);
  });
});

test("lint_commands passes the example", async () => {
  expect(await mcp.ask("lint_commands", { project: "agent-commands" })).toMatchObject({
    ok: true,
    summary: { preset: "contract", commands: 1, agents: 1 },
    diagnostics: [],
  });
});

test("harness_gate says which commands it left out", async () => {
  const { diagnostics, ...gate } = await mcp.ask("harness_gate", { project: "notes-feature", prd: "prd.md" });
  expect(places(diagnostics)).toEqual([]);
  expect(gate).toEqual({
    ok: true,
    slug: "notes",
    hasContract: true,
    notes: ["4 commands did not run. Run `x-harness check` before calling the feature done."],
    deferred: ["RG-build", "RG-migrate", "RG-boot", "RG-smoke"],
    passed: ["SG-bound"],
  });
});

test.each([
  ["a misspelt argument", "extract_schema", { tabel: ["loans"] }, "tabel"],
  ["a wrong type", "extract_api", { paths: "api" }, "paths"],
  ["a stage that runs commands", "harness_gate", { stage: "qa" }, "stage"],
  ["a request to write", "lint_commands", { fix: true }, "fix"],
  ["a request to accept findings", "validate_code", { updateBaseline: true }, "updateBaseline"],
])("refuses %s", async (_, name, input, word) => {
  expect(await mcp.refusal(name, input)).toMatch(new RegExp(`^Input validation error.*${word}`, "s"));
});

test("calls that overlap keep their own answers", async () => {
  const projects = ["lending-library", "library-db", "notes-feature"];
  const ask = (project) => mcp.ask("extract_schema", { project, namesOnly: true });
  const together = await Promise.all(projects.map(ask));
  for (const [index, project] of projects.entries()) expect(together[index]).toEqual(await ask(project));
});
