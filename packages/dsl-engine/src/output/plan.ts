import { existsSync, lstatSync, statSync, type Stats } from "node:fs";
import { dirname, isAbsolute, posix, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { memoize, unique } from "@x/core/collections";
import { XError } from "@x/core/errors";
import { resolveInside } from "@x/core/files";
import { toDiagnostic, type DslDiagnostic, type Finding } from "../findings/index.js";
import type { Project, Team } from "../project/team.js";
import type { Template } from "../render/template.js";
import { OutputRecord } from "./record.js";

/** The setting that asks for an output, which is where its faults are reported. */
export interface Origin extends Pick<Finding, "at" | "mark"> {
  team: Team;
}

export interface PlannedFile {
  /** Relative to the root. */
  file: string;
  /** Undefined: the file must not exist. */
  content: string | Buffer | undefined;
  executable?: boolean;
  /** Set when the content holds the time, which alone is no reason to rewrite a file. */
  timestamped?: boolean;
  /** Set when the content is the stored file with changes. */
  isPatch?: boolean;
  /** Set when such a change replaces a value that was not generated. */
  replacesForeign?: boolean;
  origin: Origin;
}

/** A setting that writes one file for each of something, and so leaves files behind when one is removed. */
export interface FileFamily {
  /** The root-relative path, split at each placeholder. */
  parts: string[];
  template: Template;
  /** Paths that the setting leaves to others, through `include` or `exclude`. */
  passedOver: string[];
  origin: Origin;
}

/** Whether a name from the DSL would lead out of the folder that it is put in. */
export function climbs(name: string): boolean {
  return name.split(/[/\\]/).some((part) => part === ".." || part === "");
}

/** Everything that a run would write, decided before any of it is written. */
export class OutputPlan {
  readonly files = new Map<string, PlannedFile>();
  readonly families: FileFamily[] = [];
  readonly diagnostics: DslDiagnostic[] = [];
  readonly record: OutputRecord;
  /** What each patch holds, for the record. */
  readonly patchDigests: { file: string; patch: string; digests: Iterable<string> }[] = [];
  /** Outputs stay inside this folder: the root or, for a config outside it, the config's folder. */
  readonly boundary: string;
  private readonly reported = new Set<string>();
  private readonly folderProblem = memoize((folder: string) => this.outsideProblem(folder));

  constructor(readonly project: Project) {
    const { files, config } = project;
    this.record = new OutputRecord(project);
    const isOutside = config.file.startsWith("../") || isAbsolute(config.file);
    this.boundary = isOutside ? resolve(files.root, dirname(config.file)) : files.root;
  }

  /** Reports once for each place and rule, since one setting may fail alike for a thousand entities. */
  report({ team, ...place }: Origin, finding: Omit<Finding, "at">): void {
    const diagnostic = toDiagnostic({ ...place, ...finding }, team.root, team.settings.id);
    const key = [diagnostic.ruleId, diagnostic.file, diagnostic.line, diagnostic.column, diagnostic.path].join("\0");
    if (!this.reported.has(key)) this.diagnostics.push(diagnostic);
    this.reported.add(key);
  }

  private outsideProblem(path: string): string | undefined {
    try {
      resolveInside(this.boundary, resolve(this.project.files.root, path));
      return undefined;
    } catch (error) {
      if (!(error instanceof XError)) throw error;
      return "lies outside the project";
    }
  }

  private placeProblem(file: string): string | undefined {
    if (file.includes("\0")) return "holds a NUL character";
    const stats = entryAtPath(resolve(this.project.files.root, file));
    if (stats === "blocked") return "cannot be created: a part of its path is a file, or too long";
    const outside = stats?.isSymbolicLink() ? this.outsideProblem(file) : this.folderProblem(posix.dirname(file));
    return outside ?? (this.project.files.kind(file) === "folder" ? "is a folder" : undefined);
  }

  /** Whether a file may be written at all. If not, the reason is reported. */
  admits(file: string, origin: Origin): boolean {
    const problem = this.placeProblem(file);
    if (problem) {
      const hint = "Name a file inside the project. If the project starts higher up, give that folder as the root.";
      this.report(origin, { rule: "output-invalid", message: `the output \`${file}\` ${problem}`, hint });
    }
    return !problem;
  }

  /** `builds` says that the content includes what was planned for the file before. */
  add(planned: PlannedFile, builds: boolean = false): void {
    const { file, content, origin } = planned;
    if (!this.admits(file, origin)) return;
    const earlier = this.files.get(file);
    if (earlier?.content !== undefined && content === undefined) return;
    if (earlier?.content === undefined || builds || isDeepStrictEqual(earlier.content, content)) {
      const isPatch = builds && (!earlier || earlier.isPatch);
      const replacesForeign = planned.replacesForeign || earlier?.replacesForeign;
      this.files.set(file, {
        ...planned,
        isPatch,
        replacesForeign,
        executable: planned.executable ?? earlier?.executable,
      });
      return;
    }
    const hint = "Put `{<context>.id}` in the path or, with several teams, `{system.id}`.";
    this.report(origin, {
      rule: "output-invalid",
      message: `two different outputs would be written to \`${file}\``,
      hint,
    });
  }

  /** Call once all is planned, when every input has been read. */
  protectInputs(): void {
    const { root, inputs } = this.project.files;
    const identity = (file: string): string | undefined => {
      const stats = statSync(resolve(root, file), { throwIfNoEntry: false, bigint: true });
      return stats && `${stats.dev}:${stats.ino}`;
    };
    const identities = new Set(unique([...inputs].map(identity)));
    for (const { file, origin } of this.files.values()) {
      if (!identities.has(identity(file) ?? "")) continue;
      const message = `the output \`${file}\` would replace one of the files that it is made from`;
      this.report(origin, { rule: "output-invalid", message, hint: "Choose another path." });
    }
  }
}

function entryAtPath(path: string): Stats | "blocked" | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) ?? (isUnderFile(path) ? "blocked" : undefined);
  } catch {
    return "blocked";
  }
}

function isUnderFile(path: string): boolean {
  const parent = dirname(path);
  return parent !== path && (existsSync(parent) ? !statSync(parent).isDirectory() : isUnderFile(parent));
}
