import { validateCode } from "@x/seam-validator";
import { describe, expect, test } from "vitest";
import { PETS, dependingOn, subjects, twins } from "./database-project.js";

const project = (code: string, file = "app/page.tsx") => ({
  ...dependingOn("@supabase/supabase-js"),
  "supabase/migrations/1_pets.sql": PETS,
  [file]: code,
});
const column = (name: string) => `!column-missing ${name}`;

describe("supabase-js", () => {
  test.each([
    ['db.from("«petz|pets»").select("*")', "!table-missing petz"],
    ['db.from("cats").select("id, «kind|name»")', column("cats.kind")],
    ['db.from("pets").select("id, nick:«nick|name»::text, tags->a->>b, count")', column("pets.nick")],
    ['db.from("pets").select("*, owner:owners!inner(«mail|email»)")', column("owners.mail")],
    ['db.from("pets").select("owner:owner_id(«mail|email»)")', column("owners.mail")],
    ['db.from("owners").select("pet_owner(...vets(«town|city»))")', column("vets.town")],
    ['db.from("pets").select("«users|owners»(id)")', "!table-missing users"],
    ['db.from("pets").select("«toys|visits»(count)")', "!relation-missing pets.toys"],
    ['db.from("pets").select("o:owners(id)").eq("o.«mail|email»", x).is("o", null)', column("owners.mail")],
    [
      'db.from("pets").select("owners(id)").order("«mail|email»", { referencedTable: "owners" })',
      column("owners.mail"),
    ],
    ['db.from("pets").select().or(`name.ilike.%${q}%,and(id.in.(1,2),«age|id».gt.2)`)', column("pets.age")],
    ['db.from("pets").delete().match({ «nick|name»: x }).not("tags->a", "is", null)', column("pets.nick")],
    ['db.schema("public").from("pets").update({ «nick|name»: x }).eq("id", 1)', column("pets.nick")],
    [
      'db.from("pets").upsert(list.map((pet) => ({ ...pet, «age|id»: 1 })), { onConflict: "id,name" })',
      column("pets.age"),
    ],
    ['db.from("pets").upsert({ name }, { onConflict: "id, «slug|name»" })', column("pets.slug")],
    ['const row = { name }; if (x) row.«age|id» = 1; db.from("pets").insert([row])', column("pets.age")],
    ['db.from("pets").insert({ «id|name»: x })', "!column-required pets.name"],
    ['db.from("pets").insert({ «pet_name|name»: x })', column("pets.pet_name")],
    ['db.from("pets").update({ name: «null|x ?? null» })', "!column-required pets.name"],
    ['db.from("pets").update({ kind: x ? "cat" : "«fish|dog»" })', "!value-not-allowed pets.kind = 'fish'"],
    ['db.from("pets").select().in("mood", ["calm", "«sad|wild»"])', "!value-not-allowed pets.mood = 'sad'"],
    ['db.from("pets").select().eq("kind", "«fish|cat»")', "unverifiable pets.kind = 'fish'"],
    ['supabase.rpc("«walk|feed»", { pet: 1 }).eq("anything", 1)', "!function-missing walk()"],
    ['supabase.rpc("feed", { «pet_id|pet»: 1 })', "!function-missing feed()"],
    ['supabase.rpc("feed", { «grams|pet»: 1 })', "!function-missing feed()"],
    ['node.rpc("«eth_call|feed»", params)', "unverifiable eth_call()"],
    ['const all = (table) => db.from(table).select("id"); all("pets"); all("«bowls|toys»")', "!table-missing bowls"],
    [
      'function find(by = {}) { let q = db.from("pets").select(); if (by.a) q = q.eq("«age|id»", 1); return q } find()',
      column("pets.age"),
    ],
    [
      `export function f(x) { let q = db.from("pets").select(); ${'if (x.a()) q = q.eq("id", 1);'.repeat(9)} return q.order("«age|id»") }`,
      column("pets.age"),
    ],
  ])("%s", async (code, finding) => {
    expect(await twins(project(code))).toEqual({ wrong: [finding], right: [] });
  });

  test.each([
    'db.storage.from("avatars").update("a.png", file); Array.from("abc").filter("x")',
    'db.schema("auth").from("users").select("email")',
    'db.from(table).select("nope").eq("nope", 1)',
    "db.from('pets').select(`id, ${more}, x${y}`).eq(key, 1).insert({ name, [key]: 1 })",
    'const row = { name, confirm }; delete row.confirm; db.from("pets").insert(row)',
    'const row = { id }; fill(row); db.from("pets").insert(row)',
    'const row = { name }; if (a) { row.label = 1; delete row.name } else db.from("pets").insert(row)',
    'export const f = (kind = "all") => kind !== "all" && db.from("pets").select().eq("kind", kind)',
    'const { data } = await db.from("pets").select(); data.filter("nope").match({ nope: 1 })',
  ])("finds nothing in %s", async (code) => {
    expect(await subjects(project(`db.from("pets").select("id"); ${code}`))).toEqual([]);
  });

  test("follows constants of other files, and points at the line of the name", async () => {
    const files = {
      ...project(
        'import { TABLES } from "./names";\ndb.from(TABLES.pets).select(`\n  id,\n  owners (\n    mail\n  )`)',
      ),
      "app/names.ts": 'export const TABLES = { pets: "pets" } as const;',
    };
    expect((await validateCode({ files })).blockers).toMatchObject([
      {
        subject: "owners.mail",
        location: "app/page.tsx:5",
        suggestion: "email",
        dbArtifact: "supabase/migrations/1_pets.sql:2",
      },
    ]);
  });

  test.each([
    ["src/Pets.vue", '<script setup>\nawait db.from("pets").select("«nick|name»")\n</script>'],
    ["src/documents.ts", 'db.from("pets").select("«nick|name»")'],
    [
      "api/pets.py",
      'def f(db):\n    return db.table("pets").select("id").not_.is_("«nick|name»", "null").order("id", desc=True).execute()\n',
    ],
    ["api/add.py", 'def f(db):\n    db.table("pets").upsert({"name": 1}, on_conflict="«nick|name»").execute()\n'],
  ])("is read in %s", async (file, code) => {
    expect(await twins(project(code, file))).toEqual({ wrong: [column("pets.nick")], right: [] });
  });

  test("does not take the platform's users for the project's", async () => {
    const files = {
      ...project('db.from("notes").select("users(email)")'),
      "supabase/migrations/2_notes.sql": "CREATE TABLE notes (author uuid REFERENCES auth.users);",
    };
    expect(await subjects(files)).toEqual(["!table-missing users"]);
  });
});
