import { opaque, stringOf, type Call, type Value } from "@x/syntax";
import { placeOf, type Place, type Router } from "../../routes/table.js";
import { joinPaths } from "../../routes/template.js";
import type { Scan } from "../../scan.js";
import { addForeignRoutes } from "../node/foreign-routes.js";
import { pathTemplates, templatesOf } from "../node/path-syntax.js";
import { flatten, isLiteral, propertyOf } from "../node/values.js";
import type { Tracer } from "../trace.js";
import { autoloadedFiles } from "./autoload.js";

const MAX_NESTING = 12;
/** Where library plugins put their routes unless told otherwise. */
const DEFAULT_PREFIXES: [RegExp, string][] = [
  [/swagger-?ui/, "/documentation"],
  [/mercurius|apollo|graphql/, "/graphql"],
  [/api-reference/, "/reference"],
];

/** Follows `register`. */
export class PluginReader {
  private nesting = 0;

  constructor(
    private readonly scan: Scan,
    private readonly tracer: Tracer,
  ) {}

  register(router: Router, call: Call): void {
    const [plugin, given] = call.args;
    // The options may be a function of the parent instance.
    const options = given?.kind === "function" ? this.tracer.call(given, [call.receiver ?? opaque("fastify")]) : given;
    const place = placeOf(call);
    const prefix = propertyOf(options, "prefix");
    for (const option of flatten(plugin)) {
      if (option.kind === "opaque" && /^(@fastify\/|fastify-)autoload$/.test(option.module ?? ""))
        this.autoload(router, options, place);
      else this.apply(router, option, prefix ? pathTemplates(this.scan, prefix) : [""], options, place);
    }
  }

  private autoload(router: Router, settings: Value | undefined, place: Place): void {
    const { scan, tracer } = this;
    const options = propertyOf(settings, "options");
    const given = propertyOf(options, "prefix");
    const bases = given ? pathTemplates(scan, given) : [""];
    const files = autoloadedFiles(scan, tracer, settings);
    if (!files) scan.table.gap(router, bases, "plugins are loaded from a folder that is chosen at run time", place);
    for (const { path, prefix } of files ?? []) {
      const file = scan.project.file(path);
      if (!file) continue;
      scan.routeFiles.add(file);
      const module = tracer.evaluator.exportsOf(file);
      const setting = (name: string): Value => tracer.evaluator.member(module, name);
      if (isLiteral(setting("autoload"), false)) continue;
      const own = stringOf(setting("autoPrefix")) ?? stringOf(propertyOf(setting("autoConfig"), "prefix"));
      const override = stringOf(setting("prefixOverride"));
      const suffixes = templatesOf(own ?? prefix);
      const prefixes =
        override === undefined
          ? bases.flatMap((base) => suffixes.map((suffix) => `${base}/${suffix}`))
          : templatesOf(override);
      const exported = this.defaultExport(module);
      // A file that exports no plugin is skipped.
      if (exported.kind === "function" || (exported.kind === "opaque" && exported.call))
        this.apply(router, exported, prefixes, options, place);
    }
  }

  private defaultExport(value: Value): Value {
    return value.kind === "module" || value.kind === "object" ? this.tracer.evaluator.member(value, "default") : value;
  }

  private apply(router: Router, given: Value, prefixes: string[], options: Value | undefined, place: Place): void {
    const { scan, tracer } = this;
    const plugin = this.defaultExport(given);
    const wrapper = plugin.kind === "opaque" && plugin.module === "fastify-plugin" ? plugin.call : undefined;
    const body = wrapper ? wrapper.args[0] : plugin;
    if (body?.kind !== "function") return this.applyForeign(router, body ?? plugin, prefixes, options, place);
    if (this.nesting >= MAX_NESTING)
      return scan.table.gap(router, prefixes, "plugins are nested too deeply to follow", place);

    // fastify-plugin gives the plugin its parent's context, so the prefix has no effect.
    const isShared = wrapper !== undefined && !isLiteral(propertyOf(wrapper.args[1], "encapsulate"), true);
    const instance = opaque("fastify");
    tracer.routers.set(instance, isShared ? router : scan.table.group(router, prefixes, place));
    this.nesting++;
    tracer.call(body, [instance, options ?? opaque("options"), opaque("done")]);
    this.nesting--;
  }

  private applyForeign(
    router: Router,
    plugin: Value,
    prefixes: string[],
    options: Value | undefined,
    place: Place,
  ): void {
    const module = plugin.kind === "opaque" ? plugin.module : undefined;
    const isLibrary = module !== undefined && !module.startsWith(".");
    if (module === "@fastify/reply-from") return;
    const hasPrefix = prefixes.some((prefix) => joinPaths(prefix) !== "/");
    const own = propertyOf(options, "routePrefix") ?? propertyOf(options, "path");
    const usual = hasPrefix ? undefined : DEFAULT_PREFIXES.find(([pattern]) => pattern.test(module ?? ""))?.[1];
    const served = own ? pathTemplates(this.scan, own) : usual ? [usual] : prefixes;
    const { table } = this.scan;
    if (
      !addForeignRoutes(table, plugin, { router, prefixes: served, place, isLastUnderPrefix: hasPrefix }) &&
      !isLibrary
    )
      table.gap(router, prefixes, "a plugin could not be followed", place);
  }
}
