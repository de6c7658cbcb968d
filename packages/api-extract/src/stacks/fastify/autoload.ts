// Which files @fastify/autoload registers, and under which prefixes.
import { posix } from "node:path";
import { constant, stringOf, withDefaults, type Value } from "@x/syntax";
import type { Scan } from "../../scan.js";
import { isLiteral, propertyOf } from "../node/values.js";
import type { Tracer } from "../trace.js";

export interface LoadedFile {
  path: string;
  /** From the folders between the loaded one and the file. */
  prefix: string;
}

const SCRIPT = /(?<!\.d)\.[cm]?[jt]s$/;
const INDEX = /^index\.[cm]?[jt]s$/;
const HOOKS = /^[_.]?auto_?hooks\./i;

/** Whether a filter option accepts a path. Undefined when that cannot be told. */
function accepts(tracer: Tracer, filter: Value | undefined, path: string): boolean | undefined {
  if (filter?.kind === "literal") return path.includes(String(filter.value));
  // A pattern that repeats a group could take for ever.
  if (filter?.kind === "regex") return /\)[*+{]/.test(filter.source) ? undefined : safeTest(filter.source, path);
  const result = filter?.kind === "function" ? withDefaults(tracer.call(filter, [constant(path)])) : undefined;
  return result?.kind === "literal" ? Boolean(result.value) : undefined;
}

function safeTest(source: string, text: string): boolean | undefined {
  try {
    return new RegExp(source).test(text);
  } catch {
    return undefined;
  }
}

/** Undefined when the folder is not known. */
export function autoloadedFiles(scan: Scan, tracer: Tracer, options: Value | undefined): LoadedFile[] | undefined {
  const option = (name: string): Value | undefined => propertyOf(options, name);
  const given = stringOf(option("dir"));
  const folder = given?.startsWith("/") ? posix.join(".", given).replace(/\/$/, "") : undefined;
  if (folder === undefined || folder.startsWith("..")) return undefined;
  if (scan.workspace.kind(folder) !== "folder") return [];
  const scripts = scan.workspace
    .list([folder])
    .filter((path) => SCRIPT.test(path) && !HOOKS.test(posix.basename(path)));
  const isIndex = (path: string): boolean =>
    accepts(tracer, option("indexPattern"), posix.basename(path)) ?? INDEX.test(posix.basename(path));
  const indexed = new Set(scripts.filter(isIndex).map((path) => posix.dirname(path)));
  const depth = option("maxDepth");
  const maxDepth = depth?.kind === "literal" ? Number(depth.value) : Infinity;

  return scripts.flatMap((path) => {
    const relative = posix.relative(folder, path);
    const names = relative.split("/");
    const isSkipped =
      (indexed.has(posix.dirname(path)) && !isIndex(path)) ||
      names.length - 1 > maxDepth ||
      names.some((name) => accepts(tracer, option("ignorePattern"), name)) ||
      accepts(tracer, option("ignoreFilter"), `/${relative}`) === true ||
      accepts(tracer, option("matchFilter"), `/${relative}`) === false;
    if (isSkipped) return [];
    const naming = option("dirNameRoutePrefix");
    const folders = isLiteral(naming, false) ? [] : names.slice(0, -1);
    const prefix =
      naming?.kind === "function" && folders.length > 0 ? scan.setting("dirNameRoutePrefix") : folders.join("/");
    return [
      {
        path,
        prefix: isLiteral(option("routeParams"), true)
          ? prefix.replaceAll("__", ":").replace(/(^|\/)_/g, "$1:")
          : prefix,
      },
    ];
  });
}
