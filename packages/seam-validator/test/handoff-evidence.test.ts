import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SHOP, findings, handoff, noted } from "./project.js";

const fence = (language: string, code: string) => `\`\`\`${language}\n${code}\n\`\`\``;
const checker =
  (checkpoint: "db" | "api", opening: string) =>
  async (plan: string, more = {}) =>
    findings(await handoff(checkpoint, `${opening}\n\n${plan}`, { files: { ...SHOP, ...more } }));
const db = checker("db", "Read `orders.id`.");
const api = checker("api", "Load `GET /api/orders`.");

describe("a list that is mostly one table's columns", () => {
  test.each([
    "- Add the Order entity with the fields id, status, total_cents, created_on",
    "- `orders`（`id`、`status`、`created_on` timestamptz）",
    "- The Order model has `id Int`, `status String`, `created_on DateTime`",
    "### The orders table\n| Name | Type |\n|-|-|\n| id | serial |\n| status | text |\n| created_on | date |",
    fence("sql", "CREATE TABLE orders (\n id int, -- key, first\n status text,\n created_on date,\n UNIQUE (id)\n);"),
    fence("prisma", "model Order {\n  id Int @id\n  status String\n  created_on DateTime\n  lines Line[]\n}"),
    "- Compare `orders.created_on/updated_on`",
    "- Add `created_on` date to the `orders` table",
  ])("blocks: %s", async (plan) => {
    const table = /\b[oO]rders?\b/.exec(plan)?.[0];
    expect(await db(plan)).toEqual([`!column-missing ${table}.created_on -> created_at`]);
  });

  test.each([["- Export id, customerId, status, totalCents, createdOn", "orders.createdOn -> created_at"]])(
    "only warns: %s",
    async (plan, finding) => {
      expect(await db(plan)).toEqual([`unverifiable ${finding}`]);
    },
  );

  test.each([
    "- The Order entity keeps: id, status, totalCents, timestamps, BaseEntity",
    "- The response for an order has id, status, totalCents, createdOn",
    "- Extend `Order{id,status,totalCents,buyerName}` in the client",
    "- Call `order.update(id, status, totalCents, false)`",
    "- Customer 1:N → UserSession (optional, customerId references Customer)",
    "- Try GET /orders/{createdBefore} and `test_late(client, created_before)` for the `orders` table",
    "- Wrap `orders.listAll`, and print `Order.__tablename__`",
    "- The Order entity offers `cancel()`, `refund()`, `id`, `status`, `totalCents`",
    "The Order entity:\n- `id` int, not null\n- `status` text\n- `totalCents` int",
    "- Show an order with its id, status, total",
    "- Render the orders table with columns: Thumbnail, Id, Status, Actions",
    "- Render the orders table with columns: Id, Status, Actions",
    '- Add the "Buyer" column to the orders table',
    "- Save `Order(customerId, actorId, OPEN, null)`",
    "- Export the `orders` pgTable with columns: id, status",
    "- Index `orders.total_*_cents`",
    "- Go on if action === 'order.updated'",
    "- 添加 orders.created_at索引",
    fence("ts", "prisma.order.findUnique({ where: { customer_id_created_at: key } })"),
    "- An invoice points at `orders` (order_id FK)",
    "- Use `order.getCustomerId/status`",
    fence("sql", "SELECT xmax FROM orders"),
  ])("finds nothing: %s", async (plan) => {
    expect(await db(plan)).toEqual([]);
  });

  test("its one wrong name blocks, wherever it stands and however the list is laid out", async () => {
    const layout = fc.constantFrom(
      (names) => `- Add the Order entity with ${names.join(", ")}`,
      (names) => `The Order entity:\n${names.map((name) => `- ${name}`).join("\n")}`,
      (names) => `## Order entity\n| Name | Note |\n|-|-|\n${names.map((name) => `| ${name} | |`).join("\n")}`,
    );
    const columns = fc.shuffledSubarray(["id", "status", "totalCents", "customer_id"], { minLength: 2 });
    await fc.assert(
      fc.asyncProperty(layout, columns, fc.nat(4), async (lay, real, place) => {
        const plan = lay(real.toSpliced(place, 0, "giftNote").map((name) => `\`${name}\``));
        expect(await db(plan)).toEqual(["!column-missing Order.giftNote"]);
      }),
      { seed: 7, numRuns: 60 },
    );
  });
});

describe("a variable that is named like a table", () => {
  test.each([
    "`pay(order: Stripe.Order)`",
    "`pay(@Body() order: CheckoutForm)`",
    "`void pay(CheckoutForm order)`",
    "`func pay(order *stripe.Checkout)`",
    "`const order = req.body`",
    "`const { data: order } = useOrder(id)`",
  ])("is only noted when declared by %s", async (declaration) => {
    const result = await handoff("db", `- Write ${declaration}\n- Read \`order.coupon\` and \`orders.id\``);
    expect([findings(result), noted(result)]).toEqual([[], ["order.coupon"]]);
  });

  test.each(["`pay(order: Order)`", "`func pay(order *models.Order)`"])(
    "is a row when declared by %s",
    async (declaration) => {
      expect(await db(`- Write ${declaration}\n- Read \`order.coupon\``)).toEqual(["!column-missing order.coupon"]);
    },
  );

  test("may be a Go package, unless the member is like a column", async () => {
    expect(await db("- Use `order.MaxLines` and `order.CreatedOn`")).toEqual([
      "!column-missing order.CreatedOn -> created_at",
    ]);
  });

  test.each([
    ["order.lines", "src/basket.js", "export const count = (order) => order?.lines;"],
    ["orders.types", "src/orders.types.ts", ""],
    [
      "UserSession.claims",
      "src/session.ts",
      "export interface UserSession {\n  meta: { a: 1 };\n  claims?: string;\n}",
    ],
  ])("%s may be what %s declares", async (name, file, text) => {
    expect(await db(`- Use \`${name}\``)).toEqual([`!column-missing ${name}`]);
    const result = await handoff("db", `- Use \`${name}\` and \`orders.id\``, { files: { ...SHOP, [file]: text } });
    expect([findings(result), noted(result)]).toEqual([[], [name]]);
  });

  test("may hold a row of either of two namesakes", async () => {
    const more = { "db/3.sql": 'CREATE TABLE "order" (id int);' };
    expect(await db("- Read `order.status` and `order.coupon`", more)).toEqual(["!column-missing order.coupon"]);
  });

  test("code that uses a name does not excuse what is plainly a column", async () => {
    const more = { "src/pay.js": "send(order.coupon, orders.gift_note);" };
    expect(await db("- Read the `order.coupon` column and `orders.gift_note`", more)).toEqual([
      "!column-missing order.coupon",
      "!column-missing orders.gift_note",
    ]);
  });
});

test("a dropped table is not taken for a column", async () => {
  const more = { "db/3.sql": "CREATE TABLE order_notes (id int); DROP TABLE order_notes;" };
  expect(await db("- `orders` → `order_notes` (cascade)", more)).toEqual([]);
});

describe("a path that no route serves", () => {
  const BLOCKS = "!endpoint-missing";

  test.each([
    ["- The ticket gives `/api/coupons`, which is incorrect", "unverifiable /api/coupons"],
    ["- Test: `GET /api/nothing` → HTTP 404", "unverifiable GET /api/nothing"],
    ["- Fetch the list from `/coupons`", `${BLOCKS} /coupons`],
  ])("blocks only when it is plainly called: %s", async (plan, finding) => {
    expect(await api(plan)).toEqual([finding]);
  });

  test("is not another service's for beginning with /api", async () => {
    const files = {
      "app.js": 'const app = require("express")(); app.get("/me", me); fetch(`${carrier}/api/parcels`);',
    };
    expect(findings(await handoff("api", "- Call `GET /api/me`", { files, artifacts: [] }))).toEqual([
      `${BLOCKS} GET /api/me -> GET /me`,
    ]);
  });

  test("is read from a line of raw HTTP in a fence of code", async () => {
    expect(await api(fence("ts", "type Id = number;\nGET /api/coupons/:id → 200\nGET /api/auth/*"))).toEqual([
      `${BLOCKS} GET /api/coupons/:id`,
    ]);
  });

  test.each([
    "- Fix the navigate calls that point to `/home`",
    "- See GET /api/orders=admin, GET /api/orders·GET /api/auth/me를",
    '- Set API_BASE="/api/v1"',
    fence("ts", "const send = (path) => fetch(`/api${path}`);"),
    "- Connect to `wss://{domain}/api/live`",
  ])("is no dependency: %s", async (plan) => {
    expect(await api(plan)).toEqual([]);
  });
});

test("a path that lacks only a prefix is verified", async () => {
  const result = await handoff("api", "- Call `GET /auth/me`, `POST /login` and `GET /orders/:id`");
  expect([findings(result), result.verified]).toEqual([
    [],
    ["GET /api/auth/me", "POST /api/auth/login", "GET /api/orders/{id}"],
  ]);
});
