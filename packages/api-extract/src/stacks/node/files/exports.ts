import {
  alternatives,
  visit,
  dottedName,
  type Expression,
  type ObjectValue,
  type SourceFile,
  type Value,
} from "@x/syntax";
import type { Place } from "../../../routes/table.js";
import type { Scan } from "../../../scan.js";
import type { Tracer } from "../../trace.js";

/** How deep the calls that build a handler or a configuration are followed. */
const MAX_DEPTH = 6;

/** The line of `module.exports = …` for `default`, and of `exports.name = …` or `module.exports = { name }` for a name. */
function commonJsLine(file: SourceFile, name: string): number | undefined {
  let line: number | undefined;
  visit(file.body, (node) => {
    if (node.kind === "function") return false;
    if (node.kind !== "assign" || node.target.kind !== "member") return true;
    const target = dottedName(node.target)?.replace(/^module\./, "");
    const keys = node.value.kind === "object" ? node.value.properties.map(({ key }) => key) : ["default"];
    if (target === `exports.${name}` || (target === "exports" && keys.includes(name))) line ??= node.target.line;
    return true;
  });
  return line;
}

/** Where a file exports a name, itself or from another file. Undefined when it does not. */
export function placeOfExport({ project }: Scan, file: SourceFile, name: string): Place | undefined {
  const found = project.member({ kind: "module", path: file.path, from: file }, name);
  if (!found && !file.exports.some((entry) => entry.name === name)) {
    const line = commonJsLine(file, name);
    return line === undefined ? undefined : { file: file.path, line };
  }
  if (found?.kind === "variable" && found.file === file) return { file: file.path, line: found.statement.line };
  const isHere = found?.kind === "function" && found.declaration.file === file;
  return { file: file.path, line: isHere ? found.declaration.line : 1 };
}

/** Runs code that builds something at start-up, such as the wrappers around a handler. */
function building<T>(tracer: Tracer, work: () => T): T {
  return tracer.listening({ enter: (_, { callers }) => callers.length < MAX_DEPTH }, work);
}

export function exportedValue(tracer: Tracer, file: SourceFile, name: string): Value {
  const { evaluator } = tracer;
  return building(tracer, () => {
    const module = evaluator.exportsOf(file);
    const isWhole = name === "default" && module.kind !== "module" && module.kind !== "object";
    return isWhole ? module : evaluator.member(module, name);
  });
}

/** What a value is, or what it returns if it is a function. */
export function resultOf(tracer: Tracer, value: Value): Value {
  return value.kind === "function" ? building(tracer, () => tracer.evaluator.call(value)) : value;
}

/** The object that a configuration file exports, through functions and plugins, as in `withMdx(options)(config)`. */
export function configurationIn(tracer: Tracer, file: SourceFile): ObjectValue | undefined {
  const unwrap = (value: Value | undefined, depth: number): ObjectValue | undefined => {
    if (!value || depth > MAX_DEPTH * 2) return undefined;
    if (value.kind === "object") return value;
    if (value.kind === "choice")
      return alternatives(value)
        .map((option) => unwrap(option, depth + 1))
        .find(Boolean);
    if (value.kind === "function") return unwrap(resultOf(tracer, value), depth + 1);
    const [first, second] = value.kind === "opaque" ? (value.call?.args ?? []) : [];
    // `withPlugins([a, b], config)` takes it second.
    return unwrap(first, depth + 1) ?? unwrap(second, depth + 1);
  };
  return unwrap(exportedValue(tracer, file, "default"), 0);
}

/** The value of an expression at the top of a file. */
export function evaluatedIn(tracer: Tracer, file: SourceFile, expression: Expression): Value {
  return building(tracer, () => tracer.evaluator.evaluate(expression, file));
}
