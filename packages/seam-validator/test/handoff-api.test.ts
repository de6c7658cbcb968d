import { describe, expect, test } from "vitest";
import { SHOP, findings, handoff } from "./project.js";

const check = async (line: string) => findings(await handoff("api", `- Load \`GET /api/orders\`\n\n${line}`));
const fence = (language: string, code: string) => `\`\`\`${language}\n${code}\n\`\`\``;
const LOGIN = "POST /api/login -> POST /api/auth/login";
const PUT = "!method-mismatch PUT /api/orders/:id -> PATCH /api/orders/{id}";

describe("an endpoint that does not exist blocks", () => {
  test.each([
    "- Call POST /api/login.",
    "- Call `POST /api/login?next=1`",
    "- Call **POST** `/api/login/`",
    "- Send a POST request to `/api/login`",
    "- The form POSTs to /api/login",
    "- POST the credentials to `/api/login`",
    "- Call `/api/login` (POST)",
    "- Call `/api/login` with POST",
    "- Call POST api/login",
    "- Call `POST {{baseUrl}}/api/login`",
    "- Call POST localhost:3000/api/login",
    "- Call `axios.post('/api/login', form)`",
    "| Action | Verb | URL |\n|---|---|---|\n| Sign in | post | /api/login |",
    fence("http", "POST /api/login HTTP/1.1\nContent-Type: application/json"),
    fence("bash", "curl -H 'Accept: application/json' \\\n  -d '{}' http://localhost:3000/api/login"),
    fence("ts", 'axios({ url: "/api/login", method: "POST" })'),
    fence("ts", "this.http.post<Session>(`${this.base}/api/login`, form)"),
    fence("ts", 'const url = BASE + "/api/login";\nawait fetch(url, { method: "post", ... });'),
    "- Do not show the dashboard until `POST /api/login` succeeds",
    "- Remove the spinner after `POST /api/login` answers",
    "- Stop the timer with `POST /api/login`",
  ])("%s", async (line) => {
    expect(await check(line)).toEqual([`!endpoint-missing ${LOGIN}`]);
  });

  test.each([
    ["- Save with PUT /api/orders/:id", [PUT]],
    ["- Use GET/PUT /api/orders/:id", [PUT]],
    ["- Save with PUT /orders/:id", ["!method-mismatch PUT /orders/:id -> PATCH /api/orders/{id}"]],
    [
      "- Delete the order via DELETE /api/orders/7",
      ["!method-mismatch DELETE /api/orders/7 -> PATCH /api/orders/{id}"],
    ],
    [fence("js", "fetch('/api/auth/login')"), ["!method-mismatch GET /api/auth/login -> POST /api/auth/login"]],
    ["- Fetch `/api/coupons`", ["!endpoint-missing /api/coupons"]],
    ["- Fetch the `/coupons` endpoint", ["!endpoint-missing /coupons"]],
    ["- Call GET /api/auth/:id", ["!endpoint-missing GET /api/auth/:id -> GET /api/auth/me"]],
  ])("%s", async (line, expected) => {
    expect(await check(line)).toEqual(expected);
  });
});

describe("what exists, or is no request, raises nothing", () => {
  test.each([
    "- GET /api/orders/42, GET /api/orders/:orderId, GET /api/orders/<id>, GET /api/orders/[id] and `GET /api/orders/${order.id}`",
    "- GET /api/orders/3f2b8c1e-0000-4000-8000-000000000000/ and HEAD /API/Orders",
    "- Call `/api/auth/login` from the form (see [the docs](/docs/auth))",
    "- After the call, redirect to /dashboard; add a `/settings` page and a link to `/help`",
    "- Add the route `/orders/:id/edit` in `src/routes/orders.tsx` and `/src/api/orders.ts`",
    "- Accept application/json and/or text/csv, 24/7; close with </div>",
    "- Track with POST https://stats.example.com/api/hit",
    "- Set the base URL to `/api`, and proxy `/api/*` and everything under `/api/auth`",
    fence(
      "tsx",
      'navigate("/orders/new"); cache.get("/api/x"); fetch("https://maps.example.com/api/tiles"); <a href="/about" />',
    ),
    fence("js", 'fetch("/api/auth/login", options)'),
    "- Call `POST /api/auth/login` with `{ email, password }`; it returns `{ token, user: { name } }`. Show `user.name` and `response.data.expiresAt`",
    "- Call `GET /api/auth/me` and display the user's name",
  ])("%s", async (line) => {
    expect(await check(line)).toEqual([]);
  });
});

describe("what cannot be proved warns", () => {
  test.each([
    ["- Call GET /api/orders/some-id", ["unverifiable GET /api/orders/some-id -> GET /api/orders/{id}"]],
    [
      fence("ts", 'fetch("/api/auth/login", { method: "POST", body: JSON.stringify({ username, password }) })'),
      ["request-field username"],
    ],
    ["- Call `POST /api/auth/${action}`", ["unverifiable POST /api/auth/${action} -> POST /api/auth/login"]],
    ["- Chart GET /api/stats", ["untyped-response GET /api/stats"]],
    ["- Call the backend to sign out", ["no-explicit-url Call the backend to sign out"]],
    ["- Use `fetchProfile()` on start", ["no-explicit-url fetchProfile()"]],
    ["- Call POST /api/auth/login and display `user.avatar`", ["response-field user.avatar"]],
    ["- Call GET /api/auth/me\n- Show the user's avatar", ["response-field user.avatar"]],
    ["- Show `order.total` in each row", ["response-field order.total -> totalCents"]],
    ["- POST /api/auth/login returns `{ token, refreshToken }`", ["response-field refreshToken -> token"]],
    ["- POST /api/auth/login with `email` and `rememberMe`", ["request-field rememberMe"]],
  ])("%s", async (line, expected) => {
    expect(await check(line)).toEqual(expected);
  });

  test("a prefix whose routes could not all be read cannot block", async () => {
    const files = { ...SHOP, "src/auth.ts": `${SHOP["src/auth.ts"]}\nauth.post(pathFromDatabase(), handler);` };
    const result = await handoff("api", ["Call POST /api/auth/refresh and GET /api/cart"], { files });
    expect(findings(result).filter((finding) => !finding.includes("src/auth.ts"))).toEqual([
      "!endpoint-missing GET /api/cart",
      "unverifiable POST /api/auth/refresh",
    ]);
  });
});

test("the summary is checked and completed", async () => {
  const result = await handoff("api", ["Call POST /api/auth/login"], {
    summary: "Added POST /api/auth/login and POST /api/auth/logout (LogoutRequest). Removed GET /api/session.",
  });
  expect(findings(result)).toEqual([
    "summary-unknown POST /api/auth/logout -> POST /api/auth/login",
    "summary-unknown LogoutRequest -> LoginRequest",
  ]);
  expect(result.enrichments).toEqual([
    {
      type: "endpoint",
      added: "GET /api/auth/me (UserProfile response)",
      reason: "context-bridge summary omitted this endpoint; found in src/auth.ts:5",
    },
  ]);
  expect(result.enrichedContextForNext).toMatchInlineSnapshot(`
    "Verified API: the endpoints that the artifacts hold or the plan uses.

    - \`POST /api/auth/login\`: body \`LoginRequest\`; response \`LoginResponse\` (src/auth.ts:4)
    - \`GET /api/auth/me\`: response \`UserProfile\` (src/auth.ts:5)

    Types:
    - \`LoginRequest { email: string, password: string }\` (src/types.ts:1)
    - \`LoginResponse { token: string, expiresAt: string, user: UserProfile }\` (src/types.ts:3)
    - \`UserProfile { id: number, email: string, name: string }\` (src/types.ts:2)

    Claimed by the previous agent but NOT found; do not rely on:
    - \`POST /api/auth/logout\`
    - \`LogoutRequest\`

    The previous agent's own notes:
    > Removed GET /api/session."
  `);
});
