// Markdown as agents write it: under YAML front matter, inside XML tags, and indented at will. Every line keeps its number.
import { normalizeText } from "@x/core/text";
import MarkdownIt from "markdown-it";

const markdown = new MarkdownIt().disable(["inline", "linkify", "replacements", "smartquotes", "reference"]);

// Indentation in a plan is sloppy nesting far more often than it is code, so what is indented is read as Markdown too.
markdown.block.ruler.at("code", (state, start, end) => {
  const [outer, indent = 0] = [state.blkIndent, state.sCount[start]];
  if (indent - outer < 4) return false;
  state.blkIndent = indent;
  markdown.block.tokenize(state, start, end);
  state.blkIndent = outer;
  return true;
});

export type Token = ReturnType<typeof markdown.parse>[number];

/** A comment or a fence that never ends. */
export interface Unclosed {
  kind: "comment" | "fence";
  line: number;
}

export interface Markdown {
  tokens: Token[];
  unclosed: Unclosed[];
  /** The lines, from 0, that hold only a closing tag such as `</context>`. A section does not run past one. */
  closingTags: number[];
}

const FRONT_MATTER = /^---\n(?=[\w-]+:)[^]*?\n---(?=\n|$)/;
const YAML_LABEL = /^(?:---|\s*#.*|[\s-]*(?:([\w-]+):(?: +|$))?)/;
const FENCE = /^[\s>]*(?:[-*+] +|\d+[.)] +)?(`{3,}(?!.*`)|~{3,}(?!.*~))(.*)/;
/** `<host>/path` is a URL, and `<code>` is emphasis. */
const TAG = /^(\s*)<\/?(?!code>)[a-z][\w-]*(?: [^<>]*)?>(?!\/)\s*|<\/(?!code>)[a-z][\w-]*>$/g;
const SPAN_OR_COMMENT = /`[^`]*`|<!--.*?(-->|$)/g;

/** Its values become bullets. Its keys, comments and the patterns that a checker searches files for, say nothing. */
function frontMatterAsBullets(yaml: string): string {
  const bullets = yaml.split("\n").map((line) => {
    const [label = "", key = ""] = YAML_LABEL.exec(line) ?? [];
    const value = line.slice(label.length).replace(/^(["'])(.*)\1$/, "$2");
    if (value === "" || key === "pattern" || key === "contains") return "";
    return key === "provides" ? `- provides ${value}` : `- ${value}`;
  });
  return bullets.join("\n");
}

/** A tag on a line of its own parts two blocks, and one with text after it starts a bullet. */
function withoutTags(line: string): string {
  return line
    .replace(TAG, (tag, indent?: string) => (indent === undefined || tag.length === line.length ? "" : `${indent}- `))
    .replace(/^(\s*)[•◦▪‣–]\s+/, "$1- ");
}

export function parseMarkdown(text: string): Markdown {
  const lines = normalizeText(text)
    // Pasted text has no-break spaces, after which Markdown would see no heading or bullet.
    .replace(/[\u00a0\u202f]/g, " ")
    .replace(FRONT_MATTER, frontMatterAsBullets)
    .split("\n");
  const lastCommentEnd = lines.findLastIndex((line) => line.includes("-->"));
  const unclosed: Unclosed[] = [];
  const closingTags: number[] = [];
  let fence: { marker: string; index: number } | undefined;
  let inComment = false;

  const withoutComments = (line: string, index: number): string => {
    if (inComment && !line.includes("-->")) return "";
    const rest = inComment ? line.slice(line.indexOf("-->") + 3) : line;
    inComment = false;
    return rest.replace(SPAN_OR_COMMENT, (found, end?: string) => {
      if (end === undefined) return found;
      inComment = end === "" && index < lastCommentEnd;
      if (end !== "" || inComment) return "";
      // What follows is read, so that a slip of the pen hides nothing.
      unclosed.push({ kind: "comment", line: index + 1 });
      return found.slice(4);
    });
  };

  const source = lines.map((line, index) => {
    const [, marker, info = ""] = inComment ? [] : (FENCE.exec(line) ?? []);
    if (fence) {
      if (marker?.startsWith(fence.marker) && withoutTags(info).trim() === "") fence = undefined;
      return fence ? line : withoutTags(line);
    }
    if (marker !== undefined) {
      fence = { marker, index };
      return line;
    }
    const plain = withoutTags(withoutComments(line, index));
    if (plain === "" && line.trimStart().startsWith("</")) closingTags.push(index);
    return plain;
  });
  if (fence) {
    unclosed.push({ kind: "fence", line: fence.index + 1 });
    source[fence.index] = "";
  }
  return { tokens: markdown.parse(source.join("\n"), {}), unclosed, closingTags };
}
