import { extractApi } from "@x/api-extract";
import { runBin, tempProject } from "#testing";
import { expect, test } from "vitest";

const APP = `const app = require("express")();
app.post(process.env.BASE + "/login", function login(req, res) { res.json({ token: "t", user: req.body.user }); });
`;
const run = (cwd: string, ...args: string[]) => runBin("api-extract", args, { cwd });

test("prints a table, with the configuration file applied", () => {
  const root = tempProject({ "src/app.js": APP, "x-api-extract.config.json": '{ "values": { "BASE": "/api" } }' });
  expect(run(root, "src", "--strict")).toEqual({
    status: 0,
    stderr: "",
    stdout: `POST    /api/login  src/app.js:2  PostApiLoginRequest -> PostApiLoginResponse

PostApiLoginRequest { user? }
PostApiLoginResponse { token, user }

1 endpoint, 2 DTOs
`,
  });
});

test("--format json prints what the library returns, and --strict fails on a warning", async () => {
  const root = tempProject({ "app.js": APP });
  const { status, stdout } = run(root, "--format", "json");
  expect([status, JSON.parse(stdout)]).toEqual([0, await extractApi({ root })]);
  expect(run(root, "--strict")).toMatchObject({ status: 1, stdout: expect.stringContaining("[unresolved-path]") });
});

test("--format openapi prints only the document", () => {
  const { stdout, stderr } = run(tempProject({ "app.js": APP }), "--format", "openapi");
  expect(JSON.parse(stdout)).toMatchObject({
    openapi: "3.1.0",
    paths: { "/{BASE}/login": { post: { operationId: "login", "x-incomplete": true } } },
  });
  expect(stderr).toContain("warnings");
});

test.each([
  [{ "app.js": APP }, ["missing"], "path-not-found"],
  [{ "notes.md": "hello" }, [], "no-sources"],
  [{ "app.js": APP, "x-api-extract.config.json": '{ "prefix": "/api" }' }, [], "config-invalid"],
])("exits 2 when it cannot run (%#)", (files, args, code) => {
  const { status, stdout } = run(tempProject(files), ...args, "--format", "json");
  expect([status, JSON.parse(stdout).error.code]).toEqual([2, code]);
});

test("reads UTF-16, and reports a path in another encoding", async () => {
  const root = tempProject({
    "app.js": Buffer.from(`\ufeffrequire("express")().get("/é", h);\r\n`, "utf16le"),
    "old.js": Buffer.from('// caf\xe9\nrequire("express")().get("/\xe8", h);', "latin1"),
  });
  const { endpoints, diagnostics } = await extractApi({ root });
  expect([endpoints.map(({ path }) => path), diagnostics.map(({ ruleId }) => ruleId)]).toEqual([
    ["/é", "/\ufffd"],
    ["name-not-utf8"],
  ]);
});

test("code with no known framework is a warning, not a silent empty list", async () => {
  const { diagnostics } = await extractApi({ files: { "a.ts": "export {};" } });
  expect(diagnostics.map(({ ruleId }) => ruleId)).toEqual(["no-endpoints"]);
});

test.each([
  ["code with no routes", "export {};"],
  ["a binary file", Buffer.from([1, 0, 0, 0, 2, 0, 255])],
])("%s exits 1", (_, content) => {
  expect(run(tempProject({ "app.ts": content }))).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("[no-endpoints]"),
  });
});

test("the summary says that a broken file may hide routes", () => {
  const { stdout } = run(
    tempProject({ "app.js": 'const app = require("express")();\napp.get("/a", h);\napp.get("/b, h);' }),
  );
  expect(stdout).toMatch(/\[syntax-error\][^]*\n1 endpoint, 0 DTOs; there may be more under \/\n$/);
});

test("reports progress, and stops when aborted", async () => {
  const controller = new AbortController();
  const pending = extractApi({
    files: { "app.js": APP },
    signal: controller.signal,
    onProgress: ({ phase }) => controller.abort(new Error(phase)),
  });
  await expect(pending).rejects.toThrow("listing files");
});

test("a framework that is not supported leaves a gap beside one that is", async () => {
  const { incomplete } = await extractApi({
    files: {
      "api/app.js": `require("express")().get("/a", h);`,
      "web/app/routing/route.ts": "export const table = [];",
      "old/config/routes.rb": "Rails.application.routes.draw do\nend",
      "web/src/setupProxy.js": `module.exports = (app) => app.use(require("http-proxy-middleware")("/a"));`,
    },
  });
  expect(incomplete.map(({ prefix, sourceFile }) => `${prefix} ${sourceFile}`)).toEqual(["/ old/config/routes.rb:1"]);
});

test("a bundle is left out beside source code, and read when it is named", async () => {
  const padding = Array.from({ length: 400 }, (_, n) => `function f${n % 99}(e, t) {}\n`).join("");
  const files = {
    "app.js": 'require("express")().get("/new", h);',
    "out.js": `${padding}require("express")().get("/old", h);`,
  };
  const paths = async (given?: string[]) =>
    (await extractApi({ files, paths: given })).endpoints.map(({ path }) => path);
  expect([await paths(), await paths(["app.js", "out.js"])]).toEqual([["/new"], ["/new", "/old"]]);
});

test("prefixes in a Set", async () => {
  const app = `const app = require("express")(); const bases = new Set(["/api"]); bases.add("/v1");
    bases.forEach((base) => app.get(base + "/a", h));`;
  const { endpoints } = await extractApi({ files: { "app.js": app } });
  expect(endpoints.map(({ path }) => path)).toEqual(["/api/a", "/v1/a"]);
});
