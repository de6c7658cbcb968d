import { extensionOf, isHtmlPage } from "@x/core/files";
import type { Language } from "../language.js";
import { scriptsOfPage } from "./page.js";

const GO_NEW_VALUE = /(?<![\w.]|func )new(?=\((?:["`\d-]|[\w.]+[({](?<!\b(?:func|struct|interface).)|[\w.]+ [-+*/]))/g;

/** As in ``await db.$queryRaw<Row[]>`...` ``. What comes before tells it from a template that ends in `<br>`. */
const TAG_TYPE_ARGUMENTS =
  /<(?<=(?:\bsql|\$queryRaw|\b(?:await|return) [\w.$]{1,80})<)(?<!(?:\/\/|^\s*\/?\*)[^\n]{0,200})(?:\/\/.*\n|(?!\/\/)[^`]){1,4000}?>(?=`)/gm;

/** One that is indented less than the decorator would end the class. */
const COMMENTS_AFTER_DECORATOR = /^([ \t]+@[^\n]*\n)((?:[ \t]*#[^\n]*\n)+)/gm;

const blank = (text: string): string => text.replace(/[^\n]/g, " ");

/** Blanks what the grammar cannot read and no extractor needs, keeping every position. */
export function parsableText(path: string, language: Language, text: string): string {
  // Since Go 1.26, `new` also takes a value. A pointer is read as its value.
  if (language === "go") return text.replace(GO_NEW_VALUE, blank);
  if (language === "python")
    return text.replace(
      COMMENTS_AFTER_DECORATOR,
      (_, decorator: string, comments: string) => decorator + blank(comments),
    );
  if (language !== "typescript") return text;
  let code = isHtmlPage(path) ? scriptsOfPage(text) : text;
  if (/^(vue|svelte)$/.test(extensionOf(path))) {
    code = "";
    for (const match of text.matchAll(/<!--[^]*?-->|(<script\b(?:"[^"]*"|'[^']*'|[^>"'])*>)([^]*?)<\/script>/g)) {
      if (match[1] !== undefined) code += blank(text.slice(code.length, match.index + match[1].length)) + match[2];
    }
  }
  return (
    code
      .replaceAll("\0", " ")
      .replace(/^export type \*/gm, "export      *")
      // It takes a member named `in` or `in_stock` for the operator, and so ends no line before it.
      .replace(/[ \t](?=in(?:[_\d]\w*)?\??:)(?<=[\w\]>"']\n[ \t]+)(?<![,{](?:\s|\/\/.*\n)*)/g, ";")
      .replace(TAG_TYPE_ARGUMENTS, blank)
      // The grammar reads `!a!.b` as `(!a)!.b`.
      .replace(/!(?=(\s|\/\*.*?\*\/)*\.)(?<=[(\s/]![\w.]{1,80}!)/g, " ")
  );
}

/** Valid code that the grammar refuses, but that cannot be told from other code until it has. */
const REFUSED: Partial<Record<Language, RegExp>> = {
  go: /(?<![\w.])new(?=\()/g,
  // A bare `&` in JSX text or attributes, `import("./a").A[]` as a type, and the variance in `<out T>`.
  typescript: /(?<!&)&(?!&)|\bimport\(["'][^"']*["']\)\.(?=[A-Z])|(?<=[<,] ?)(?:(?:in|out) )+(?=[A-Z$])/g,
};

/** After a member with no semicolon, the grammar takes `[key: string]` for an index. */
const INDEX_SIGNATURE = /[ \t](?=\[\w+: (?:string|number)\]:)/;

/** Blanks that on the given lines. */
export function withEasedLines(language: Language, text: string, lines: ReadonlySet<number>): string {
  const refused = REFUSED[language];
  if (!refused) return text;
  return text
    .split("\n")
    .map((line, index) => (lines.has(index + 1) ? line.replace(refused, blank).replace(INDEX_SIGNATURE, ";") : line))
    .join("\n");
}
