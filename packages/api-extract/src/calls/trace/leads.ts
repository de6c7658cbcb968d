// Which functions of a script make their callers worth tracing.
import { posix } from "node:path";
import { alternatives, type FunctionDeclaration, type SourceFile, type Value } from "@x/syntax";
import type { Sighting } from "./describe.js";

const MAX_DEPTH = 4;

function partsOf(value: Value): readonly (Value | string | undefined)[] {
  if (value.kind === "text") return value.parts;
  if (value.kind === "object") return [...value.slots.known(), ...(value.spreads ?? [])];
  if (value.kind !== "opaque") return [];
  return value.call ? [value.call.receiver, ...value.call.args] : [value.parent];
}

/** Whether any of the values comes from a parameter of the function that was explored, so that a caller may know it better. */
function isHandedIn(values: ReturnType<typeof partsOf>, { parameters }: FunctionDeclaration): boolean {
  const isParameter = (value: Value): boolean =>
    value.kind === "opaque" &&
    !value.call &&
    !value.parent &&
    parameters.some(({ name }) => (name || "?") === value.name);
  const seen = new Set<Value>();
  let level = values;
  for (let depth = 0; depth <= MAX_DEPTH; depth++) {
    const next: (Value | string | undefined)[] = [];
    for (const value of level) {
      for (const option of typeof value === "object" ? alternatives(value) : []) {
        if (isParameter(option)) return true;
        if (!seen.has(option)) next.push(...partsOf(option));
        seen.add(option);
      }
    }
    level = next;
  }
  return false;
}

/** The names under which other scripts reach a function: its own, or else its script's. */
function namesOf({ name, owner }: FunctionDeclaration, file: SourceFile): string[] {
  const isDefault = file.exports.some((entry) => entry.name === "default" && (entry.source === name || name === ""));
  const stem = posix.basename(file.path.replace(/(\/index)?\.\w+$/, ""));
  if (name === "constructor" && owner) return [owner.name];
  const exported = file.exports.filter(({ source }) => name === "" || source === name).map((entry) => entry.name);
  return [name, ...exported, isDefault ? stem : ""].filter((found) => found !== "" && found !== "default");
}

export function leadsOf(
  file: SourceFile,
  sightings: readonly Sighting[],
  providers: ReadonlySet<FunctionDeclaration>,
): string[] {
  const forwarders = new Set<FunctionDeclaration>();
  for (const { kind, frames, request } of sightings) {
    const entry = frames.at(-1)?.context;
    if (kind === "link" || entry?.kind !== "function" || entry.parameters.length === 0 || forwarders.has(entry))
      continue;
    if (isHandedIn([request.url, request.method, request.body, request.query], entry)) forwarders.add(entry);
  }
  const isReachable = ({ name }: FunctionDeclaration): boolean => name !== "" || !/\.[jt]sx$/.test(file.path);
  const declarations = [...new Set([...forwarders, ...providers])].filter(isReachable);
  const isShared = file.exports.length > 0 || file.imports.length === 0 || /\.c?js$/.test(file.path);
  return isShared ? [...new Set(declarations.flatMap((declaration) => namesOf(declaration, file)))] : [];
}
