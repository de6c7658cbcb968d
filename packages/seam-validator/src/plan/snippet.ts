import { openSourceTree } from "@x/core/files";
import { Project, dottedName, visit, type Expression, type Statement } from "@x/syntax";
import { isSql } from "@x/schema-extract/facts";
import { lineStarts, type PlanItem } from "./items.js";
import type { Span } from "./wording.js";

/** Code in a plan: a fence, or a code span that holds a call. */
export interface Snippet extends Span {
  body: Statement[];
}

const EXTENSIONS = new Map(
  Object.entries({
    ts: "ts typescript",
    tsx: "tsx js jsx javascript mjs vue svelte",
    java: "java",
    cs: "cs csharp c#",
    go: "go golang",
    py: "py python",
  }).flatMap(([extension, names]) => names.split(" ").map((name) => [name, extension] as const)),
);
/** A call that is given an object, a string or a lambda. */
const LOOKS_LIKE_CALL = /[\w>]\([^]{0,300}?([{'"`]|=>)/;

/** The text, less a single-file component's markup, with every line in its place. */
function scriptsOf({ text, language }: PlanItem): string {
  if (!/^(vue|svelte)$/.test(language ?? "") || !text.includes("<script")) return text;
  return text
    .split(/<\/?script\b[^<>\n]*>/)
    .map((part, index) => (index % 2 === 1 ? part : part.replace(/[^\n]/g, "")))
    .join("");
}

export type SnippetReader = (item: PlanItem) => Snippet[];

/** Returns a reader for the code in these items. The parser is loaded only when they hold some. */
export async function snippetReader(items: readonly PlanItem[]): Promise<SnippetReader> {
  const files: Record<string, string> = {};
  const spans = new Map<PlanItem, (Span & { path: string })[]>();
  const add = (item: PlanItem, extension: string, code: string, span: Span): void => {
    const path = `${spans.size}-${span.start}.${extension}`;
    // An ellipsis that stands for more code would spoil the parse of what is around it.
    files[path] = code.replace(/(?:\.\.\.|…)(?=\s*[,;)}\]\n]|$)/g, "$$_");
    spans.set(item, [...(spans.get(item) ?? []), { ...span, path }]);
  };
  for (const item of items) {
    if (item.kind === "code") {
      const extension =
        EXTENSIONS.get(item.language ?? "") ??
        (item.language === "" && LOOKS_LIKE_CALL.test(item.text) && !isSql(item.text) ? "tsx" : undefined);
      if (extension) add(item, extension, scriptsOf(item), { start: 0, end: item.text.length });
      continue;
    }
    for (const { 0: whole, 1: code = "", index } of item.text.matchAll(/`([^`]+)`/g)) {
      if (LOOKS_LIKE_CALL.test(code) && !isSql(code) && !/^[A-Z]+ /.test(code))
        add(item, "ts", code, { start: index, end: index + whole.length });
    }
  }
  const project = spans.size > 0 ? await Project.open(openSourceTree({ files })) : undefined;
  return (item) =>
    spans.get(item)?.map(({ path, ...span }) => ({ ...span, body: project?.file(path)?.body ?? [] })) ?? [];
}

/** The offset in the item of a line of its snippet. */
export function offsetOfLine(item: PlanItem, snippet: Snippet, line: number): Span {
  if (item.kind !== "code") return snippet;
  const start = lineStarts(item)[line - 1] ?? 0;
  return { start, end: start };
}

/** The constants that a snippet declares, wherever it does. */
export function constantsOf({ body }: Snippet): Map<string, Expression> {
  const constants = new Map<string, Expression>();
  visit(body, (node) => {
    if (node.kind === "variable" && node.target.kind === "name" && node.value)
      constants.set(node.target.name, node.value);
  });
  return constants;
}

/** A string as the plan spells it, with `${name}` for each part that is not given. Undefined for what is no string. */
export function spelling(
  expression: Expression,
  constants: ReadonlyMap<string, Expression>,
  depth: number = 0,
): string | undefined {
  const part = (own: string | Expression): string =>
    typeof own === "string" ? own : (spelling(own, constants, depth + 1) ?? `\${${dottedName(own) ?? "value"}}`);
  if (depth > 50) return undefined;
  if (expression.kind === "literal") return typeof expression.value === "string" ? expression.value : undefined;
  if (expression.kind === "template") return expression.parts.map(part).join("");
  if (expression.kind === "binary" && expression.operator === "+")
    return part(expression.left) + part(expression.right);
  const value = expression.kind === "name" ? constants.get(expression.name) : undefined;
  // A constant is followed once on each path, which also ends a cycle.
  return value && expression.kind === "name"
    ? spelling(value, new Map([...constants].filter(([name]) => name !== expression.name)), depth + 10)
    : undefined;
}
