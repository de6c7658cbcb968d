// Which Go code may make, fill or mount a router.
import { lastName, leadingText, summaryOf } from "@x/syntax";
import { callsIn, mentions, type Code } from "../code.js";

const ROUTER_TYPES = new Map([
  ["gin", /^(Engine|RouterGroup|IRouter|IRoutes)$/],
  ["chi", /^(Router|Mux)$/],
  ["echo", /^(Echo|Group)$/],
  ["fiber", /^(App|Router)$/],
  ["mux", /^Router$/],
  ["http", /^ServeMux$/],
]);
const ALWAYS =
  /^((gin\.(New|Default)|chi\.New(Router|Mux)|echo\.New|mux\.NewRouter|fiber\.New|httprouter\.New|http\.Handle)|NewServeMux|GET|POST|PUT|PATCH|DELETE|Any|HandleFunc|Mount|Subrouter)$/;

export const SIGN: RegExp =
  /\b(gin|chi|echo|mux|fiber|httprouter)\.|ServeMux\b|\b(GET|POST|PUT|PATCH|DELETE|Any|Handle(Func)?|Mount|Subrouter|Group|Route|main)\(|\b(Get|Post|Put|Patch|Delete)\(\s*["`/]/;

export function isRelevant(code: Code): boolean {
  const { names, calls } = summaryOf(code);
  if (mentions(calls, ALWAYS) || (code.kind === "file" && code.namespace === "main" && names.has("main"))) return true;
  if ([...ROUTER_TYPES].some(([library, types]) => names.has(library) && mentions(names, types))) return true;
  // Other things have methods of these names, but do not give them a path.
  return callsIn(code.body).some(({ callee, args }) => {
    const path = leadingText(args[0]?.value);
    if (/^(Handle|Group|Route)$/.test(lastName(callee))) return path !== undefined;
    return /^(Get|Post|Put|Patch|Delete)$/.test(lastName(callee)) && args.length > 1 && path?.startsWith("/");
  });
}
