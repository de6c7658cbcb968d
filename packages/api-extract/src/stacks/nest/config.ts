// The defaults behind `ConfigService.get`, from @nestjs/config's factories.
import { escapeRegExp } from "@x/core/text";
import { stringOf, visit, type Call, type Opaque, type SourceFile, type Value } from "@x/syntax";
import type { Scan } from "../../scan.js";
import { withVariableDefault } from "../node/settings.js";
import { lineageOf } from "../node/values.js";

/** What the file's `registerAs(namespace, factory)` or default-exported factory gives for the first key. */
function sectionIn(scan: Scan, file: SourceFile, namespace: string): Value | undefined {
  const { constants } = scan;
  let section: Value | undefined;
  visit(file.body, (node) => {
    const [name, factory] =
      node.kind === "call" && node.callee.kind === "name" && node.callee.name === "registerAs" ? node.args : [];
    const callback =
      factory && constants.string(name?.value, file) === namespace
        ? constants.evaluate(factory.value, file)
        : undefined;
    if (callback?.kind === "function") section = constants.call(callback);
  });
  if (section) return section;
  const factory = constants.member(constants.exportsOf(file), "default");
  const whole =
    factory.kind === "function" && factory.declaration.parameters.length === 0 ? constants.call(factory) : undefined;
  return whole?.kind === "object" ? whole.slots.get(namespace) : undefined;
}

function isConfigService(value: Value | undefined): boolean {
  return lineageOf(value).some(
    (step) =>
      step.kind === "opaque" &&
      (step.call?.args.some((arg) => arg.kind === "opaque" && arg.module === "@nestjs/config") ||
        /config/i.test(step.name)),
  );
}

/** Gives the result of `config.get("app.prefix")` its default, where the project states exactly one. */
export function applyConfigDefault(scan: Scan, files: string[], call: Call, result: Opaque): undefined {
  const [key, fallback] = call.args;
  const [namespace, ...members] = /^get(OrThrow)?$/.test(call.name) ? (stringOf(key)?.split(".") ?? []) : [];
  if (namespace === undefined || !isConfigService(call.receiver)) return;
  const candidates = scan.workspace.search(files, new RegExp(escapeRegExp(namespace)));
  const registering = new Set(scan.workspace.search(candidates, /\bregisterAs\b/));
  const sections = candidates
    .filter((path) => registering.has(path) || /config/i.test(path))
    .flatMap((path) => scan.project.file(path) ?? [])
    .flatMap((file) => sectionIn(scan, file, namespace) ?? []);
  const [section] = sections;
  const declared =
    section && sections.length === 1
      ? withVariableDefault(members.reduce((value, name) => scan.constants.member(value, name), section))
      : undefined;
  const hasDefault = declared && (declared.kind === "object" || stringOf(declared) !== undefined);
  result.fallback = hasDefault ? declared : stringOf(fallback) === undefined ? undefined : fallback;
}
