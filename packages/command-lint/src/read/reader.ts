import { realpathSync, statSync, type Stats } from "node:fs";
import { basename, sep } from "node:path";
import type { RunOptions } from "@x/core";
import { memoize } from "@x/core/collections";
import { XError } from "@x/core/errors";
import { foldersAbove, relativePath, walk, type WalkOptions } from "@x/core/files";
import { readText } from "@x/core/text";
import ignore from "ignore";
import type { PathKind } from "../model/configuration.js";
import type { Component, Finding, Placement } from "../model/project.js";
import { readFrontmatter } from "./frontmatter.js";

const MAX_FILE_BYTES = 16 * 2 ** 20;
const FILES_BETWEEN_YIELDS = 500;
const COMPONENT_PLACE = /(^|\.claude\/)((commands|agents)\/.*\.md|skills\/[^/.]+)$|(^|\/)SKILL\.md$/;

/** The disk, for the length of one run. Each file is read once, and a failure becomes a finding. */
export class Reader {
  readonly texts = new Map<string, string>();
  readonly problems: Finding[] = [];
  readonly #failures = new Map<string, XError>();
  readonly #reported = new Set<string>();
  readonly #links = new Set<string>();
  readonly #brokenLinks = new Set<string>();
  readonly #ignoreFile = memoize((folder: string) =>
    ignore({ allowRelativePaths: true }).add(this.peek(`${folder}/.gitignore`) ?? ""),
  );
  #steps = 0;

  constructor(
    readonly root: string,
    private readonly run: RunOptions,
  ) {}

  stat(path: string): Stats | undefined {
    try {
      return statSync(`${this.root}/${path}`, { throwIfNoEntry: false });
    } catch {
      return undefined;
    }
  }

  kind(path: string): PathKind {
    const stats = this.stat(path);
    return stats && (stats.isFile() ? "file" : "folder");
  }

  /** Whether the root itself is a `.claude` folder. */
  get isClaudeFolder(): boolean {
    return basename(this.root) === ".claude";
  }

  /** Whether git made these files, and so gave them their modes. */
  get isInGit(): boolean {
    return this.root.split(sep).some((_, depth) => this.stat(`${"../".repeat(depth)}.git`));
  }

  /** A file that git ignores is made on each machine, so its absence here says nothing. */
  isGitIgnored(path: string): boolean {
    return foldersAbove(path).some((folder) =>
      this.#ignoreFile(folder).ignores(folder === "." ? path : path.slice(folder.length + 1)),
    );
  }

  /** The files below a folder, which may be absent. */
  list(from: string, options: WalkOptions = {}): string[] {
    if (!this.stat(from)?.isDirectory()) return [];
    return walk(this.root, {
      from,
      skipFolder: (folder) => folder.endsWith("/node_modules"),
      onLink: (path, resolves) => (resolves ? this.#links : this.#brokenLinks).add(path),
      onError: (error) => this.#report(error),
      ...options,
    });
  }

  /** Where a listed file really lies, relative to the root. */
  realFile(file: string): string {
    const isLinked = this.#links.size > 0 && [file, ...foldersAbove(file)].some((path) => this.#links.has(path));
    return isLinked ? relativePath(realpathSync(this.root), realpathSync(`${this.root}/${file}`)) : file;
  }

  /** Reports the links that lead nowhere and stand where a command, agent or skill would. */
  reportBrokenLinks(): void {
    for (const file of [...this.#brokenLinks].filter((path) => COMPONENT_PLACE.test(path))) {
      const hint = "Point the link at a file, or remove it.";
      this.#report(new XError("path-not-found", "is a symbolic link that leads nowhere", { file, hint }));
    }
  }

  /** The text of a file that may turn out not to matter, so a failure is not reported. */
  peek(file: string): string | undefined {
    if (this.texts.has(file) || this.#failures.has(file)) return this.texts.get(file);
    try {
      this.texts.set(file, readText(`${this.root}/${file}`, file, MAX_FILE_BYTES));
    } catch (error) {
      if (!(error instanceof XError)) throw error;
      this.#failures.set(file, error);
    }
    return this.texts.get(file);
  }

  read(file: string): string | undefined {
    const text = this.peek(file);
    const failure = this.#failures.get(file);
    if (failure) this.#report(failure);
    return text;
  }

  async components(placements: readonly Placement[]): Promise<Component[]> {
    const components: Component[] = [];
    for (const placement of placements) {
      await this.step();
      const text = this.read(placement.file);
      if (text !== undefined) components.push({ ...placement, text, frontmatter: readFrontmatter(text) });
    }
    return components;
  }

  /** Call before each file: reports progress, lets other tasks run now and then, and throws once the run is aborted. */
  async step(): Promise<void> {
    this.run.onProgress?.({ phase: "reading", done: this.#steps });
    if (++this.#steps % FILES_BETWEEN_YIELDS === 0) await new Promise((resolve) => setImmediate(resolve));
    this.run.signal?.throwIfAborted();
  }

  #report({ file = ".", reason, hint = "Check the file." }: XError): void {
    if (this.#reported.has(file)) return;
    this.#reported.add(file);
    this.problems.push({
      ruleId: "file-unreadable",
      file,
      message: `${file} was not checked: ${reason.replace(/^(is|cannot)\b/, "it $1")}`,
      hint,
    });
  }
}

export function isMarkdown(file: string): boolean {
  return file.endsWith(".md");
}
