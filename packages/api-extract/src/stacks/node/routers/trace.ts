// One trace for all of Node's routers.
import type { Call, Opaque, Value } from "@x/syntax";
import type { Router } from "../../../routes/table.js";
import type { Scan } from "../../../scan.js";
import type { Signs } from "../../signs.js";
import { Tracer } from "../../trace.js";
import { markUnusedRouters, startersOf } from "../importers.js";
import { applyEnvironmentDefaults } from "../settings.js";
import { injectedClass, lineageOf, propertyOf, receiverOf } from "../values.js";
import { assumedRouter } from "./assumed.js";
import type { Dialect } from "./dialect.js";
import { noteHandedOver } from "./handed-over.js";
import { dropOptionalBases } from "./optional-bases.js";
import { Relevance } from "./relevance.js";
import { Routing } from "./routing.js";

/** The applications that a server is made for, as in `http.createServer(app)` and `serve({ fetch: app.fetch })`. */
function appsBehind(tracer: Tracer, server: Value | undefined, depth = 0): Router[] {
  return lineageOf(propertyOf(server, "fetch") ?? server).flatMap((step) => {
    const routers = tracer.routersOf(step);
    const given = step.kind === "opaque" && routers.length === 0 && depth < 2 ? (step.call?.args ?? []) : [];
    return [...routers, ...given.flatMap((arg) => appsBehind(tracer, arg, depth + 1))];
  });
}

function notePorts({ table, tracer }: Routing, { name, receiver, args: [first] }: Call): void {
  if (name !== "listen" && name !== "serve") return;
  const address = propertyOf(first, "port") ?? (name === "listen" ? first : undefined);
  for (const app of appsBehind(tracer, name === "listen" ? receiver : first)) table.listen(app, address);
}

/** Adds the routes of the dialects' routers in `files`. The tracer that it gives can then run any handler. */
export async function traceRouters(
  scan: Scan,
  files: readonly string[],
  dialects: readonly Dialect[],
  signs: readonly Signs[],
): Promise<Tracer> {
  const onCall = (call: Call, result: Opaque): Value | undefined => {
    applyEnvironmentDefaults(call, result, (value, name) => tracer.evaluator.member(value, name));
    const injected = injectedClass(call);
    if (injected) return tracer.evaluator.instance(injected);
    notePorts(routing, call);
    const receiver = receiverOf(call);
    const [known] = tracer.routersOf(receiver);
    const router =
      known ?? (receiver?.kind === "opaque" ? assumedRouter(routing, dialects, receiver, call) : undefined);
    if (router) return listeners.get(router.framework)?.onRouterCall(router, call, result);
    for (const listener of listeners.values()) {
      const replacement = listener.onLibraryCall(call, result);
      if (replacement) return replacement;
    }
    noteHandedOver(routing, call);
    return undefined;
  };

  const relevance = new Relevance(dialects, signs);
  const tracer = new Tracer(scan, { isRelevant: (code) => relevance.includes(code), onCall });
  const routing = new Routing(scan, tracer);
  const listeners = new Map(dialects.map((dialect) => [dialect.framework, dialect.listen(routing)]));
  if (dialects.length === 0) return tracer;

  const candidates = await relevance.candidatesIn(scan.workspace, files);
  const makers: string[] = [];
  for (const path of candidates) {
    await scan.workspace.pause();
    const file = scan.project.file(path);
    if (file && relevance.makesApp(file)) makers.push(path);
  }
  await tracer.run(candidates, startersOf(scan, files, makers));
  for (const listener of listeners.values()) listener.onEnd?.();
  dropOptionalBases(scan.table);
  routing.readCatchAlls();
  markUnusedRouters(scan, files, routing.routers);
  return tracer;
}
