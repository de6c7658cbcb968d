import { readdirSync } from "node:fs";
import { posix } from "node:path";
import { relativePath } from "@x/core/files";
import type { ContractLayout } from "../model/project.js";
import type { CommandLintConfig } from "../model/public-types.js";
import { isMarkdown, type Reader } from "./reader.js";

const CONTEXT_TAG = /^[ \t]*<execution_context(_extended)?>/m;
const INCLUDED_CORE = /@(?:(?:~|\$HOME|\.)\/)?(?:\.claude\/)?([\w-][\w.-]*)\/workflows\//g;

function commonest(words: readonly string[]): string | undefined {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

function foldersWithWorkflows(reader: Reader): string[] {
  const names = readdirSync(reader.root).sort();
  return names.filter((name) => !name.startsWith(".") && reader.stat(`${name}/workflows`)?.isDirectory());
}

/**
 * The likeliest prefix and core folder, if `commands/<prefix>/` holds any command.
 * `certain` asks for more than folder names, since ordinary plugins have `commands/git/` and `docs/workflows/` too.
 */
export function detectContract(
  reader: Reader,
  config: CommandLintConfig,
): (ContractLayout & { certain: boolean }) | undefined {
  const prefixOf = (file: string): string => posix.basename(posix.dirname(file));
  const candidates = reader
    .list("commands")
    .filter((file) => isMarkdown(file) && file.split("/").length === 3)
    .filter((file) => config.prefix === undefined || prefixOf(file) === config.prefix);
  const withContext = candidates.filter((file) => CONTEXT_TAG.test(reader.peek(file) ?? ""));
  const prefix = commonest((withContext.length > 0 ? withContext : candidates).map(prefixOf));
  if (prefix === undefined) return undefined;

  const folders = foldersWithWorkflows(reader);
  const included = candidates.flatMap((file) =>
    [...(reader.peek(file) ?? "").matchAll(INCLUDED_CORE)].map((match) => match[1] ?? ""),
  );
  const evident =
    (config.core && relativePath(reader.root, config.core)) ??
    commonest(included.filter((name) => folders.includes(name))) ??
    folders.find((name) => name === `${prefix}-core`) ??
    folders.find((name) => name === "get-shit-done");
  const core = evident ?? folders.find((name) => name !== "docs") ?? commonest(included) ?? `${prefix}-core`;
  const declaresContext = withContext.length > 0 && (folders.includes(core) || included.length > 0);
  return { prefix, core, certain: evident !== undefined || config.prefix !== undefined || declaresContext };
}
