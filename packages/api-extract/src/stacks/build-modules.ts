// Maven, Gradle and MSBuild modules. One repository may hold several applications, each with its own settings.
import { posix } from "node:path";
import { memoize, memoizeWeakly } from "@x/core/collections";
import { parentOf } from "@x/core/files";
import type { Scan } from "../scan.js";

export interface BuildModule {
  /** The path of its build file. */
  file: string;
  /** The text of that, without comments. */
  manifest: string;
  folder: string;
  /** The names by which other modules depend on it. */
  names: string[];
  dependencies: string[];
}

const BUILD_FILE = /\.(xml|gradle|kts|csproj)$/;

function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map(([, found = ""]) => found);
}

function moduleOf(path: string, text: string): BuildModule {
  const manifest = text.replace(
    path.includes(".gradle") ? /(?<=^|\s)(\/\/.*|\/\*[^]*?\*\/)/g : /<!--[^]*?-->/g,
    (comment) => comment.replace(/[^\n]/g, ""),
  );
  const folder = posix.dirname(path);
  if (path.endsWith(".csproj")) {
    // An Aspire host refers to the services that it starts, but runs none of their code.
    const references = /IsAspireHost|Aspire\.AppHost/.test(manifest) ? "" : manifest;
    const dependencies = captures(references, /["\\/]([^"\\/]+\.csproj)"/g);
    return { file: path, manifest, folder, names: [posix.basename(path)], dependencies };
  }
  if (path.endsWith(".xml")) {
    const direct = manifest.replace(/<(parent|dependencyManagement)>[^]*?<\/\1>/g, "");
    const [name = "", ...dependencies] = captures(direct, /<artifactId>([^<]+)</g);
    return { file: path, manifest, folder, names: [name], dependencies };
  }
  const name = posix.basename(folder);
  const dependencies = captures(manifest, /\bproject\([^)]*?([\w.-]+)["']\s*\)/g);
  // Builds often rename the module in `rest` to `product-rest`.
  return {
    file: path,
    manifest,
    folder,
    names: [name],
    dependencies: dependencies.flatMap((dependency) => [dependency, dependency.replace(/^[^-]*-/, "")]),
  };
}

export class BuildModules {
  static readonly of: (scan: Scan) => BuildModules = memoizeWeakly((scan: Scan) => new BuildModules(scan));
  readonly all: BuildModule[];
  private readonly closures = new Map<BuildModule, Set<BuildModule>>();

  private constructor({ workspace }: Scan) {
    const manifests = workspace
      .packages()
      .flatMap((found) => found.manifests)
      .filter((path) => BUILD_FILE.test(path));
    this.all = manifests.map((path) => moduleOf(path, workspace.read(path) ?? ""));
  }

  private readonly aroundFolder = memoize((folder: string): readonly BuildModule[] => [
    ...this.all.filter((module) => module.folder === folder),
    ...(folder === "." ? [] : this.around(folder)),
  ]);

  /** The modules whose folders hold a file, innermost first. */
  around(file: string): readonly BuildModule[] {
    return this.aroundFolder(parentOf(file));
  }

  areInOneModule(a: string, b: string): boolean {
    return this.around(a)[0] === this.around(b)[0];
  }

  /** Whether the module of `file` is, or depends on, the module of `other`. */
  dependsOn(file: string, other: string): boolean {
    const [[from], [to]] = [this.around(file), this.around(other)];
    return from !== undefined && to !== undefined && this.closureOf(from).has(to);
  }

  /** Whether two files may run in one application. Without build files, any two may. */
  runTogether(a: string, b: string): boolean {
    const [[first], [second]] = [this.around(a), this.around(b)];
    return (
      !first ||
      !second ||
      this.all.some((module) => this.closureOf(module).has(first) && this.closureOf(module).has(second))
    );
  }

  private closureOf(module: BuildModule): Set<BuildModule> {
    const known = this.closures.get(module);
    if (known) return known;
    const reached = new Set([module]);
    for (const { dependencies } of reached) {
      for (const other of this.all) if (other.names.some((name) => dependencies.includes(name))) reached.add(other);
    }
    this.closures.set(module, reached);
    return reached;
  }
}
