// Decides whether a controller meets a condition that Java configuration puts on its class.
import { Evaluator, alternatives, callChain, findAnnotation, stringOf } from "@x/syntax";
import type { Call, TypeDeclaration, Value } from "@x/syntax";
import type { Scan } from "../../scan.js";
import { mergedAnnotation } from "./annotations.js";
import type { Controller } from "./controllers.js";

type Verdict = boolean | undefined;

const some = (verdicts: Verdict[]): Verdict =>
  verdicts.includes(true) ? true : verdicts.includes(undefined) ? undefined : false;
const not = (verdict: Verdict): Verdict => (verdict === undefined ? undefined : !verdict);

function className(value: Value): string | undefined {
  if (value.kind === "type") return value.declaration.name;
  return value.kind === "opaque" && value.type?.ref.kind === "named"
    ? value.type.ref.name.replace(/.*\./, "")
    : undefined;
}

const isInPackage = ({ namespace }: TypeDeclaration, base: string): boolean =>
  `${namespace}.`.startsWith(base.replace(/\.?$/, "."));

/** Whether a controller meets one selector of `HandlerTypePredicate`, or the `Class` method of the same purpose. */
function selects(scan: Scan, { declaration, hierarchy }: Controller, selector: string, value: Value): Verdict {
  const name = className(value);
  if (/basePackageClass/i.test(selector))
    return value.kind === "type" ? isInPackage(declaration, value.declaration.namespace) : undefined;
  if (/basePackage/i.test(selector))
    return stringOf(value) === undefined ? undefined : isInPackage(declaration, stringOf(value) ?? "");
  if (name === undefined || !/^\w+$/.test(name)) return undefined;
  if (/assignableType/i.test(selector)) return hierarchy.some((type) => type.name === name);
  if (selector === "isAnnotationPresent") return findAnnotation(declaration, name) !== undefined;
  const names = new RegExp(name === "Controller" ? "^(Rest)?Controller$" : `^${name}$`);
  return /annotation/i.test(selector)
    ? hierarchy.some((type) => mergedAnnotation(scan.project, type, names))
    : undefined;
}

function predicateHolds(scan: Scan, controller: Controller, predicate: Value | undefined): Verdict {
  let verdict: Verdict;
  for (const { name, args } of callChain(predicate)) {
    const other = (): Verdict => predicateHolds(scan, controller, args[0]);
    if (name === "forAnyHandlerType") verdict = true;
    else if (name === "builder") verdict = false;
    else if (name === "negate") verdict = not(verdict);
    else if (name === "and") verdict = not(some([not(verdict), not(other())]));
    else if (name === "or") verdict = some([verdict, other()]);
    else if (name !== "build")
      verdict = some([
        name.startsWith("for") ? false : verdict,
        ...args.map((arg) => selects(scan, controller, name, arg)),
      ]);
  }
  return verdict;
}

/** What a reflective call on a controller's class gives. Undefined for any other call. */
export function reflect(scan: Scan, controller: Controller, { name, args, receiver }: Call): Value | undefined {
  const { namespace, name: simple } = controller.declaration;
  const names = new Map([
    ["getPackageName", namespace],
    ["getSimpleName", simple],
    ["getName", `${namespace}.${simple}`],
  ]);
  const annotation = /^(isAnnotationPresent|hasAnnotation|isAnnotated)$/.test(name) ? args.at(-1) : undefined;
  const isPackage = receiver?.kind === "opaque" && receiver.name === "getPackage";
  const selector = name === "isAnnotationPresent" ? name : "annotation";
  const value = annotation ? selects(scan, controller, selector, annotation) : isPackage ? namespace : names.get(name);
  return value === undefined ? undefined : { kind: "literal", value };
}

/** Runs a predicate such as `type -> type.getPackageName().startsWith("a.b")` on one controller. */
export function lambdaHolds(scan: Scan, controller: Controller, predicate: Value): Verdict {
  if (predicate.kind !== "function") return predicateHolds(scan, controller, predicate);
  const onCall = (call: Call): Value | undefined => reflect(scan, controller, call);
  const [result, other] = alternatives(new Evaluator(scan.project, { lazy: true, onCall }).call(predicate));
  return result?.kind === "literal" && !other ? result.value === true : undefined;
}
