// What an application's start-up code sets, wherever in the project that code is.
import { memoizeWeakly } from "@x/core/collections";
import { Evaluator, type Call, type Opaque, type Value } from "@x/syntax";
import type { Place } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { BuildModules, type BuildModule } from "../build-modules.js";
import { callSites, sourcesOf, type CallSite } from "../call-sites.js";

export type StartupCall = CallSite;

/** What a lambda such as `options => ...` did. */
export interface Configured extends StartupCall {
  /** The library calls that it made. */
  calls: Call[];
  /** It is a function with no source here, or hands the options to one. */
  isUnread: boolean;
  /** What it assigned to a member of the options, if anything. */
  option(...path: string[]): Value | undefined;
}

const WEB_NAMESPACE = /Microsoft\.(AspNetCore|Extensions)\b/;
const USING_FOR_ALL = /<Using\b|\bglobal using (global::)?Microsoft\./;

/** The C# files that can name what ASP.NET Core declares. In a plain class library, that takes a `using` in the file or for all files. */
export const webSources: (scan: Scan) => readonly string[] = memoizeWeakly((scan: Scan) => {
  const sources = sourcesOf(scan, ".cs");
  const shared = scan.workspace.list().filter((path) => /\.(props|targets)$/.test(path));
  if (scan.matching(shared, USING_FOR_ALL).length > 0) return sources;
  const modules = BuildModules.of(scan);
  const naming = new Set(scan.matching(sources, WEB_NAMESPACE));
  const plain = new Set<BuildModule | undefined>(
    modules.all.filter(({ manifest }) => manifest.includes('Sdk="Microsoft.NET.Sdk"') && !USING_FOR_ALL.test(manifest)),
  );
  for (const file of scan.matching([...naming], USING_FOR_ALL)) plain.delete(modules.around(file)[0]);
  return sources.filter((file) => naming.has(file) || !plain.has(modules.around(file)[0]));
});

/** Every call of the methods whose names match `names`, a regular expression's source. */
export function startupCalls(scan: Scan, names: string, sources: readonly string[] = webSources(scan)): StartupCall[] {
  return callSites(scan, sources, names);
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
    const isOptions = (value: Value): boolean =>
      value === options || (value.kind === "opaque" && /^options\.\w*Serializer(Options|Settings)$/.test(value.path));
    const isUnread =
      (lambda !== undefined && lambda.kind !== "function") || calls.some(({ args }) => args.some(isOptions));
    return { ...site, calls, isUnread, option };
  });
}

/** The settings that hold for a file: those of its own project if it has any, and else those of projects that run with it. */
export function holdingFor<Setting extends { place: Place }>(scan: Scan, settings: Setting[], file: string): Setting[] {
  if (settings.length === 0) return settings;
  const modules = BuildModules.of(scan);
  const inModule = settings.filter(({ place }) => modules.areInOneModule(place.file, file));
  return inModule.length > 0 ? inModule : settings.filter(({ place }) => modules.runTogether(place.file, file));
}
