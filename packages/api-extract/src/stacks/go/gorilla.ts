// gorilla/mux builds a route by a chain of calls in any order, as in `r.HandleFunc("/pets", h).Methods("GET")`.
import type { Call, Value } from "@x/syntax";
import type { Router } from "../../routes/table.js";
import { mapBraces } from "../brace-syntax.js";
import type { Dialect } from "./dialect.js";
import type { Routing } from "./routing.js";

/** A `mux.Route` that is being built. */
interface Draft {
  parent: Router;
  paths: string[];
  isPrefix: boolean;
  /** One list, shared with the route, so that a later `Methods` still reaches it. */
  methods: string[];
}

const NARROWS = /^(NewRoute|Host|Schemes|Headers(Regexp)?|Queries|MatcherFunc|Name|BuildVarsFunc)$/;

/** By the stand-in router that each chain is tracked as. */
const drafts = new WeakMap<Router, Draft>();
/** The methods of a subrouter that was made as `r.Methods("GET").Subrouter()`. */
const sharedMethods = new WeakMap<Router, string[]>();

/** `{id:[0-9]+}` is `{id}`, and `{rest:.*}` spans segments. */
function templateOf(path: string): string {
  return mapBraces(path, (inner) => `{${/:\.[*+]$/.test(inner) ? "*" : ""}${inner.replace(/:[^]*/, "").trim()}}`);
}

function addPath(routing: Routing, draft: Draft, path: Value | undefined, isPrefix: boolean): void {
  const added = routing.paths(path).map(templateOf);
  draft.paths = draft.paths.flatMap((start) => added.map((end) => start.replace(/\/$/, "") + end));
  draft.isPrefix = isPrefix;
}

function addHandler(
  routing: Routing,
  { parent, paths, isPrefix, methods }: Draft,
  call: Call,
  handler: Value | undefined,
): void {
  const takesAll = isPrefix || paths.every((path) => path === "");
  routing.route(parent, call, methods, takesAll ? paths.map((path) => `${path}/{*?}`) : paths, handler);
}

export const gorilla: Dialect = {
  framework: "gorilla/mux",
  module: /^github\.com\/gorilla\/mux$/,
  constructors: /^NewRouter$/,
  // One type serves for the root and for subrouters.
  appTypes: /^$/,
  groupTypes: /^Router$/,

  traits: () => ({ trailingSlash: "counts" }),

  onCall(routing, router, call) {
    const { name, args } = call;
    const started = drafts.get(router);
    if (!started) {
      if (name === "Use") return routing.use(router, args);
      if (name === "StrictSlash") routing.configure(router, { trailingSlash: "ignored" });
      if (/^(StrictSlash|SkipClean|UseEncodedPath)$/.test(name)) return router;
    }
    const inherited = sharedMethods.get(router) ?? ["ANY"];
    const draft = started ?? { parent: router, paths: [""], isPrefix: false, methods: [...inherited] };
    if (name === "Subrouter") {
      const group = routing.group(draft.parent, draft.paths, call);
      sharedMethods.set(group, draft.methods);
      return group;
    }
    if (/^Handle(Func)?$/.test(name)) {
      addPath(routing, draft, args[0], false);
      routing.route(draft.parent, call, draft.methods, draft.paths, args[1]);
    } else if (/^Path(Prefix)?$/.test(name)) addPath(routing, draft, args[0], name === "PathPrefix");
    else if (/^Handler(Func)?$/.test(name)) addHandler(routing, draft, call, args[0]);
    else if (name === "Methods")
      draft.methods.splice(0, Infinity, ...new Set(args.flatMap((arg) => routing.methods(arg))));
    else if (!NARROWS.test(name)) return undefined;
    const chain = started ? router : { ...router };
    drafts.set(chain, draft);
    return chain;
  },
};
