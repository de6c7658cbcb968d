import { readlinkSync, realpathSync, statSync, type Stats } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { XError } from "../errors.js";

/** What is at a path, following links; undefined when nothing is, or it cannot be reached. */
export function statIfPresent(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** The absolute project folder. Throws `root-not-found` when it is not a folder. */
export function resolveRoot(root: string = "."): string {
  if (statIfPresent(root)?.isDirectory()) return resolve(root);
  throw new XError("root-not-found", "is not a folder", { file: root, hint: "Give the project's folder as the root." });
}

/** A path as reports show it: relative to the root, with `/`. The root itself is `.`. */
export function relativePath(root: string, path: string): string {
  return relative(root, resolve(root, path)).replaceAll(sep, "/") || ".";
}

function linkTarget(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    return undefined;
  }
}

/** Follows the links in as much of the path as exists, dangling ones too. */
export function realPath(path: string, hops: number = 0): string {
  try {
    return realpathSync(path);
  } catch {
    if (dirname(path) === path) return path;
    const parent = realPath(dirname(path), hops);
    const below = join(parent, basename(path));
    const target = linkTarget(below);
    return target !== undefined && hops < 40 ? realPath(resolve(parent, target), hops + 1) : below;
  }
}

/** Whether `path` is `folder` or lies below it. Both are absolute, and links are not followed. */
export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== ".." && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

export function outsideRootError(file: string): XError {
  return new XError("path-outside-root", "lies outside the project", { file, hint: "Use a path inside the project." });
}

/** The absolute form of `path`. Throws `path-outside-root` when it, or a link on the way, leads out of the root. */
export function resolveInside(root: string, path: string): string {
  const absolute = resolve(root, path);
  if (!isInside(realPath(resolve(root)), realPath(absolute))) throw outsideRootError(path);
  return absolute;
}

/** The folder that holds a root-relative path. */
export function parentOf(path: string): string {
  const end = path.lastIndexOf("/");
  return end > 0 ? path.slice(0, end) : ".";
}

/** The folders above a root-relative path, the nearest first and `.` last. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1)) folders.push(path.slice(0, end));
  folders.push(".");
  return folders;
}

/** In lower case, with no dot. */
export function extensionOf(file: string): string {
  const dot = file.lastIndexOf(".");
  return dot > file.lastIndexOf("/") + 1 ? file.slice(dot + 1).toLowerCase() : "";
}

/** Whether a file is an HTML page, or a template of one. */
export function isHtmlPage(file: string): boolean {
  return /\.(html?|ejs|hbs|handlebars|njk|jinja2?|j2|tmpl|gohtml)$/.test(file);
}
