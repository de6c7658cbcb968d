import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { compileFunction } from "node:vm";
import { XError } from "@x/core/errors";
import { extensionOf } from "@x/core/files";
import { isRecord, parseJson } from "@x/core/json";
import { readText } from "@x/core/text";
import type { ModuleParser, SyntaxProblem } from "./module-syntax.js";

/** Their own tools allow comments and trailing commas. */
const JSON_WITH_COMMENTS =
  /(^|\/)([tj]sconfig[\w.-]*|\.?(eslintrc|oxlintrc|babelrc|devcontainer)|turbo|deno|biome|tslint|typedoc|api-extractor|(app|launch)[sS]ettings[\w.]*|\.vscode\/[\w-]+|x-[\w-]+\.config)\.json$/;

function jsonProblem(text: string, file: string): SyntaxProblem | undefined {
  try {
    parseJson(text, file, { lenient: JSON_WITH_COMMENTS.test(file) });
    return undefined;
  } catch (error) {
    if (!(error instanceof XError)) throw error;
    return { message: error.reason.replace("is not valid JSON: ", ""), line: error.line };
  }
}

/** Compiles as Node's CommonJS loader does. The function is never called. */
function commonJsProblem(text: string): SyntaxProblem | undefined {
  try {
    compileFunction(text, ["exports", "require", "module", "__filename", "__dirname"], { filename: "source" });
    return undefined;
  } catch (error) {
    const { message, stack = "" } = error as Error;
    return { message, line: Number(/^source:(\d+)/.exec(stack)?.[1]) || undefined };
  }
}

/** The `type` of the nearest package.json. */
function packageType(folder: string): unknown {
  if (basename(folder) === "node_modules") return undefined;
  const file = join(folder, "package.json");
  if (!existsSync(file)) return dirname(folder) === folder ? undefined : packageType(dirname(folder));
  try {
    const manifest = parseJson(readText(file), file);
    return isRecord(manifest) ? manifest.type : undefined;
  } catch {
    return undefined;
  }
}

/** React projects keep JSX in `.js` files, which a bundler loads. */
async function isJsx(text: string): Promise<boolean> {
  if (!/<\/|\/>/.test(text)) return false;
  const { parse } = await import("@babel/parser");
  const parses = (plugins: "jsx"[]): boolean => {
    try {
      parse(text, { sourceType: "unambiguous", plugins });
      return true;
    } catch {
      return false;
    }
  };
  return parses(["jsx"]) && !parses([]);
}

/** Why a JSON or JavaScript file would not load. Files of other types are not parsed. */
export async function syntaxProblem(
  root: string,
  file: string,
  text: string,
  modules: ModuleParser,
): Promise<SyntaxProblem | undefined> {
  const extension = extensionOf(file);
  if (extension === "json") return jsonProblem(text, file);
  if (!/^[cm]?js$/.test(extension)) return undefined;
  const problem = await nodeProblem(root, file, text, modules);
  return problem && extension === "js" && (await isJsx(text)) ? undefined : problem;
}

async function nodeProblem(
  root: string,
  file: string,
  text: string,
  modules: ModuleParser,
): Promise<SyntaxProblem | undefined> {
  const extension = extensionOf(file);
  const type =
    extension === "js" ? packageType(dirname(join(root, file))) : extension === "mjs" ? "module" : "commonjs";
  if (type === "module") return modules.problemIn(text);
  const asCommonJs = commonJsProblem(text);
  if (!asCommonJs || type === "commonjs") return asCommonJs;
  // With no declared type Node tries both. The reading that got further has the real fault.
  const asModule = await modules.problemIn(text);
  return asModule && ((asModule.line ?? 0) >= (asCommonJs.line ?? 0) ? asModule : asCommonJs);
}
