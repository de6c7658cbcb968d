// The code inside an HTML page, which may be a server's template.
import { looksBundled } from "../bundles.js";
import { TEMPLATE_COMMENT, lineBreaksIn, unknown, withoutTags } from "./template-tags.js";

const SCRIPT = String.raw`<script\b((?:"[^"]*"|'[^']*'|<%[^%]*%>|[^<>"'])*)>([^]*?)(?:</script\s*>|$)`;
const COMMENT_OR_SCRIPT = new RegExp(`<!--[^]*?(?:-->|$)|${TEMPLATE_COMMENT}|${SCRIPT}`, "gi");
const TYPE = /(?<![\w-])type\s*=\s*["']?([^"'\s]*)/i;
const JAVASCRIPT = /^(|module|(text|application)\/(java|ecma)script)$/i;
const WITH_JSX = /^text\/(babel|jsx)$/i;

const ATTRIBUTE =
  /(?<=\s)((?:data-)?hx-(?:get|post|put|patch|delete)|(?:on|@|x-)[\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g;

/** htmx adds the values of a form, which are not known. A URL with no path is the page's own. */
function htmxRequest(method: string, url: string): string {
  if (url === "" || url.startsWith("?")) return "";
  const target = JSON.stringify(url.replace(/\?[^]*/, ""));
  return `fetch(${target} + "?" + ${unknown("query")}, { method: "${method}", body: ${unknown("form")} });`;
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
