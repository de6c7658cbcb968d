import type { RouteProvider } from "./attributes.js";

/** One way to reach an action. Without a route, it is reached by the conventional routes. */
export interface Selector {
  route: string | undefined;
  methods: string[];
  line: number | undefined;
}

/** `[Route]` takes the methods of the bare `[HttpGet]`s beside it. Without one, those are a selector of their own. */
function selectorsOf(providers: readonly RouteProvider[]): Selector[] {
  const bare = providers.filter(({ templates }) => !templates);
  const shared = bare.flatMap(({ methods = [] }) => methods);
  const routed = providers.flatMap(({ templates = [], methods = shared, line }) =>
    templates.map((route) => ({ route, methods, line })),
  );
  const standsAlone = bare.length > 0 && providers.every(({ methods }) => methods);
  return routed.length === 0 || standsAlone
    ? [...routed, { route: undefined, methods: shared, line: bare[0]?.line }]
    : routed;
}

const isAbsolute = (route: string | undefined): boolean => route !== undefined && /^~?\//.test(route);

/** The action's selectors under those of its controller. `prefix` goes before the controller's routes. */
export function combineSelectors(
  controller: readonly RouteProvider[],
  action: readonly RouteProvider[],
  prefix?: string,
): Selector[] {
  return selectorsOf(action).flatMap((inner) =>
    selectorsOf(controller).map((outer) => {
      const parts = [prefix, outer.route, inner.route];
      const kept = parts.slice(Math.max(0, parts.findLastIndex(isAbsolute))).filter((part) => part !== undefined);
      const methods = inner.methods.length > 0 ? inner.methods : outer.methods;
      return {
        route: kept.length > 0 ? kept.join("/").replace(/^~/, "") : undefined,
        methods: methods.length > 0 ? methods : ["ANY"],
        line: inner.line,
      };
    }),
  );
}
