// Walks a URL configuration from its `urlpatterns` down, and adds each view to the route table.
import { alternatives, argumentOf, libraryOf, stringOf } from "@x/syntax";
import type { Call, Context, Opaque, SourceFile, Value } from "@x/syntax";
import type { Place } from "@x/core/facts";
import { placeOf } from "../../routes/table.js";
import { LIBRARY_SEGMENTS } from "./library-routes.js";
import type { NinjaApis } from "./ninja.js";
import { ROOT, joinPatterns, regexPatterns, routePattern, type Pattern } from "./path-syntax.js";
import type { RestRouters } from "./rest-routers.js";
import type { Site } from "./site.js";
import type { UrlTable } from "./url-table.js";
import { handlersOf } from "./views.js";

/** Where a value stands in the configuration. */
interface Position {
  prefixes: Pattern[];
  context: Context;
  place: Place;
  /** The lists above it, to stop at one that includes itself. */
  trail: readonly Value[];
}

const LIST_MAKERS = new Set(["static", "i18n_patterns", "debug_toolbar_urls", "staticfiles_urlpatterns"]);

/** Gives the functions that return lists of patterns a list for a result, since the code adds them to other lists. */
export function onListMaker(call: Call, result: Opaque): Value | undefined {
  if (call.name === "format_suffix_patterns") return argumentOf(call, "urlpatterns", 0);
  return LIST_MAKERS.has(call.name) && result.module ? { kind: "list", items: [result], open: false } : undefined;
}

export class UrlWalker {
  /** The patterns that have been walked. */
  readonly visited = new Set<Value>();

  constructor(
    private readonly site: Site,
    private readonly routers: RestRouters,
    private readonly ninja: NinjaApis,
    private readonly urls: UrlTable,
  ) {}

  walkRoot(file: SourceFile, place: Place): void {
    this.walkModule(file, { prefixes: [ROOT], context: file, place, trail: [] });
    this.urls.finish();
  }

  private walkModule(file: SourceFile, at: Position): void {
    const { scan } = this.site;
    const definition = scan.project.resolve("urlpatterns", file);
    const patterns = this.site.variable(file, "urlpatterns");
    scan.routeFiles.add(file);
    if (!patterns) return this.urls.gap(at.prefixes, `${file.path} has no urlpatterns that could be read`, at.place);
    const place =
      definition?.kind === "variable" ? { file: definition.file.path, line: definition.statement.line } : at.place;
    this.walk(patterns, { ...at, context: file, place });
  }

  private walk(value: Value, at: Position): void {
    for (const option of alternatives(value)) {
      if (at.trail.includes(option)) continue;
      this.visited.add(option);
      const router = this.routers.all.get(option);
      if (router) this.routers.report(router, this.urls.under(at.prefixes));
      else if (option.kind === "list") {
        for (const item of option.items) this.walk(item, { ...at, trail: [...at.trail, option] });
        if (option.open) this.unknown(at);
      } else if (option.kind === "text") {
        // The sum of a list and something unknown.
        for (const part of option.parts) if (typeof part !== "string") this.walk(part, at);
      } else if (option.kind === "opaque") this.walkLibraryValue(option, at);
      else this.unknown(at);
    }
  }

  private unknown({ prefixes, place }: Position): void {
    this.urls.gap(prefixes, "some URL patterns are known only at run time", place);
  }

  private walkLibraryValue(value: Opaque, at: Position): void {
    const { call, module, path } = value;
    if (this.ninja.isUrls(value)) return this.ninja.report(value, this.urls.under(at.prefixes));
    if (!call || libraryOf(value) !== "django")
      return module === undefined
        ? this.unknown(at)
        : this.library(call?.name ?? `${module}.${path}`, libraryOf(value), at);
    const here = { ...at, context: call.context, place: placeOf(call) };
    if (["path", "re_path", "url"].includes(call.name)) this.walkPattern(call, here);
    else if (call.name === "include") this.walkIncluded(argumentOf(call, "arg", 0) ?? value, here);
    else if (call.name === "i18n_patterns") {
      // A path with no language is redirected to one that has it.
      const prefixes = joinPatterns(at.prefixes, [routePattern(""), routePattern("<language>/")]);
      for (const pattern of call.args) this.walk(pattern, { ...here, prefixes });
    } else if (call.name === "static") {
      const prefix = stringOf(argumentOf(call, "prefix", 0))?.replace(/^\//, "");
      if (prefix) this.urls.library(joinPatterns(at.prefixes, [routePattern(prefix)]), "django", here.place);
    } else this.library(call.name, "django", here);
  }

  private library(name: string, library: string | undefined, { prefixes, place }: Position): void {
    const segments = LIBRARY_SEGMENTS.get(name.replace(/\.(urlpatterns)?$/, "")) ?? [""];
    this.urls.library(joinPatterns(prefixes, segments.map(routePattern)), library ?? name, place);
  }

  /** What `include` is given: a module or its name, a list, or a pair of one of those and an application's name. */
  private walkIncluded(included: Value, at: Position): void {
    const { site } = this;
    for (const option of alternatives(included)) {
      const name = stringOf(option);
      const [first, second] = option.kind === "list" ? option.items : [];
      if (first && second?.kind === "literal") this.walkIncluded(first, at);
      else if (option.kind === "module") {
        const file = site.moduleAt(option.definition.path);
        if (file) this.walkModule(file, at);
        else this.unknown(at);
      } else if (name === undefined) this.walk(option, at);
      else {
        const file = site.module(name, at.context);
        const [head = name] = name.split(".");
        if (file) this.walkModule(file, at);
        else if (site.scan.project.module(head, at.context))
          this.urls.gap(at.prefixes, `the module ${name} was not found`, at.place);
        else this.library(name, head, at);
      }
    }
  }

  private walkPattern(call: Call, at: Position): void {
    const route = argumentOf(call, call.name === "url" ? "regex" : "route", 0);
    const view = argumentOf(call, "view", 1);
    if (!route || !view) return this.unknown(at);
    const isIncluded = alternatives(view).some(
      (option) =>
        option.kind === "list" ||
        (option.kind === "opaque" && (option.call ? option.call.name === "include" : option.name === "urls")),
    );
    for (const text of this.site.scan.paths(untranslated(route))) {
      const patterns = call.name === "path" ? [routePattern(text)] : regexPatterns(text, !isIncluded);
      const prefixes = joinPatterns(at.prefixes, patterns ?? []);
      if (!patterns) this.urls.gap(at.prefixes, "a regular expression could not be read", at.place);
      else if (isIncluded) this.walkIncluded(view, { ...at, prefixes });
      else this.urls.route(prefixes, handlersOf(this.site, view), at.place, stringOf(argumentOf(call, "name", 3)));
    }
  }
}

/** `_("about/")` is that path in the project's default language. */
function untranslated(route: Value): Value {
  const isTranslated = route.kind === "opaque" && route.module === "django.utils.translation";
  return (isTranslated ? route.call?.args[0] : undefined) ?? route;
}
