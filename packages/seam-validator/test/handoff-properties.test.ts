import fc from "fast-check";
import { expect, test } from "vitest";
import { handoff } from "./project.js";

const files = { "1.sql": "CREATE TABLE orders (id int, total_cents int); CREATE TABLE user_sessions (token text);" };
const REAL = ["orders.id", "orders.total_cents", "Order.totalCents", "user_sessions.token", "userSession.Token"];
const FAKE = ["orders.coupon_code", "user_sessions.ip", "Order.shippedAt"];

const quote = fc.constantFrom("`", "", '"', "**");
const marker = fc.constantFrom("- ", "* ", "1. ", "- [ ] ", "", "> ");
const use = fc.constantFrom(
  "Read @.",
  "Sort by @, descending",
  "When @ is null, answer 404",
  "Copy the value into @ (see the ticket)",
);
const exclusion = fc.constantFrom("Do not use @.", "~~Read @~~", "@ is left to a later story");

test("a plan blocks on exactly the missing columns that it depends on, however it is laid out", async () => {
  const line = fc.record({
    name: fc.constantFrom(...REAL, ...FAKE),
    quote,
    marker,
    needed: fc.boolean(),
    use,
    exclusion,
  });
  await fc.assert(
    fc.asyncProperty(
      fc.array(line, { minLength: 1, maxLength: 6 }),
      fc.constantFrom("\n", "\r\n"),
      async (lines, eol) => {
        const plan = lines
          .map(
            (own) => own.marker + (own.needed ? own.use : own.exclusion).replace("@", own.quote + own.name + own.quote),
          )
          .join(eol + eol);
        const expected = new Set(
          lines.filter(({ name, needed }) => needed && FAKE.includes(name)).map(({ name }) => name),
        );
        expect(
          (await handoff("db", plan, { files, artifacts: [] })).blockers.map(({ subject }) => subject).sort(),
        ).toEqual([...expected].sort());
      },
    ),
    { seed: 7, numRuns: 300 },
  );
});

test.each(["db", "api"] as const)("any text gives findings on lines that the %s plan has", async (checkpoint) => {
  const pieces =
    "` `` ```\n ```sql\n ```ts\n \n -_ | ( ) { } . , ' \" orders orders.x SELECT FROM UPDATE SET GET /api/ ${ fetch( not column table new : é".split(
      " ",
    );
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...pieces, " ", "\n- "), { maxLength: 40 }), async (parts) => {
      const plan = `Start\n${parts.join("")}`;
      const { blockers, warnings, status } = await handoff(checkpoint, plan, { summary: plan });
      for (const { scopeLine = 1 } of [...blockers, ...warnings])
        expect(scopeLine).toBeLessThanOrEqual(plan.split("\n").length);
      expect(status === "blocked").toBe(blockers.length > 0);
    }),
    { seed: 7, numRuns: 150 },
  );
});
