import type { Diagnostic } from "@x/core";
import { memoize, unique } from "@x/core/collections";
import { isHtmlPage, relativePath, searchMany, type Workspace } from "@x/core/files";
import { anyOf, compareText } from "@x/core/text";
import type { Project, SourceFile } from "@x/syntax";

export const SCRIPT = /(?<!\.d)\.[cm]?[jt]sx?$/;
const CODE = /\.([cm]?[jt]sx?|java|kt|cs|go|py|prisma)$|(\borm|\.hbm)\.xml$/;
/** EF Core keeps a whole copy of the model beside the migrations. It is large, and adds nothing. */
const SNAPSHOT = /ModelSnapshot\.cs$/;
/** Below `src`, these words are ordinary names, as in `com/example/demo`. Migrations may well lie in `scripts`. */
const ASIDE = /^((?!src\/)[^/]*\/)*?(examples?|samples?|fixtures?|docs?|benchmarks?)\//i;

/** What shows that a project uses a stack. Any one is enough. */
export interface Enabler {
  /** As a manifest names them, in lower case. */
  dependencies?: readonly string[];
  /** Modules that a source file imports, itself or below. */
  imports?: readonly string[];
  /** Names in JavaScript that is handed the library, or has it from a page's script tag, and so need not import it. */
  names?: readonly string[];
  /** Paths, for a stack whose files name no library. */
  files?: RegExp;
}

/** Whether a reader wants a file, by its path and by what its text `has`. */
export type Claim = (file: string, has: (pattern: RegExp) => boolean) => boolean;

function withoutSnapshots(workspace: Workspace): Workspace {
  return { ...workspace, list: (paths) => workspace.list(paths).filter((file) => !SNAPSHOT.test(file)) };
}

/** A project's source code. Nothing is parsed, and no parser is loaded, until a reader asks. */
export class Sources {
  private opened: Project | undefined;
  /** A file that was parsed only to look for a setting says nothing of the schema, and nor do its syntax errors. */
  private scanned: Project | undefined;

  private readonly inUnits: Diagnostic[] = [];

  constructor(readonly workspace: Workspace) {}

  /** Syntax errors in what the readers parsed. */
  get diagnostics(): readonly Diagnostic[] {
    return [...(this.opened?.diagnostics ?? []), ...this.inUnits];
  }

  private async open(): Promise<Project> {
    const { Project } = await import("@x/syntax");
    return Project.open(withoutSnapshots(this.workspace));
  }

  /** For code that may turn out to have nothing to do with the schema. */
  async scanner(): Promise<Project> {
    return (this.scanned ??= await this.open());
  }

  async project(): Promise<Project> {
    await this.scanner();
    return (this.opened ??= await this.open());
  }

  /** Reads each file as a unit of its own. `key` stands for all that `read` depends on besides its arguments. */
  async readEach<T>(
    key: readonly string[],
    files: readonly string[],
    read: (file: SourceFile, project: Project) => T | Promise<T>,
  ): Promise<T[]> {
    const results: T[] = [];
    for (const [index, path] of files.entries()) {
      await this.workspace.step("reading queries", index, files.length);
      const { found, diagnostics } = await this.workspace.unit([...key, path], async (view) => {
        const project = (await this.scanner()).within(withoutSnapshots(view));
        const file = project.file(path);
        return { found: file ? [await read(file, project)] : [], diagnostics: project.diagnostics };
      });
      results.push(...found);
      this.inUnits.push(...diagnostics);
    }
    return results;
  }

  /** The files whose text names one of the modules or the names. */
  async mayShow(files: readonly string[], { imports = [], names = [] }: Enabler): Promise<string[]> {
    const words = [anyOf(imports).source, ...names.map((name) => `${name}\\b`)];
    return imports.length + names.length > 0 ? searchMany(this.workspace, files, new RegExp(words.join("|"))) : [];
  }

  /** `among` may narrow the source files to those that can show it. */
  async enables(
    { dependencies = [], imports = [], names = [], files }: Enabler,
    paths: readonly string[],
    among?: readonly string[],
  ): Promise<boolean> {
    const { workspace } = this;
    if (files && workspace.list(paths).some((file) => files.test(file))) return true;
    if (
      dependencies.length > 0 &&
      workspace.packages().some((found) => dependencies.some((name) => found.dependencies.has(name)))
    )
      return true;
    const code = imports.length + names.length > 0 ? (among ?? this.codeIn([".", ...paths])) : [];
    const pages = names.length > 0 && !among ? workspace.list(paths).filter(isHtmlPage) : [];
    const scripts = [...code.filter((file) => SCRIPT.test(file)), ...pages];
    const candidates = new Set([
      ...(await this.mayShow(code, { imports })),
      ...(await this.mayShow(scripts, { names })),
    ]);
    const isWanted = (module: string): boolean =>
      imports.some((name) => module === name || module.startsWith(`${name}/`) || module.startsWith(`${name}.`));
    for (const path of candidates) {
      const [{ summaryOf }] = await Promise.all([import("@x/syntax"), this.project()]);
      await workspace.pause();
      const file = this.scanned?.file(path);
      const summary = file && summaryOf(file);
      if (summary && ([...summary.imports].some(isWanted) || names.some((name) => summary.names.has(name))))
        return true;
    }
    return false;
  }

  /** It searches the text rather than reading it, so that a cached result outlives an edit of a file that is not claimed. */
  isClaimed(file: string, claim: Claim): boolean {
    return claim(file, (pattern) => this.workspace.search([file], pattern).length > 0);
  }

  /** The source files at or below the paths, less samples and documentation. */
  codeIn(paths: readonly string[]): string[] {
    const [only, ...others] = new Set(paths.map((path) => relativePath(this.workspace.root, path)));
    const files = only === undefined ? [] : this.codeBelow(only);
    return others.length === 0 ? [...files] : unique([...files, ...others.flatMap(this.codeBelow)]).sort(compareText);
  }

  private readonly codeBelow = memoize((path: string): string[] => {
    const below = (file: string): string => file.slice(path === "." ? 0 : path.length + 1);
    const isInSource = /(^|\/)src(\/|$)/.test(path);
    return this.workspace
      .list([path])
      .filter((file) => CODE.test(file) && !SNAPSHOT.test(file) && (isInSource || !ASIDE.test(below(file))));
  });

  /** The files anywhere in the project whose path and text both match. A comment matches too, so parse them for evidence. */
  search(path: RegExp, text: RegExp): { file: string; text: string }[] {
    const { workspace } = this;
    const files = workspace.list().filter((file) => path.test(file) && !SNAPSHOT.test(file));
    return workspace.search(files, text).map((file) => ({ file, text: workspace.read(file) ?? "" }));
  }

  /** The trees of the files that `search` finds, each parsed when it is reached. For a reader, which has awaited `project`. */
  *scan(path: RegExp, text: RegExp): Generator<SourceFile> {
    for (const { file } of this.search(path, text)) {
      const parsed = this.scanned?.file(file);
      if (parsed) yield parsed;
    }
  }

  /** The folder of the package or module that a path belongs to. */
  homeOf(path: string): string {
    return this.workspace.packageOf(path).folder;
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
