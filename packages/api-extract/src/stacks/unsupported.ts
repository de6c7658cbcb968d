// Stacks that are recognised but not read. Beside a supported backend, their routes would otherwise seem not to exist.
import { groupBy, memoize } from "@x/core/collections";
import type { Place } from "@x/core/facts";
import { findAnnotation, findArgument, languageOf, type Language } from "@x/syntax";
import type { RouteTable, Router } from "../routes/table.js";
import type { Scan } from "../scan.js";
import { findDependent, findInCode, isAmong, mayShow, type Signs } from "./signs.js";

/**
 * With a `language`, its code has to show it, since a dependency may be unused or serve a client. In a language that is
 * not parsed, a manifest or a file's path does. With both `modules` and `files`, both are needed.
 */
interface Unsupported extends Signs {
  name: string;
  language?: Language;
  /** In place of signs. */
  find?: (scan: Scan, files: readonly string[]) => Place | undefined;
  /** Where its routes usually are. Default: anywhere. */
  prefix?: string;
  /** What can stand in for reading it. */
  hint?: string;
}

const OPENAPI = "To have its routes checked, export an OpenAPI file from it and pass that too.";
const exportedBy = (tool: string): string =>
  `To have its routes checked, export an OpenAPI file with ${tool} and pass that too.`;
const GRAPHQL = {
  name: "GraphQL",
  prefix: "/graphql",
  hint: "Check the client's operations against the schema with a GraphQL tool, such as GraphQL Code Generator.",
};
const script = (name: string, ...modules: string[]): Unsupported => ({ name, language: "typescript", modules });

/** These languages are not parsed, so the annotation is looked for at the start of a line outside comments. */
function findJvmController({ workspace }: Scan, files: readonly string[]): Place | undefined {
  const lineIn = (text: string): number =>
    text
      .replace(/\/\*[^]*?\*\//g, (comment) => comment.replace(/.+/g, ""))
      .split("\n")
      .findIndex((line) => line.startsWith("@RestController")) + 1;
  return files
    .filter((file) => /\.(kt|groovy)$/.test(file))
    .map((file) => ({ file, line: workspace.perFile(file, "controller line", lineIn) ?? 0 }))
    .find(({ line }) => line > 0);
}

function findExportedRepository({ workspace, project }: Scan, files: readonly string[]): Place | undefined {
  const sources = files.filter((file) => languageOf(file) === "java");
  for (const file of workspace.search(sources, /\bRepositoryRestResource\b/)) {
    for (const type of project.file(file)?.types ?? []) {
      const annotation = findAnnotation(type, "RepositoryRestResource");
      const exported = findArgument(annotation, "exported");
      if (annotation && (exported?.kind !== "literal" || exported.value !== false))
        return { file, line: annotation.line };
    }
  }
  return undefined;
}

const UNSUPPORTED: Unsupported[] = [
  script("Elysia", "elysia"),
  script("hapi", "@hapi/hapi", "hapi"),
  script("restify", "restify"),
  script("OvernightJS", "@overnightjs/core"),
  script("AdonisJS", "@adonisjs/core"),
  script("Feathers", "@feathersjs/express", "@feathersjs/koa"),
  script("LoopBack", "@loopback/rest"),
  script("Polka", "polka"),
  script("Oak", "oak", "@oak/oak"),
  script("itty-router", "itty-router"),
  { name: "Sails", modules: ["sails"] },
  { name: "Strapi", modules: ["@strapi/strapi"], prefix: "/api", hint: exportedBy("its documentation plugin") },
  { ...script("Payload", "payload", "@payloadcms/next"), prefix: "/api" },
  {
    ...script("tRPC", "@trpc/server", "@hono/trpc-server"),
    prefix: "/trpc",
    hint: "The TypeScript compiler checks tRPC's calls against its procedures, so run that.",
  },
  {
    ...script(
      "",
      "@apollo/server",
      "apollo-server",
      "apollo-server-express",
      "graphql-yoga",
      "express-graphql",
      "mercurius",
    ),
    ...GRAPHQL,
  },
  { ...GRAPHQL, language: "python", modules: ["strawberry", "graphene", "ariadne"] },
  { ...GRAPHQL, language: "go", modules: ["github.com/99designs/gqlgen"] },
  { ...GRAPHQL, language: "java", modules: ["org.springframework.graphql"] },
  {
    name: "Remix or React Router",
    modules: ["@remix-run/dev", "@react-router/dev"],
    files: /\broutes\/_?api[./+]/,
    prefix: "/api",
  },
  { name: "Astro", modules: ["astro"], files: /\bsrc\/pages\/api\//, prefix: "/api" },
  { name: "TanStack Start", modules: ["@tanstack/react-start"], files: /\broutes\/api[./]/, prefix: "/api" },
  { name: "SolidStart", modules: ["@solidjs/start"], files: /\broutes\/api\//, prefix: "/api" },
  { name: "Cloudflare Pages Functions", language: "typescript", names: /\bonRequest(Get|Post)\b/, prefix: "/api" },
  {
    name: "JAX-RS",
    language: "java",
    modules: ["javax.ws.rs.Path", "jakarta.ws.rs.Path"],
    names: /\b(PathParam|ApplicationPath)\b/,
  },
  { name: "Micronaut", language: "java", modules: ["io.micronaut.http.annotation"] },
  { name: "FastEndpoints", language: "csharp", calls: /\b(Use|Map)FastEndpoints\b/ },
  { name: "Wolverine", language: "csharp", calls: /\bMapWolverineEndpoints\b/ },
  { name: "OData", language: "csharp", calls: /\b(AddRouteComponents|MapODataRoute)\b/ },
  { name: "ABP", language: "csharp", names: /\b(CreateControllersForAppServices|ConventionalControllers)\b/ },
  { name: "Ocelot", language: "csharp", calls: /\bUseOcelot\b/ },
  { name: "A dynamic controller route", language: "csharp", calls: /\bMapDynamicControllerRoute\b/ },
  { name: "aiohttp or Tornado", language: "python", calls: /\bweb\.Application\b/ },
  { name: "Kotlin or Groovy code", find: findJvmController, hint: exportedBy("springdoc") },
  { name: "Spring Data REST", find: findExportedRepository, hint: exportedBy("springdoc") },
  { name: "Ktor", modules: ["ktor-server-core", "ktor-server-core-jvm", "ktor-server-netty", "ktor-server-netty-jvm"] },
  { name: "Rust code", modules: ["actix-web", "axum", "rocket"], hint: exportedBy("utoipa") },
  { name: "Rails", files: /(^|\/)config\/routes\.rb$/, hint: exportedBy("rswag") },
  { name: "Laravel", files: /(^|\/)routes\/(api|web)\.php$/, hint: exportedBy("Scramble") },
  {
    name: "CodeIgniter",
    files: /(^|\/)(app\/Config\/Routes|application\/config\/routes)\.php$/,
    hint: exportedBy("swagger-php"),
  },
  { name: "Symfony", modules: ["symfony/framework-bundle"], hint: exportedBy("NelmioApiDocBundle") },
  { name: "Phoenix", files: /_web\/router\.ex$/, hint: exportedBy("OpenApiSpex") },
];

const reasonFor = ({ name }: Unsupported): string => `${name} serves routes, and is not supported`;

function report(table: RouteTable, stack: Unsupported, router: Router, prefixes: string[], place: Place): void {
  table.unread(router, prefixes, reasonFor(stack), place, stack.hint ?? OPENAPI);
}

/** Records the gap of the stack that a JavaScript module belongs to, where it is mounted. False when it belongs to none. */
export function reportMounted(
  table: RouteTable,
  module: string | undefined,
  router: Router,
  prefixes: string[],
  place: Place,
): boolean {
  const stack = UNSUPPORTED.find(
    ({ language, modules = [] }) => language === "typescript" && isAmong(modules, module ?? ""),
  );
  if (stack) report(table, stack, router, prefixes, place);
  return stack !== undefined;
}

/** For a stack in a language that is not parsed. */
function placeOutsideCode(scan: Scan, files: readonly string[], stack: Unsupported): Place | undefined {
  const { modules, files: path } = stack;
  if (stack.find) return stack.find(scan, files);
  const dependent = modules && findDependent(scan, files, modules);
  const file = path && (!modules || dependent) ? files.find((candidate) => path.test(candidate)) : undefined;
  return path ? (file === undefined ? undefined : { file, line: 1 }) : dependent;
}

/** Adds one gap for each such stack, unless a supported one has said where it is mounted. */
export async function reportUnsupported(scan: Scan): Promise<void> {
  const { table, workspace } = scan;
  const files = scan.files.filter((file) => !workspace.isAside(file));
  const byLanguage = groupBy(files, languageOf);
  const likelyIn = memoize((language: Language) =>
    mayShow(
      scan,
      byLanguage.get(language) ?? [],
      UNSUPPORTED.filter((stack) => stack.language === language),
    ),
  );
  for (const stack of UNSUPPORTED) {
    const reason = reasonFor(stack);
    if (table.facts.some((fact) => fact.kind === "gap" && fact.reason === reason)) continue;
    const place = stack.language
      ? await findInCode(scan, await likelyIn(stack.language), stack)
      : placeOutsideCode(scan, files, stack);
    if (place) report(table, stack, table.app(stack.name, place), [stack.prefix ?? ""], place);
  }
}
