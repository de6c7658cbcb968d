import { lazy } from "@x/core/collections";
import { alternatives, opaque, stringOf, summaryOf, type Call, type Value } from "@x/syntax";
import { placeOf, type Router } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { filesWith, sourcesOf } from "../call-sites.js";
import type { Tracer } from "../trace.js";
import { writtenAt } from "../written-at.js";
import { argument, methodNames, type Dialect } from "./dialect.js";
import { flaskSignature, hookTraits } from "./flask-signature.js";
import { viewsOf } from "./flask-views.js";

const FRAMEWORK = "flask";
const SHORTCUT = /^(get|post|put|patch|delete)$/;
const VARIABLE = /<(?:(\w+)(?:\([^)]*\))?:)?(\w+)>/g;

function templateOf(rule: string): string {
  return rule.replace(VARIABLE, (_, converter: string | undefined, name: string) =>
    converter === "path" ? `{*${name}}` : `{${name}}`,
  );
}

/** Flask, with the resources of Flask-RESTful and Flask-RESTX and the blueprints of flask-smorest. */
export function flask(scan: Scan, tracer: Tracer): Dialect {
  const { table } = scan;
  /** The prefix that a blueprint, namespace or API has unless its registration gives another. */
  const defaults = new Map<Router, string[]>();
  /** The `Api` objects of extensions. */
  const apis = new Set<Router>();
  const templates = (value: Value | undefined): string[] | undefined => value && scan.paths(value).map(templateOf);

  /** Whether any file sets `app.url_map.strict_slashes`. */
  const relaxesSlashes = lazy(() =>
    filesWith(scan, sourcesOf(scan, ".py"), /\bstrict_slashes\b/).some((file) => summaryOf(file).names.has("url_map")),
  );

  const addRules = (router: Router, call: Call, rules: Value[], view: Value | undefined): void => {
    const listed = argument(call, "methods");
    const given = SHORTCUT.test(call.name) ? [call.name.toUpperCase()] : listed && methodNames(listed);
    const place = writtenAt(call);
    const traits =
      argument(call, "strict_slashes") || call.named.has("**") ? ({ trailingSlash: "ignored" } as const) : undefined;
    for (const rule of rules.flatMap((written) => scan.paths(written))) {
      const converters = new Map(
        [...rule.matchAll(VARIABLE)].map(([, converter = "string", name = ""]) => [name, converter]),
      );
      for (const { methods, handler, name } of viewsOf(scan, tracer, view, given)) {
        if (handler) tracer.markHandler(handler);
        const signature = () => flaskSignature(scan, tracer, handler, converters);
        const endpoint = argument(call, "endpoint");
        const known = endpoint ? stringOf(endpoint) : name;
        table.route(router, {
          methods,
          paths: [templateOf(rule)],
          place,
          handler: name,
          name: known,
          traits,
          signature,
        });
      }
    }
  };

  const register = (parent: Router, call: Call, child: Value | undefined, prefix: Value | undefined): void => {
    for (const option of alternatives(child ?? opaque())) {
      const [router] = tracer.routersOf(option);
      if (router) table.mount(parent, router, templates(prefix) ?? defaults.get(router) ?? [""], placeOf(call));
      else if (option.kind !== "literal")
        table.gap(
          parent,
          templates(prefix) ?? [""],
          "the blueprint that is registered there could not be followed",
          placeOf(call),
        );
    }
  };

  const attach = (api: Router, call: Call): void => {
    for (const parent of tracer.routersOf(argument(call, "app", 0)))
      table.mount(parent, api, defaults.get(api) ?? [""], placeOf(call));
  };

  const withDefault = (call: Call, prefixes: string[] | undefined): Router => {
    const router = table.router(FRAMEWORK, placeOf(call));
    defaults.set(router, prefixes ?? [""]);
    return router;
  };

  /** A namespace is served under its name, unless it has a path. */
  const namespace = (call: Call): Router =>
    withDefault(call, templates(argument(call, "path", 2) ?? argument(call, "name", 0)));

  return {
    framework: FRAMEWORK,
    module: /^(apiflask|flask(_restful|_restx|_restplus|_smorest|_openapi3)?)(\.|$)/,
    apps: /(Flask|current_app)$/,

    create(call) {
      if (/^((API)?Flask|OpenAPI)$/.test(call.name))
        return table.app(FRAMEWORK, placeOf(call), { trailingSlash: relaxesSlashes() ? "ignored" : "added" });
      if (/^(API)?Blueprint$/.test(call.name)) return withDefault(call, templates(argument(call, "url_prefix", 5)));
      if (call.name === "Namespace") return namespace(call);
      if (call.name !== "Api") return undefined;
      const api = withDefault(call, templates(argument(call, "prefix")));
      apis.add(api);
      attach(api, call);
      return api;
    },

    onCall(router, call, result) {
      const { name, args } = call;
      const rule = argument(call, "rule", 0) ?? opaque("rule");
      if (name === "route" || SHORTCUT.test(name))
        return (view) => addRules(router, call, args.length > 1 ? args : [rule], view);
      if (/^(before|after)_(app_)?request$/.test(name))
        table.configure(router, hookTraits(scan, tracer, args[0], name));
      else if (name === "add_url_rule") addRules(router, call, [rule], argument(call, "view_func", 2));
      else if (name === "add_resource") addRules(router, call, args.slice(1), args[0]);
      else if (/^register_(blueprint|api)$/.test(name))
        register(router, call, argument(call, "blueprint", 0), argument(call, "url_prefix"));
      else if (name === "add_namespace") register(router, call, argument(call, "ns", 0), argument(call, "path", 1));
      else if (name === "init_app" && apis.has(router)) attach(router, call);
      else if (name === "namespace" && apis.has(router)) {
        tracer.routers.set(result, namespace(call));
        register(router, call, result, undefined);
      }
      return undefined;
    },

    // One that nothing registers is still listed with its own prefix.
    finish() {
      const mounted = new Set(table.facts.flatMap((fact) => (fact.kind === "mount" ? [fact.child] : [])));
      for (const [router, prefixes] of defaults)
        if (!mounted.has(router)) table.mount(table.router(FRAMEWORK, router.place), router, prefixes, router.place);
    },
  };
}
