// A template names a route, as in `{{ url_for("pets.add") }}`, and the backend's facts say where that is.
import type { HttpCall, Operation, Target } from "@x/api-extract/facts";
import { groupBy } from "@x/core/collections";
import { formatPlace } from "@x/core/facts";
import { routeNamedIn } from "@x/syntax";

/** One that is included twice has two paths, and one that takes several methods may be declared for each. */
const isSameRoute = (a: Operation, b: Operation): boolean =>
  a.path === b.path || formatPlace(a.place) === formatPlace(b.place);

/** A call whose route has no name, or shares it with another, counts as unresolved. */
export function withNamedRoutes(calls: readonly HttpCall[], operations: readonly Operation[]): HttpCall[] {
  const byName = groupBy(operations, ({ name }) => name?.replace(/\W/g, "_"));
  const located = (target: Target): Target | undefined => {
    const named = routeNamedIn(target.path);
    if (!named) return target;
    const [operation, ...others] = named.isWhole ? (byName.get(named.name) ?? []) : [];
    if (!operation || operation.incomplete || !others.every((other) => isSameRoute(other, operation))) return undefined;
    const path = operation.path.replace(/\{\*?(\w+)\}/g, (_, parameter: string) => `\${${parameter}}`);
    return { ...target, path, endsInSlash: operation.trailingSlash?.declared ?? false, filled: [], spelt: [] };
  };
  return calls.map((call) => {
    const first = call.targets.find(({ path }) => routeNamedIn(path));
    if (!first) return call;
    const targets = call.targets.flatMap((target) => located(target) ?? []);
    // The tag's other arguments may be parameters of the query.
    if (targets.length > 0) return { ...call, targets, queries: [{ kind: "unknown" }] };
    const origin = `\${${routeNamedIn(first.path)?.name}}`;
    return { ...call, resolved: false, targets: [{ ...first, origin, host: "unknown", path: "/" }] };
  });
}
