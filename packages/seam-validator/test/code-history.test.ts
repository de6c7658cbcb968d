import { tempProject } from "#testing";
import { validateCode } from "@x/seam-validator";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { codeFindings } from "./code-project.js";

const app = (code: string) => `const app = require("express")();\n${code}\napp.listen(3000);`;
const HANDED_OVER = 'require("payload").init({ express: app });';
const WEB = 'fetch("/api/pets");\nfetch("/api/toys");';

async function sinceMain(before: Record<string, string>, after: Record<string, string>) {
  const root = tempProject(before);
  for (const args of [
    ["init", "-qb", "main"],
    ["add", "."],
    ["commit", "-qm", "start"],
  ])
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd: root });
  for (const [file, text] of Object.entries(after)) writeFileSync(join(root, file), text);
  return codeFindings(await validateCode({ root, since: "main" }));
}

describe("with --since", () => {
  const ROUTES = 'app.get("/api/pets", h); app.get("/api/toys", h);';
  const RENAMED = 'app.get("/api/pets", h); app.get("/api/games", h);';

  test("a call that matched before blocks in a gap that was there", async () => {
    const before = { "api/app.js": app(ROUTES + HANDED_OVER), "web/a.ts": WEB };
    expect(await sinceMain(before, { "api/app.js": app(RENAMED + HANDED_OVER) })).toEqual([
      "!endpoint-missing GET /api/toys @web/a.ts:2",
    ]);
  });

  test("it does not block in a gap that the change made, and neither does a new call", async () => {
    const warning = (subject: string) => [`unverifiable stack-unread / @api/app.js:2 [${subject}]`];
    expect(
      await sinceMain({ "api/app.js": app(ROUTES), "web/a.ts": WEB }, { "api/app.js": app(RENAMED + HANDED_OVER) }),
    ).toEqual(warning("GET /api/toys"));
    const before = { "api/app.js": app(ROUTES + HANDED_OVER), "web/a.ts": WEB };
    expect(await sinceMain(before, { "web/a.ts": `${WEB}\nfetch("/api/books");` })).toEqual(warning("GET /api/books"));
  });

  test.each(["", "/v2/api"])("an API that moves from /api to '%s' is one blocker", async (prefix) => {
    const moved = ROUTES.replaceAll("/api", prefix);
    expect(await sinceMain({ "api/app.js": app(ROUTES), "web/a.ts": WEB }, { "api/app.js": app(moved) })).toEqual([
      "!endpoint-missing GET /api/pets @web/a.ts:1 [GET /api/pets, GET /api/toys]",
    ]);
  });

  test("it is none when the client moves along", async () => {
    const after = { "api/app.js": app(ROUTES.replaceAll("/api", "/v2")), "web/a.ts": WEB.replaceAll("/api", "/v2") };
    expect(await sinceMain({ "api/app.js": app(ROUTES), "web/a.ts": WEB }, after)).toEqual([]);
  });
});

describe("a baseline", () => {
  const FILE = "x-seam-validator.baseline.json";
  const PROJECT = {
    "db/1.sql": "create table pets (id int);",
    "api/app.js": app(
      'app.get("/api/pets/:id", (q, r) => { db.query("select age from pets"); r.json({ petName: 1 }) });',
    ),
    "web/a.ts":
      'export const load = () => fetch("/api/pets/1").then((r) => r.json());\nfetch("/api/toys");\nfetch("/api/pets/mine");',
    "web/b.ts": 'import { load } from "./a"; load().then(({ pet_name }) => pet_name);',
  };
  const findings = [
    { check: "column-missing", subject: "pets.age", file: "api/app.js" },
    { check: "endpoint-missing", subject: "GET /api/toys", file: "web/a.ts", reason: "ticket 12" },
    { check: "response-field", subject: "pet_name", file: "web/a.ts" },
    { check: "unverifiable", subject: "GET /api/pets/mine", file: "web/a.ts" },
  ];
  const stored = () => tempProject({ ...PROJECT, [FILE]: JSON.stringify({ version: 1, findings }) });

  test("still accepts a use whose level or place has changed", async () => {
    const result = await validateCode({ root: stored() });
    expect([codeFindings(result), result.summary.suppressed]).toEqual([[], 4]);
  });

  test("keeps the entries of a seam that was not checked", async () => {
    const root = stored();
    await validateCode({ root, db: "db", updateBaseline: true });
    expect(JSON.parse(readFileSync(join(root, FILE), "utf8")).findings).toEqual(findings);
  });
});

test("a doubt can be dismissed, or its findings turned off", async () => {
  const files = {
    "api/app.js": app('app.get("/pet", (q, r) => r.json({ petName: 1 }));'),
    "web/a.ts": 'fetch("/pet").then((r) => r.json()).then((p) => p.pet_name ?? "")',
  };
  const withDoubt = async (level) => codeFindings(await validateCode({ files, doubts: { "fallback-read": level } }));
  expect([await withDoubt("blocker"), await withDoubt("off")]).toEqual([["!response-field pet_name @web/a.ts:1"], []]);
});
