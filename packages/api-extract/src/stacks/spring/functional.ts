// Functional endpoints: `RouterFunctions.route()` in Spring MVC and WebFlux.
import { callChain, summaryOf, type Call, type Opaque, type Value } from "@x/syntax";
import { placeOf, type Router } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { mentions } from "../code.js";
import { Tracer } from "../trace.js";

const METHOD = /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/;
const RELEVANT = /\bRouterFunctions?\b|\bSpringdocRouteBuilder\b/;

/** The part of an application that serves the routes declared in a file. */
export interface Host {
  templates(path: string): string[];
  routers: Router[];
}

interface Predicate {
  methods: string[];
  paths: Value[];
}

/** The methods and path that a `RequestPredicate` asks for. Conditions on headers and the like are left out. */
function predicateOf(value: Value | undefined): Predicate[] {
  let options: Predicate[] = [{ methods: [], paths: [] }];
  const and = (others: Predicate[]): Predicate[] =>
    options.flatMap((option) =>
      others.map((other) => ({
        methods: [...option.methods, ...other.methods],
        paths: [...option.paths, ...other.paths],
      })),
    );
  for (const { name, args } of callChain(value)) {
    if (name === "or") options = [...options, ...predicateOf(args[0])];
    else if (name === "and") options = and(predicateOf(args[0]));
    else if (name === "path" || METHOD.test(name))
      options = and([{ methods: name === "path" ? [] : [name], paths: args.slice(0, 1) }]);
    else if (/^methods?$/.test(name))
      options = and([{ methods: args.flatMap((arg) => (arg.kind === "opaque" ? [arg.name] : [])), paths: [] }]);
    else if (!/^(accept|contentType|headers|(queryP|p)aram|pathExtension|all|version|negate)$/.test(name) && value)
      options = and([{ methods: [], paths: [value] }]);
  }
  return options;
}

function isPath(value: Value | undefined): boolean {
  if (value?.kind !== "opaque") return value !== undefined && value.kind !== "function" && value.kind !== "object";
  return value.type?.ref.kind === "named" && value.type.ref.name === "String";
}

export async function readFunctionalRoutes(scan: Scan, files: string[], hostOf: (file: string) => Host): Promise<void> {
  const { table } = scan;
  const made = new Set<Router>();
  const templates = (call: Call, path: Value | undefined): string[] =>
    path ? scan.paths(path).flatMap((text) => hostOf(placeOf(call).file).templates(text)) : [""];
  const track = (value: Value, router: Router): Value => {
    tracer.routers.set(value, router);
    made.add(router);
    return value;
  };

  const addRoute = (router: Router, call: Call, predicates: Predicate[], handlers: Value[]): void => {
    const handler = handlers.find(({ kind }) => kind === "function") ?? handlers.at(-1);
    if (handler?.kind === "function") tracer.markHandler(handler);
    for (const { methods, paths } of predicates) {
      table.route(router, {
        methods: methods.length > 0 ? methods : ["ANY"],
        paths: templates(call, paths[0]),
        place: placeOf(call),
        handler:
          handler?.kind === "function"
            ? handler.declaration.name
            : handler?.kind === "opaque"
              ? handler.name
              : undefined,
      });
    }
  };

  /** `inner` is a router function, a supplier of one, or a consumer of a new builder. */
  const nest = (router: Router, call: Call, prefixes: string[], inner: Value | undefined): void => {
    const group = table.group(router, prefixes, placeOf(call));
    const builder = track({ kind: "opaque", name: "builder", path: "builder" }, group);
    const result = inner?.kind === "function" ? tracer.call(inner, [builder]) : inner;
    const children = tracer.routersOf(result).filter((child) => child !== group);
    for (const child of children) table.mount(group, child, [""], placeOf(call));
    const isConsumer = inner?.kind === "function" && inner.declaration.parameters.length > 0;
    if (!isConsumer && children.length === 0)
      table.gap(group, [""], "a nested router function could not be followed", placeOf(call));
  };

  const onCall = (call: Call, result: Opaque): Value | undefined => {
    const { name, args } = call;
    const [first, second] = args;
    const isStatic =
      /^(route|nest)$/.test(name) && (!call.receiver || RELEVANT.test(result.path.split(".").at(-2) ?? ""));
    const router = isStatic ? table.router("spring", placeOf(call)) : tracer.routersOf(call.receiver)[0];
    if (!router) return undefined;
    if (METHOD.test(name)) {
      const paths = isPath(first)
        ? args.slice(0, 1)
        : first?.kind === "opaque" && first.call
          ? (predicateOf(first)[0]?.paths ?? [])
          : [];
      addRoute(router, call, [{ methods: [name], paths }], args);
    } else if (/^(route|andRoute)$/.test(name) && second) addRoute(router, call, predicateOf(first), [second]);
    else if (/^(nest|andNest)$/.test(name))
      nest(
        router,
        call,
        predicateOf(first).flatMap(({ paths }) => templates(call, paths[0])),
        second,
      );
    else if (name === "path") nest(router, call, templates(call, first), second);
    else if (/^(and|andOther|add)$/.test(name)) nest(router, call, [""], first);
    return track(result, router);
  };

  const tracer = new Tracer(scan, {
    isRelevant: (code) => mentions(summaryOf(code).names, RELEVANT),
    onCall,
  });
  await tracer.run(scan.workspace.search(files, RELEVANT));

  // Spring serves the router functions that are beans. What mounts any other is the project's own business.
  const mounted = new Set(table.facts.flatMap((fact) => (fact.kind === "mount" ? [fact.child] : [])));
  for (const router of [...made].filter((candidate) => !mounted.has(candidate))) {
    const file = scan.project.file(router.place.file);
    if (!file || !summaryOf(file).names.has("Bean")) continue;
    for (const host of hostOf(router.place.file).routers) table.mount(host, router, [""], router.place);
  }
}
