import { runBin, tempProject } from "#testing";
import { validateCode } from "@x/seam-validator";
import fc from "fast-check";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { expect, onTestFinished, test, vi } from "vitest";

/** A space stands wherever a comment or a line break may. */
const SCRIPTS = {
  "api/app.js": `const app = require ( "express" ) ( ) ; app . get ( "/api/pets/:id" , ( q , r ) => { db . query ( "select\u00a0age\u00a0from\u00a0pets" ) ; r . json ( { id : 1 , petName : 1 } ) ; } ) ;`,
  "web/http.ts": `import axios from "axios" ; export const http = axios . create ( { baseURL : "/api" } ) ; http . interceptors . response . use ( ( r ) => r . data ) ;`,
  "web/a.ts": `import { http } from "./http" ; export const load = ( id ) => http . get ( "/pets/" + id ) ; http . get ( "/pets/mine" ) ; http . post ( "/toys" ) ;`,
  "web/b.ts": `import { load } from "./a" ; load ( 1 ) . then ( ( pet ) => pet . id + pet . pet_name ) ;`,
};
const SCHEMA = { "db/1.sql": "create table pets (id int);" };
const FILLERS = [
  " ",
  "\n",
  "\n\t",
  ' /* "mine" */ ',
  " /* hono koa createProxyMiddleware */ ",
  ' /* config.baseURL = "/x"; fetch("/api/gone") */ ',
  " // ALTER TABLE pets ADD age int\n",
];

const laidOut = (filler: (index: number) => string) => {
  let index = 0;
  // No line may break before an arrow, and the grammar ends a statement at one after `export`.
  const fill = (text: string) => text.replace(/(?<!export) (?!=>)/g, () => filler(index++)).replaceAll("\u00a0", " ");
  return { ...SCHEMA, ...Object.fromEntries(Object.entries(SCRIPTS).map(([file, text]) => [file, fill(text)])) };
};

test("comments and layout change nothing but places", async () => {
  const said = async (files) => {
    const { blockers, warnings, summary } = await validateCode({ files });
    return { blockers: blockers.map(({ message }) => message).sort(), warnings, summary };
  };
  const plain = await said(laidOut(() => " "));
  expect(plain.blockers).toHaveLength(4);
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...FILLERS), { minLength: 7, maxLength: 23 }), async (fillers) => {
      expect(await said(laidOut((index) => fillers[index % fillers.length]))).toEqual(plain);
    }),
    { seed: 12, numRuns: 25 },
  );
});

test("each file is read once", async () => {
  const files = { ...laidOut(() => " "), "web/package.json": "{}", "web/tsconfig.json": "{}" };
  const root = fs.realpathSync(tempProject(files));
  const read = vi.spyOn(fs, "readFileSync");
  syncBuiltinESMExports();
  onTestFinished(() => {
    read.mockRestore();
    syncBuiltinESMExports();
  });
  await validateCode({ root });
  const paths = read.mock.calls.map(([path]) => String(path)).filter((path) => path.startsWith(root));
  expect(paths.map((path) => path.slice(root.length + 1)).sort()).toEqual(Object.keys(files).sort());
});

test("a line break in a path starts no command of GitHub Actions", () => {
  const cwd = tempProject({ ...laidOut(() => " "), "web/c.ts": 'fetch("/api/no\\n::error::x")' });
  const { stdout } = runBin("seam-validator", ["code"], { cwd });
  expect([stdout.includes("::error::x"), /^\s*::/m.test(stdout)]).toEqual([true, false]);
});

test("a configuration that is nested without end is refused", () => {
  const cwd = tempProject({ ...SCHEMA, "deep.json": "[".repeat(50_000) + "]".repeat(50_000) });
  const { status, stderr } = runBin("seam-validator", ["code", "--config", "deep.json"], { cwd });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^x-seam-validator: deep\.json/)]);
});
