// Routes such as `{controller=Home}/{action=Index}/{id?}`, which reach the actions that have no route attribute.
import { findArgument, stringOf } from "@x/syntax";
import type { Place } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { mapBraces } from "../brace-syntax.js";
import { routeParameter } from "./path-syntax.js";
import { startupCalls, type StartupCall } from "./startup.js";

export interface ConventionalRoute {
  pattern: string;
  /** By lower-case key. */
  defaults: Map<string, string>;
  place: Place;
}

/** An action's `area`, `controller` and `action`. */
export type RouteValues = ReadonlyMap<string, string | undefined>;

const DEFAULT_PATTERN = "{controller=Home}/{action=Index}/{id?}";

function routesOf(scan: Scan, { name, node, context, place }: StartupCall): ConventionalRoute[] {
  const defaults = new Map<string, string>();
  if (name.includes("Default")) return [{ pattern: DEFAULT_PATTERN, defaults, place }];
  const offset = name.includes("Area") ? 1 : 0;
  const argument = (position: number, ...names: string[]) => {
    const written =
      findArgument(node, ...names) ?? (node.args[position]?.name ? undefined : node.args[position]?.value);
    return written && scan.constants.evaluate(written, context);
  };
  const given = argument(2 + offset, "defaults");
  for (const key of given?.kind === "object" ? given.slots.keys() : []) {
    const value = given && stringOf(scan.constants.member(given, key));
    if (value !== undefined) defaults.set(key.toLowerCase(), value);
  }
  const area = offset > 0 ? stringOf(argument(1, "areaName")) : undefined;
  if (area !== undefined) defaults.set("area", area);
  const pattern = argument(1 + offset, "pattern", "template");
  return pattern ? scan.paths(pattern).map((text) => ({ pattern: text, defaults, place })) : [];
}

export function conventionalRoutes(scan: Scan): ConventionalRoute[] {
  const names = "Map(Area|Default)?ControllerRoute|Map(Area)?Route|UseMvcWithDefaultRoute";
  return startupCalls(scan, names).flatMap((call) => routesOf(scan, call));
}

/** The routes by which a conventional route reaches one action. `spell` applies a parameter's transformers to its value. */
export function expandConventional(
  { pattern, defaults }: ConventionalRoute,
  values: RouteValues,
  spell: (value: string, constraints: string[]) => string,
): string[] {
  const isSame = (a: string | undefined, b: string | undefined): boolean => a?.toLowerCase() === b?.toLowerCase();
  const filled = new Set<string>();
  const segments = pattern
    .replace(/^~?\//, "")
    .split(/\/(?![^{]*\})/)
    .map((segment) => {
      let mayBeLeftOut = false;
      const text = mapBraces(segment, (inner) => {
        const { name, constraints, defaultValue = defaults.get(name.toLowerCase()), optional } = routeParameter(inner);
        const key = name.toLowerCase();
        const isWhole = segment === `{${inner}}`;
        mayBeLeftOut =
          isWhole && (values.has(key) ? isSame(defaultValue, values.get(key)) : optional || defaultValue !== undefined);
        if (!values.has(key)) return `{${inner}}`;
        filled.add(key);
        return spell(values.get(key) ?? "", constraints);
      });
      return { text, mayBeLeftOut };
    });
  const fits = [...values].every(([key, value]) =>
    filled.has(key) ? value !== undefined : isSame(defaults.get(key), value),
  );
  if (!fits) return [];
  const shortest = segments.findLastIndex(({ mayBeLeftOut }) => !mayBeLeftOut) + 1;
  const texts = segments.map(({ text }) => text);
  return Array.from({ length: segments.length - shortest + 1 }, (_, extra) =>
    texts.slice(0, shortest + extra).join("/"),
  );
}
