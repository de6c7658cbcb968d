// What an application's start-up code sets, wherever in the project that code is.
import { Evaluator, typeText, visit } from "@x/syntax";
import type { Call, CallExpression, Context, Opaque, SourceFile, Statement, Value } from "@x/syntax";
import { placeOf, type Place } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { BuildModules } from "../build-modules.js";

export interface StartupCall {
  /** With its type argument, as in `Configure<MvcOptions>`. */
  name: string;
  node: CallExpression;
  context: Context;
  place: Place;
}

/** What a lambda such as `options => ...` did. */
export interface Configured extends StartupCall {
  /** The library calls that it made. */
  calls: Call[];
  /** What it assigned to a member of the options, if anything. */
  option(...path: string[]): Value | undefined;
}

function bodiesOf(file: SourceFile): [Context, Statement[]][] {
  const functions = file.types.flatMap(({ methods, constructors }) => [...methods, ...constructors]);
  return [
    [file, file.body.filter(({ kind }) => kind !== "type")],
    ...functions.map((own): [Context, Statement[]] => [own, own.body ?? []]),
  ];
}

/** Every call of the methods whose names match `names`, a regular expression's source. */
export function startupCalls(
  scan: Scan,
  names: string,
  sources: string[] = scan.workspace.list().filter((path) => path.endsWith(".cs")),
): StartupCall[] {
  const whole = new RegExp(`^(${names})$`);
  const found: StartupCall[] = [];
  for (const file of scan
    .matching(sources, new RegExp(`\\.(${names})\\(`))
    .flatMap((path) => scan.project.file(path) ?? [])) {
    for (const [context, body] of bodiesOf(file)) {
      visit(body, (node) => {
        if (node.kind !== "call" || node.callee.kind !== "member") return;
        const name = node.callee.name + node.typeArgs.map((type) => `<${typeText(type)}>`).join("");
        if (whole.test(name)) found.push({ name, node, context, place: placeOf({ context, line: node.line }) });
      });
    }
  }
  return found.toSorted((a, b) => (a.place.file === b.place.file ? a.place.line - b.place.line : 0));
}

/** `new T { A = 1 }` of a library's type stands for its initializer, so that `A` can be read back. */
function initializerOf({ isNew, node, args }: Call): Value | undefined {
  const object = isNew && node?.properties ? args.at(-1) : undefined;
  return object?.kind === "object" ? Object.assign(object, { open: true }) : undefined;
}

/** Runs the lambda given to each such call. */
export function configuredBy(scan: Scan, names: string): Configured[] {
  return startupCalls(scan, names).map((site) => {
    const calls: Call[] = [];
    const evaluator = new Evaluator(scan.project, {
      lazy: true,
      onCall(call) {
        calls.push(call);
        return initializerOf(call);
      },
    });
    const options: Opaque = { kind: "opaque", name: "options", path: "options" };
    const argument = site.node.args.at(-1);
    const lambda = argument && evaluator.evaluate(argument.value, site.context);
    if (lambda?.kind === "function") evaluator.call(lambda, [options]);
    const option = (...path: string[]): Value | undefined => {
      const value = path.reduce<Value>((parent, name) => evaluator.member(parent, name), options);
      return value.kind === "opaque" && value.path === ["options", ...path].join(".") ? undefined : value;
    };
    return { ...site, calls, option };
  });
}

/** The settings that hold for a file: those of its own project if it has any, and else those of projects that run with it. */
export function holdingFor<Setting extends { place: Place }>(scan: Scan, settings: Setting[], file: string): Setting[] {
  if (settings.length === 0) return settings;
  const modules = BuildModules.of(scan);
  const own = settings.filter(({ place }) => modules.areInOneModule(place.file, file));
  return own.length > 0 ? own : settings.filter(({ place }) => modules.runTogether(place.file, file));
}
