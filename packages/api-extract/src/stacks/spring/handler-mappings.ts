// A subclass of `RequestMappingHandlerMapping` may put a prefix before the paths of the controllers that it chooses.
import {
  Evaluator,
  callChain,
  summaryOf,
  type Call,
  type FunctionDeclaration,
  type TypeDeclaration,
  type Value,
} from "@x/syntax";
import type { Scan } from "../../scan.js";
import { BuildModules } from "../build-modules.js";
import { sourcesOf, subtypesOf } from "../call-sites.js";
import type { Controller } from "./controllers.js";
import { injected } from "./placeholders.js";
import { reflect } from "./predicates.js";
import { unknownPrefix, type Prefix } from "./prefixes.js";

const MAKES_PATHS = ["paths", "PatternsRequestCondition", "PathPatternsRequestCondition"];
const HOOK = /^(getMappingForMethod|registerHandlerMethod)$/;

/** The prefix in `RequestMappingInfo.paths(prefix).build()`, or in `new PatternsRequestCondition(prefix)`. */
function pathIn(value: Value | undefined): Value | undefined {
  return callChain(value).find(({ name }) => name === "paths" || name === "PatternsRequestCondition")?.args[0];
}

/** Runs the hook for one controller. Undefined when it is not certain what the hook does to its paths. */
function prefixesFrom(scan: Scan, hook: FunctionDeclaration, controller: Controller): string[] | undefined {
  const combined: (string[] | undefined)[] = [];
  let makesPaths = false;
  const onCall = (call: Call): Value | undefined => {
    if (call.name === "getMappingForMethod") return present();
    makesPaths ||= MAKES_PATHS.includes(call.name);
    const prefix = call.name === "combine" ? pathIn(call.receiver) : undefined;
    if (prefix) combined.push(evaluator.isInBranch ? undefined : scan.paths(injected(scan, prefix, call)));
    // The hook runs once for the whole controller, so what it asks about one method has no answer.
    const asksMethod = call.args[0] === method || call.receiver === method;
    return asksMethod ? undefined : reflect(scan, controller, call);
  };
  const evaluator: Evaluator = new Evaluator(scan.project, { lazy: true, onCall });
  // An object, so that the usual test for null is decided.
  const present = (): Value => ({ ...evaluator.object({}), open: true });
  const args = hook.parameters.map(present);
  const method = args[hook.name === "getMappingForMethod" ? 0 : 1];
  evaluator.call(evaluator.functionValue(hook), args);
  if (combined.length === 0) return makesPaths ? undefined : [""];
  return combined.length === 1 ? combined[0] : undefined;
}

function prefixesIn(scan: Scan, { file, line: start }: TypeDeclaration, controller: Controller): Prefix[] {
  const [hook, ...others] = file.types.flatMap(({ methods }) => methods).filter(({ name }) => HOOK.test(name));
  const line = hook?.line ?? start;
  const known = hook && others.length === 0 ? prefixesFrom(scan, hook, controller) : undefined;
  const texts = known ?? [unknownPrefix(scan, controller.declaration.namespace)];
  return texts.map((text) => ({ text, place: { file: file.path, line } }));
}

/** Returns the prefixes that the project's own handler mapping gives a controller, or undefined if it has none. */
export function readHandlerMappings(scan: Scan): (controller: Controller) => Prefix[] | undefined {
  const mappings = subtypesOf(scan, sourcesOf(scan, ".java"), "RequestMappingHandlerMapping").filter(({ file }) =>
    MAKES_PATHS.some((name) => summaryOf(file).calls.has(name)),
  );
  return (controller) => {
    const mapping = mappings.find(({ file }) =>
      BuildModules.of(scan).runTogether(file.path, controller.declaration.file.path),
    );
    return mapping && prefixesIn(scan, mapping, controller);
  };
}
