import { validatePlan } from "@x/seam-validator";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { PARCELS, check, fence, outcome, plan } from "./parcels.js";

const seams = (...lines: string[]) => fence("seams", lines.join("\n"));
const withRoute = (route: string) => ({ "server/app.ts": `${PARCELS["server/app.ts"]}\napp.${route};` });

describe("what a plan builds is planned before the work, and must exist after it", () => {
  const COLUMN = { "migrations/2.sql": "ALTER TABLE parcels ADD insured_cents int;" };
  const TABLE = { "migrations/2.sql": "CREATE TABLE claims (id int);" };
  const ROUTE = withRoute('post("/api/claims", claim)');

  test.each([
    ["Add `parcels.insured_cents`.", "parcels.insured_cents", "column", COLUMN],
    ["Add an `insured_cents` column to the `parcels` table.", "parcels.insured_cents", "column", COLUMN],
    [fence("sql", "ALTER TABLE parcels ADD COLUMN insured_cents int;"), "parcels.insured_cents", "column", COLUMN],
    [seams("creates parcels.insured_cents"), "parcels.insured_cents", "column", COLUMN],
    ["Create the `claims` table.", "claims", "table", TABLE],
    ["### New table: `claims`", "claims", "table", TABLE],
    [seams("creates claims"), "claims", "table", TABLE],
    ["Expose `POST /api/claims`.", "POST /api/claims", "endpoint", ROUTE],
    ["Add these endpoints:\n\n| Method | Path |\n|-|-|\n| POST | /api/claims |", "POST /api/claims", "endpoint", ROUTE],
    [`In \`server/app.ts\`:\n${fence("ts", 'app.post("/api/claims", claim);')}`, "POST /api/claims", "endpoint", ROUTE],
    [seams("creates POST /api/claims"), "POST /api/claims", "endpoint", ROUTE],
    [
      "Add `GET /api/parcels/overdue`.",
      "GET /api/parcels/overdue",
      "endpoint",
      withRoute('get("/api/parcels/overdue", late)'),
    ],
    ["Add `GET /api/settings`.", "GET /api/settings", "endpoint", withRoute('get("/api/settings", all)')],
  ])("%j", async (text, name, kind, files) => {
    expect(await check(text)).toEqual([`+${name}`]);
    const { blockers, warnings, planned } = await plan(text, { done: true });
    expect([blockers.map((finding) => `${finding.check} ${finding.subject}`), warnings, planned]).toEqual([
      [`${kind}-missing ${name}`],
      [],
      [],
    ]);
    expect(await plan(text, { done: true, files })).toMatchObject({
      status: "passed",
      verified: expect.arrayContaining([name]),
    });
  });
});

describe("a later task that contradicts an earlier one blocks", () => {
  test("in a route", async () => {
    const text = "Add `POST /api/parcels/:id/claim`.\n\nThe button calls `POST /api/parcels/:id/claims`.";
    expect(await check(text)).toEqual([
      "!endpoint-missing POST /api/parcels/:id/claims -> POST /api/parcels/:id/claim",
      "+POST /api/parcels/:id/claim",
    ]);
  });

  test("in a query for a column that it has renamed", async () => {
    const steps = ["SELECT status FROM parcels;", "ALTER TABLE parcels RENAME COLUMN status TO state;"].map((sql) =>
      fence("sql", sql),
    );
    const renamed = { done: true, files: { "migrations/2.sql": "ALTER TABLE parcels RENAME COLUMN status TO state;" } };
    expect(await check(steps.join("\n"))).toEqual(["+parcels.state"]);
    expect(await check(steps.join("\n"), renamed)).toEqual([]);
    expect(await check(steps.toReversed().join("\n"))).toEqual([
      "!column-missing parcels.status -> state",
      "+parcels.state",
    ]);
  });

  test("and the evidence is the plan's own line", async () => {
    const { blockers } = await plan(
      `${fence("sql", "CREATE TABLE claims (\n  id int,\n  reason text\n);")}\nSave \`claims.reasons\`.`,
    );
    expect(blockers).toMatchObject([{ location: "plan:7", dbArtifact: "plan:4" }]);
  });

  test("in a method", async () => {
    const text = "Add `POST /api/claims`.\n\nThe button calls `PUT /api/claims`.";
    expect(await check(text)).toEqual(["!method-mismatch PUT /api/claims -> POST /api/claims", "+POST /api/claims"]);
  });

  test("in a query against a model", async () => {
    const model = fence("prisma", "model Claim {\n  id Int @id\n  reason String\n}");
    const query = fence("ts", "await prisma.claim.findMany({ where: { reasons: text } });");
    const { blockers } = await plan(`${model}\n\n${query}`);
    expect(blockers.map(({ subject, suggestion, location }) => [subject, suggestion, location])).toEqual([
      ["Claim.reasons", "reason", "plan:9"],
    ]);
  });
});

test("a plan that adds a page does not thereby build what the page calls", async () => {
  const text =
    "Add the route in `web/App.tsx`, with `web/pages/Late.tsx` and `web/api/late.ts`.\n\nThe page calls `GET /api/late-parcels`.";
  expect(await check(text)).toEqual(["!endpoint-missing GET /api/late-parcels"]);
});

test("another router's route is no proof that a route was built", async () => {
  const files = {
    "server/app.ts": `${PARCELS["server/app.ts"]}\napp.delete("/api/shops/:id", drop);\nconst router = express.Router();\napp.use("/api/claims", router);`,
  };
  const code = fence("ts", 'router.delete("/:id", drop);');
  expect(await plan(code, { files, done: true })).toMatchObject({ status: "enriched", verified: [] });
  const { blockers } = await plan(`In \`server/app.ts\`:\n${code}`, { files, done: true });
  expect(blockers.map(({ subject }) => subject)).toEqual(["DELETE /api/claims/{id}"]);
});

test("a route with a section to itself may be planned", async () => {
  const text = "### GET /api/claims\nLists them.";
  expect([await check(text), await check(text, { done: true })]).toEqual([
    ["unverifiable GET /api/claims"],
    ["!endpoint-missing GET /api/claims"],
  ]);
});

test("a migration's rollback does not undo what is planned", async () => {
  const sql = fence(
    "sql",
    "ALTER TABLE parcels ADD COLUMN lost_at date;\n-- down\nALTER TABLE parcels DROP COLUMN lost_at;",
  );
  expect(await check(`${sql}\nRun \`SELECT lost_at FROM parcels\`.`)).toEqual(["+parcels.lost_at"]);
  expect(await check(sql, { done: true })).toEqual(["!column-missing parcels.lost_at"]);
});

test("what the plan says exists is not taken for something that it builds", async () => {
  expect(await check("Add the new endpoints. Call `GET /api/late`.")).toEqual(["unverifiable GET /api/late"]);
  expect(await check("Add the new endpoints. Extend `GET /api/late`.")).toEqual(["!endpoint-missing GET /api/late"]);
});

test("a project with no schema or routes yet is fine", async () => {
  const text = `${fence("sql", "CREATE TABLE notes (id int);")}\n\nAdd \`GET /api/notes\`, which reads \`notes.id\`.`;
  const result = await validatePlan({ text, files: { "README.md": "" } });
  expect([result.status, outcome(result)]).toEqual(["passed", ["+notes", "+notes.id", "+GET /api/notes"]]);
});

test("a plan that names nothing does not pass", async () => {
  expect(outcome(await plan("Tidy up the service."))).toEqual(["unverifiable plan"]);
});

test.each([
  ["1.3.story.md", "Call `GET /api/refunds`, from Epic 4.", false],
  ["4.3.story.md", "Call `GET /api/refunds`, from Epic 4.", true],
  ["02-01-PLAN.md", "Call `GET /api/refunds` (Phase 3).", false],
  ["plan.md", "Call `GET /api/refunds` (Phase 3).", true],
  ["1.3.story.md", "- `GET /api/refunds` lists them\n- `GET /api/parcels` lists these (Story 2.1)", false],
])("in %s, whether %j blocks is %s", async (path, text, blocks) => {
  expect(await check(text, { path })).toEqual([`${blocks ? "!endpoint-missing" : "unverifiable"} GET /api/refunds`]);
});

test.each([
  "Use Postman or curl to POST /api/shops/1/labels/2/print.",
  "Switch the `Float` fields on `parcels` to decimals.",
  "Change every monetary `Float` column on `parcels`.",
  "Deleting cascades: `shops` → `shop_notes`.",
  "Gate the page on `shops.manage`.",
  "Call `GET /api/parcels`; the `useParcels()` hook returning `{ parcels, isLoading }` wraps it.",
  "For the `parcels` table, run `ALTER POLICY shop_isolation ON parcels`.",
])("nothing is missing from the finished plan %j", async (text) => {
  const files = { "server/roles.ts": 'export const ADMIN = ["shops.manage"];' };
  expect(await check(text, { done: true, files })).toEqual([]);
});

test.each([
  ["Alternative: create `GET /api/late` if cleaner.", "GET /api/late"],
  ["Record the removal of `shops.email`.", "shops.email"],
])("a finished plan only warns of %j", async (text, name) => {
  expect(await check(text, { done: true })).toEqual([`unverifiable ${name}`]);
});

test("a name that ends as the project's files do is a file", async () => {
  expect(await check("Edit `parcels.eta`.")).toEqual(["!column-missing parcels.eta"]);
  expect(await check("Edit `parcels.eta`.", { files: { "views/layout.eta": "" } })).toEqual([]);
});

describe("a seams fence", () => {
  test("works in any language, and overrides the prose", async () => {
    const text = `Wir haben \`parcels.rabatt\` verworfen. Do not use \`parcels.lost_at\`. Add \`GET /api/late\`.\n\n${seams(
      "ignore parcels.rabatt  # verworfen",
      "",
      "uses parcels.lost_at",
      "uses GET /api/late",
      "uses GET /api/parcels/:id",
      "creates POST /api/claims",
    )}`;
    const result = await plan(text);
    expect(outcome(result)).toEqual([
      "!column-missing parcels.lost_at",
      "!endpoint-missing GET /api/late",
      "+POST /api/claims",
    ]);
    expect(result).toMatchObject({
      verified: ["GET /api/parcels/{id}"],
      excluded: [{ subject: "parcels.rabatt", reason: "ignored" }],
    });
  });

  test("that ignores a table ignores its columns", async () => {
    expect(await check(`Read \`parcels.lost_at\`.\n\n${seams("ignore parcels")}`)).toEqual([]);
  });

  test("is suggested by a blocker from prose", async () => {
    const [blocker] = (await plan("Read `parcels.lost_at`.")).blockers;
    expect(blocker?.hint).toContain("write `creates parcels.lost_at` or `ignore parcels.lost_at` in a `seams` fence");
  });

  test.each([
    "Call `GET /api/late`.",
    "Fetch `/api/late`.",
    "Read `Parcel.lostAt`.",
    "Write to the new `claims` table.",
  ])("takes the line that a blocker suggests: %s", async (text) => {
    const [blocker] = (await plan(text, { done: true })).blockers;
    expect(await check(`${text}\n\n${seams(`ignore ${blocker?.subject}`)}`, { done: true })).toEqual([]);
  });

  test.each(["needs parcels", "uses", "uses GET parcels", "uses parcels.id parcels.status", "creates FETCH /a"])(
    "refuses the line %j",
    async (line) => {
      await expect(plan(`Intro\n\n${seams("uses parcels", line)}`, { path: "p.md" })).rejects.toMatchObject({
        code: "input-invalid",
        message: `p.md:5: cannot read this line of a \`seams\` fence: ${line}`,
      });
    },
  );

  test("sorts every name exactly, whatever the order of its lines", async () => {
    const REAL = ["parcels.status", "shops", "GET /api/parcels"];
    const names = fc.shuffledSubarray(
      [...REAL, "parcels.lost_at", "claims", "PUT /api/claims", "DELETE /api/parcels"],
      { minLength: 1 },
    );
    const verbs = fc.array(fc.constantFrom("uses", "creates", "ignore"), { minLength: 7, maxLength: 7 });
    await fc.assert(
      fc.asyncProperty(names, verbs, fc.boolean(), async (chosen, verb, done) => {
        const result = await plan(seams(...chosen.map((name, index) => `${verb[index]} ${name}`)), { done });
        const sortOf = (name: string, index: number) =>
          verb[index] === "ignore"
            ? "excluded"
            : REAL.includes(name)
              ? "verified"
              : verb[index] === "creates" && !done
                ? "planned"
                : "blockers";
        for (const sort of ["excluded", "verified", "planned", "blockers"] as const) {
          const found = result[sort].map((entry) => (typeof entry === "string" ? entry : entry.subject));
          expect(found.toSorted(), sort).toEqual(
            chosen.filter((name, index) => sortOf(name, index) === sort).toSorted(),
          );
        }
      }),
      { seed: 7, numRuns: 40 },
    );
  });
});

describe("bad input", () => {
  test.each([
    ["comment", "<!-- note"],
    ["fence", "```ts"],
  ])("an unclosed %s warns at its line, and hides nothing", async (kind, opening) => {
    const result = await plan(`- Show \`shops.name\`\n${opening}\n- Move \`parcels.due_date\``, { path: "p.md" });
    expect(outcome(result)).toEqual(["!column-missing parcels.due_date", "unverifiable p.md"]);
    expect(result.warnings[0]).toMatchObject({
      location: "p.md:2",
      message: expect.stringContaining(`A ${kind} that opens on line 2`),
    });
  });

  test.each(["", " \n", "<!-- to do -->"])("the empty plan %j is refused", async (text) => {
    await expect(plan(text, { path: "p.md" })).rejects.toMatchObject({
      code: "input-invalid",
      message: "p.md: is empty",
    });
  });

  test("any text gives findings on lines that the plan has", async () => {
    const pieces =
      "` ```\n ```sql\n ```ts\n ```prisma\n \n <!-- --> ~~ | ( ) { } . , ; ' parcels parcels.x CREATE ALTER TABLE ADD model Add GET /api/ ${ fetch( app.get(\" column é".split(
        " ",
      );
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.constantFrom(...pieces, " ", "\n- "), { maxLength: 40 }),
        fc.boolean(),
        async (parts, done) => {
          const text = `Start\n${parts.join("")}`;
          const { blockers, warnings, status } = await plan(text, { done });
          for (const { location } of [...blockers, ...warnings].filter((finding) =>
            finding.location.startsWith("plan:"),
          ))
            expect(Number(location.slice(5))).toBeLessThanOrEqual(text.split("\n").length);
          expect(status === "blocked").toBe(blockers.length > 0);
        },
      ),
      { seed: 7, numRuns: 60 },
    );
  });
});

describe("a folder is one plan", () => {
  const folder = (files: Record<string, string>, done = false) =>
    validatePlan({ path: "specs/claims", files: { ...PARCELS, ...files }, done });
  const UNIT = {
    "specs/claims/data-model.md": fence("sql", "CREATE TABLE claims (reason text);"),
    "specs/claims/contracts/api.yaml":
      "openapi: 3.0.0\ninfo: { title: Claims, version: '1' }\npaths:\n  /api/claims:\n    post:\n      responses: {}\n",
    "specs/claims/tasks.md":
      "- [ ] The form calls `POST /api/claims` to save `claims.reason`\n- [ ] Show `claims.amount`",
    "specs/claims/research.md": "We could call `GET /api/disputes`.",
  };

  test("whose files build on each other, less its research", async () => {
    const result = await folder(UNIT);
    expect(outcome(result)).toEqual([
      "!column-missing claims.amount",
      "+claims",
      "+claims.reason",
      "+POST /api/claims",
    ]);
    expect(result.blockers[0]?.location).toBe("specs/claims/tasks.md:2");
    expect(result.leftOut.map(({ location }) => location)).toEqual(["specs/claims/research.md"]);
  });

  test("whose contract is no proof that a route was built", async () => {
    const { blockers } = await folder(UNIT, true);
    expect(blockers.map(({ subject }) => subject)).toEqual(["claims", "POST /api/claims"]);
    const { "server/app.ts": _routes, ...withoutRoutes } = PARCELS;
    expect(
      (await validatePlan({ path: "specs/claims", files: { ...withoutRoutes, ...UNIT }, done: true })).verified,
    ).toEqual([]);
  });

  test("with no Markdown is refused", async () => {
    await expect(folder({ "specs/claims/a.txt": "" })).rejects.toMatchObject({
      message: "specs/claims: holds no Markdown plan",
    });
  });
});
