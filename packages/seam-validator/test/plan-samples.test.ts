import { validateHandoff } from "@x/seam-validator";
import { describe, expect, test } from "vitest";
import { PARCELS, check, fence, plan } from "./parcels.js";
import { findings } from "./project.js";

describe("a plan that builds what it uses", () => {
  test.each([
    [
      "## Task 1\nAdd the route `POST /api/parcels/:id/claim`.\n## Task 2\nThe button calls `POST /api/parcels/${id}/claim`.",
      ["+POST /api/parcels/:id/claim"],
    ],
    [
      `## Task 1\n${fence("sql", "ALTER TABLE parcels ADD COLUMN insured_cents int;")}\n## Task 2\nRead \`parcels.insured_cents\`.`,
      ["+parcels.insured_cents"],
    ],
    [
      `## Task 1\n${fence("sql", "CREATE TABLE claims (id serial, parcel_id int, reason text);")}\n## Task 2\nSave \`claims.reasons_text\`.`,
      ["!column-missing claims.reasons_text -> reason", "+claims", "+claims.id", "+claims.parcel_id", "+claims.reason"],
    ],
  ])("%j", async (text, expected) => {
    expect(await check(text)).toEqual(expected);
  });
});

describe("what does not block", () => {
  test.each([
    [
      "a later story",
      "- `POST /api/parcels/{id}/return` - send back (Story 7.2)",
      ["unverifiable POST /api/parcels/{id}/return -> POST /api/parcels"],
    ],
    ["a route's end", "The button calls POST /labels/:id/print.", []],
    [
      "a route less its parameter",
      "GET /api/settings gives the saved values; the route is GET /api/settings/:kind.",
      [],
    ],
    ["a probe", "Check the guard: `curl http://localhost:3000/api/whatever` returns 401.", []],

    ["a placeholder", 'Register handlers as mux.HandleFunc("GET /path", h).', []],
    [
      "a mounted library",
      "Sign-up posts to `POST /api/auth/sign-up/email`.",
      ["unverifiable POST /api/auth/sign-up/email"],
    ],
    [
      "an alternative",
      "Use GET /api/parcels/:id/label or GET /api/parcels/:id, whichever is simpler.",
      ["unverifiable GET /api/parcels/:id/label -> GET /api/parcels/{id}"],
    ],
    ["a WebSocket", "The backend has a WebSocket endpoint /ws for presence.", []],
    [
      "another port",
      fence("ts", "await fetch('http://localhost:8025/send', { method: 'POST' })"),
      ["unverifiable POST /send"],
    ],
    ["a glob", "Editing a draft leaves parcels.pickup_* unchanged.", []],
    ["an import list", "Create the file importing `withTransaction`, `PARCEL_COLUMNS`/`ParcelRow` from `./core`.", []],
    [
      "a computed field",
      `Add an \`accessLevel\` field to the response object.\n${fence("ts", "if (parcel.accessLevel) show();")}`,
      [],
    ],
    ["a client's base path", "`apiClient.get('/parcels')`", []],
    ["a library's base type", "`ParcelRepository extends JpaRepository<Parcel, Long>`", []],
    ["an error's body", "GET /api/parcels/:id without a token returns 401 with `{ code, message }`.", []],
    [
      "a translation key",
      fence(
        "tsx",
        "const parcel = await (await fetch(`/api/parcels/${id}`)).json();\nconst title = <h1>{t('parcel.card_title')}</h1>;",
      ),
      [],
    ],
  ])("%s", async (_, text, expected) => {
    expect(await check(text)).toEqual(expected);
  });

  test.each([
    ["The button calls POST /labels/:id/print.", ["POST /api/shops/{shop}/labels/{id}/print"]],
    ["Editing a draft leaves parcels.pickup_* unchanged.", ["parcels.pickup_mode", "parcels.pickup_slot"]],
    ["`apiClient.get('/parcels')`", ["GET /api/parcels"]],
  ])("%s is verified", async (text, verified) => {
    expect(await plan(text)).toMatchObject({ status: "passed", verified });
  });
});

describe("what is not missed", () => {
  test.each([
    [
      "In the parcels repository, order by `shipping_date` and filter on `shop_id`.",
      ["unverifiable parcels.shipping_date -> shipped_at"],
    ],
    [
      "Add `findLate()` to ParcelRepository: rows whose `shippedOn` is older than a week, by `trackingCode`.",
      ["unverifiable parcels.shippedOn -> shipped_at"],
    ],
    ["Set status='sent', shipped_on=NOW() on the parcel.", ["unverifiable parcels.shipped_on -> shipped_at"]],
    [
      fence("ts", "const table = this.tables.parcels;\ndb.select().from(table).where(eq(table.sentOn, day));"),
      ["!column-missing parcels.sentOn"],
    ],
    ["Call `GET /api/parcels/overdue`.", ["!endpoint-missing GET /api/parcels/overdue -> GET /api/parcels/{id}"]],
  ])("%s", async (text, expected) => {
    expect(await check(text)).toEqual(expected);
  });

  const wholePlan = (checkpoint: "db-backend" | "backend-frontend", nextAgentScope: string) =>
    validateHandoff({
      checkpoint,
      completedAgent: { artifacts: [] },
      nextAgentScope,
      scopeIsWholePlan: true,
      files: PARCELS,
    });

  test("a task after a tag that holds headings", async () => {
    const text =
      "<context>\n# Existing notes\n@a.sql\n# Database patterns\n@b\n</context>\n\n<task>\nRead `parcels.sent_at`\n</task>";
    expect(findings(await wholePlan("db-backend", text))).toEqual(["!column-missing parcels.sent_at"]);
  });

  test("a preamble, and the section that is left out is named", async () => {
    const text =
      "## Key references\nThe button will call `PUT /api/parcels/:id/flag`.\n## Task 1: Backend job\nRun it.\n## Task 2: Frontend button\nDraw it.";
    const result = await wholePlan("backend-frontend", text);
    expect(result.blockers.map(({ subject }) => subject)).toEqual(["PUT /api/parcels/:id/flag"]);
    expect(result.leftOut).toEqual([
      { title: "Task 1: Backend job", reason: "it is another layer's", location: "story-plan.md:3" },
    ]);
  });

  test("the context lists the missing endpoints and the nearest real ones", async () => {
    const { enrichedContextForNext } = await wholePlan("backend-frontend", "Call `GET /api/parcel`.");
    expect(enrichedContextForNext).toContain("- `GET /api/parcels`: response `ParcelDto[]` (server/app.ts:6)");
    expect(enrichedContextForNext).toContain("NOT found:\n- `GET /api/parcel`; the nearest is `GET /api/parcels`");
  });

  test("the context keeps a summary's true remark", async () => {
    const { enrichedContextForNext } = await validateHandoff({
      checkpoint: "db-backend",
      completedAgent: { artifacts: ["migrations"], contextForNext: "Added `parcels.lost_at`. All times are UTC." },
      nextAgentScope: "Read `parcels.id`",
      files: PARCELS,
    });
    expect(enrichedContextForNext).toMatch(
      /do not rely on:\n- `parcels.lost_at`\n\nThe previous agent's own notes:\n> All times are UTC.$/,
    );
  });

  test("a prefix that is never set is not the word undefined", async () => {
    const files = {
      "server/app.ts":
        'import express from "express";\nconst app = express();\nconst r = express.Router();\nr.get("/ping", ping);\nlet base;\napp.use(`${base}/api`, r);',
    };
    expect((await plan("Call `GET /undefined/api/ping`.", { files })).verified).toEqual([]);
  });
});
