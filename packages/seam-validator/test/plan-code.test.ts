import { validatePlan } from "@x/seam-validator";
import { describe, expect, test } from "vitest";
import { fence, outcome } from "./parcels.js";

const ORDERS = { "migrations/1.sql": "CREATE TABLE orders (id int PRIMARY KEY, status text);" };
const manifest = (name: string) => ({ "package.json": JSON.stringify({ dependencies: { [name]: "1" } }) });
const TYPEORM = {
  ...ORDERS,
  "order.ts":
    'import { Column, Entity } from "typeorm";\n@Entity("orders") export class Order { @Column() id: number; @Column() status: string }',
};

describe("a query in a fence is checked, and passes once its column is right", () => {
  test.each([
    [
      "Prisma",
      { "schema.prisma": "model Order {\n id Int @id\n status String\n}" },
      "ts",
      "await prisma.order.findMany({ where: { @: null }, take: 3, ... });",
    ],
    ["Knex", { ...ORDERS, ...manifest("knex") }, "ts", "db('orders').where({ id }).update({ @: now })"],
    [
      "Supabase",
      { ...ORDERS, ...manifest("@supabase/supabase-js") },
      "ts",
      "await supabase.from('orders').select('id, @')",
    ],
    ["TypeORM's findBy", TYPEORM, "ts", "this.orderRepository.findBy({ @: code })"],
    [
      "TypeORM's options",
      TYPEORM,
      "ts",
      "orderRepo.findOne({ select: ['id', '@'], relations: { lines: true }, take: 1 })",
    ],
    ["TypeORM's builder", TYPEORM, "ts", "manager.createQueryBuilder().from('orders', 'o').where('o.@ IS NULL')"],
    [
      "LINQ",
      ORDERS,
      "cs",
      "await _db.Orders.AsNoTracking().Where(o => o.@ == 1).Select(o => new { Key = o.Id }).Where(o => o.Key > 1).ToListAsync();",
    ],
    [
      "GORM",
      { ...ORDERS, "go.mod": "module shop\n\nrequire gorm.io/gorm v1.25.0" },
      "go",
      'db.Table("orders").Where("@ IS NULL").Find(&found)',
    ],
    ["SQL in Python", ORDERS, "python", 'cursor.execute("SELECT @ FROM orders")'],
  ])("%s", async (_, files, language, code) => {
    const run = (column: string) => validatePlan({ text: fence(language, code.replace("@", column)), files });
    const { blockers, warnings } = await run("coupon");
    expect([blockers.map(({ subject, location }) => `${subject.split(".")[1]} ${location}`), warnings]).toEqual([
      ["coupon plan:2"],
      [],
    ]);
    expect(await run("status")).toMatchObject({
      status: "passed",
      verified: expect.arrayContaining([expect.stringMatching(/\.status$/)]),
    });
  });
});

test("a repository of the project's own takes what options it likes", async () => {
  const text = `Read \`orders.id\`.\n${fence("ts", "orderRepository.findBy({ search })")}`;
  expect(outcome(await validatePlan({ text, files: ORDERS }))).toEqual([]);
});
