// Prefixes that Java configuration gives to controllers, with `addPathPrefix` or `setPathPrefixes`.
import { groupBy } from "@x/core/collections";
import { Evaluator, summaryOf, type Call, type FunctionDeclaration } from "@x/syntax";
import { placeOf, type Place } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { BuildModules } from "../build-modules.js";
import { callSites, sourcesOf } from "../call-sites.js";
import type { Controller } from "./controllers.js";
import { injected } from "./placeholders.js";
import { lambdaHolds } from "./predicates.js";

export interface Prefix {
  /** Its placeholders are still to be filled in. */
  text: string;
  place: Place;
}

const SETTERS = ["addPathPrefix", "setPathPrefixes"];

interface PrefixRule {
  place: Place;
  prefixes: string[];
  /** Undefined when the predicate could not be worked out. */
  applies(controller: Controller): boolean | undefined;
}

/** Returns the prefixes of a controller. Spring takes the first rule that matches. */
export function readPrefixes(scan: Scan): (controller: Controller) => Prefix[] {
  const rules: PrefixRule[] = [];
  const sites = callSites(scan, sourcesOf(scan, ".java"), SETTERS.join("|"));
  for (const [path, [first]] of groupBy(sites, ({ place }) => place.file)) {
    const onCall = (call: Call): void => {
      const [prefix, predicate] = call.args;
      if (call.name === "setPathPrefixes") rules.push({ place: placeOf(call), prefixes: [], applies: () => undefined });
      if (call.name !== "addPathPrefix" || !prefix || !predicate) return;
      const prefixes = scan.paths(injected(scan, prefix, call));
      rules.push({ place: placeOf(call), prefixes, applies: (controller) => lambdaHolds(scan, controller, predicate) });
    };
    const file = scan.project.file(path);
    if (!file) continue;
    const before = rules.length;
    const setsPrefix = (method: FunctionDeclaration): boolean =>
      SETTERS.some((name) => summaryOf(method).calls.has(name));
    new Evaluator(scan.project, { lazy: true, onCall }).explore(file, setsPrefix);
    // The call is in a branch that the run did not take.
    if (first && rules.length === before) rules.push({ place: first.place, prefixes: [], applies: () => undefined });
  }
  return (controller) => {
    const { file, namespace } = controller.declaration;
    for (const rule of rules.filter((candidate) =>
      BuildModules.of(scan).runTogether(candidate.place.file, file.path),
    )) {
      const verdict = rule.applies(controller);
      if (verdict) return rule.prefixes.map((text) => ({ text, place: rule.place }));
      if (verdict === undefined) return [{ text: unknownPrefix(scan, namespace), place: rule.place }];
    }
    return [{ text: "", place: { file: file.path, line: 1 } }];
  };
}

/** The user gives it as `pathPrefix`, or for a package and those below it as `pathPrefix:com.example.admin`. */
export function unknownPrefix(scan: Scan, namespace: string): string {
  const parts = namespace.split(".");
  const packages = parts.map((_, index) => parts.slice(0, parts.length - index).join("."));
  return (
    packages.map((name) => scan.configured(`pathPrefix:${name}`)).find((prefix) => prefix !== undefined) ??
    scan.setting("pathPrefix")
  );
}
