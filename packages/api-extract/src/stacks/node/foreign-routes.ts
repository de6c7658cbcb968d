// Tells a library's router or a proxy, whose routes cannot be read, from ordinary middleware.
import { stringOf, type Opaque, type Value } from "@x/syntax";
import type { Place, RouteTable, Router } from "../../routes/table.js";
import { reportMounted } from "../unsupported.js";
import { isUnreadModule, lineageOf, propertyOf } from "./values.js";

const PROXY = /proxy|reply-from/i;
const ROUTER =
  /rout(er|es?)(?![a-z])|controllers?\b|trpc|graphql|apollo|yoga|mercurius|postgraphile|bull-?board|adminjs|NodeHandler|(?<!sentry.*)RequestHandler|oidc-provider|openid-connect|supertokens|parse-server|ts-rest|openapi-(backend|glue)/i;
const PAGES = /swagger-?ui|api-?reference|redoc/i;
const MIDDLEWARE =
  /static|cors|helmet|limit|slow|pars(e|er)|json|urlencoded|\braw|\btext|session|cookie|passport|auth|jwt|guard|csrf|csurf|compress|morgan|log|pino|winston|valid|saniti|celebrate|multer|upload|cache|timeout|sentry|error|favicon|override|middleware|check|verify|require[A-Z]|ensure/i;

/** The frameworks' own middleware, wrappers, and what only sets headers or serves pages. */
const LEAVES_BODIES =
  /^(@?(hono|koa|clerk)\b|express$|vite$|hpp$)|async|promise|body|xss|history|time|request-id|flash|i18n|etag|agent|prom|metrics/;

function describe(value: Opaque): string {
  return lineageOf(value)
    .map((step) => (step.kind === "opaque" ? `${step.module ?? ""} ${step.name}` : ""))
    .join(" ");
}

export function labelOf(value: Opaque): string {
  return value.module ?? value.path.replaceAll("()", "");
}

export function isDocumentation(value: Opaque): boolean {
  return PAGES.test(describe(value));
}

export function isMiddleware(words: string): boolean {
  return MIDDLEWARE.test(words.replace(/\brequire\b/, ""));
}

/** Whether it is a library's middleware of no usual kind, which may respell requests or wrap responses. */
export function mayRewrite(value: Value): boolean {
  if (value.kind !== "opaque" || value.module === undefined || isUnreadModule(value)) return false;
  return !isMiddleware(value.module) && !LEAVES_BODIES.test(value.module) && !isDocumentation(value);
}

/** Where `createProxyMiddleware({ target })`, `proxy(target)` or `{ upstream }` sends requests, if that is an origin alone. */
function originOf(...given: (Value | undefined)[]): string | undefined {
  const urls = given
    .flatMap((value) => [value, propertyOf(value, "target"), propertyOf(value, "upstream")])
    .map(stringOf);
  return urls.map((url) => /^https?:\/\/[^/]+/.exec(url ?? "")?.[0]).find(Boolean);
}

/**
 * Why routes may hide behind a mounted value, or undefined when it is middleware.
 * `isLastUnderPrefix` is where an unknown value is more likely a router than not.
 */
function reasonFor(value: Value, isLastUnderPrefix: boolean): string | undefined {
  if (value.kind !== "opaque") return undefined;
  const words = describe(value);
  if (propertyOf(value.call?.args[0], "operationHandlers")) return "an OpenAPI file chooses the handlers";
  if (isUnreadModule(value) && !isMiddleware(words)) return "a module that could not be found is mounted";
  const isListed = lineageOf(value).some((step) => step.kind === "opaque" && step.name === "item");
  const isRouter = ROUTER.test(words) || (!isMiddleware(words) && (isLastUnderPrefix || isListed));
  return isRouter ? `${labelOf(value)} is mounted, and its routes cannot be read` : undefined;
}

export interface ForeignMount {
  router: Router;
  prefixes: string[];
  place: Place;
  isLastUnderPrefix?: boolean;
  /** Those that a plugin is registered with. */
  options?: Value;
}

/** Records the gap that a mounted value leaves. False when it is middleware, and leaves none. */
export function addForeignRoutes(table: RouteTable, value: Value, mount: ForeignMount): boolean {
  const { router, prefixes, place, isLastUnderPrefix = false } = mount;
  if (value.kind === "opaque" && reportMounted(table, value.module, router, prefixes, place)) return true;
  if (value.kind === "opaque" && isDocumentation(value)) {
    table.pages(router, prefixes, labelOf(value), place);
    return true;
  }
  if (value.kind === "opaque" && PROXY.test(describe(value))) {
    table.proxy(router, prefixes, place, { origin: originOf(mount.options, ...(value.call?.args ?? [])) });
    return true;
  }
  const reason = reasonFor(value, isLastUnderPrefix);
  if (reason) table.gap(router, prefixes, reason, place);
  return reason !== undefined;
}
