import { lookUp } from "../collections/index.js";

const PATH_VARIABLE = /\{(\w+)\}/g;

/** Fills `{name}` from the config's `paths`. An unknown name stays. */
export function fillPathVariables(path: string, paths: Record<string, string>): string {
  return path.replace(PATH_VARIABLE, (placeholder, name: string) => lookUp(paths, name) ?? placeholder);
}

export function unknownPathVariables(path: string, paths: Record<string, string>): string[] {
  return [...path.matchAll(PATH_VARIABLE)]
    .map(([, name = ""]) => name)
    .filter((name) => lookUp(paths, name) === undefined);
}
