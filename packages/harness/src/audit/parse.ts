import { parse, type ParserPlugin } from "@babel/parser";
import type { File, Node } from "@babel/types";
import { extensionOf } from "@x/core/files";
import { blanked, commentsAndStrings, type Span } from "../source/comments.js";
import type { ParsedFile } from "./model.js";

const SCRIPT_BLOCK = /(<script\b(?:[^>"']|"[^"]*"|'[^']*')*>)([\s\S]*?)<\/script\s*>|<!--[\s\S]*?-->/gi;
const OTHER_SCRIPT_TYPE = /\btype\s*=\s*(?!["']?(module|(text|application)\/(java|type)script))/i;
const NOT_CHILDREN = /^(loc|extra|errors|comments|(leading|trailing|inner)Comments)$/;

function parseCode(code: string, isTypeScript: boolean): File {
  // `<T>x` is a cast in .ts and an element in .tsx, and a .js file may hold Flow.
  const dialects: ParserPlugin[][] = isTypeScript
    ? [["typescript"], ["typescript", "jsx"]]
    : [["jsx"], ["jsx", "flow"]];
  const failures: (Error & { pos?: number })[] = [];
  for (const dialect of dialects) {
    try {
      const plugins: ParserPlugin[] = [...dialect, "decorators", "decoratorAutoAccessors"];
      return parse(code, {
        sourceType: "unambiguous",
        errorRecovery: true,
        attachComment: false,
        allowAwaitOutsideFunction: true,
        plugins,
      });
    } catch (error) {
      failures.push(error as Error);
    }
  }
  throw failures.sort((a, b) => (b.pos ?? 0) - (a.pos ?? 0))[0] ?? new Error("no dialect");
}

function nodesOf(root: Node): ParsedFile["nodes"] {
  const nodes: ParsedFile["nodes"] = [{ node: root, parent: undefined }];
  // The list grows as it is read, so deep nesting cannot overflow the stack.
  for (const { node } of nodes) {
    for (const [key, value] of Object.entries(node)) {
      if (typeof value !== "object" || NOT_CHILDREN.test(key)) continue;
      for (const child of (Array.isArray(value) ? value : [value]) as (Partial<Node> | null)[]) {
        if (child?.type) nodes.push({ node: child as Node, parent: node });
      }
    }
  }
  return nodes;
}

/** The scripts of a page or component and the rest of it, each at its own offsets. */
function splitPage(text: string): { code: string; markup: string; isTypeScript: boolean } {
  const page = { code: "", markup: "", isTypeScript: false };
  for (const { 1: tag, 2: body = "", index } of text.matchAll(SCRIPT_BLOCK)) {
    if (tag === undefined || OTHER_SCRIPT_TYPE.test(tag)) continue;
    const before = text.slice(page.code.length, index + tag.length);
    page.code += `${blanked(before.slice(0, -1))};${body}`;
    page.markup += before + blanked(body);
    page.isTypeScript ||= /\blang\s*=\s*["']?ts/.test(tag);
  }
  return { ...page, markup: page.markup + text.slice(page.markup.length) };
}

/** Parses the JavaScript or TypeScript in a file. Other languages yield only their comments and strings. */
export function parseForAudit(file: string, text: string): ParsedFile {
  const extension = extensionOf(file);
  const scanned = (): ParsedFile => ({ file, text, spans: commentsAndStrings(file, text), nodes: [], markup: "" });
  const isPage = /^(vue|svelte|html)$/.test(extension);
  if (!isPage && !/^[cm]?[jt]sx?$/.test(extension)) return scanned();
  const { code, markup, isTypeScript } = isPage
    ? splitPage(text)
    : { code: text, markup: "", isTypeScript: extension.includes("ts") };
  let tree: File;
  try {
    tree = parseCode(code, isTypeScript);
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number } };
    return { ...scanned(), syntaxError: { message: message.replace(/ \(\d+:\d+\)$/, ""), line: loc?.line } };
  }
  const nodes = nodesOf(tree.program);
  const span = (kind: Span["kind"], { start, end }: { start?: number | null; end?: number | null }): Span => ({
    kind,
    start: start ?? 0,
    text: text.slice(start ?? 0, end ?? 0),
  });
  const isModuleName = (node: Node, parent: Node | undefined): boolean =>
    (parent !== undefined && "source" in parent && parent.source === node) ||
    (parent?.type === "CallExpression" && /^(require|import)$/.test(span("string", parent.callee).text));
  const strings = nodes.filter(
    ({ node, parent }) =>
      (node.type === "StringLiteral" && !isModuleName(node, parent)) || node.type === "TemplateLiteral",
  );
  const spans = [
    ...(tree.comments ?? []).map((comment) => span("comment", comment)),
    ...strings.map(({ node }) => span("string", node)),
    ...commentsAndStrings("markup.html", markup),
  ];
  return { file, text, spans: spans.sort((a, b) => a.start - b.start), nodes, markup };
}
