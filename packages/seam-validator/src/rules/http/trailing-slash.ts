import type { Operation } from "@x/api-extract/facts";
import { routeName } from "../../api/routes.js";
import type { Mismatch } from "../../verdict/mismatch.js";
import type { Attempt, AttemptedCall } from "./attempts.js";
import { HOLDS_PATH } from "./endpoints.js";

/** Why a request fails that differs from its route only in the slash at its end. */
function failure({ method, path, binding }: Attempt, { trailingSlash, app }: Operation): string | undefined {
  if (trailingSlash?.otherForm === "refused") return "the framework takes that for another path";
  if (trailingSlash?.otherForm === "redirected-get")
    return method === "GET" ? undefined : "only a GET survives the redirect";
  const fallback = binding.routes.fallbackAt(path, app);
  return fallback && `${routeName(fallback)} takes the request before it can be redirected`;
}

export function trailingSlashMismatches({ forms, place, mayHaveBase }: AttemptedCall): Mismatch[] {
  return forms.flatMap((form): Mismatch[] => {
    const { match, target, method, path, binding } = form;
    const operation = match.kind === "found" && method !== undefined ? match.endpoints[0] : undefined;
    const [, before, variable] = /(.)\$\{(\w*)\}$/.exec(path) ?? [];
    // A variable at the end may bring the slash along, and a client that was not followed may add it.
    const isEndKnown =
      target.filled.length === 0 && (variable === undefined || (before === "/" && !HOLDS_PATH.test(variable)));
    if (!operation?.trailingSlash || !isEndKnown || mayHaveBase || path === "/") return [];
    const fits = ({ trailingSlash }: Operation): boolean =>
      (trailingSlash?.declared ?? target.endsInSlash) === target.endsInSlash;
    const reason = binding.routes.twinsOf(operation).some(fits) ? undefined : failure(form, operation);
    if (reason === undefined) return [];
    const [has, lacks] = target.endsInSlash ? ["with", "without"] : ["without", "with"];
    return [
      {
        rule: "trailing-slash",
        subject: routeName(form),
        message: `The frontend calls ${routeName(form)} ${has} a slash at its end, but the route is declared ${lacks} one, and ${reason}.`,
        place,
        evidence: { layer: "backend", place: operation.place },
        doubts: binding.doubt ? [binding.doubt] : [],
      },
    ];
  });
}
