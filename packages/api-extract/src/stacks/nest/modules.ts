// Which controllers an application's modules register, and the prefixes that RouterModule gives them.
import {
  findAnnotation,
  findArgument,
  visit,
  type Opaque,
  type TypeDeclaration,
  type TypeValue,
  type Value,
} from "@x/syntax";
import { placeOf, type Place } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { labelOf } from "../node/foreign-routes.js";
import { pathTemplates } from "../node/path-syntax.js";
import { flatten, isUnreadModule, propertyOf } from "../node/values.js";

export interface ModuleGraph {
  controllers: { type: TypeValue; prefixes: string[] }[];
  /** Library modules that serve routes of their own, outside the global prefix. */
  foreign: { prefixes: string[]; reason: string; place: Place }[];
  /** Paths that middleware passes to a proxy, under the global prefix. */
  proxies: { prefixes: string[]; place: Place }[];
  /** Whether every module and every list of controllers could be read. */
  isComplete: boolean;
  /** The files that declare its modules. */
  moduleFiles: Set<string>;
}

const SERVING_MODULES: [RegExp, option: string, usualPath: string][] = [
  [/^GraphQLModule\./, "path", "/graphql"],
  [/^BullBoardModule\.forRoot/, "route", "/queues"],
  [/^PrometheusModule\./, "path", "/metrics"],
  [/^AdminModule\./, "rootPath", "/admin"],
  [/^AuthModule\.forRoot/, "basePath", "/api/auth"],
  [/^TRPCModule\./, "basePath", "/trpc"],
];

class GraphReader {
  readonly graph: ModuleGraph = { controllers: [], foreign: [], proxies: [], isComplete: true, moduleFiles: new Set() };
  private readonly seen = new Set<Value>();
  private readonly registered: { type: TypeValue; module: TypeDeclaration | undefined }[] = [];
  private readonly modulePaths = new Map<TypeDeclaration, string[]>();

  /** The module whose imports are being read. */
  private current: Place | undefined;

  constructor(private readonly scan: Scan) {}

  read(root: Value | undefined): ModuleGraph {
    this.addModules(root);
    this.graph.controllers = this.registered.map(({ type, module }) => ({
      type,
      prefixes: (module && this.modulePaths.get(module)) ?? [""],
    }));
    return this.graph;
  }

  private itemsOf(value: Value | undefined): Value[] {
    if (value?.kind === "list" && value.open) this.graph.isComplete = false;
    return flatten(value);
  }

  private addModules(modules: Value | undefined): void {
    for (const module of this.itemsOf(modules)) {
      if (this.seen.has(module)) continue;
      this.seen.add(module);
      if (module.kind === "type") {
        const outer = this.current;
        this.current = placeOf({ context: module.declaration, line: module.declaration.line });
        this.addMetadata(module.declaration, (key) => this.metadataOf(module, key));
        this.current = outer;
        this.graph.moduleFiles.add(module.declaration.file.path);
        this.addProxies(module);
      } else if (module.kind === "opaque") this.addOpaque(module);
      else if (module.kind === "object") {
        // A dynamic module adds to what its class declares.
        const type = propertyOf(module, "module");
        this.addModules(type);
        this.addMetadata(type?.kind === "type" ? type.declaration : undefined, (key) => propertyOf(module, key));
      }
    }
  }

  /** One key at a time, since evaluating `providers` would parse every service. */
  private metadataOf(module: TypeValue, key: string): Value | undefined {
    const { constants } = this.scan;
    const metadata = findArgument(findAnnotation(module.declaration, "Module"), 0);
    if (module.declaration.file.errorLines.length > 0) this.graph.isComplete = false;
    if (!metadata) return undefined;
    if (metadata.kind !== "object" || metadata.properties.some((property) => property.key === undefined))
      return propertyOf(constants.evaluateOn(module, metadata), key);
    const written = metadata.properties.find((property) => property.key === key);
    return written && constants.evaluateOn(module, written.value);
  }

  private addMetadata(module: TypeDeclaration | undefined, get: (key: string) => Value | undefined): void {
    for (const type of this.itemsOf(get("controllers"))) {
      if (type.kind === "type") this.registered.push({ type, module });
      else this.graph.isComplete = false;
    }
    this.addModules(get("imports"));
  }

  /** `consumer.apply(proxy).forRoutes(...)` in a module's `configure`. */
  private addProxies(module: TypeValue): void {
    const { scan } = this;
    const configure = module.declaration.methods.find(({ name }) => name === "configure");
    visit(configure?.body ?? [], (node) => {
      if (node.kind !== "call" || node.callee.kind !== "member" || node.callee.name !== "forRoutes") return;
      let isProxy = false;
      visit([node.callee.object], (part) => void (isProxy ||= part.kind === "name" && /proxy/i.test(part.name)));
      const routes = isProxy ? node.args.flatMap(({ value }) => flatten(scan.constants.evaluateOn(module, value))) : [];
      for (const route of routes.filter(({ kind }) => kind !== "type"))
        this.graph.proxies.push({
          prefixes: pathTemplates(scan, propertyOf(route, "path") ?? route),
          place: placeOf({ context: module.declaration, line: node.line }),
        });
    });
  }

  private addOpaque(module: Opaque): void {
    const { call, path, parent } = module;
    const [first] = call?.args ?? [];
    const serving = SERVING_MODULES.find(([pattern]) => pattern.test(path));
    if (call?.name === "forwardRef" && first?.kind === "function") this.addModules(this.scan.constants.call(first));
    else if (call?.name === "registerWhen") this.addModules(first);
    else if (/^RouterModule\.(register|forRoutes)\(/.test(path)) this.addRoutes(first, [""]);
    else if (serving && call) {
      const given = propertyOf(first, serving[1]);
      const reason = `${path.replace(/\..*/, "")} serves routes of its own`;
      this.graph.foreign.push({
        prefixes: given ? pathTemplates(this.scan, given) : [serving[2]],
        reason,
        place: placeOf(call),
      });
    }
    // `X.forRoot()`, where X inherits that method from a ConfigurableModuleBuilder.
    else if ((call?.receiver ?? parent)?.kind === "type") this.addModules(call?.receiver ?? parent);
    else if (module.module === undefined || isUnreadModule(module)) this.graph.isComplete = false;
    // As in a private edition that is required if it is there.
    if (isUnreadModule(module) && this.current)
      this.graph.foreign.push({
        prefixes: [""],
        reason: `the module ${labelOf(module)} could not be found`,
        place: this.current,
      });
  }

  private addRoutes(routes: Value | undefined, bases: string[], depth = 0): void {
    for (const route of depth < 16 ? this.itemsOf(routes) : []) {
      const path = propertyOf(route, "path");
      const prefixes = path
        ? bases.flatMap((base) => pathTemplates(this.scan, path).map((end) => `${base}/${end}`))
        : bases;
      const module = route.kind === "type" ? route : propertyOf(route, "module");
      if (module?.kind === "type") this.modulePaths.set(module.declaration, prefixes);
      this.addRoutes(propertyOf(route, "children"), prefixes, depth + 1);
    }
  }
}

export function readModules(scan: Scan, root: Value | undefined): ModuleGraph {
  return new GraphReader(scan).read(root);
}
