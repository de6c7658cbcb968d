// Django's two kinds of pattern, as templates.
import { RegExpParser, RegExpSyntaxError, type AST } from "@eslint-community/regexpp";
import { INTEGER, STRING, formatted, type WireType } from "../../dto/wire-type.js";
import type { DeclaredParameter } from "../../routes/signature.js";

/** A stretch of a URL. Django joins them as they are, with no slash between. */
export interface Pattern {
  template: string;
  parameters: DeclaredParameter[];
}

export const ROOT: Pattern = { template: "/", parameters: [] };

const CONVERTERS = new Map<string, WireType>([
  ["int", INTEGER],
  ["uuid", formatted("uuid")],
  ["str", STRING],
  ["slug", STRING],
  ["path", STRING],
]);

/** Each optional part doubles the number of templates. */
const MAX_TEMPLATES = 32;
const SLASH = "/".charCodeAt(0);

export function joinPatterns(starts: readonly Pattern[], ends: readonly Pattern[]): Pattern[] {
  return starts.flatMap((start) =>
    ends.map((end) => ({
      template: start.template + end.template,
      parameters: [...start.parameters, ...end.parameters],
    })),
  );
}

/** The pattern of `path("pets/<int:id>/", ...)`. */
export function routePattern(route: string): Pattern {
  const parameters: DeclaredParameter[] = [];
  const template = route.replace(/<(?:([^>:]+):)?([^>]+)>/g, (_, converter: string | undefined, name: string) => {
    parameters.push({ name, in: "path", type: CONVERTERS.get(converter ?? "str") });
    return converter === "path" ? `{*${name}}` : `{${name}}`;
  });
  return { template, parameters };
}

function matchesSlash(node: AST.Node): boolean {
  switch (node.type) {
    case "Character":
      return node.value === SLASH;
    case "CharacterClassRange":
      return node.min.value <= SLASH && SLASH <= node.max.value;
    case "CharacterSet":
      return node.kind === "any" || node.negate;
    case "CharacterClass":
      return node.elements.some(matchesSlash) !== node.negate;
    case "Quantifier":
      return matchesSlash(node.element);
    case "Alternative":
      return node.elements.some(matchesSlash);
    case "Group":
    case "CapturingGroup":
      return node.alternatives.some(matchesSlash);
    default:
      return false;
  }
}

function parameter(node: AST.Node, name: string): string {
  return matchesSlash(node) ? `{*${name}?}` : `{${name || "parameter"}}`;
}

/** Every text that a part of a regular expression stands for: `pets/?` gives `pets/` and `pets`. */
function expand(node: AST.Node): string[] {
  switch (node.type) {
    case "Character":
      return [String.fromCodePoint(node.value)];
    case "Assertion":
      return [""];
    case "Alternative":
      return node.elements.reduce(
        (starts, element) =>
          expand(element)
            .flatMap((end) => starts.map((start) => start + end))
            .slice(0, MAX_TEMPLATES + 1),
        [""],
      );
    case "CapturingGroup":
      return node.name === null ? node.alternatives.flatMap(expand) : [parameter(node, node.name)];
    case "Group":
    case "Pattern":
      return node.alternatives.flatMap(expand);
    case "Quantifier":
      return node.min === 0 && node.max === 1 ? [...expand(node.element), ""] : [parameter(node, "")];
    default:
      // The dot of `robots.txt` is seldom escaped.
      return [node.raw === "." ? "." : parameter(node, "")];
  }
}

/**
 * The patterns of `re_path(source, ...)`, or undefined when it cannot be read. A view whose pattern has no `$` also takes
 * every longer path.
 */
export function regexPatterns(source: string, isView: boolean): Pattern[] | undefined {
  const standard = source.replaceAll("(?P<", "(?<").replace(/^\\A/, "^").replace(/\\Z$/, "$");
  try {
    const templates = [...new Set(expand(new RegExpParser().parsePattern(standard)))];
    if (templates.length > MAX_TEMPLATES) return undefined;
    const isOpen = (template: string): boolean => isView && !standard.includes("$") && !template.endsWith("?}");
    return templates
      .flatMap((template) => (isOpen(template) ? [template, `${template.replace(/\b$/, "/")}{*}`] : template))
      .map((template) => ({ template, parameters: [] }));
  } catch (error) {
    if (error instanceof RegExpSyntaxError) return undefined;
    throw error;
  }
}
