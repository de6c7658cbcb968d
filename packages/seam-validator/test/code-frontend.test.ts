import { validateCode } from "@x/seam-validator";
import { describe, expect, test } from "vitest";
import { calls, checkWeb, codeFindings } from "./code-project.js";

describe("each client's call is read", () => {
  test.each([
    ["fetch", 'export const f = (id) => fetch(`/api/orders/${encodeURIComponent(id)}?x=1`, { method: "PATCH" })'],
    ["a Request", 'export const f = (id) => window.fetch(new Request("/api/orders/" + id, { method: "patch" }))'],
    [
      "a URL",
      'export function f(id) { const u = new URL(`/api/orders/${id}`, location.origin); u.searchParams.set("a", "1"); return fetch(u.toString(), { method: "PATCH" }) }',
    ],
    [
      "axios",
      'import axios from "axios"; export const f = (id) => axios({ url: `/api/orders/${id}`, method: "patch" })',
    ],
    [
      "an axios instance",
      'import axios from "axios"; const c = axios.create({ baseURL: import.meta.env.API ?? "/api" }); export const f = (id) => c.patch(`orders/${id}`, {})',
    ],
    [
      "axios defaults",
      'import axios from "axios"; axios.defaults.baseURL = "http://localhost:3000/api/"; export const f = (id) => axios.patch(`/orders/${id}`)',
    ],
    [
      "ky",
      'import ky from "ky"; const c = ky.create({ prefixUrl: "/api" }).extend({}); export const f = (id) => c.patch(`orders/${id}`).json()',
    ],
    [
      "superagent",
      'import request from "superagent"; export const f = (id) => request.patch(`/api/orders/${id}`).send({})',
    ],
    [
      "Angular",
      'import { HttpClient } from "@angular/common/http"; export class S { private url = "/api/orders"; constructor(private http: HttpClient) {} f(id) { return this.http.patch(`${this.url}/${id}`, {}) } }',
    ],
    [
      "Angular's inject",
      'import { inject } from "@angular/core"; import { HttpClient } from "@angular/common/http"; export class S { h = inject(HttpClient); f(id) { return this.h.request("PATCH", `api/orders/${id}`) } }',
    ],
    [
      "a computed URL",
      'export function f(id) { const url = computed(() => `/api/orders/${id}`); useFetch(url, { method: "PATCH" }) }',
    ],
    [
      "a library around fetch",
      'import retrying from "fetch-retry"; export const f = (id) => retrying(fetch)(`/api/orders/${id}`, { method: "PATCH" })',
    ],
    [
      "a service that is injected by its type",
      `class Page { constructor(private orders: Orders) {} } export function f(page: Page, id) { page.orders.f(id) }
      class Base { constructor(protected url: string) {} }
      @Injectable() class Orders extends Base { constructor(private http: HttpClient) { super("/api/orders") } f(id) { this.http.patch(this.url + "/" + id) } }`,
    ],
    [
      "an interceptor that rewrites the URL",
      `import axios from "axios"; const c = axios.create({ baseURL: "/api" });
      c.interceptors.request.use((config) => { if (isShop) config.url = "orders" + config.url; return config });
      export const f = (id) => c.patch("/" + id)`,
    ],
    ["Nuxt's axios", "export default { methods: { f(id) { this.$axios.$patch(`/api/orders/${id}`, {}) } } }"],
    ["Nuxt", 'export const f = (id) => $fetch(`/orders/${id}`, { baseURL: "/api", method: "PATCH" })'],
    ["jQuery", 'function f(id) { $.ajax({ url: "/api/orders/" + id, type: "PATCH" }) }'],
    ["XMLHttpRequest", 'function f(id) { const x = new XMLHttpRequest(); x.open("PATCH", `/api/orders/${id}`) }'],
    [
      "Redux Toolkit",
      'createApi({ endpoints: (b) => ({ f: b.mutation({ query: (id) => ({ url: `/api/orders/${id}`, method: "PATCH" }) }) }) })',
    ],
    [
      "a generated client",
      'import { request } from "generated"; export class S { static f(id) { return request(Config, { method: "PATCH", url: `/api/orders/${id}` }) } }',
    ],
    [
      "a wrapper that is not in the project",
      'import { request } from "./built"; export const f = (id) => request(`/api/orders/${id}`, { method: "PATCH" })',
    ],
    [
      "a client on a Vue instance",
      "export default { methods: { f() { if (this.open) this.$http.patch(`/api/orders/${this.id}`) } } }",
    ],
    [
      "a call behind a flag",
      'export class S { open = false; f(id) { if (!this.open) return; fetch(`/api/orders/${id}`, { method: "PATCH" }) } }',
    ],
    [
      "a URL whose host is taken off again",
      'export const f = (id) => fetch(new URL(`/api/orders/${id}`, "http://a.test").toString().replace("http://a.test", ""), { method: "PATCH" })',
    ],
    [
      "Angular's httpResource",
      'export const f = (id) => httpResource(() => (id ? { url: `/api/orders/${id}`, method: "PATCH" } : undefined))',
    ],
    [
      "a URL from an injected service",
      'class Urls { root = ""; of(path) { return this.root + path } } export class S { h = inject(HttpClient); url = inject(Urls).of("api/orders"); f(id) { this.h.patch(`${this.url}/${id}`) } }',
    ],
    [
      "a verb from a library's hook",
      'import { useApi } from "basics"; export function C({ id }) { const { patch } = useApi(); patch(`/api/orders/${id}`) }',
    ],
    [
      "a client from a context",
      "export function C({ id }) { const { api } = useContext(X); useEffect(() => { api.patch(`/api/orders/${id}`) }) }",
    ],
  ])("%s", async (_, code) => {
    expect(await calls(code)).toEqual(["PATCH /api/orders/${id}"]);
  });

  test("SWR, and the scripts of Vue and Svelte files", async () => {
    expect(
      await calls({
        "A.vue": '<template><p/></template>\n<script setup lang="ts">\nfetch("/api/orders")\n</script>',
        "B.svelte": '<script>\nfetch("/api/auth/me")\n</script><p>{a}</p>',
        "c.tsx":
          'import useSWR from "swr"; export const C = () => { useSWR("/api/stats", get); useSWR("a-key", get); return <p /> }',
      }),
    ).toEqual(["GET /api/orders", "GET /api/auth/me", "GET /api/stats"]);
  });

  test("what only looks like one is not", async () => {
    const code =
      'fetch("/api/orders"); cache.get("/a"); router.get("/b", () => {}); fetch("https://maps.example.com/c"); fetch("/locales/en.json"); navigate("/d")';
    expect(codeFindings(await checkWeb(code))).toEqual([]);
  });
});

test("a call through the project's own wrappers is reported where its path is written", async () => {
  const result = await checkWeb({
    "tsconfig.json": '{"compilerOptions":{"paths":{"~/*":["./*"]}}}',
    "http.ts": `const send = (method, path, body) => fetch(\`\${base()}/api\${path}\`, { method, body: JSON.stringify(body) }).then((r) => r.json());
export const http = { get: (path) => send("GET", path), post: (path, body) => send("POST", path, body), put: (path, body) => send("PUT", path, body) };`,
    "shop.ts": `import { http } from "~/http";
export const list = () => http.get("/orders");
export const cart = () => http.get("/cart");
export const me = () => http.post("/auth/me");
export const any = (row) => http.get(row.link);
export const login = (email) => http.post("/auth/login", { email, remember: true });`,
    "Page.ts": `import { cart, login } from "./shop";
export async function page() { await cart();
  const { token, refresh, user } = await login("a");
  return user.name + user.avatar.url; }`,
  });
  expect(codeFindings(result)).toEqual([
    "!endpoint-missing GET /api/cart @web/shop.ts:3",
    "!method-mismatch POST /api/auth/me @web/shop.ts:4",
    "unverifiable GET ${base}/api${link} @web/shop.ts:5",
  ]);
  expect(result.summary).toMatchObject({ callsChecked: 4, callsUnresolved: 1 });
});

describe("what may be right does not block", () => {
  test.each([
    [
      "a method and a path chosen together",
      'export const f = (id) => fetch(id ? `/api/orders/${id}` : "/api/auth/login", { method: id ? "PATCH" : "POST" })',
      [],
    ],
    [
      "a method chosen apart from the path",
      'export const f = (a) => fetch("/api/auth/login", { method: a.b ? "PUT" : "POST" })',
      [],
    ],
    ["options that cannot be seen", 'export const f = (init) => fetch("/api/auth/login", init)', []],
    [
      "a query that may be added",
      'export function f(q) { let u = "/api/orders"; if (q) u += "?" + q; return fetch(u + location.search) }',
      [],
    ],
    ["a variable facing literal routes", "export const f = (kind) => fetch(`/api/auth/${kind}`)", ["unverifiable"]],
    ["an optional part", 'export const f = (a) => fetch(`/api/stats${a ? "/" + a : ""}`)', ["unverifiable"]],
    [
      "an id that is still blank",
      'const all = "/api/orders"; const put = (o) => fetch(`${all}/${o.id}`, { method: "PATCH" }); put({ id: "" })',
      ["unverifiable"],
    ],
    [
      "a fallback that only a branch not taken leads to",
      `const kindOf = (a) => (a === 1 ? "orders" : a === 2 ? "stats" : "none");
      export const any = (a) => load(a); const load = (a) => fetch(\`/api/\${kindOf(a)}\`); export const b = () => load(0)`,
      ["unverifiable"],
    ],
    [
      "a whole URL that is given to a client with a base",
      `import axios from "axios"; const http = axios.create({ baseURL: "/api" }); http.get("/orders");
      http.get(new URL(all ? "/api/stats" : "/api/orders", location.href)); http.get(new URL(\`/\${v2()}teams/all\`, location.href))`,
      ["unverifiable"],
    ],
    [
      "a library's client with a base of its own",
      'import { createClient } from "auth"; fetch("/api/orders"); createClient().$fetch("/passkeys/all")',
      ["unverifiable"],
    ],
    [
      "a client that cannot be followed, whose base may complete the path",
      'fetch("/api/orders"); fetch("/api/stats"); export const f = (id) => clientFor(id).post("/login")',
      ["unverifiable"],
    ],
    [
      "a base that an interceptor sets",
      `import axios from "axios"; fetch("/api/orders"); fetch("/api/stats"); const auth = axios.create();
      auth.interceptors.request.use((config) => { config.baseURL = where(); return config }); auth.post("/login")`,
      ["unverifiable"],
    ],
    [
      "clients that a factory gives different bases",
      `import axios from "axios"; const make = (baseURL) => axios.create({ baseURL });
      const [shop, auth] = [make(env.baseURL), make(env.baseURL)]; shop.get("/api/orders"); shop.get("/api/stats"); auth.post("/login")`,
      ["unverifiable"],
    ],
    ["a base path alone", 'const get = (path = "") => fetch("/api/" + path); get("orders"); get()', ["unverifiable"]],
    ["a part that may hold a whole path", "export const f = (path) => fetch(`/api/stats/${path}`)", ["unverifiable"]],
    [
      "another service's base URL",
      'fetch("/api/orders"); fetch(`${import.meta.env.BILLING}/invoices`)',
      ["unverifiable"],
    ],
  ])("%s", async (_, code, checks) => {
    const { blockers, warnings } = await checkWeb(code);
    expect({ blockers, checks: warnings.map((warning) => warning.check) }).toEqual({ blockers: [], checks });
  });

  test("a route that the frontend's own framework serves", async () => {
    const result = await checkWeb({
      "a.ts": 'fetch("/api/orders"); fetch("/api/preview/7")',
      "app/api/preview/[id]/route.ts": "export const GET = () => Response.json({})",
    });
    expect(codeFindings(result)).toEqual([]);
  });

  test.each([{}, { backend: "server", frontend: "web" }])(
    "such a route, or a catch-all that forwards, excuses no other path: %j",
    async (layers) => {
      const result = await checkWeb(
        {
          "a.ts": 'fetch("/api/orders");\nfetch("/api/auth/session");\nfetch("/api/gone")',
          "app/api/auth/[...all]/route.ts": "export { handler as GET }",
          "pages/api/[...all].tsx": `import proxy from "next-http-proxy-middleware"; export default (req, res) => proxy(req, res)`,
        },
        layers,
      );
      expect(codeFindings(result)).toEqual([
        "!endpoint-missing GET /api/gone @web/a.ts:3",
        "unverifiable routes-unread /api/auth @web/app/api/auth/[...all]/route.ts:1 [GET /api/auth/session]",
      ]);
    },
  );

  test.each([
    [
      "a base URL that may be undefined",
      'import axios from "axios"; axios.create({ baseURL: DEV ? `http://${host}` : undefined }).get("/api/orders")',
    ],
    [
      "an SWR key that the fetcher does not take",
      'import useSWR from "swr"; useSWR("/my-orders", () => fetch("/api/orders"))',
    ],
    ["a fetch that comes from a context", 'const fetch = useContext(Fetch); fetch("/api/orders")'],
  ])("%s", async (_, code) => {
    const result = await checkWeb(code);
    expect([codeFindings(result), result.calls.map(({ path }) => path)]).toEqual([[], ["/api/orders"]]);
  });

  test.each([
    ["a path that climbs out of the base", 'fetch("/api/v2/" + "../stats")', "GET /api/stats"],
    [
      "a port after a host that is not known",
      "fetch(`${location.protocol}//${location.hostname}:8000/api/stats`)",
      "GET /api/stats",
    ],
    ["a base that is not set yet", "let base; fetch(`${base}/api/stats`)", "GET /api/stats"],
    [
      "a wrapper on Vue's prototype",
      'export default { methods: { load() { this.getRequest("/api/stats") } } }',
      "GET /api/stats",
    ],
    [
      "a wrapper that puts off its request",
      'import { retry } from "retry"; const send = (url) => retry(() => fetch(url)); send("/api/stats"); send("/api/stats")',
      "GET /api/stats",
    ],
    [
      "a wrapper that queues its request",
      'const jobs = []; const queue = (job) => jobs.push(job); const load = (path) => queue(() => fetch("/api" + path)); load("/stats")',
      "GET /api/stats",
    ],
    [
      "a helper that adds a parameter",
      'const url = `/api/orders/${id}`; fetch(url + (url.includes("?") ? "&" : "?") + "a=1")',
      "GET /api/orders/${id}",
    ],
    ["a base path behind a slash", "fetch(`/${window.BASE_URL}/api/orders`)", "GET /api/orders"],
    ["a base path that may be absent", 'const b = x ? `/${x}` : ""; fetch(`${b}/api/orders`)', "GET /api/orders"],
    [
      "a helper that takes off the first slash",
      'const url = (p) => `/api/${p.startsWith("/") ? p.slice(1) : p}`; fetch(url(`/orders/${id}`))',
      "GET /api/orders/${id}",
    ],
    [
      "a template that is filled from an object",
      'fetch(Object.entries(params).reduce((url, [key, value]) => url.replace(key, value), "/api/orders/{id}"))',
      "GET /api/orders/${id}",
    ],
    [
      "a Map whose keys are URLs",
      'const pending = new Map(); pending.delete("/api/stats"); fetch("/api/stats")',
      "GET /api/stats",
    ],
    [
      "a hook that many components call",
      'function useApi() { return (p) => fetch("/api" + p) }\nuseApi(); useApi()("/stats")',
      "GET /api/stats",
    ],
  ])("%s", async (_, code, call) => {
    expect([codeFindings(await checkWeb(code)), await calls(code)]).toEqual([[], [call]]);
  });

  test("an id that is still blank, in the middle or at the end", async () => {
    const app =
      'require("express")().get("/pets/:id/toys", h).get("/pets/named/:name", h).get("/vets/:id", h).get("/pets/:id", h)';
    const web = `const toys = (id) => fetch(\`/pets/\${id}/toys\`); toys("");
      const named = (name) => fetch(\`/pets/named/\${name}\`); named("");
      export const vets = () => fetch("/vets/");`;
    expect(codeFindings(await checkWeb(web, { files: { "server/pets.js": app } }))).toEqual([
      "!endpoint-missing GET /vets @web/a.ts:3",
    ]);
  });

  test("a helper that Nuxt imports by itself", async () => {
    const web = {
      "package.json": '{"dependencies":{"nuxt":"4"}}',
      "utils/url.ts": "export const apiUrl = (path) => `/api${path}`;",
      "a.ts": 'fetch(apiUrl("/orders"))',
    };
    expect(await calls(web)).toEqual(["GET /api/orders"]);
  });

  test("a static file is not put under the base path that was inferred", async () => {
    expect(codeFindings(await checkWeb('fetch("/orders"); fetch("/stats"); fetch("/world.geojson")'))).toEqual([]);
  });

  test("server code in the frontend's package", async () => {
    const upload = 'import { readFile } from "node:fs/promises"; fetch("/api/elsewhere")';
    expect(await calls({ "a.ts": 'fetch("/api/orders")', "upload.ts": upload })).toEqual(["GET /api/orders"]);
  });

  test("a setter does not spoil the base that it can set", async () => {
    expect(
      await calls(
        'const c = { base: "/api" }; export function set(b) { c.base = "/x" + b } export const f = () => fetch(c.base + "/orders")',
      ),
    ).toEqual(["GET /api/orders"]);
  });
});

describe("the base path", () => {
  const client = (prefix: string) =>
    ["/orders", "/auth/me", "/stats", "/cart"].map((path) => `http.get("${prefix}${path}");`).join("\n");

  test.each([
    ["", { strip: "", add: "/api" }],
    ["/backend/api", { strip: "/backend", add: "" }],
  ])("is inferred for calls under '%s', and the wrong call still blocks", async (prefix, rewrite) => {
    const result = await checkWeb(client(prefix));
    expect(result.basePaths).toEqual([{ ...rewrite, inferred: true, from: "inference", calls: 4 }]);
    expect(codeFindings(result)).toEqual(["!endpoint-missing GET /api/cart @web/a.ts:4"]);
  });

  test("is not put before a call that spells it out", async () => {
    const result = await checkWeb(`${client("")}\nhttp.get("/api/orders/7");`);
    expect(result.basePaths).toEqual([{ strip: "", add: "/api", inferred: true, from: "inference", calls: 4 }]);
    expect(codeFindings(result)).toEqual(["!endpoint-missing GET /api/cart @web/a.ts:4"]);
  });

  test("is never one under which a parameter swallows the call", async () => {
    expect(
      codeFindings(await checkWeb('fetch("/cart"); fetch("/tags"); fetch("/feed")')).map(
        (finding) => finding.split(" ")[0],
      ),
    ).toEqual(Array(3).fill("!endpoint-missing"));
  });

  test("and a wrapper can be configured", async () => {
    const result = await checkWeb('sdk.rpc("GET", "orders"); sdk.rpc("PUT", "orders")', {
      basePath: "api/",
      wrappers: [{ name: "rpc", methodArgument: 0, urlArgument: 1 }],
    });
    expect(result.basePaths).toEqual([{ strip: "", add: "/api", inferred: false, from: "config", calls: 2 }]);
    expect(codeFindings(result)).toEqual(["!method-mismatch PUT /api/orders @web/a.ts:1"]);
  });
});

test("a call that is reached in several ways is listed once", async () => {
  const code = `const settings = { host: "", ...window.settings };
    const load = (id) => fetch(\`\${settings.host}/api/orders/\${id}\`);
    export function a(key) { load(key); load(-1); settings.host = location.origin; load(key.other) }`;
  expect(await calls(code)).toEqual(["GET /api/orders/${key}"]);
});

test("a call through a base class is reported at the caller that names the resource", async () => {
  const result = await checkWeb({
    "base.ts": "export class Resource { all() { return fetch(this.route) } }",
    "resources.ts": `import { Resource } from "./base";
      export class Orders extends Resource { route = "/api/orders" } export class Carts extends Resource { route = "/api/carts" }`,
    "page.ts": `import { Carts, Orders } from "./resources";\nnew Orders().all();\nnew Carts().all();`,
  });
  expect(codeFindings(result)).toEqual(["!endpoint-missing GET /api/carts @web/page.ts:3"]);
});

test("an asset or a blob is no unresolved call, and a promise's methods are no fields", async () => {
  const code = `import logo from "./logo.svg?url"; import axios from "axios";
    fetch(logo); export const a = (file) => fetch(URL.createObjectURL(file)); export const b = (url) => fetch(url).then((r) => r.blob());
    axios.get("/api/orders").then(({ data }) => data).catch(() => []);
    export const c = (row) => fetch(row.link);`;
  expect(codeFindings(await checkWeb(code))).toEqual(["unverifiable GET ${link} @web/a.ts:4"]);
});

test("copies of libraries are not read", async () => {
  const call = 'fetch("/elsewhere");';
  const web = {
    "a.ts": 'import { draw } from "./public/libs/chart"; draw(); fetch("/api/orders")',
    "public/libs/chart/index.js": `export function draw() { ${call} }`,
    "worker.js": call.repeat(300),
  };
  expect(await calls(web)).toEqual(["GET /api/orders"]);
});

test("a stale OpenAPI file does not stand in for a route that is gone", async () => {
  const spec = JSON.stringify({ openapi: "3.0.0", paths: { "/api/cart": { get: { responses: {} } } } });
  expect(codeFindings(await checkWeb({ "a.ts": 'fetch("/api/cart")', "openapi.json": spec }))).toEqual([
    "!endpoint-missing GET /api/cart @web/a.ts:1",
  ]);
});

test("unused endpoints are listed on request", async () => {
  const { unusedEndpoints } = await checkWeb(
    'fetch("/api/orders"); fetch("/api/orders/1"); fetch("/api/auth/me"); fetch("/api/stats")',
    { unused: true },
  );
  expect(unusedEndpoints).toEqual([
    { endpoint: "POST /api/auth/login", sourceFile: "server/src/auth.ts:4" },
    { endpoint: "PATCH /api/orders/{id}", sourceFile: "server/src/app.ts:8" },
  ]);
});

test("a value that is not set yet is no word of a path", async () => {
  const code = 'const get = (path) => fetch("/api" + path); get("/stats");\nexport const f = (a) => a && get()';
  expect(codeFindings(await checkWeb(code))).toEqual([]);
});

test("the values that one helper is handed are one finding", async () => {
  const code =
    'const kind = (name) => fetch(`/api/kinds/${name}`);\nexport const f = () => [kind("Cat"), kind("Dog")]; fetch("/api/stats")';
  expect(codeFindings(await checkWeb(code))).toEqual([
    "!endpoint-missing GET /api/kinds/Cat @web/a.ts:2 [GET /api/kinds/Cat, GET /api/kinds/Dog]",
  ]);
});

test("a route of another resource is offered as the nearest, and not as the same under another prefix", async () => {
  const files = {
    "api/app.js": 'const app = require("express")(); app.get("/api/tags/search", () => {}); app.listen(1);',
    "web/a.js": 'fetch("/api/pets/search");\nfetch("/api/admin/tags/search");\nfetch(`/api/tags/${id}/search`);',
  };
  expect((await validateCode({ files })).blockers.map(({ message }) => message)).toEqual([
    "The frontend calls GET /api/pets/search but the backend has no such endpoint; the nearest is GET /api/tags/search.",
    "The frontend calls GET /api/admin/tags/search but the backend has GET /api/tags/search (different path prefix).",
    "The frontend calls GET /api/tags/${id}/search but the backend has no such endpoint; the nearest is GET /api/tags/search.",
  ]);
});

test("a form action of the page is no call", async () => {
  expect(await calls('fetch("/api/books"); fetch("/?/remove", { method: "POST" }); fetch("?/add")')).toEqual([
    "GET /api/books",
  ]);
});

test.each([
  ["a conditional", "fetch(kind ? `/api/${kind}/orders` : '/api/orders')"],
  ["an early return", "if (!kind) return fetch('/api/orders'); return fetch(`/api/${kind}/orders`)"],
])("%s rules out the blank value of what it tests", async (_, code) => {
  expect(await calls(`export function f(a) { const kind = a ? "old" : ""; ${code} }`)).toEqual([
    "GET /api/old/orders",
    "GET /api/orders",
  ]);
});

test("a URL that starts with the client's own base is not put under it again", async () => {
  const web = `import axios from "axios";
    axios.defaults.baseURL = process.env.API_URL || "/api";
    axios.get(\`\${process.env.API_URL}/orders\`);`;
  expect(await calls(web)).toEqual(["GET /api/orders"]);
});
