import { readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { walk } from "@x/core/files";
import picomatch from "picomatch";
import { subcommandIndex } from "./programs.js";

export interface Write {
  /** Absolute. */
  file: string;
  /** The text that is put in, if it is known. A deletion puts in none. */
  content?: string;
  /** The whole file afterwards, if it is known. */
  result?: (before: string) => string;
}

/** A path with a variable in it could be anywhere, so only its name can be judged. */
const UNKNOWN_FOLDER = resolve(sep, "(unknown)");
const REMOVES = /^(rm|rmdir|unlink|shred|Remove-Item)$/;
const WRITES_OPERANDS = /^(tee|touch|truncate|sponge)$/;
const WRITES_FIRST = /^(Set-Content|Add-Content|Clear-Content|Out-File)$/;
const COPIES = /^(cp|mv|install|ln|rsync|Copy-Item|Move-Item)$/;

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** The arguments that are no options. `takesValue` names the options that are followed by a value. */
function operandsOf(args: readonly string[], takesValue: RegExp = /^$/): string[] {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const before = args
    .slice(0, end)
    .filter((arg, index) => !arg.startsWith("-") && !(index > 0 && takesValue.test(args[index - 1] ?? "")));
  return [...before, ...args.slice(end + 1)].filter(Boolean);
}

/** The paths that a word stands for. A glob in its last step is expanded. */
function pathsOf(word: string, cwd: string): string[] {
  const path = resolve(cwd, word);
  if (/[$`]/.test(word) || (cwd.includes("$") && !isFolder(cwd))) return [join(UNKNOWN_FOLDER, basename(path))];
  if (!/[*?{[]/.test(basename(path)) || !isFolder(dirname(path))) return [path];
  const isMeant = picomatch(basename(path));
  const names = readdirSync(dirname(path)).filter((name) => isMeant(name));
  return names.length > 0 ? names.map((name) => join(dirname(path), name)) : [path];
}

/** A path and, for a folder, the files in it. */
function treeAt(path: string): string[] {
  const isDependency = (folder: string): boolean => basename(folder) === "node_modules";
  if (!isFolder(path) || isDependency(path)) return [path];
  const files = walk(path, { followLinks: false, skipFolder: isDependency, onError: () => {} });
  return [path, ...files.map((file) => join(path, file))];
}

function copied(program: string, args: readonly string[], cwd: string, root: string): Write[] {
  const folder = args.includes("-t") ? args[args.indexOf("-t") + 1] : undefined;
  const operands = operandsOf(args, /^-[tmog]$/);
  const target = folder ?? operands.pop() ?? "";
  const [destination = ""] = pathsOf(target, cwd);
  const sources = operands.flatMap((word) => pathsOf(word, cwd));
  const isInto = folder !== undefined || target.endsWith("/") || isFolder(destination);
  const arrivals = sources.map((source) => ({ file: isInto ? join(destination, basename(source)) : destination }));
  return /^(mv|Move-Item)$/.test(program) ? [...arrivals, ...removed(sources, root)] : arrivals;
}

/** A folder above the project stands for the project, so that `rm -r /` does not walk the disk. */
function removed(paths: readonly string[], root: string): Write[] {
  const within = paths.map((path) => (`${root}${sep}`.startsWith(join(path, sep)) ? root : path));
  return within.flatMap(treeAt).map((file) => ({ file, content: "" }));
}

/** The files that a well-known program would write, move or delete. Any other program's are not known. */
export function filesWrittenBy(
  argv: readonly string[],
  place: { cwd: string; root: string },
  content?: string,
): Write[] {
  const { cwd, root } = place;
  const [path = "", ...args] = argv;
  const program = basename(path);
  const expand = (words: readonly string[]): string[] => words.flatMap((word) => pathsOf(word, cwd));
  const written = (words: readonly string[], text?: string): Write[] =>
    expand(words).map((file) => ({ file, content: text }));
  const after = (option: RegExp): string[] =>
    args.filter((arg, index) => arg !== "-" && option.test(args[index - 1] ?? ""));
  if (REMOVES.test(program)) return removed(expand(operandsOf(args)), root);
  if (COPIES.test(program)) return copied(program, args, cwd, root);
  if (WRITES_OPERANDS.test(program)) return written(operandsOf(args, /^-[srdt]$/), content);
  if (WRITES_FIRST.test(program)) return written(operandsOf(args, /^-(Value|Encoding)$/).slice(0, 1), content);
  if (program === "dd") return written(args.flatMap((arg) => /^of=(.+)/.exec(arg)?.[1] ?? []));
  if (program === "curl") return written(after(/^(-[a-zA-Z]*o|--output)$/));
  if (program === "wget") return written(after(/^(-[a-zA-Z]*O|--output-document)$/));
  if (/^(sed|perl)$/.test(program) && args.some((arg) => /^(-[a-zE]*i|--in-place)/.test(arg))) {
    const scriptOption = /^(-[a-zE]*[ef]|--expression|--file)$/;
    return written(operandsOf(args, scriptOption).slice(after(scriptOption).length > 0 ? 0 : 1));
  }
  if (program !== "git") return [];
  const [subcommand = "", ...rest] = argv.slice(subcommandIndex(argv));
  const inRepository = { root, cwd: resolve(cwd, ...after(/^-C$/).slice(0, 1)) };
  const changesFiles = /^(rm|mv)$/.test(subcommand) && !rest.includes("--cached");
  return changesFiles ? filesWrittenBy([subcommand, ...rest], inRepository) : [];
}
