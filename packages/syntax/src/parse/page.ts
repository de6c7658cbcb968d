// The scripts inside an HTML page, which may be a server's template.
import { looksBundled } from "../bundles.js";
import { visit } from "../query.js";
import type { Expression, SourceFile } from "../tree.js";

/** Text between two delimiters. A search ends at the next opening one, so that many with no end take linear time. */
const between = (open: string, close: string): string => `${open}(?:(?!${open})[^])*?${close}`;

const TEMPLATE_COMMENT = between(String.raw`\{#[\s-]`, String.raw`#\}`);
const SCRIPT = String.raw`<script\b((?:"[^"]*"|'[^']*'|<%[^%]*%>|[^<>"'])*)>([^]*?)(?:</script\s*>|$)`;
const COMMENT_OR_SCRIPT = new RegExp(`<!--[^]*?(?:-->|$)|${TEMPLATE_COMMENT}|${SCRIPT}`, "gi");
const TYPE = /(?<![\w-])type\s*=\s*["']?([^"'\s]*)/i;
const JAVASCRIPT = /^(|module|(text|application)\/(java|ecma)script)$/i;
const WITH_JSX = /^text\/(babel|jsx)$/i;

const ATTRIBUTE =
  /(?<=\s)((?:data-)?hx-(?:get|post|put|patch|delete)|(?:on|@|x-)[\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g;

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

const lineBreaksIn = (text: string): string => text.replace(/[^\n]/g, "");

/** Named for what the tag writes: `id` for `{{ pet.id | safe }}`, or for the route that it names. */
function standIn(tag: string): string {
  const route = ROUTE_TAG.exec(tag)?.[1];
  if (route !== undefined) return MARK + ROUTE + route.replaceAll("-", "_") + MARK;
  const words = tag.replace(/[|"'][^]*/, "").match(/\w+/g);
  return MARK + (words?.at(-1) ?? "value") + MARK;
}

function withoutTags(script: string): string {
  return script
    .replace(INLINE_CHOICE, `${MARK}value${MARK}`)
    .replace(TAG, (tag) => (CONTROL.test(tag) ? "" : standIn(tag)) + lineBreaksIn(tag));
}

/** htmx adds the values of a form, which are not known. A URL with no path is the page's own. */
function htmxRequest(method: string, url: string): string {
  if (url === "" || url.startsWith("?")) return "";
  const target = JSON.stringify(url.replace(/\?[^]*/, ""));
  return `fetch(${target} + "?" + ${MARK}query${MARK}, { method: "${method}", body: ${MARK}form${MARK} });`;
}

/** The requests of htmx's attributes, and the handlers of HTML and Alpine that send one themselves. */
function codeInMarkup(text: string): string {
  if (!/hx-|fetch\(/.test(text)) return lineBreaksIn(text);
  const markup = withoutTags(text);
  let code = "";
  let reached = 0;
  for (const { 1: name = "", 2: double, 3: single, index } of markup.matchAll(ATTRIBUTE)) {
    const value = double ?? single ?? "";
    const [, method] = name.split("hx-");
    if (method === undefined && !value.includes("fetch(")) continue;
    code += lineBreaksIn(markup.slice(reached, index));
    reached = index;
    if (method !== undefined) code += htmxRequest(method.toUpperCase(), value.trim());
    else {
      code += name === "x-data" ? `(${value});` : `(async function () { ${value} });`;
      reached = markup.indexOf(value, index) + value.length;
    }
  }
  return code + lineBreaksIn(markup.slice(reached));
}

/** The code of all its scripts and attributes, each line where it was. */
export function scriptsOfPage(text: string): string {
  let code = "";
  let reached = 0;
  for (const { 0: whole, 1: attributes, 2: script = "", index } of text.matchAll(COMMENT_OR_SCRIPT)) {
    const type = attributes === undefined ? "comment" : (TYPE.exec(attributes)?.[1] ?? "");
    const isCode = (JAVASCRIPT.test(type) || WITH_JSX.test(type)) && !looksBundled(script);
    code += codeInMarkup(text.slice(reached, index));
    const body = isCode
      ? `${lineBreaksIn(attributes ?? "")}${WITH_JSX.test(type) ? script : withoutTags(script)};`
      : "";
    code += body + lineBreaksIn(whole).slice(lineBreaksIn(body).length);
    reached = index + whole.length;
  }
  return code + codeInMarkup(text.slice(reached));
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
  const name = new RegExp(`~${ROUTE}(\\w*)`).exec(path)?.[1];
  return name === undefined ? undefined : { name, isWhole: path === `/~${ROUTE}${name}~` };
}
