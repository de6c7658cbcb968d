import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { outline, read } from "./support/models.js";

vi.mock("@x/syntax", () => {
  throw new Error("the parser was loaded");
});

test("SQL, Prisma and code that holds no model are read without the parser", async () => {
  const files = {
    "migrations/1_a.up.sql": "CREATE TABLE a (id int);",
    "schema.prisma": "model a {\n id Int @id\n}",
    "src/app.ts": "export class App {}",
    "Main.java": "class Main {}",
  };
  expect(outline((await read(files)).tables)).toEqual({ a: "id" });
  await expect(read({ ...files, "A.java": "@Entity class A {}" })).rejects.toMatchObject({
    cause: { message: "the parser was loaded" },
  });
});

// Vitest and the bundler both forgive a named import from CommonJS, and Node would refuse it only once that reader is needed.
test("Node can load every reader of the built library", () => {
  const stacks = new URL("../dist/stacks/", import.meta.url);
  const modules = readdirSync(stacks, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".js"))
    .map((file) => new URL(file, stacks).href);
  const script = `console.log((await Promise.all(${JSON.stringify(modules)}.map((url) => import(url)))).length)`;
  const loaded = execFileSync(process.execPath, ["--input-type=module"], { input: script, encoding: "utf8" });
  expect([modules.length > 50, Number(loaded)]).toEqual([true, modules.length]);
});
