import { describe, expect, test } from "vitest";
import { SHOP, findings, handoff } from "./project.js";

const fence = (language: string, code: string) => `\`\`\`${language}\n${code}\n\`\`\``;

describe("columns", () => {
  const check = async (line: string, files = SHOP) =>
    findings(await handoff("db", `- Read \`orders.id\`\n\n${line}`, { files }));

  test.each([
    ["- Sort by `Order#paidOn`, then `Order#isLarge`", "Order.paidOn"],
    ["- Export `orders.{id, paid_on,status}`", "orders.paid_on"],
    ["- The orders table has status, total_cents and paid_on columns", "orders.paid_on"],
    ["- Orders table has: status, paid_on", "Orders.paid_on"],
    ["- Add `paid_on` (date, nullable) to the `orders` table", "orders.paid_on"],
    ["- The user sessions table has token and seen_at columns", "user_sessions.seen_at"],
  ])("blocks: %s", async (line, subject) => {
    expect(await check(line)).toEqual([`!column-missing ${subject}`]);
  });

  test.each([
    "- Add the i18n keys `order.paid` and `order.late`",
    '- Answer with `t("orders.tooLate")`',
    "- `orders` (id, status, timestamps)",
    "- orders: idx_orders_status (status), idx_orders_day (created_at)",
    "- Call the table `orders` (snake_case plural)",
    "- The `orders` table (PostgreSQL) has TypeORM entities",
    '- For `orders`:\n  - Drag the card to the "Paid" column',
    "- Ship order.jar",
    "- Call `load<UserSession[]>(url)` and set `isReady`",
    "- Put `@Optional()` on `order` and `giftNote`",
    fence("ts", "page.orders.getByRole('row').filter({ hasText: 'Paid' })"),
    "- Run `UPDATE orders SET status = 'paid' WHERE id = <some_id>`",
    fence("ts", "model Basket {\n  id String\n  order String\n}"),
    fence("ts", "expect(prisma.order.groupBy).toHaveBeenCalled()"),
    fence("tsx", "const badge = <Badge text={order.badge} />"),
  ])("finds nothing: %s", async (line) => {
    expect(await check(line)).toEqual([]);
  });

  test.each([
    ["order.lines", "// order.lines is to come", "!column-missing order.lines"],
    ["orders.tier", 'run("SELECT orders.tier FROM orders");', "!column-missing orders.tier"],
    ["customer.fax", "send(customer.fax);", "!column-missing customer.fax"],
  ])("%s, in a project that has %j", async (name, code, finding) => {
    expect(await check(`- Read \`${name}\``, { ...SHOP, "src/basket.js": code })).toEqual([finding]);
  });

  test("with no models, a relation may go through a table that is named for both ends", async () => {
    const files = {
      "1.sql": `CREATE TABLE carts (id int PRIMARY KEY); CREATE TABLE tags (id int PRIMARY KEY);
CREATE TABLE cart_items (cart_id int REFERENCES carts); CREATE TABLE cart_tags (cart_id int REFERENCES carts, tag_id int REFERENCES tags);`,
    };
    const result = await handoff("db", "- Load `Cart.items`, `Tag.carts` and `Cart.notes`", { files, artifacts: [] });
    expect(findings(result)).toEqual(["!column-missing Cart.notes"]);
  });

  test("a table in a file of models is not called new", async () => {
    const files = { "schema.prisma": "model Order {\n  id Int @id\n}" };
    const result = await handoff("db", "- Read `Order.id`", { files, artifacts: ["schema.prisma"] });
    expect(result.enrichedContextForNext).toContain("\nTable `Order`");
  });
});

describe("requests", () => {
  const check = async (plan: string) => findings(await handoff("api", plan));

  test.each([
    ["- Call `POST /login`", []],
    ["- Save with `PATCH /:id`", []],
    ["Under `/api/orders`:\n- Call `POST /:id/refund`", ["!endpoint-missing POST /:id/refund"]],
    ["- Use `GET/PATCH /api/orders`", []],
    ["- Use `PATCH /api/orders`", ["unverifiable PATCH /api/orders -> GET /api/orders"]],
    ["- Use `GET/PUT /api/orders`", ["!method-mismatch PUT /api/orders -> GET /api/orders"]],
    ["- Fetch `/api/auth`", ["!endpoint-missing /api/auth -> GET /api/auth/me"]],
  ])("a path that is cut short: %j", async (plan, expected) => {
    expect(await check(plan)).toEqual(expected);
  });

  test("a path in the project's `api` folder is no request", async () => {
    const files = { ...SHOP, "api/jobs/README.md": "" };
    const plan = "- See `api/jobs` and `api/jobs/mail`\n- Fetch `/api/jobs/next`";
    expect(findings(await handoff("api", plan, { files }))).toEqual(["!endpoint-missing /api/jobs/next"]);
  });

  test.each([
    "- The backend has its guard on /api/auth",
    "- Run `curl -o /dev/null -b /tmp/jar http://localhost:3000/api/orders`",
    "- Set `DATABASE_URL=postgresql://me:pw@localhost:5432/shop` for the server",
    "- Then call `finish()` → `/home`",
    "- 呼叫 GET /api/orders（全部）",
    "- Run `cd backend && npm test` using the backend fixtures",
    "- `getLabel()` gives the text",
    "- `useOrders()` returns `{ orders, isLoading }`",
    '- Show "due in {n} days"',
    "## Header\n- Show the `title`",
    fence("ts", "app.use('/api/auth', auth); allow('/api/**');"),
    fence("bash", 'cp "${BACKUPS}/shop.db" "${DATA}/shop.db"'),
    "| Method | Path | Kinds |\n|-|-|-|\n| GET | /api/orders | `open` / `paid` |",
  ])("finds nothing: %s", async (line) => {
    expect(await check(`- Load \`GET /api/orders\`\n\n${line}`)).toEqual([]);
  });
});
