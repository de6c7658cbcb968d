// What a server's template writes into a page is not known. Each tag gets a stand-in that parses as JavaScript.
import { visit } from "../query.js";
import type { Expression, SourceFile } from "../tree.js";

/** Text between two delimiters. A search ends at the next opening one, so that many with no end take linear time. */
const between = (open: string, close: string): string => `${open}(?:(?!${open})[^])*?${close}`;

export const TEMPLATE_COMMENT: string = between(String.raw`\{#[\s-]`, String.raw`#\}`);

/** Those of Jinja, Django, Handlebars and Go; of EJS; and of Thymeleaf. */
const TAG = new RegExp(
  [
    between(String.raw`\{\{\{`, String.raw`\}\}\}`),
    between(String.raw`\{\{`, String.raw`\}\}`),
    between(String.raw`\{%`, String.raw`%\}`),
    TEMPLATE_COMMENT,
    between("<%", "%>"),
    between(String.raw`\[[[(]\$\{`, String.raw`\}[\])]\]`),
  ].join("|"),
  "g",
);
const BRANCH = String.raw`(?:(?!\{%-?\s*(?:if|else|endif)\b).)*`;
/** It gives one value, as in `{% if a %}true{% else %}false{% endif %}`. */
const INLINE_CHOICE = new RegExp(String.raw`\{%-?\s*if\b${BRANCH}\{%-?\s*else\b${BRANCH}\{%-?\s*endif\s*-?%\}`, "g");
/** A tag that writes nothing itself. */
const CONTROL =
  /^(\{#|<%(?![=-])|\{\{[-~]?\s*([#/!]|(if|else|end|range|with)\b)|\{%[-+]?\s*(if|elif|else|for|empty|set|with|block|include|load|raw|verbatim|autoescape|end\w+)\b)/;

/** A letter, so that what a tag writes is a name in code. In a string, that name is found again after parsing. */
const MARK = "ǂ";
const MARKED = /ǂ(\w+)ǂ/;

/** Flask's and Django's tags for the URL of a route. The name is taken without its blueprint or namespace. */
const ROUTE_TAG = /^\{[{%]-?\s*(?:url_for\(|url\s)\s*["'](?!static["'])[\w.:-]*?([\w-]+)["']/;
const ROUTE = "route__";
const ROUTE_IN_PATH = new RegExp(String.raw`~${ROUTE}(\w*)`);

export const lineBreaksIn = (text: string): string => text.replace(/[^\n]/g, "");

/** The stand-in of a value that is not known. */
export const unknown = (name: string): string => MARK + name + MARK;

/** Named for what the tag writes: `id` for `{{ pet.id | safe }}`, or for the route that it names. */
function standIn(tag: string): string {
  const route = ROUTE_TAG.exec(tag)?.[1];
  if (route !== undefined) return unknown(ROUTE + route.replaceAll("-", "_"));
  const words = tag.replace(/[|"'][^]*/, "").match(/\w+/g);
  return unknown(words?.at(-1) ?? "value");
}

/** The text with each line where it was. */
export function withoutTags(text: string): string {
  return text
    .replace(INLINE_CHOICE, unknown("value"))
    .replace(TAG, (tag) => (CONTROL.test(tag) ? "" : standIn(tag)) + lineBreaksIn(tag));
}

/** What a template writes into a string is not known, so the string becomes a template literal. */
export function openTaggedStrings({ body }: SourceFile): void {
  const split = (text: string): (string | Expression)[] =>
    text.split(MARKED).map((part, index) => (index % 2 === 0 ? part : { kind: "name", name: MARK + part }));
  visit(body, (node) => {
    if (node.kind === "template")
      node.parts = node.parts.flatMap((part) => (typeof part === "string" ? split(part) : part));
    else if (node.kind === "literal" && typeof node.value === "string" && MARKED.test(node.value))
      Object.assign(node, { kind: "template", parts: split(node.value) });
  });
}

/** What the stand-in of a tag is: an unknown value of some name, or a path that only holds the name of a route. */
export function writtenByTag(standing: string): { name: string } | { path: string } | undefined {
  if (!standing.startsWith(MARK)) return undefined;
  const name = standing.replaceAll(MARK, "");
  return name.startsWith(ROUTE) ? { path: `/~${name}~` } : { name };
}

/** The route that such a path names, and whether the code has left the path as it was. */
export function routeNamedIn(path: string): { name: string; isWhole: boolean } | undefined {
  const name = ROUTE_IN_PATH.exec(path)?.[1];
  return name === undefined ? undefined : { name, isWhole: path === `/~${ROUTE}${name}~` };
}
