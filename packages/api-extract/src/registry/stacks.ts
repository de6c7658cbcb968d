import { groupBy } from "@x/core/collections";
import { languageOf, type Language } from "@x/syntax";
import type { Scan } from "../scan.js";
import { DTO_LANGUAGES } from "./dto-languages.js";
import type { NodeStack } from "./node.js";
import { findSign, mayShow, type Signs } from "../stacks/signs.js";

/** `read` is given every listed file of the language, and adds what it finds to `scan.table`. */
interface Reader {
  read(scan: Scan, files: string[]): Promise<void>;
}

interface Stack<Module> {
  enabledBy: Signs;
  load(): Promise<Module>;
}

/** These share one trace, since one program may mount or serve any of them from any other. */
const NODE_STACKS: Stack<NodeStack>[] = [
  {
    enabledBy: { modules: ["express", "express-promise-router", "routing-controllers", "inversify-express-utils"] },
    load: () => import("../stacks/express/index.js"),
  },
  {
    enabledBy: { modules: ["fastify", "fastify-plugin", "@fastify/autoload"] },
    load: () => import("../stacks/fastify/index.js"),
  },
  {
    enabledBy: { modules: ["hono", "@hono/hono", "@hono/zod-openapi"] },
    load: () => import("../stacks/hono/index.js"),
  },
  { enabledBy: { modules: ["koa", "koa-router", "@koa/router"] }, load: () => import("../stacks/koa/index.js") },
  {
    enabledBy: { calls: /\b(createServer|createSecureServer|(Bun|Deno)\.serve)\b/, modules: ["bun"] },
    load: () => import("../stacks/node-http/index.js"),
  },
  {
    enabledBy: { files: /(^|\/)(next\.config|app\/(.*\/)?route|pages\/api\/.*)\.[cm]?[jt]sx?$/ },
    load: () => import("../stacks/next/index.js"),
  },
  { enabledBy: { files: /\/\+(page\.)?server\.[jt]s$/ }, load: () => import("../stacks/sveltekit/index.js") },
  {
    enabledBy: { modules: ["nuxt", "nitropack"], files: /(^|\/)(nuxt|nitro)\.config\./ },
    load: () => import("../stacks/nuxt/index.js"),
  },
  {
    enabledBy: { files: /(^|\/)(netlify\.toml$|netlify\/(edge-)?functions\/)/ },
    load: () => import("../stacks/netlify/index.js"),
  },
  {
    enabledBy: { files: /(^|\/)(vercel\.json|api\/.*\.[cm]?[jt]s)$/ },
    load: () => import("../stacks/vercel/index.js"),
  },
  { enabledBy: { files: /(^|\/)supabase\/functions\// }, load: () => import("../stacks/supabase/index.js") },
  { enabledBy: { files: /(^|\/)wrangler\.(toml|jsonc?)$/ }, load: () => import("../stacks/workers/index.js") },
];

const STACKS: (Stack<Reader> & { language: Language })[] = [
  {
    language: "typescript",
    enabledBy: { modules: ["@nestjs/common", "@nestjs/core"] },
    load: () => import("../stacks/nest/index.js"),
  },
  {
    language: "java",
    enabledBy: { modules: ["org.springframework.web"], names: /\b((Rest)?Controller|\w*ApiDelegate)\b/ },
    load: () => import("../stacks/spring/index.js"),
  },
  {
    language: "csharp",
    enabledBy: {
      modules: ["Microsoft.AspNetCore"],
      names: /\b(WebApplication|I(Application|EndpointRoute)Builder|RouteGroupBuilder)\b|Controller(Base)?\b/,
    },
    load: () => import("../stacks/aspnet/index.js"),
  },
  {
    language: "go",
    enabledBy: {
      modules: [
        "net/http",
        "github.com/gin-gonic/gin",
        "github.com/go-chi/chi",
        "github.com/labstack/echo",
        "github.com/gofiber/fiber",
        "github.com/gorilla/mux",
      ],
    },
    load: () => import("../stacks/go/index.js"),
  },
  {
    language: "python",
    enabledBy: { modules: ["fastapi", "flask", "apiflask", "flask_restful", "flask_restx", "flask_smorest"] },
    load: () => import("../stacks/python/index.js"),
  },
  { language: "python", enabledBy: { modules: ["django"] }, load: () => import("../stacks/django/index.js") },
];

async function loadDtoLanguage(scan: Scan, language: Language): Promise<void> {
  const rules = scan.types.languages.has(language) ? undefined : await DTO_LANGUAGES[language]?.();
  if (rules) scan.types.languages.set(language, rules.dtoLanguage(scan));
}

/** Reads the files with each stack that a manifest, an import or the layout of the files enables. */
export async function readStacks(scan: Scan, paths: readonly string[]): Promise<void> {
  const byLanguage = groupBy(paths, languageOf);
  const scripts = byLanguage.get("typescript") ?? [];
  const likely = await mayShow(
    scan,
    scripts,
    NODE_STACKS.map(({ enabledBy }) => enabledBy),
  );
  const enabled: Stack<NodeStack>[] = [];
  for (const stack of scripts.length > 0 ? NODE_STACKS : [])
    if (await findSign(scan, scripts, stack.enabledBy, likely)) enabled.push(stack);
  if (enabled.length > 0) {
    await loadDtoLanguage(scan, "typescript");
    const stacks = await Promise.all(
      enabled.map(async (stack) => ({ ...(await stack.load()), signs: stack.enabledBy })),
    );
    await (await import("./node.js")).readNodeStacks(scan, scripts, likely, stacks);
  }
  for (const stack of STACKS) {
    await scan.workspace.pause();
    const files = byLanguage.get(stack.language) ?? [];
    if (files.length === 0 || !(await findSign(scan, files, stack.enabledBy))) continue;
    await loadDtoLanguage(scan, stack.language);
    await (await stack.load()).read(scan, files);
  }
}
