import { dirname, posix, resolve } from "node:path";
import { unique } from "@x/core/collections";
import { realPath, relativePath } from "@x/core/files";
import { rootAt } from "@x/core/worktree";

/** Stands for the folder of a file that is not in the project, so that only globs of names match it. */
const OUTSIDE = "(outside)/";

export function isOutside(name: string): boolean {
  return name.startsWith(OUTSIDE);
}

/**
 * Returns a function from a file to its names in the project: as written, and as links lead to it, so that neither
 * spelling slips past a glob. In another worktree of the repository, a file has the name that it would have here.
 */
export function nameFinder(root: string): (file: string) => string[] {
  const realRoot = realPath(root);
  return (file) => {
    const absolute = resolve(root, file.replaceAll("\\", "/"));
    const real = realPath(absolute);
    const worktree = rootAt(root, dirname(real));
    const names =
      worktree === root
        ? unique([relativePath(root, absolute), relativePath(realRoot, real)])
        : [relativePath(worktree, real)];
    const inside = names.filter((name) => name !== ".." && !name.startsWith("../"));
    return inside.length > 0 ? inside : [OUTSIDE + posix.basename(names[0] ?? "")];
  };
}
