import { scopeOfPlan } from "@x/seam-validator";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findings, handoff } from "./project.js";

const linesOf = async (plan: string) =>
  (await handoff("db", plan)).blockers.map(({ subject, scopeLine }) => `${subject}:${scopeLine}`);

test("front matter gives its values, and not its keys, comments or patterns", async () => {
  const plan = `---
tables:
  - "Uses the \`orders\` table"
must_hold:
  # orders.remark
  facts:
    - "The export reads orders.coupon"
  pattern: "orders.search_me"
---
Read \`orders.id\``;
  // Twice, since a pattern that kept its place would miss the second.
  for (const own of [plan, plan]) expect(findings(await handoff("db", own))).toEqual(["!column-missing orders.coupon"]);
  expect(await linesOf(plan)).toEqual(["orders.coupon:7"]);
});

test("Markdown inside tags is read at any indentation, with its lines kept", async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(12), fc.constantFrom(" ", "\t"), async (depth, space) => {
      const body = ["- Do not use `orders.a`", "- Read `orders.b`", "```sql", "SELECT c FROM orders", "```"];
      const plan = ['<task kind="auto">', "<do>", ...body.map((line) => space.repeat(depth) + line), "</do>"];
      const text = [...plan, "  <name>Drop `orders.d`</name>", "  <end>`orders.e` is set</end>", "</task>"].join("\n");
      expect(await linesOf(text)).toEqual(["orders.b:4", "orders.c:6", "orders.e:10"]);
    }),
    { seed: 7, numRuns: 25 },
  );
});

describe("a plan that goes task by task", () => {
  const tasks = "## Tasks\n- Read `orders.a` when the export starts\n- Write `orders.b` when the export has ended\n";
  const check = async (plan: string) =>
    (await handoff("db", scopeOfPlan({ plan, checkpoint: "db-backend" }))).blockers.map(({ subject }) => subject);

  test.each([
    "## Checks\n- Backend tests: all pass",
    "## Notes\n### Dev server\nStart it.",
    "## Database notes\nNone.",
    "## Task 3: frontend badge\nShow `orders.c`.",
  ])("is read whole, less the other layer, beside %j", async (rest) => {
    expect(await check(`# Export\n${tasks}${rest}`)).toEqual(["orders.a", "orders.b"]);
  });

  test("is not cut short by a label or its own title", async () => {
    expect(await check("# Export UI\nClient notes:\n\n- Read `orders.a`")).toEqual(["orders.a"]);
  });

  test("is read along with a section that is plainly the layer's", async () => {
    expect(await check(`# Export\n${tasks}## Backend scope\n- \`orders.c\``)).toEqual([
      "orders.a",
      "orders.b",
      "orders.c",
    ]);
  });
});
