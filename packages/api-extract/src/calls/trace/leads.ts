// Which functions of a script make their callers worth tracing.
import { posix } from "node:path";
import { alternatives, type FunctionDeclaration, type SourceFile, type Value } from "@x/syntax";
import type { Sighting } from "./describe.js";

/** Whether a value comes from a parameter of the function that was explored, so that a caller may know it better. */
function isHandedIn(value: Value | undefined, parameters: ReadonlySet<string>, depth: number = 0): boolean {
  if (!value || depth > 4) return false;
  const inner = (part: Value | string | undefined): boolean =>
    typeof part === "object" && isHandedIn(part, parameters, depth + 1);
  return alternatives(value).some((option) => {
    if (option.kind === "text") return option.parts.some(inner);
    if (option.kind === "object") return [...option.slots.known(), ...(option.spreads ?? [])].some(inner);
    if (option.kind !== "opaque") return false;
    return option.call
      ? [option.call.receiver, ...option.call.args].some(inner)
      : option.parent
        ? inner(option.parent)
        : parameters.has(option.name);
  });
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
  const forwarders = sightings.flatMap(({ kind, frames, request: { url, method, body, query } }) => {
    const entry = frames.at(-1)?.context;
    if (kind === "link" || entry?.kind !== "function" || entry.parameters.length === 0) return [];
    const parameters = new Set(entry.parameters.map(({ name }) => name || "?"));
    return [url, method, body, query].some((value) => isHandedIn(value, parameters)) ? [entry] : [];
  });
  const isReachable = ({ name }: FunctionDeclaration): boolean => name !== "" || !/\.[jt]sx$/.test(file.path);
  const declarations = [...new Set([...forwarders, ...providers])].filter(isReachable);
  const isShared = file.exports.length > 0 || file.imports.length === 0 || /\.c?js$/.test(file.path);
  return isShared ? [...new Set(declarations.flatMap((declaration) => namesOf(declaration, file)))] : [];
}
