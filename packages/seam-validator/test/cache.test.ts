import { runBin, tempProject } from "#testing";
import { FactCache, validateCode, validatePlan } from "@x/seam-validator";
import fc from "fast-check";
import { execFileSync } from "node:child_process";
import fs, {
  existsSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, onTestFinished, test, vi } from "vitest";
import { codeFindings } from "./code-project.js";

/** Each file with the texts that it may have. The first is the one that it starts with. */
const VERSIONS: Record<string, string[]> = {
  "db/001.sql": ["create table pets (id int, name text);", "create table pets (id int, nick text);"],
  "api/package.json": ['{"dependencies":{"express":"5"}}', '{"dependencies":{"express":"5","knex":"3"}}'],
  "api/app.js": ["/pets", "/animals"].map(
    (path) => `require("express")().get("/api${path}", require("./list")).get("/api/toys", h).listen(1);`,
  ),
  "api/list.js": ["name", "nick"].map(
    (key) => `module.exports = (q, r) => { db.query("select ${key} from pets"); r.json({ id: 1, ${key}: "a" }) };`,
  ),
  "api/count.js": ["export const n = 1;", 'export const n = (knex) => knex("pets").where("age", 1);'],
  "api/table.js": ["pets", "toys"].map((table) => `export const TABLE = "${table}";`),
  "api/find.js": ["name", "kind"].map(
    (key) => `import { TABLE } from "./table"; export const find = (knex) => knex(TABLE).where("${key}", 1);`,
  ),
  "web/package.json": ['{"dependencies":{"react":"19"}}', "{}"],
  "web/tsconfig.json": ["lib", "other"].map((folder) => `{"compilerOptions":{"paths":{"#/*":["./${folder}/*"]}}}`),
  "web/lib/http.ts": ["/api", "/api/v2"].map(
    (base) => `export const send = (path) => fetch("${base}" + path).then((r) => r.json());`,
  ),
  "web/other/http.ts": ['export const send = (path) => fetch("/api/toys" + path);', "export const send = ("],
  "web/pets.ts": [
    'import { send } from "#/http"; export const loadPets = () => send("/pets");',
    "export const loadPets = () => [];",
  ],
  "web/page.ts": [
    'import { loadPets } from "./pets"; loadPets().then((p) => p.id + p.name);',
    "export {};",
    'fetch("/api/gone");',
  ],
  "web/toys.ts": ['fetch("/api/toys");', 'import axios from "axios"; axios.get("/toys");'],
  "site/index.html": ["list", "other"].map(
    (name) => `<script src="${name}.js"></script><script>fetch(BASE + "/toys")</script>`,
  ),
  "site/list.js": ["/api", "/api/v3"].map((base) => `const BASE = "${base}";`),
  "web/main.ts": ["export {};", 'import axios from "axios"; axios.defaults.baseURL = "/shop";'],
};
const FILES = Object.keys(VERSIONS);
const project = () => tempProject(Object.fromEntries(FILES.map((file) => [file, VERSIONS[file][0]])));
const outcome = (options) => validateCode(options).then(JSON.stringify, (error) => error.message);

/** Files count as settled, as they do two seconds after they were written, so that their stamps are trusted. */
function settleFiles() {
  const now = Date.now();
  const clock = vi.spyOn(Date, "now").mockReturnValue(now + 3_600_000);
  onTestFinished(() => clock.mockRestore());
}

const change = fc.record({
  file: fc.constantFrom(...FILES),
  action: fc.constantFrom("write", "write", "write", "delete", "rename"),
  version: fc.nat(5),
});

function apply(root: string, { file, action, version }) {
  const path = join(root, file);
  mkdirSync(dirname(path), { recursive: true });
  if (action === "write") writeFileSync(path, VERSIONS[file][version % VERSIONS[file].length]);
  else if (action === "delete") rmSync(path, { force: true });
  else if (existsSync(path)) renameSync(path, join(dirname(path), `moved-${version}-${file.split("/").at(-1)}`));
}

test("after any edits, additions, deletions and renames, a cached run says what a cold one does", async () => {
  settleFiles();
  await fc.assert(
    fc.asyncProperty(fc.array(change, { minLength: 3, maxLength: 7 }), fc.boolean(), async (changes, inMemory) => {
      const root = project();
      const cache = inMemory ? new FactCache() : ".cache";
      await outcome({ root, cache });
      for (const next of changes) {
        apply(root, next);
        expect(await outcome({ root, cache })).toBe(await outcome({ root }));
      }
    }),
    { seed: 18, numRuns: 20 },
  );
}, 120_000);

test("an edit reruns only what it touched", async () => {
  const root = project();
  const cache = new FactCache();
  const phases = async () => {
    const seen = new Set<string>();
    await validateCode({ root, cache, onProgress: ({ phase }) => seen.add(phase) });
    return ["replaying migrations", "reading types"].filter((phase) => seen.has(phase));
  };
  expect(await phases()).toEqual(["replaying migrations", "reading types"]);
  writeFileSync(join(root, "web/page.ts"), VERSIONS["web/page.ts"][2]);
  expect(await phases()).toEqual([]);
  writeFileSync(join(root, "db/001.sql"), VERSIONS["db/001.sql"][1]);
  expect(await phases()).toEqual(["replaying migrations"]);
});

test("a host's cache reads no settled file twice, and an edit of a component reruns no reader of the backend", async () => {
  const component = (path) => `import React from "react"; export const load = () => api.get("${path}");`;
  const root = realpathSync(
    tempProject({
      "package.json": '{"dependencies":{"express":"5","react":"19","typeorm":"1"}}',
      "db/001.sql": VERSIONS["db/001.sql"][0],
      "api/app.js": VERSIONS["api/app.js"][0],
      "api/list.js": VERSIONS["api/list.js"][0],
      "web/page.jsx": component("/api/pets"),
    }),
  );
  settleFiles();
  const cache = new FactCache();
  await validateCode({ root, cache });
  writeFileSync(join(root, "web/page.jsx"), component("/api/toys/"));
  const read = vi.spyOn(fs, "readFileSync");
  syncBuiltinESMExports();
  onTestFinished(() => {
    read.mockRestore();
    syncBuiltinESMExports();
  });
  const phases = new Set();
  await validateCode({ root, cache, onProgress: ({ phase }) => phases.add(phase) });
  expect([...phases]).toEqual(["listing files", "reading the frontend", "matching calls"]);
  expect(read.mock.calls.map(([path]) => String(path)).filter((path) => path.startsWith(root))).toEqual([
    join(root, "web/page.jsx"),
  ]);
});

test("a query is read again when a constant that it imports changes, and keeps no doubt that another file gave it", async () => {
  const cache = new FactCache();
  const findings = async (table: string, other: string) => {
    const files = {
      "package.json": '{"dependencies":{"@supabase/supabase-js":"2"}}',
      "supabase/migrations/001.sql": "create table pets (id int);",
      "src/table.js": `export const TABLE = "${table}";`,
      "src/find.js": 'import { TABLE } from "./table"; export const find = (db) => db.from(TABLE).select("id");',
      "src/call.js": 'export const call = (client) => client.rpc("gone");',
      "src/other.js": other,
    };
    const result = await validateCode({ files, cache });
    expect(result).toEqual(await validateCode({ files }));
    return codeFindings(result).map((finding) => finding.replace(/ @.*/, ""));
  };
  const proof = 'export const all = (client) => client.from("pets").select("id");';
  expect(await findings("pets", "")).toEqual(["unverifiable gone()"]);
  expect(await findings("toys", "")).toEqual(["!table-missing toys", "unverifiable gone()"]);
  expect(await findings("pets", proof)).toEqual(["!function-missing gone()"]);
});

const EFCORE = {
  "Api.csproj":
    '<Project Sdk="Microsoft.NET.Sdk.Web"><PackageReference Include="Microsoft.EntityFrameworkCore" /></Project>',
  "Db.cs": "class Db : DbContext { public DbSet<Pet> Pets { get; set; } }",
  "Pet.cs": "class Pet { public int Id { get; set; } }",
  "Clock.cs": "class Clock { }",
  "db/001.sql": 'create table "Pets" ("Id" int);',
};
const PLAIN_PAGE = {
  "api/app.js": VERSIONS["api/app.js"][0],
  "api/list.js": VERSIONS["api/list.js"][0],
  "web/page.js": 'fetch("/api/pets");',
};

test.each([
  ["a C# class that is no model", EFCORE, "Clock.cs", "class Clock { int now; }", []],
  ["a page in plain JavaScript", PLAIN_PAGE, "web/page.js", 'fetch("/api/toys");', ["reading the frontend"]],
  ["a handler", PLAIN_PAGE, "api/list.js", VERSIONS["api/list.js"][1], ["reading types"]],
])("an edit of %s reruns no other reader", async (_, files, edited, text, expected) => {
  const cache = new FactCache();
  await validateCode({ files, cache });
  const seen = new Set<string>();
  await validateCode({ files: { ...files, [edited]: text }, cache, onProgress: ({ phase }) => seen.add(phase) });
  expect(["replaying migrations", "reading types", "reading the frontend"].filter((phase) => seen.has(phase))).toEqual(
    expected,
  );
});

test("a Go file that cannot be read is a gap with a cache too", async () => {
  const root = tempProject({
    "go.mod": "module shop",
    "main.go":
      'package main\nimport "net/http"\nfunc main() { http.HandleFunc("/api/pets", nil); http.ListenAndServe("", nil) }',
    "web/page.js": 'fetch("/api/pets"); fetch("/api/toys");',
  });
  mkdirSync(join(root, "admin"));
  symlinkSync("gone.go", join(root, "admin/routes.go"));
  const cold = await validateCode({ root });
  expect([cold.blockers, cold.incomplete.map(({ sourceFile }) => sourceFile)]).toEqual([[], ["admin/routes.go:1"]]);
  const cache = new FactCache();
  expect([await validateCode({ root, cache }), await validateCode({ root, cache })]).toEqual([cold, cold]);
});

test.each([
  [
    "FastAPI",
    {
      "main.py":
        'from fastapi import FastAPI\napp = FastAPI()\ndef pet():\n  return {"id": 1}\n@app.get("/api/pets")\ndef pets():\n  return pet()\n',
    },
  ],
  [
    "Django",
    {
      "requirements.txt": "django\ndjangorestframework",
      "settings.py": 'ROOT_URLCONF = "urls"',
      "urls.py": `from django.urls import path
from rest_framework import generics, serializers
class Pet(serializers.Serializer):
  id = serializers.IntegerField()
class Pets(generics.ListAPIView):
  serializer_class = Pet
urlpatterns = [path("api/pets", Pets.as_view())]`,
    },
  ],
])("a host keeps nothing of a run on %s but its cache", async (_, backend) => {
  setFlagsFromString("--expose-gc");
  const files = { ...backend, "web/page.js": 'fetch("/api/pets");' };
  const cache = new FactCache();
  const check = async () => {
    const onProgress = () => {};
    expect((await validateCode({ files, cache, onProgress })).summary.endpoints).toBe(1);
    return new WeakRef(onProgress);
  };
  const run = await check();
  await check();
  const isKept = async () => {
    await setImmediate();
    runInNewContext("gc")();
    return run.deref() !== undefined;
  };
  // V8 holds a function's closure while it optimises that function on another thread.
  await expect.poll(isKept, { timeout: 4000 }).toBe(false);
});

test("changing a result does not change what a host's cache gives next", async () => {
  const root = project();
  writeFileSync(join(root, "web/other/http.ts"), 'fetch("/api/toys"); export const send = (');
  const cache = new FactCache();
  const spoil = (value) => {
    for (const [key, inner] of Object.entries(value)) {
      if (typeof inner === "object" && inner !== null) spoil(inner);
      else value[key] = "spoilt";
    }
  };
  const first = await validateCode({ root, cache });
  expect(first.diagnostics.map(({ ruleId }) => ruleId)).toEqual(["syntax-error"]);
  spoil(first);
  expect(await outcome({ root, cache })).toBe(await outcome({ root }));
});

test("a damaged cache, and two runs at once, change nothing", async () => {
  const root = project();
  const cold = await outcome({ root });
  expect(await Promise.all([1, 2].map(() => outcome({ root, cache: ".cache" })))).toEqual([cold, cold]);
  const [file] = readdirSync(join(root, ".cache/facts")).filter((name) => name.endsWith(".bin"));
  writeFileSync(join(root, ".cache/facts", file), "not a cache");
  expect(await outcome({ root, cache: ".cache" })).toBe(cold);
  expect(await outcome({ root, cache: "db/001.sql" })).toBe(cold);
});

test("--since and plan use the cache, which stays out of git", async () => {
  const root = project();
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
      cwd: root,
      encoding: "utf8",
    });
  git("init", "-qb", "main");
  git("add", ".");
  git("commit", "-qm", "start");
  writeFileSync(join(root, "api/app.js"), VERSIONS["api/app.js"][1]);
  const run = (...flags: string[]) => runBin("seam-validator", ["code", "--since", "main", ...flags], { cwd: root });
  const cold = run();
  expect([cold.status, run("--cache", "cache"), run("--cache", "cache")]).toEqual([1, cold, cold]);
  expect(git("status", "--short")).toBe(" M api/app.js\n");
  const plan = { root, text: "- Show `pets.nick` and call GET /api/toys" };
  expect(await validatePlan({ ...plan, cache: "cache" })).toEqual(await validatePlan(plan));
});
