import { scopeOfPlan } from "@x/seam-validator";
import { describe, expect, test } from "vitest";
import { SHOP, WITH_CLIENTS, findings, handoff } from "./project.js";

const fence = (language: string, code: string) => `\`\`\`${language}\n${code}\n\`\`\``;

describe("columns", () => {
  const check = async (line: string) =>
    findings(await handoff("db", `- Read \`orders.id\`\n\n${line}`, { files: WITH_CLIENTS }));

  test.each([
    "- Select orders where `paid_on` is null",
    "- Fill `paid_on` on orders",
    "- **orders**: `status`, `paid_on`",
    "- In the `orders` table, stamp `paid_on` at checkout",
    "- Update `orders` set `paid_on` = today",
    "- Settle it by setting `paid_on` on `orders`",
    "- `orders` → `paid_on` holds the day",
    "- Skip orders without `orders.paid_on`",
    "- Set `orders.paid_on` from the request",
    "- Without an `orders.paid_on`, the export fails",
    "- Check the `orders.paid_on` flag",
    "- Reject it when `orders.paid_on` is missing",
    "- Change `orders.paid_on` to `null`",
    "- Run `SELECT [o].[paid_on] FROM [dbo].[orders] AS [o]`",
    fence("ts", "db('orders').where({ id }).update({ paid_on: now })"),
  ])("blocks: %s", async (line) => {
    expect(await check(line)).toEqual(["!column-missing orders.paid_on"]);
  });

  test.each([
    ["- Read `orders.create_time`", ["!column-missing orders.create_time -> created_at"]],
    ["- Read the `Tier` property of the `Customer` entity", ["!column-missing Customer.Tier"]],
    ["- The `orders` table has a `token` column", ["!column-missing orders.token"]],
    ["- The DB agent added a `refunds` table; write to it", ["!table-missing refunds"]],
    ["- Read from `refunds` (new table)", ["!table-missing refunds"]],
    ["- Fill the coupon column of `orders`", ["unverifiable orders.coupon"]],
    ["- Sort by the timestamp column of `orders`", ["unverifiable orders.timestamp"]],
    ["- Add a test asserting `orders.coupon` is absent", ["unverifiable orders.coupon"]],
    ["- `customers.full_name` → `customers.display_name`", ["unverifiable customers.full_name -> display_name"]],
  ])("%s", async (line, expected) => {
    expect(await check(line)).toEqual(expected);
  });

  test.each([
    "- Read `tabName` from `useParams`, then list `orders`",
    "- Add `orders.Service` and `orders.NewStore`, return `orders.ErrNotFound`, mount `order.middleware`",
    "- Use `Orders.AsNoTracking`, and require `Orders.Manage`",
    "- Configure `order.secret` and `order.cookie`",
    "- Implement `overlapping` in `OrderRepository`, call `flush` on `orders`, add a `toDto` on `Order`",
    "- Write `orders` (`id`, `status`, no FK)",
    "- Run `select o from Order o join fetch o.buyer b where b.email = :email`",
    fence("cs", "_db.Orders.Select(o => new { Key = o.Id }).Where(o => o.Key > 1);"),
    fence("ts", "db('orders').join('customers', 'customers.id', 'customer_id').where({ email })"),
  ])("raises nothing: %s", async (line) => {
    expect(await check(line)).toEqual([]);
  });

  test("a summary's added column is tied to its table", async () => {
    const result = await handoff("db", ["Read `orders.id`"], { summary: "Added `status` and `paid_on` to `orders`." });
    expect(findings(result)).toEqual(["summary-unknown orders.paid_on"]);
  });

  test("a query that joins hundreds of tables has only its qualified columns checked", async () => {
    const joins = Array.from({ length: 300 }, (_, index) => `JOIN orders o${index} ON true`).join("\n");
    expect(await check(fence("sql", `SELECT tier, o7.coupon FROM orders ${joins}`))).toEqual([
      "!column-missing orders.coupon",
    ]);
  });

  test("no-break spaces are spaces", async () => {
    const plan = "## Backend\n- Read `orders.coupon`\n## Frontend\n- Show `orders.badge`".replaceAll(" ", "\u00a0");
    const result = await handoff("db", scopeOfPlan({ plan, checkpoint: "db-backend" }));
    expect(findings(result)).toEqual(["!column-missing orders.coupon"]);
  });

  test("a very long paragraph is read to its end, and its lines are kept", async () => {
    const plan = `${"Read `orders.id` once more.\n".repeat(400)}Do not use \`orders.fax\`. Read \`orders.coupon\`.`;
    const { blockers } = await handoff("db", plan);
    expect(blockers.map(({ subject, scopeLine }) => [subject, scopeLine])).toEqual([["orders.coupon", 401]]);
  });
});

describe("requests", () => {
  const files = { ...SHOP, "specs/login/plan.md": "" };
  const check = async (line: string) =>
    findings(await handoff("api", `- Load \`GET /api/orders\`\n\n${line}`, { files }));

  test.each([
    "- axios.put('/api/orders/7', form)",
    "- fetch('/api/orders/7', { method: 'PUT' })",
    "- Endpoint: `/api/orders/7` (method: PUT)",
    "- Method: PUT\n- URL: `/api/orders/7`",
    "- Save\n  - Path: `/api/orders/7`\n  - Method: `PUT`",
    "- Issue a put to `/api/orders/7`",
    "- put /api/orders/7",
    "- `client.put(\\`/api/orders/7\\`)`",
    "- Consider a 409 from `PUT /api/orders/7` a conflict",
    "- The Remove button calls `PUT /api/orders/7`",
    "- Delete handler calls `PUT /api/orders/7`",
    "- Deleting a row triggers a call to `PUT /api/orders/7`",
    "- Implement delete function that calls `PUT /api/orders/7`",
    "- Remove the spinner once the call to `PUT /api/orders/7` resolves",
    "- Delete the note with a call to `PUT /api/orders/7`",
    "- Replace the old helper with one that calls `PUT /api/orders/7`",
    "- Test that `PUT /api/orders/7` returns 404 for another buyer",
    fence("ts", "build.mutation({ query: (body) => ({ url: '/api/orders/7', method: 'PUT', body }) })"),
    fence("vue", "<template><p /></template>\n<script setup>\naxios.put('/api/orders/7')\n</script>"),
    fence("cs", 'await http.PutAsJsonAsync("api/orders/7", form);'),
  ])("blocks: %s", async (line) => {
    expect(await check(line)).toEqual(["!method-mismatch PUT /api/orders/7 -> PATCH /api/orders/{id}"]);
  });

  test.each([
    ["- Call Stripe's `POST /v1/charges`", ["unverifiable POST /v1/charges"]],
    ["- Mock `GET /api/coupons` until it ships", ["unverifiable GET /api/coupons"]],
  ])("%s", async (line, expected) => {
    expect(await check(line)).toEqual(expected);
  });

  test.each([
    "- Add a test that `GET /api/coupons` returns 404",
    "- Verify that `GET /api/coupons` now responds with `404 Not Found`",
    "- Expect a 404 from `GET /api/coupons`",
    "- Once the backend adds `GET /api/coupons`, enable the button",
  ])("only warns: %s", async (line) => {
    expect(await check(line)).toEqual(["unverifiable GET /api/coupons"]);
  });

  test.each([
    "- Call out the price, $2/mo, and the +/- buttons",
    "- Cover PATCH activate/deactivate",
    "- Call the `.../orders/{id}/status` helper",
    "- Fetch `OrderState`/the cached copy",
    "- Read it from /specs/login",
    "- Submit, then `/thanks` is shown",
    "- On 401 from the API send the user to `/signin`",
    "- The dev server runs on http://localhost:5173/orders/new",
    "- Use the Canvas API to crop it",
    "- Mirror `OrderDto.cs` in `order.service`",
    fence("text", "src/\n└── auth.ts   # POST /login"),
  ])("raises nothing: %s", async (line) => {
    expect(await check(line)).toEqual([]);
  });
});
