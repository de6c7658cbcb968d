/** Rewrites each outermost `{...}` of a path, whose constraint may hold braces of its own. `text` rewrites the rest. */
export function mapBraces(
  path: string,
  parameter: (inner: string) => string,
  text: (literal: string) => string = (literal) => literal,
): string {
  let result = "";
  let start = 0;
  let depth = 0;
  for (let at = 0; at < path.length; at++) {
    if (path[at] === "\\") at++;
    else if (path[at] === "{" && depth++ === 0) {
      result += text(path.slice(start, at));
      start = at;
    } else if (path[at] === "}" && depth > 0 && --depth === 0) {
      result += parameter(path.slice(start + 1, at));
      start = at + 1;
    }
  }
  return result + text(path.slice(start));
}
