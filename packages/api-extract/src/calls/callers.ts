// Which scripts may call the functions that tracing others has shown to matter.
import type { Workspace } from "@x/core/files";
import { compareText, escapeRegExp } from "@x/core/text";
import { importsAutomatically, type Project } from "@x/syntax";
import { GAP } from "../script-patterns.js";

const SPECIFIER = new RegExp(
  String.raw`\b(?:from|import|require)${GAP}(?:\(${GAP})?["'\x60]([^"'\x60\s]+)["'\x60]`,
  "g",
);
const TYPE_IMPORT = /^(?:import|export) type [^;"']*["'][^"']*["']/gm;

export const mentioning = (names: readonly string[]): RegExp =>
  new RegExp(`(?<![\\w$])(?:${names.toSorted(compareText).map(escapeRegExp).join("|")})(?![\\w$])`);

/** Tells, without parsing, whether a script's imports lead to another. Names such as `update` are everywhere. */
export class ImportGraph {
  private readonly imported = new Map<string, string[]>();

  constructor(private readonly project: Project) {}

  private filesNamedIn(text: string, path: string): string[] {
    return Array.from(text.matchAll(SPECIFIER)).flatMap(
      ([, specifier = ""]) => this.project.findModule(specifier, path) ?? [],
    );
  }

  /** What runs with a file. The types that it names give its importers nothing to call. */
  private loadedBy(view: Workspace, path: string): string[] {
    // Read each time, so that the unit which asks depends on it.
    const text = view.read(path) ?? "";
    const files = this.imported.get(path) ?? this.filesNamedIn(text.replace(TYPE_IMPORT, ""), path);
    this.imported.set(path, files);
    return files;
  }

  reaches(view: Workspace, from: string, targets: readonly string[]): boolean {
    if (importsAutomatically(view, from)) return true;
    const wanted = new Set(targets);
    const found = new Set(this.filesNamedIn(view.read(from) ?? "", from));
    if (targets.some((target) => found.has(target))) return true;
    for (const path of found) {
      for (const file of this.loadedBy(view, path)) {
        if (wanted.has(file)) return true;
        found.add(file);
      }
    }
    return false;
  }
}
