// The routes of a handler that looks at the path itself. It is run once for each path that it names, and each method.
import { alternatives, constant, opaque, visit } from "@x/syntax";
import type { Call, CallExpression, Expression, Value } from "@x/syntax";
import type { Place, Router } from "../../routes/table.js";
import { pathsGuarding } from "../code.js";
import { serverBehind } from "../node/exchange/catch-alls.js";
import type { Convention } from "../node/exchange/conventions.js";
import { OTHER_METHOD, USUAL_METHODS, answers, goesFurther, refuses } from "../node/exchange/methods.js";
import { HandlerRun, type Handler, type Reach } from "../node/exchange/run.js";
import { addForeignRoutes } from "../node/foreign-routes.js";
import { pathTemplates } from "../node/path-syntax.js";
import { lineageOf, safeMatch } from "../node/values.js";

/** No handler compares with it, so it takes the branch for every other path. */
const OTHER_PATH = "/~";
/** Each costs six runs. Those beyond it are left as a gap. */
const MAX_PATHS = 400;

/** The paths that the functions of a run compare something with, and the patterns that they match something against. */
function pathsNamed({ scan }: Handler, { entered, libraryCalls }: HandlerRun): Map<string, Place> {
  const paths = new Map<string, Place>();
  for (const declaration of entered.keys()) {
    const add = (operand: Expression | undefined): void => {
      if (operand?.kind !== "literal" || typeof operand.value !== "string" || !operand.value.startsWith("/")) return;
      if (!paths.has(operand.value)) paths.set(operand.value, { file: declaration.file.path, line: operand.line });
    };
    visit(declaration.body ?? [], (node) => {
      if (node.kind === "binary" && /^[=!]==?$/.test(node.operator)) [node.left, node.right].forEach(add);
      if (node.kind === "branches") for (const { label } of node.cases ?? []) add(label);
    });
  }
  for (const call of libraryCalls) {
    const [pattern] = patternAndText(call);
    const templates =
      pattern?.kind === "regex" && pattern.source.startsWith("^\\/") ? pathTemplates(scan, pattern) : [];
    const file = call.context.kind === "file" ? call.context : call.context.file;
    for (const template of templates)
      if (!template.includes("{*")) paths.set(template, { file: file.path, line: call.line });
  }
  return paths;
}

function patternAndText({ name, receiver, args: [first] }: Call): [Value?, Value?] {
  return name === "match" ? [first, receiver] : name === "test" || name === "exec" ? [receiver, first] : [];
}

/** The convention, with regular expressions really applied to the path that is tried. */
function matchingPatterns(convention: Convention): Convention {
  return (state) => ({
    ...convention(state),
    onCall(call) {
      const [pattern, text] = patternAndText(call);
      if (pattern?.kind !== "regex" || text?.kind !== "literal") return undefined;
      const isMatch = safeMatch(pattern, String(text.value));
      if (isMatch === undefined) return undefined;
      return isMatch ? { kind: "list", items: [opaque("match")], open: true } : constant(null);
    },
  });
}

/** Adds a gap for each reply that no path which was tried leads to: under the prefix that guards it, or else anywhere. */
function reportUnreached(handler: Handler, app: Router, discovery: HandlerRun, tried: readonly HandlerRun[]): void {
  const { scan, tracer, place } = handler;
  const reached = new Set(tried.flatMap((run) => [...run.reached]));
  const isRouter = ({ callee }: Call): boolean =>
    alternatives(callee)
      .flatMap(lineageOf)
      .some((value) => tracer.routersOf(value).length > 0);
  const prefixes = [...discovery.replies.senders, ...discovery.handovers.filter((call) => !isRouter(call))].flatMap(
    (call) => {
      const nodes = new Set<CallExpression | undefined>([...call.callers, call].flatMap(({ node }) => node ?? []));
      if ([...nodes].every((node) => reached.has(node))) return [];
      const guards = [...discovery.entered.keys()].flatMap((declaration) =>
        pathsGuarding(declaration, (node) => nodes.has(node)),
      );
      return guards.length > 0 ? guards : [""];
    },
  );
  if (prefixes.length > 0)
    scan.table.gap(app, prefixes.includes("") ? [""] : [...new Set(prefixes)], "a handler does its own routing", place);
}

/** Frameworks whose routes are read by themselves, and a platform's static files. */
const READ_ELSEWHERE = /^(next|vite|@nestjs\/core)$|\/build\/handler|\bASSETS\b/;

/** Records the gap of a library that a server hands every request to. */
export function reportHandedOn(
  { scan, tracer, place }: Pick<Handler, "scan" | "tracer" | "place">,
  app: Router,
  server: Value | undefined,
): void {
  if (server?.kind !== "opaque" || READ_ELSEWHERE.test(server.module ?? server.path)) return;
  const lineage = lineageOf(server).flatMap((step) => [
    step,
    ...(step.kind === "opaque" ? (step.call?.args ?? []) : []),
  ]);
  const isRouter = lineage.flatMap(lineageOf).some((step) => tracer.routersOf(step).length > 0);
  if (!isRouter && server.module !== undefined)
    addForeignRoutes(scan.table, server, { router: app, prefixes: [""], place, isLastUnderPrefix: true });
}

export function readComparedPaths(given: Handler, app: Router): void {
  const handler = { ...given, convention: matchingPatterns(given.convention) };
  const { table } = handler.scan;
  const tried: HandlerRun[] = [];
  const attempt = (template: string, method: string, reach: Reach = "routing"): HandlerRun =>
    new HandlerRun(handler, { path: template.replace(/\{[^}]*\}/g, "1"), method }, reach);
  const discovery = new HandlerRun(handler, {}, "routing");
  const baselines = new Map([OTHER_METHOD, ...USUAL_METHODS].map((method) => [method, attempt(OTHER_PATH, method)]));
  tried.push(...baselines.values());

  for (const [path, place] of [...pathsNamed(handler, discovery)].slice(0, MAX_PATHS)) {
    const other = attempt(path, OTHER_METHOD);
    for (const [method, baseline] of baselines) {
      const run = method === OTHER_METHOD ? other : attempt(path, method);
      tried.push(run);
      const isForMethod = run === other ? answers(run) && !refuses(run) : goesFurther(run, other, baseline);
      if (!isForMethod || !goesFurther(run, baseline)) continue;
      const signature = (): ReturnType<HandlerRun["signature"]> => {
        const whole = attempt(path, method, "whole");
        whole.siblings = tried;
        return whole.signature();
      };
      table.route(app, { methods: [run === other ? "ANY" : method], paths: [path], place, signature });
    }
  }
  const unknown = baselines.get("POST");
  reportHandedOn(handler, app, unknown && serverBehind(unknown));
  // A path that it does not name gets an answer too, so it routes in some way that was not understood.
  if (unknown?.replies.sent.some(({ status, type }) => status === "success" && type.kind === "shape"))
    table.gap(app, [""], "a handler does its own routing", handler.place);
  else reportUnreached(handler, app, discovery, tried);
}
