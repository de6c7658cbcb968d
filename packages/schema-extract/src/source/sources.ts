import { posix } from "node:path";
import type { Diagnostic } from "@x/core";
import { relativePath, type Workspace } from "@x/core/files";
import { compareText } from "@x/core/text";
import type { Project } from "@x/syntax";

const MANIFEST = /(^|\/)(package\.json|pom\.xml|build\.gradle(\.kts)?|go\.mod|[^/]+\.csproj)$/;
export const SCRIPT = /(?<!\.d)\.[cm]?[jt]sx?$/;
const CODE = /\.([cm]?[jt]sx?|java|kt|cs|go|py|prisma)$|(\borm|\.hbm)\.xml$/;
/** EF Core keeps a whole copy of the model beside each migration. They are large, and add nothing. */
const SNAPSHOT = /(\.Designer|ModelSnapshot)\.cs$/;
/** Below `src`, these words are ordinary names, as in `com/example/demo`. */
const ASIDE = /^((?!src\/)[^/]*\/)*?(examples?|samples?|fixtures?|docs?|benchmarks?)\//i;

/** What shows that a project uses a stack. Any one is enough. */
export interface Enabler {
  /** As a manifest names them. */
  dependencies?: readonly string[];
  /** Modules that a source file imports, itself or below. */
  imports?: readonly string[];
  /** Paths, for a stack whose files name no library. */
  files?: RegExp;
}

/** A project's source code. Nothing is parsed, and no parser is loaded, until a reader asks. */
export class Sources {
  private opened: Project | undefined;
  private homes: Set<string> | undefined;

  constructor(readonly workspace: Workspace) {}

  /** Syntax errors in what was parsed. */
  get diagnostics(): readonly Diagnostic[] {
    return this.opened?.diagnostics ?? [];
  }

  async project(): Promise<Project> {
    const { Project } = await import("@x/syntax");
    return (this.opened ??= await Project.open({
      ...this.workspace,
      list: (paths) => this.workspace.list(paths).filter((file) => !SNAPSHOT.test(file)),
    }));
  }

  async enables({ dependencies = [], imports = [], files }: Enabler, paths: readonly string[]): Promise<boolean> {
    const code = this.workspace.list();
    if (files && this.workspace.list(paths).some((file) => files.test(file))) return true;
    const names = [...dependencies, ...imports];
    return (
      names.length > 0 &&
      code.some(
        (file) =>
          (MANIFEST.test(file) || CODE.test(file) || /\.(toml|txt)$/.test(file)) &&
          names.some((name) => this.workspace.read(file)?.includes(name)),
      )
    );
  }

  /** The source files at or below the paths, less samples and documentation. */
  codeIn(paths: readonly string[]): string[] {
    const files = paths.flatMap((given) => {
      const path = relativePath(this.workspace.root, given);
      const below = (file: string): string => file.slice(path === "." ? 0 : path.length + 1);
      const isInSource = /(^|\/)src(\/|$)/.test(path);
      return this.workspace
        .list([path])
        .filter((file) => CODE.test(file) && !SNAPSHOT.test(file) && (isInSource || !ASIDE.test(below(file))));
    });
    return [...new Set(files)].sort(compareText);
  }

  /** The files anywhere in the project whose path and text both match. */
  search(path: RegExp, text: RegExp): { file: string; text: string }[] {
    return this.workspace.list().flatMap((file) => {
      const own = path.test(file) && !SNAPSHOT.test(file) ? this.workspace.read(file) : undefined;
      return own !== undefined && text.test(own) ? [{ file, text: own }] : [];
    });
  }

  /** The folder of the package or module that a path belongs to. */
  homeOf(path: string): string {
    this.homes ??= new Set(this.workspace.list().flatMap((file) => (MANIFEST.test(file) ? [posix.dirname(file)] : [])));
    let folder = path;
    while (!this.homes.has(folder) && posix.dirname(folder) !== folder) folder = posix.dirname(folder);
    return folder;
  }

  /** Those in the same package as the file, or else all of them; nearest first. */
  closest<T extends { file: string }>(candidates: readonly T[], file: string): T[] {
    const home = this.homeOf(file);
    const local = candidates.filter((candidate) => this.homeOf(candidate.file) === home);
    return (local.length > 0 ? local : candidates).toSorted(
      (a, b) => sharedDepth(b.file, file) - sharedDepth(a.file, file),
    );
  }
}

/** How many leading folders two paths have in common. */
export function sharedDepth(a: string, b: string): number {
  const [left, right] = [a.split("/"), b.split("/")];
  const parted = left.findIndex((part, index) => part !== right[index]);
  return parted === -1 ? left.length : parted;
}
