import { describe, expect, test } from "vitest";
import { PARCELS, check, fence, plan } from "./parcels.js";

describe("a fence is traced as source is", () => {
  const files = {
    "web/api.ts":
      'import axios from "axios";\nconst api = axios.create({ baseURL: "/api" });\nconst maps = axios.create({ baseURL: "https://maps.example.com" });',
  };

  test.each([
    [
      'export const drop = (id) => api.delete("parcels/" + id);',
      ["!method-mismatch DELETE /api/parcels/${id} -> GET /api/parcels/{id}"],
    ],
    ["export const late = () => fetch(\n  `${API_URL}/late`\n);", ["!endpoint-missing GET /late"]],
    ['export const tile = () => maps.get("/tiles");', []],
    ['export const add = () => api.post("/parcels", { shopId, weight });', ["request-field weight -> weightGrams"]],
  ])("%s", async (code, expected) => {
    expect(await check(`In \`web/api.ts\`:\n${fence("ts", code)}`, { files })).toEqual(expected);
  });
});

test.each([
  [
    "vite.config.ts",
    'export default { server: { proxy: { "/shop": { target, rewrite: (path) => path.replace(/^\\/shop/, "") } } } };',
    true,
  ],
  ["proxy.conf.json", '{ "/shop": { "pathRewrite": { "^/shop": "" } } }', true],
  ["nginx.conf", "location /shop/ {\n  proxy_pass http://backend:3000/;\n}", true],
  ["vite.config.ts", 'export default { server: { proxy: { "/shop": { target } } } };', false],
  ["nginx.conf", "location /shop/ {\n  proxy_pass http://backend:3000;\n}", false],
])("behind the proxy in %s, %j, whether a path is served is %s", async (file, text, isServed) => {
  expect(await check("Call `GET /shop/api/parcels`.", { files: { [file]: text } })).toEqual(
    isServed ? [] : ["!endpoint-missing GET /shop/api/parcels -> GET /api/parcels"],
  );
});

describe("another service's path does not block", () => {
  test.each([
    ["server/ship.ts", "export const rate = (id) => fetch(`${carrierUrl}/rates/${id}`);", "unverifiable"],
    ["server/ship.ts", 'export const rate = () => fetch("https://carrier.example/rates?open");', "unverifiable"],
    ["server/mail.ts", "export const mail = () => link(`${FRONTEND_URL}/rates`);", "!endpoint-missing"],
    ["web/ship.ts", "export const rate = () => fetch(`${base}/rates`);", "!endpoint-missing"],
  ])("where %s has %j", async (file, text, level) => {
    expect(await check("Call `GET /rates/:id`.", { files: { [file]: text } })).toEqual([`${level} GET /rates/:id`]);
  });

  test.each([
    ["OLLAMA_URL", "unverifiable"],
    ["API_BASE_URL", "!endpoint-missing"],
  ])("after the variable %s", async (name, level) => {
    expect(await check(fence("python", `requests.post(f"{${name}}/api/generate")`))).toEqual([
      `${level} POST /api/generate`,
    ]);
  });
});

test("a word that the backend knows as an id only warns", async () => {
  const files = { "server/app.ts": `${PARCELS["server/app.ts"]}\nconst isLatest = (id) => id === "latest";` };
  expect(await check("Call `GET /api/parcels/latest`.", { files })).toEqual([
    "unverifiable GET /api/parcels/latest -> GET /api/parcels/{id}",
  ]);
});

test("prefixes that fastify-plugin drops are one blocker, which says so", async () => {
  const app = `import Fastify from "fastify";
import fp from "fastify-plugin";
const app = Fastify();
app.register(fp(async (f) => { f.post("/login", login); f.post("/logout", logout); }), { prefix: "/api/v1/session" });
app.register(fp(async (f) => { f.get("/", list); }), { prefix: "/api/v1/parcels" });`;
  const text = "Call `POST /api/v1/session/login`, `POST /api/v1/session/logout` and `GET /api/v1/parcels`.";
  const { blockers } = await plan(text, { files: { "server/app.ts": app, "package.json": "{}" } });
  expect(blockers).toMatchObject([
    {
      subjects: ["POST /api/v1/session/login", "POST /api/v1/session/logout", "GET /api/v1/parcels"],
      message: expect.stringContaining("serves it as POST /login, because fastify-plugin drops the prefix"),
      backendArtifact: "server/app.ts:4",
    },
  ]);
  expect(blockers[0]?.suggestion).toBeUndefined();
});
