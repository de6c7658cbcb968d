import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, posix, relative, resolve } from "node:path";
import { unique } from "@x/core/collections";
import { realPath, relativePath } from "@x/core/files";

/** Stands for the folder of a file that is not in the project, so that only globs of names match it. */
const OUTSIDE = "(outside)/";

interface Checkout {
  top: string;
  /** The `.git` folder that all worktrees of one repository share. */
  repository: string;
}

function checkoutOf(folder: string): Checkout | undefined {
  const marker = join(folder, ".git");
  if (existsSync(marker)) {
    if (statSync(marker).isDirectory()) return { top: folder, repository: marker };
    const linked = resolve(folder, /^gitdir: (.*?)\s*$/m.exec(readFileSync(marker, "utf8"))?.[1] ?? ".git");
    // A submodule's marker leads to `modules/`, and its files belong to the checkout around it.
    if (basename(dirname(linked)) === "worktrees") return { top: folder, repository: realPath(join(linked, "../..")) };
  }
  return dirname(folder) === folder ? undefined : checkoutOf(dirname(folder));
}

export function isOutside(name: string): boolean {
  return name.startsWith(OUTSIDE);
}

/**
 * Returns a function from a file to its names in the project: as written, and as links lead to it, so that neither
 * spelling slips past a glob. In another worktree of the repository, a file has the name that it would have here.
 */
export function nameFinder(root: string): (file: string) => string[] {
  const realRoot = realPath(root);
  const home = checkoutOf(realRoot) ?? { top: realRoot, repository: join(realRoot, ".git") };
  return (file) => {
    const absolute = resolve(root, file.replaceAll("\\", "/"));
    const real = realPath(absolute);
    const checkout = checkoutOf(dirname(real));
    const names =
      checkout?.repository === home.repository && checkout.top !== home.top
        ? [relativePath(join(checkout.top, relative(home.top, realRoot)), real)]
        : unique([relativePath(root, absolute), relativePath(realRoot, real)]);
    const inside = names.filter((name) => name !== ".." && !name.startsWith("../"));
    return inside.length > 0 ? inside : [OUTSIDE + posix.basename(names[0] ?? "")];
  };
}
