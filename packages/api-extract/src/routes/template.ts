// A template is a path in the one notation that every framework translates to: `{name}` for a parameter, `{name?}` for an
// optional one, `{*name}` for one that spans segments, and `{*}` for a bare wildcard. `{*name?}` may also match nothing.

// A hole's name is spelt in private-use characters, so that no framework's path syntax can mistake it for its own.
const HOLE_START = "\uE000";
const HOLE_OFFSET = 0xe100;
const HOLE = /\uE000([\uE100-\uE17F]*)/g;
const PARAMETER = /\{(\*?)([^{}?]*)\??\}/g;
const OPTIONAL_PARAMETER = /[/.]?\{[^{}]*\?\}/;
/** Each one doubles the number of paths. */
const MAX_OPTIONAL = 6;

function shift(text: string, by: number): string {
  return text.replace(/[^]/g, (character) => String.fromCharCode(character.charCodeAt(0) + by));
}

/** The name under which a hole is reported, and under which configuration fills it. */
export function holeName(name: string): string {
  return name.replace(/[^\w.:-]+/g, "_").replace(/^_$/, "") || "unknown";
}

/** Stands for text that is known only at run time. */
export function hole(name: string): string {
  return HOLE_START + shift(holeName(name), HOLE_OFFSET);
}

export function holesIn(template: string): string[] {
  return [...template.matchAll(HOLE)].map(([, name = ""]) => shift(name, -HOLE_OFFSET));
}

/** Joins with single slashes, with one at the start and none at the end. */
export function joinPaths(...parts: string[]): string {
  return `/${parts.join("/").split("/").filter(Boolean).join("/")}`;
}

/** The template with and without each optional parameter. One that is left out takes those right after it along. */
export function expandOptional(template: string, budget: number = MAX_OPTIONAL): string[] {
  const match = OPTIONAL_PARAMETER.exec(template);
  if (!match) return [joinPaths(template)];
  const [before, after] = [template.slice(0, match.index), template.slice(match.index + match[0].length)];
  const present = expandOptional(`${before}${match[0].slice(0, -2)}}${after}`, budget - 1);
  const absent = before + after.replace(/^(\/\{[^{}]*\?\})+/, "");
  return budget > 0 ? [...present, ...expandOptional(absent, budget - 1)] : present;
}

export function pathParameters(template: string): { name: string; rest: boolean }[] {
  return [...template.matchAll(PARAMETER)].map(([, star, name]) => ({ name: name || "wildcard", rest: star === "*" }));
}

/** The path as it is reported. */
export function displayPath(template: string): string {
  return template
    .replace(PARAMETER, (_, _star, name: string) => `{${name || "wildcard"}}`)
    .replace(HOLE, (_, name: string) => `{?${shift(name, -HOLE_OFFSET)}}`);
}

/** The whole segments before the first hole or wildcard. */
export function knownPrefix(template: string): string {
  const segments = template.split("/");
  const end = segments.findIndex((segment) => segment.includes(HOLE_START) || /\{\*|\?\}/.test(segment));
  return displayPath(joinPaths(...(end === -1 ? segments : segments.slice(0, end))));
}
