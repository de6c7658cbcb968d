import { opaque, type Call, type Value } from "@x/syntax";
import { placeOf, type Place, type Router } from "../../routes/table.js";
import { joinPaths } from "../../routes/template.js";
import { addForeignRoutes } from "../node/foreign-routes.js";
import { pathTemplates, templatesOf } from "../node/path-syntax.js";
import { flatten, isLiteral, propertyOf } from "../node/values.js";
import type { Routing } from "../node/routers/routing.js";
import { Autoload } from "./autoload.js";

const MAX_NESTING = 12;
/** Where library plugins put their routes unless told otherwise. */
const DEFAULT_PREFIXES: [RegExp, string][] = [
  [/swagger-?ui/, "/documentation"],
  [/mercurius|apollo|graphql/, "/graphql"],
  [/api-reference/, "/reference"],
];

/** Whether a module or a function really has a member. Asking for one that it lacks gives an unknown of that name. */
function isSet(value: Value, name: string): boolean {
  if (value.kind === "opaque")
    return value.name !== name || value.call !== undefined || value.path.startsWith("process.");
  return value.kind !== "literal" || value.value !== undefined;
}

/** Follows `register`. */
export class PluginReader {
  private nesting = 0;

  constructor(
    private readonly routing: Routing,
    /** Adds what is given to `route`. */
    private readonly addRoutes: (router: Router, call: Call, described: Value) => void,
  ) {}

  register(router: Router, call: Call): void {
    const [plugin, given] = call.args;
    // The options may be a function of the parent instance.
    const options =
      given?.kind === "function" ? this.routing.tracer.call(given, [call.receiver ?? opaque("fastify")]) : given;
    const place = placeOf(call);
    const prefix = propertyOf(options, "prefix");
    for (const option of flatten(plugin)) {
      if (option.kind === "opaque" && /^(@fastify\/|fastify-)autoload$/.test(option.module ?? ""))
        this.autoload(router, options, call);
      else this.apply(router, option, prefix ? pathTemplates(this.routing.scan, prefix) : [""], options, place);
    }
  }

  private autoload(router: Router, settings: Value | undefined, call: Call): void {
    const { scan, tracer, table } = this.routing;
    const place = placeOf(call);
    const autoload = new Autoload(this.routing, settings);
    const options = propertyOf(settings, "options");
    const given = propertyOf(options, "prefix");
    const files = autoload.files();
    for (const { path, prefix: byFolder, isHooks } of files ?? []) {
      const file = scan.project.file(path);
      if (!file) continue;
      scan.routeFiles.add(file);
      const module = tracer.evaluator.exportsOf(file);
      const exported = this.defaultExport(module);
      // Which routes its hooks apply to is not worked out, so they count for all.
      if (isHooks) {
        this.apply(router, exported, [""], options, place, true);
        continue;
      }
      // A setting is a member of the plugin, or an export beside it.
      const setting = (name: string): Value | undefined =>
        [exported, module].map((holder) => tracer.evaluator.member(holder, name)).find((value) => isSet(value, name));
      if (isLiteral(setting("autoload"), false)) continue;
      const textsOf = (value: Value | undefined): string[] | undefined => value && scan.paths(value);
      const config = setting("autoConfig");
      const configured = config?.kind === "function" ? config.members?.get("prefix") : propertyOf(config, "prefix");
      const start = autoload.flag("appendAutoPrefix", false) ? `${byFolder}/` : "";
      const suffixes = textsOf(setting("autoPrefix"))?.map((text) => start + text) ?? [byFolder];
      const texts =
        textsOf(setting("prefixOverride")) ??
        (textsOf(given ?? configured) ?? [""]).flatMap((base) =>
          suffixes.map((suffix) => base.replace(/\/$/, "") + suffix),
        );
      // A plugin that is not encapsulated has no context of its own, so no prefix applies to it.
      const isShared = !autoload.flag("encapsulate", true);
      const prefixes = isShared ? [""] : texts.flatMap((text) => templatesOf(autoload.withParameters(text)));
      if (propertyOf(exported, "method"))
        this.addRoutes(
          table.group(router, prefixes, place),
          { ...call, node: undefined, context: file, line: 1, args: [] },
          exported,
        );
      // A file that exports no plugin is skipped.
      else if (exported.kind === "function" || (exported.kind === "opaque" && exported.call))
        this.apply(router, exported, prefixes, options, place, isShared);
    }
    const bases = given ? pathTemplates(scan, given) : [""];
    if (!files) table.gap(router, bases, "plugins are loaded from a folder that is chosen at run time", place);
    else if (autoload.unread.size > 0)
      table.gap(
        router,
        [""],
        `the ${[...autoload.unread].join(" and ")} of @fastify/autoload could not be worked out`,
        place,
      );
  }

  private defaultExport(value: Value): Value {
    return value.kind === "module" || value.kind === "object"
      ? this.routing.tracer.evaluator.member(value, "default")
      : value;
  }

  private apply(
    router: Router,
    given: Value,
    prefixes: string[],
    options: Value | undefined,
    place: Place,
    isForcedShared = false,
  ): void {
    const { scan, tracer } = this.routing;
    const plugin = this.defaultExport(given);
    const wrapper = plugin.kind === "opaque" && plugin.module === "fastify-plugin" ? plugin.call : undefined;
    const body = wrapper ? wrapper.args[0] : plugin;
    if (body?.kind !== "function") return this.applyForeign(router, body ?? plugin, prefixes, options, place);
    if (this.nesting >= MAX_NESTING)
      return scan.table.gap(router, prefixes, "plugins are nested too deeply to follow", place);

    // fastify-plugin gives the plugin its parent's context, so the prefix has no effect.
    const isShared =
      isForcedShared || (wrapper !== undefined && !isLiteral(propertyOf(wrapper.args[1], "encapsulate"), true));
    const instance = opaque("fastify");
    tracer.routers.set(instance, isShared ? router : scan.table.group(router, prefixes, place));
    const known = scan.table.facts.length;
    this.nesting++;
    tracer.call(body, [instance, options ?? opaque("options"), opaque("done")]);
    this.nesting--;
    const prefix = joinPaths(prefixes[0] ?? "");
    if (!isShared || !wrapper || prefix === "/") return;
    const reason = "fastify-plugin drops the prefix of a plugin that it wraps";
    for (const fact of scan.table.facts.slice(known))
      if (fact.kind === "route") fact.route.droppedPrefix ??= { prefix, reason, place };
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
    const given = propertyOf(options, "routePrefix") ?? propertyOf(options, "path");
    const usual = hasPrefix ? undefined : DEFAULT_PREFIXES.find(([pattern]) => pattern.test(module ?? ""))?.[1];
    const served = given ? pathTemplates(this.routing.scan, given) : usual ? [usual] : prefixes;
    const { table } = this.routing.scan;
    if (
      !addForeignRoutes(table, plugin, { router, prefixes: served, place, isLastUnderPrefix: hasPrefix, options }) &&
      !isLibrary
    )
      table.gap(router, prefixes, "a plugin could not be followed", place);
  }
}
