import { expect, test } from "vitest";
import { findings, handoff, noted } from "./project.js";

const db = (line: string) => handoff("db", `- Read \`orders.id\`\n\n${line}`);
const api = (line: string) => handoff("api", `- Load \`GET /api/orders\`\n\n${line}`);

test.each([
  "- Do not use @",
  "Do not use:\n- @",
  "- Never read from @; it is gone",
  "- Make sure nothing references @",
  "- Remove the remaining references to @",
  "- Remove any legacy helper that constructed @",
  "- Finish the @ removal",
  "- Previously we read @",
  "- The backend has no @, so skip discounts",
  "- @ was dropped",
  "- @ no longer exists",
  "- Validate the old @ before saving the new one",
  "- In a follow-up story, add @",
  "- @ will be added in a later story",
  "- TODO (v2): read @",
  "| Action | Needs | Note |\n|---|---|---|\n| Refund | @ | later story |",
])("a cue lowers a blocker, and does not hide it: %j", async (line) => {
  expect(findings(await db(line.replace("@", "`orders.coupon`")))).toEqual(["unverifiable orders.coupon"]);
  expect(findings(await api(line.replace("@", "`GET /api/cart`")))).toEqual(["unverifiable GET /api/cart"]);
});

test.each([
  "- Build the backlog view from `orders.coupon`",
  "- List orders with no `orders.coupon`",
  "- `orders.coupon` was scrapped",
])("other words leave it a blocker: %s", async (line) => {
  expect(findings(await db(line))).toEqual(["!column-missing orders.coupon"]);
});

test.each([
  "- Read `orders.coupon` instead of `orders.voucher`",
  "- Replace `orders.voucher` with `orders.coupon`",
  "- Stop reading `orders.voucher` and use `orders.coupon`",
])("a cue bears on the name that it governs: %s", async (line) => {
  expect(findings(await db(line))).toEqual(["!column-missing orders.coupon", "unverifiable orders.voucher"]);
});

test("a renamed column beside its new name warns", async () => {
  expect(findings(await db("- Switch the mailer from `customers.full_name` to `customers.display_name`"))).toEqual([
    "unverifiable customers.full_name -> display_name",
  ]);
});

test("names that cues lower are one warning", async () => {
  const { warnings } = await db("- Do not use `orders.coupon`\n- `orders.voucher` was dropped");
  expect(warnings).toMatchObject([{ check: "unverifiable", subjects: ["orders.coupon", "orders.voucher"] }]);
});

test.each(["- Return a computed `order.margin`", "- Emit the `order.margin` event"])(
  "what the plan calls something else is listed: %s",
  async (line) => {
    const result = await db(line);
    expect([findings(result), noted(result)]).toEqual([[], ["order.margin"]]);
  },
);

test.each([
  ["- ~~Read `orders.coupon`~~", "struck-out"],
  ["## Out of scope\n- `orders.coupon`", "out-of-scope"],
  ["- Read `orders.coupon`\n```seams\nignore orders.coupon\n```", "ignored"],
])("structure excludes, and the name is listed: %j", async (line, reason) => {
  const result = await db(line);
  expect(findings(result)).toEqual([]);
  expect(result.excluded).toMatchObject([{ subject: "orders.coupon", reason }]);
});
