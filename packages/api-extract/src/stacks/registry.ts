import type { Language } from "@x/syntax";
import type { Scan } from "../scan.js";

export interface Framework {
  language: Language;
  /** The framework is loaded when the text of a file in its language matches. */
  sign: RegExp;
  /** `read` is given every listed file of the language, and adds what it finds to `scan.table`. */
  load(): Promise<{ read(scan: Scan, files: string[]): Promise<void> }>;
}

export const FRAMEWORKS: Framework[] = [
  { language: "typescript", sign: /["']express(-promise-router)?["']/, load: () => import("./express/index.js") },
  {
    language: "typescript",
    sign: /["'](fastify(-plugin)?|@fastify\/autoload)["']|\bfastify\.(get|post|route)\(/,
    load: () => import("./fastify/index.js"),
  },
  { language: "typescript", sign: /["']@nestjs\/(common|core)["']/, load: () => import("./nest/index.js") },
  {
    language: "java",
    sign: /\borg\.springframework\.web\b|@(Rest)?Controller\b|ApiDelegate\b/,
    load: () => import("./spring/index.js"),
  },
  {
    language: "csharp",
    sign: /\b(AspNetCore|WebApplication|I(Application|EndpointRoute)Builder|RouteGroupBuilder)\b|Controller(Base)?\b/,
    load: () => import("./aspnet/index.js"),
  },
  {
    language: "go",
    sign: /"(net\/http|github\.com\/(gin-gonic\/gin|go-chi\/chi|labstack\/echo|gofiber\/fiber|gorilla\/mux)[^"]*)"/,
    load: () => import("./go/index.js"),
  },
  {
    language: "python",
    sign: /^[ \t]*(from|import) +(fastapi|flask|apiflask)/m,
    load: () => import("./python/index.js"),
  },
  { language: "python", sign: /^[ \t]*(from|import) +django\b/m, load: () => import("./django/index.js") },
];
