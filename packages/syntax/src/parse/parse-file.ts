import type { Diagnostic } from "@x/core";
import { extensionOf, isHtmlPage } from "@x/core/files";
import type { Language } from "../language.js";
import type { Lowering } from "../lower/build.js";
import { lowerCSharp } from "../lower/csharp/statements.js";
import { lowerGo } from "../lower/go/statements.js";
import { lowerJava } from "../lower/java/statements.js";
import { lowerPython } from "../lower/python/statements.js";
import { lowerTypeScript } from "../lower/typescript/statements.js";
import type { SourceFile, Statement } from "../tree.js";
import { parseNodes, type Grammar } from "./grammars.js";
import type { CopiedTree, Node } from "./node.js";
import { parsableText, withEasedLines } from "./parsable-text.js";
import { openTaggedStrings } from "./template-tags.js";

const LOWERINGS: Record<Language, (root: Node, lowering: Lowering) => Statement[]> = {
  typescript: lowerTypeScript,
  java: lowerJava,
  csharp: lowerCSharp,
  go: lowerGo,
  python: lowerPython,
};

export const MAX_CHARACTERS: number = 4 * 2 ** 20;

function grammarFor(path: string, language: Language, text: string): Grammar {
  if (language !== "typescript") return language === "csharp" ? "c_sharp" : language;
  // Only `.ts` has `<T>value` casts, which clash with JSX. Plain JavaScript may hold JSX.
  return isHtmlPage(path) ||
    /^(jsx?|[cm]js|tsx)$/.test(extensionOf(path)) ||
    (path.endsWith(".vue") && /\blang=["'][jt]sx/.test(text))
    ? "tsx"
    : "typescript";
}

/** Parses once more where the errors may be the grammar's own. */
function parseText(path: string, language: Language, text: string): CopiedTree | undefined {
  const grammar = grammarFor(path, language, text);
  const code = parsableText(path, language, text);
  // Such casts are rare, and most projects need the grammar with JSX anyway. A second takes long to load.
  const withJsx = grammar === "typescript" ? parseNodes("tsx", code) : undefined;
  const parsed = withJsx?.errorLines.length === 0 ? withJsx : parseNodes(grammar, code);
  if (!parsed?.errorLines.length) return parsed;
  const eased = withEasedLines(language, code, new Set(parsed.errorLines));
  const again = eased === code ? undefined : parseNodes(grammar, eased);
  return again && again.errorLines.length < parsed.errorLines.length ? again : parsed;
}

export function emptyFile(path: string, language: Language, text: string): SourceFile {
  return {
    kind: "file",
    path,
    language,
    text,
    namespace: "",
    imports: [],
    exports: [],
    body: [],
    types: [],
    errorLines: [],
  };
}

export function syntaxError(file: string, line: number): Diagnostic {
  return {
    ruleId: "syntax-error",
    severity: "warning",
    message: "This code could not be parsed, so what it declares may be missing.",
    file,
    line,
    hint: "Correct the syntax. If it is valid, it is newer than the grammar; the rest of the file was still read.",
  };
}

export function parseFile(
  path: string,
  language: Language,
  text: string,
): { file: SourceFile; diagnostic?: Diagnostic } {
  const file = emptyFile(path, language, text);
  const unread = (ruleId: string, why: string): { file: SourceFile; diagnostic: Diagnostic } => ({
    file: { ...file, errorLines: [1] },
    diagnostic: {
      ruleId,
      severity: "warning",
      message: `${path} was not read: ${why}.`,
      file: path,
      hint: "If it is generated, list it in .gitignore.",
    },
  });
  if (text.length > MAX_CHARACTERS) return unread("file-too-large", "it is larger than the limit of 4 MB");
  try {
    const parsed = parseText(path, language, text);
    if (!parsed) return unread("syntax-error", "it does not parse as source code");
    file.errorLines = parsed.errorLines;
    file.body = LOWERINGS[language](parsed.root, { file, namespace: "" });
    if (isHtmlPage(path)) openTaggedStrings(file);
  } catch (error) {
    if (error instanceof RangeError) return unread("nesting-too-deep", "its code is nested too deeply");
    throw error;
  }
  const [line] = file.errorLines;
  return line === undefined ? { file } : { file, diagnostic: syntaxError(path, line) };
}
