import { describe, expect, test } from "vitest";
import { SHOP, WITH_CLIENTS, findings, handoff } from "./project.js";

/** With one true reference added, so that a plan whose line is rightly ignored is not an empty one. */
const check = async (line: string) =>
  findings(await handoff("db", `- Read \`orders.id\`\n\n${line}`, { files: WITH_CLIENTS }));
const fence = (language: string, code: string) => `\`\`\`${language}\n${code}\n\`\`\``;

describe("a column that does not exist blocks", () => {
  test.each([
    ["- Look up `user_sessions.session_token`", "user_sessions.session_token -> token"],
    ["1) Look up user_sessions.session_token.", "user_sessions.session_token -> token"],
    ["• Look up **user_sessions.session_token**", "user_sessions.session_token -> token"],
    ["- Look up user\\_sessions.session\\_token", "user_sessions.session_token -> token"],
    ['- Look up `"user_sessions"."ip"`', "user_sessions.ip"],
    ["- Look up `public.user_sessions.ip`", "user_sessions.ip"],
    ["- Set `UserSession.revokedAt`", "UserSession.revokedAt"],
    ["- Set `order.shippedAt` to now", "order.shippedAt"],
    ["- Mail `order.buyer.phone`", "customers.phone"],
    ["- Greet with `customers.full_name`", "customers.full_name -> display_name"],
    ["- Send to `customers.fax`", "customers.fax"],
    ["- Use the `ip` column of `user_sessions`", "user_sessions.ip"],
    ["- Use the `ip` column in the user_sessions table", "user_sessions.ip"],
    ["- Use column `ip` from table `user_sessions`", "user_sessions.ip"],
    ["- Use the `token` and `ip` columns of `user_sessions`", "user_sessions.ip"],
    ["- Use the `user_sessions` table's `ip` column", "user_sessions.ip"],
    ["- Set `revoked_at` on `user_sessions`", "user_sessions.revoked_at"],
    ["- Filter `user_sessions` on `token` and `revoked_at`", "user_sessions.revoked_at"],
    ["- Query `user_sessions` where `revoked_at` is null", "user_sessions.revoked_at"],
    ["- Insert into `user_sessions` (token, ip)", "user_sessions.ip"],
    ["- Insert into `user_sessions(token, ip)`", "user_sessions.ip"],
    ["- Insert into orders (status, coupon)", "orders.coupon"],
    ["- Write `user_sessions` with columns `token`, `expires_at` and `ip`", "user_sessions.ip"],
    ["- Write to `user_sessions`:\n  - `token`\n  - `revoked_at` when signing out", "user_sessions.revoked_at"],
    ["| Table | Columns |\n|---|---|\n| `orders` | status, coupon |", "orders.coupon"],
    ["- Run `SELECT coupon FROM orders WHERE id = $1`", "orders.coupon"],
    [fence("sql", "INSERT INTO orders (status, coupon) VALUES ('a', :coupon) RETURNING id;"), "orders.coupon"],
    [fence("", "select o.id, c.phone from orders as o join customers c on c.id = o.customer_id"), "customers.phone"],

    [fence("ts", "await db.query(`UPDATE orders SET coupon = ${code} WHERE id = ${id}`);"), "orders.coupon"],
    [fence("python", 'cursor.execute("SELECT coupon FROM orders WHERE id = %s", [id])'), "orders.coupon"],
    ["- Do not allow a refund when `orders.paid_at` is empty", "orders.paid_at"],
    ["- Don't forget to set `orders.paid_at`", "orders.paid_at"],
    ["- Remove rows whose `orders.paid_at` is old", "orders.paid_at"],
  ])("%s", async (line, expected) => {
    expect(await check(line)).toEqual([`!column-missing ${expected}`]);
  });
});

describe("what exists, or is no column, or is excluded, raises nothing", () => {
  test.each([
    "- Use `UserSession.expiresAt`, `userSession.ExpiresAt` and `userSessionRepository.find()`",
    "- Use `Order.amount`, `Order.buyer`, `order.buyer.email`, `order.isLarge` and `order.isLarge()`",
    "- Read `customers.prefs.theme` and `orders.length`",
    "- Edit orders.service.ts, `orders.controller`, `src/orders/orders.repo.ts` and customers.md; mail orders.team@example.com",
    "- Take the limit from the `orders.max_open` config key, behind the feature flag `orders.fast_path`",
    "- Emit `order.shipped`, and handle the `order.paid` event",
    "- Read `req.body.customer.phone` and the response field `order.eta`",
    "- Compare with `Order.Status.OPEN` and `Order.MAX_ITEMS`",
    "- Set `orders.status` to `on_hold`",
    "- Filter `orders` (pending, shipped) and `customers` (optional)",
    "- Use the `idx_orders_status` index on `orders`",
    "- Show orders and customers in a table, with a new table header",
    "- ~~Read `customers.fax`~~",
    "### Out of scope\n- Coupons in `orders.coupon`",
    "<!-- `orders.coupon` -->",
    fence(
      "sql",
      "WITH big AS (SELECT id, sum(total_cents) spent FROM orders GROUP BY id) SELECT b.spent, extract(isoyear FROM o.created_at)::int y FROM big b, orders o ORDER BY y",
    ),
    fence("sql", "INSERT INTO customers (email) VALUES ($1) ON CONFLICT (email) DO UPDATE SET email = excluded.email"),
    fence(
      "sql",
      "SELECT DISTINCT ON (status) status, (SELECT email FROM customers WHERE id = customer_id) FROM orders -- coupon\nFOR UPDATE SKIP LOCKED",
    ),
    fence(
      "ts",
      "const page = await orders.find({ where: { amount: 1 }, relations: { buyer: true }, skip: 2 });\nconfig.get('orders.limit');",
    ),
    fence("json", '{ "orders.coupon": 1 }'),
  ])("%s", async (line) => {
    expect(await check(line)).toEqual([]);
  });
});

describe("tables, and what cannot be proved", () => {
  test.each([
    ["- Write to the new `refunds` table", ["!table-missing refunds"]],
    ["- Write to the new refunds table", ["!table-missing refunds"]],
    ["- Write to the `refunds` table that the DB agent added", ["!table-missing refunds"]],
    ["- Write to the newly created `order_items` (order_id, sku_code)", ["!table-missing order_items -> orders"]],
    ["- Write to the `refunds` table", ["table-missing refunds"]],
    ["- Write a new row to the `refunds` table", ["table-missing refunds"]],
    ["- Read `audit_log.actor`", ["table-missing audit_log"]],
    ["- Call `refundRepository.save()`", ["table-missing refund"]],
    ["- Bump the `strikes` column", ["column-ambiguous strikes"]],
    ["- Use `orders.coupon` if it exists", ["unverifiable orders.coupon"]],
  ])("%s", async (line, expected) => {
    expect(await check(line)).toEqual(expected);
  });

  test("a plan that names nothing does not pass", async () => {
    expect(findings(await handoff("db", ["Tidy up the service"]))).toEqual(["unverifiable backend scope"]);
  });

  test("a table touched by dynamic SQL cannot block", async () => {
    const files = {
      ...SHOP,
      "db/3_dynamic.sql": "DO $$ BEGIN EXECUTE format('ALTER TABLE orders ADD %I int', pick()); END $$;",
    };
    const result = await handoff("db", ["Read `orders.coupon` and `customers.phone`"], { files });
    expect(findings(result)).toEqual(["!column-missing customers.phone", "unverifiable orders.coupon"]);
  });

  test("with no migrations, a model that could not be read keeps a new table from blocking", async () => {
    const entities = 'import { Column, Entity } from "typeorm"; @Entity("orders") class Order { @Column() id: number }';
    const plan = ["Write to the new `refunds` table"];
    const check = async (more: string) =>
      findings(await handoff("db", plan, { files: { "a.ts": entities + more }, artifacts: [] }));
    expect(await check("")).toEqual(["!table-missing refunds"]);
    expect(await check("@Entity(tableName()) class Other { @Column() id: number }")).toEqual(["unverifiable refunds"]);
  });

  test("the history of the artifacts decides", async () => {
    const files = {
      "a/migrations/1.sql": "CREATE TABLE users (id int, a_only int);",
      "b/migrations/1.sql": "CREATE TABLE users (id int, b_only int);",
    };
    const plan = ["Read `users.a_only` and `users.b_only`"];
    expect(findings(await handoff("db", plan, { files, artifacts: ["b/migrations/1.sql"] }))).toEqual([
      "!column-missing users.a_only -> b_only",
    ]);
    expect(findings(await handoff("db", plan, { files, artifacts: [] }))).toEqual([]);
  });

  test("a column that only a model maps blocks", async () => {
    const files = {
      ...SHOP,
      "src/order.entity.ts": SHOP["src/order.entity.ts"].replace("isLarge()", "@Column() coupon: string; isLarge()"),
    };
    const { blockers } = await handoff("db", ["Read `Order.coupon`"], { files });
    expect(blockers.map(({ message }) => message)).toEqual([
      "Backend scope references column `coupon` in table `orders`, but no migration creates it; only the model maps it (src/order.entity.ts:7).",
    ]);
  });

  test.each([
    ["Set `Refund.amount`", ["table-missing Refund"]],
    ["Save a new `Refund` for each return", ["table-missing Refund"]],
    ["Write to the new `refunds` table", ["!table-missing refunds"]],
    ["Read `orders.id` in `refund.service.ts`", []],
  ])("a model whose table no migration creates: %s", async (line, expected) => {
    const model = '@Entity("refunds") export class Refund { @PrimaryColumn() id: number; @Column() amount: number }';
    const files = { ...WITH_CLIENTS, "src/order.entity.ts": `${SHOP["src/order.entity.ts"]}\n${model}` };
    const result = await handoff("db", line, { files });
    expect(findings(result)).toEqual(expected);
    for (const { message } of [...result.blockers, ...result.warnings])
      expect(message).toContain("no migration creates `refunds`; only the model `Refund` maps it");
  });

  test("names of Object's members are only names", async () => {
    const files = { "1.sql": 'CREATE TABLE "constructor" (id int, "__proto__" int);' };
    const result = await handoff(
      "db",
      ["Read `constructor.__proto__`, `constructor.to_string` and the `toString` table"],
      { files, artifacts: [] },
    );
    expect(findings(result)).toEqual(["!column-missing constructor.to_string", "table-missing toString"]);
  });
});

describe("the summary", () => {
  const plan = ["Read `user_sessions.token` and `Order.amount`"];

  test("that is whole and true passes, and goes along", async () => {
    const summary =
      "Created `user_sessions` (id, customer_id, token, expires_at). Dropped `customers.fax`; renamed `customers.full_name` to `display_name`.";
    const result = await handoff("db", plan, { summary });
    expect(result).toMatchObject({
      status: "passed",
      verified: ["user_sessions.token", "orders.total_cents"],
      enrichments: [],
    });
    expect(result.enrichedContextForNext).toMatchInlineSnapshot(`
      "Verified database schema: the tables that the artifacts change or the plan uses.

      Table \`customers\` (db/1_init.sql:1; model \`Customer\`, src/order.entity.ts:2)
      - \`id\`: serial, primary key, generated
      - \`email\`: text, not null, required on insert
      - \`display_name\`: text, nullable, new in db/2_sessions.sql:7
      - \`prefs\`: jsonb, nullable
      - Indexes: \`customers_email_key\` (unique: \`email\`)
      - Gone: \`full_name\`, renamed to \`display_name\` in db/2_sessions.sql:7
      - Gone: \`fax\`, dropped in db/2_sessions.sql:8

      New table \`user_sessions\` (db/2_sessions.sql:1)
      - \`id\`: serial, primary key, generated
      - \`customer_id\`: int, not null, required on insert, references \`customers.id\`
      - \`token\`: text, not null, required on insert
      - \`expires_at\`: timestamptz, nullable

      Table \`orders\` (db/1_init.sql:2; model \`Order\`, src/order.entity.ts:3)
      - \`id\`: serial, primary key, generated
      - \`customer_id\`: int, nullable, references \`customers.id\`, mapped by \`Order.buyer\`
      - \`status\`: text, nullable
      - \`total_cents\`: int, nullable, mapped by \`Order.amount\`
      - \`created_at\`: timestamptz, nullable

      The previous agent's own notes:
      > Created \`user_sessions\` (id, customer_id, token, expires_at). Dropped \`customers.fax\`; renamed \`customers.full_name\` to \`display_name\`."
    `);
  });

  test("that omits and invents is corrected, and its words are not passed on", async () => {
    const result = await handoff("db", plan, {
      summary: "Added `user_sessions` (id, token, device_name) and a `logins` table.",
      artifacts: ["db/2_sessions.sql", "db/3.sql"],
    });
    expect(result.status).toBe("enriched");
    expect(findings(result)).toEqual([
      "artifact-missing db/3.sql",
      "summary-unknown user_sessions.device_name",
      "summary-unknown logins",
    ]);
    expect(result.enrichments.map(({ added }) => added).sort()).toEqual([
      "customers.display_name",
      "user_sessions.customer_id",
      "user_sessions.expires_at",
    ]);
    expect(result.enrichedContextForNext).toMatch(
      /do not rely on:\n- `db\/3.sql`\n- `user_sessions.device_name`\n- `logins`$/,
    );
  });
});
