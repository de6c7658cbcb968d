// Django REST Framework's routers: the view sets registered on each, and the URLs that it makes for them.
import { argumentOf, findAnnotation, findArgument, libraryOf, stringOf, withDefaults } from "@x/syntax";
import type { Call, FunctionDeclaration, ListValue, Opaque, TypeValue, Value } from "@x/syntax";
import type { Place } from "@x/core/facts";
import { placeOf } from "../../routes/table.js";
import { methodNames } from "../python/dialect.js";
import { libraryActions } from "./library-routes.js";
import { joinPatterns, regexPatterns, routePattern, type Pattern } from "./path-syntax.js";
import type { Site } from "./site.js";
import type { UrlOutput } from "./url-table.js";
import { classHandler } from "./views.js";

export interface RestRouter {
  value: Opaque;
  call: Call;
  /** A real list, so that `router.registry.extend(other.registry)` needs no rule. */
  registry: ListValue;
}

/** The actions of one URL of a view set, by HTTP method. */
interface ActionRoute {
  isDetail: boolean;
  /** What follows the prefix or the id. */
  paths: string[];
  actions: [verb: string, action: string][];
  overrides?: ReadonlyMap<string, Value>;
  place?: Place;
}

const ROUTER = /^(Nested)?(Simple|Default)Router$/;
const CHANGES_URLS = ["routes", "urls", "get_urls", "get_routes", "get_method_map", "get_lookup_regex"];
const STANDARD_ROUTES: ActionRoute[] = [
  { isDetail: false, paths: [""], actions: Object.entries({ get: "list", post: "create" }) },
  {
    isDetail: true,
    paths: [""],
    actions: Object.entries({ get: "retrieve", put: "update", patch: "partial_update", delete: "destroy" }),
  },
];

const fixed = (...templates: string[]): Pattern[] => templates.map((template) => ({ template, parameters: [] }));

export class RestRouters {
  /** By the value of each. It is also the one item of the router's `urls`. */
  readonly all = new Map<Value, RestRouter>();
  private readonly registrations = new Map<Value, Call>();

  constructor(private readonly site: Site) {
    site.listeners.push((call, result) => this.onCall(call, result));
  }

  private onCall(call: Call, result: Opaque): Value | undefined {
    const { evaluator } = this.site;
    if (ROUTER.test(call.name) && libraryOf(result)?.startsWith("rest_framework")) {
      const registry: ListValue = { kind: "list", items: [], open: false };
      this.all.set(result, { value: result, call, registry });
      evaluator.assign(result, "registry", registry);
      evaluator.assign(result, "urls", { kind: "list", items: [result], open: false });
    }
    const router = call.receiver && this.all.get(call.receiver);
    if (router && call.name === "get_urls") return { kind: "list", items: [router.value], open: false };
    if (!router || call.name !== "register") return undefined;
    const items = [argumentOf(call, "prefix", 0), argumentOf(call, "viewset", 1)].map((item) => item ?? result);
    const entry: Value = { kind: "list", items, open: true };
    router.registry.items.push(entry);
    this.registrations.set(entry, call);
    return undefined;
  }

  /** The project's subclass that the router is an instance of. */
  private subclassOf({ call: { isNew, node, context } }: RestRouter): TypeValue | undefined {
    const { evaluator } = this.site;
    if (!isNew || !node) return undefined;
    if (context.kind === "function" && context.name === "__init__" && context.owner)
      return evaluator.typeValue(context.owner);
    const callee = evaluator.evaluate(node.callee, context);
    return callee.kind === "type" ? callee : undefined;
  }

  private parentOf({ call }: RestRouter): RestRouter | undefined {
    const parent = call.name.startsWith("Nested") ? argumentOf(call, "parent_router", 0) : undefined;
    return parent && this.all.get(parent.kind === "object" && parent.base ? parent.base : parent);
  }

  /** What may end its URLs. A subclass, or an assignment to `trailing_slash`, mostly makes the slash optional. */
  private endings(router: RestRouter): string[] {
    const parent = this.parentOf(router);
    const given = argumentOf(router.call, "trailing_slash", router.call.name.startsWith("Nested") ? undefined : 0);
    if (this.subclassOf(router) || router.value.members?.has("trailing_slash")) return ["/", ""];
    if (!given) return parent ? this.endings(parent) : ["/"];
    const settled = withDefaults(given);
    return settled.kind === "literal" ? [settled.value ? "/" : ""] : ["/", ""];
  }

  private lookupOf(view: Value | undefined): string {
    const attribute = (name: string): string | undefined =>
      view?.kind === "type" ? stringOf(this.site.classes.attribute(view, name)) : undefined;
    const name = attribute("lookup_url_kwarg") ?? attribute("lookup_field") ?? "pk";
    const [pattern] = regexPatterns(`(?P<${name}>${attribute("lookup_value_regex") ?? "[^/.]+"})`, false) ?? [];
    return attribute("lookup_value_converter") === "path"
      ? `{*${name}}`
      : (pattern?.template.replace("?}", "}") ?? `{${name}}`);
  }

  private patternsOf({ call }: RestRouter, texts: string[]): Pattern[] {
    const usesRegex = argumentOf(call, "use_regex_path");
    if (usesRegex?.kind === "literal" && !usesRegex.value) return texts.map(routePattern);
    return texts.flatMap((text) => regexPatterns(text, false) ?? fixed("{*}"));
  }

  /** `domains/{domain_pk}/` for `NestedSimpleRouter(router, "domains", lookup="domain")`. */
  private nestingOf(router: RestRouter): Pattern[] {
    const parent = this.parentOf(router);
    const prefix = argumentOf(router.call, "parent_prefix", 1);
    if (!router.call.name.startsWith("Nested")) return fixed("");
    if (!parent || !prefix) return fixed(this.site.scan.setting("parent_router"));
    const entry = parent.registry.items.find(
      (item) => item.kind === "list" && stringOf(item.items[0]) === stringOf(prefix),
    );
    const lookup = this.lookupOf(entry?.kind === "list" ? entry.items[1] : undefined);
    const name = stringOf(argumentOf(router.call, "lookup")) ?? "nested";
    const start = joinPatterns(this.nestingOf(parent), this.patternsOf(parent, this.site.scan.paths(prefix)));
    return joinPatterns(start, fixed(`/${lookup.replace(/^\{\*?/, (brace) => `${brace}${name}_`)}/`));
  }

  /** The route of a method with `@action`, which `@name.mapping.delete` gives further methods. */
  private extraRoute(declaration: FunctionDeclaration, siblings: FunctionDeclaration[]): ActionRoute[] {
    const { evaluator, scan } = this.site;
    const decorator = findAnnotation(declaration, "action");
    if (!decorator) return [];
    const given = (...keys: (string | number)[]): Value | undefined => {
      const expression = findArgument(decorator, ...keys);
      return expression && evaluator.evaluate(expression, declaration);
    };
    const [methods, detail, path] = [given("methods", 0), given("detail", 1), given("url_path", 2)];
    const mapped = siblings.flatMap((sibling) =>
      sibling.annotations.flatMap(({ name }): [string, string][] => {
        const [action, mapping, verb] = name.split(".");
        return action === declaration.name && mapping === "mapping" && verb ? [[verb, sibling.name]] : [];
      }),
    );
    const direct = (methods ? methodNames(methods) : ["GET"]).map((verb): [string, string] => [verb, declaration.name]);
    return (detail?.kind === "literal" ? [Boolean(detail.value)] : [true, false]).map((isDetail) => ({
      isDetail,
      paths: path ? scan.paths(path).map((text) => text || declaration.name) : [declaration.name],
      actions: [...direct, ...mapped],
      overrides: new Map(
        decorator.args.flatMap(({ name, value }) => (name ? [[name, evaluator.evaluate(value, declaration)]] : [])),
      ),
      place: placeOf({ context: declaration, line: decorator.line }),
    }));
  }

  private reportViewSet(router: RestRouter, view: TypeValue, starts: Pattern[], place: Place, output: UrlOutput): void {
    const { site } = this;
    const members = site.classes.members(view);
    const bases = site.classes.libraryBases(view);
    const inherited = bases.flatMap((base) => libraryActions(base) ?? []);
    const methods = [...members.values()].flatMap((member) => (member.kind === "method" ? member.declaration : []));
    const standard = STANDARD_ROUTES.map((route) => ({
      ...route,
      actions: route.actions.filter(([, action]) => members.has(action) || inherited.includes(action)),
    }));
    for (const base of bases.filter((other) => !libraryActions(other))) {
      const library = libraryOf(base);
      if (library) output.library(starts, library, place);
      else output.gap(starts, `the base class ${base.name} could not be followed`, place);
    }
    for (const route of [...standard, ...methods.flatMap((method) => this.extraRoute(method, methods))]) {
      const { isDetail, paths, actions, overrides } = route;
      const handlers = actions.flatMap(([verb, action]) =>
        classHandler(site, view, verb, action, { action, overrides }),
      );
      const ends = joinPatterns(fixed(isDetail ? `/${this.lookupOf(view)}/` : "/"), this.patternsOf(router, paths));
      const bare = joinPatterns(starts, ends).map((pattern) => ({
        ...pattern,
        template: pattern.template.replace(/^\/|\/$/g, ""),
      }));
      const patterns = bare.flatMap((pattern) =>
        joinPatterns([pattern], fixed(...(pattern.template ? this.endings(router) : [""]))),
      );
      output.route(patterns, handlers, route.place ?? place);
    }
  }

  report(router: RestRouter, output: UrlOutput): void {
    const { call, registry } = router;
    const subclass = this.subclassOf(router);
    const members = subclass && this.site.classes.members(subclass);
    if (subclass && CHANGES_URLS.some((name) => members?.has(name)))
      output.gap(fixed(""), `${subclass.declaration.name} makes URLs by rules of its own`, placeOf(call));
    if (call.name === "DefaultRouter") output.route(fixed(""), [{ method: "GET", name: "APIRootView" }], placeOf(call));
    for (const entry of registry.items) {
      const place = placeOf(this.registrations.get(entry) ?? call);
      const [prefix, view] = entry.kind === "list" ? entry.items : [];
      const starts = joinPatterns(
        this.nestingOf(router),
        this.patternsOf(router, prefix ? this.site.scan.paths(prefix) : [""]),
      );
      const library = libraryOf(view);
      if (view?.kind === "type") this.reportViewSet(router, view, starts, place, output);
      else if (library) output.library(starts, library, place);
      else output.gap(starts, "the view set that is registered there could not be followed", place);
      // The default router also serves each list as `pets.json`.
      if (call.name.endsWith("DefaultRouter") && stringOf(prefix))
        output.library(joinPatterns(starts, fixed(".json")), "rest_framework", place);
    }
  }
}
