import type { Diagnostic } from "@x/core";
import type { Workspace } from "@x/core/files";
import { Evaluator, alternatives, stringOf, withDefaults, type Project, type SourceFile, type Value } from "@x/syntax";
import { TypeReader } from "./dto/reader.js";
import { RouteTable } from "./routes/table.js";
import { hole, holeName } from "./routes/template.js";

/** The name by which a run-time value is reported: a setting's key, or else the variable's name. */
function settingName(value: Value): string {
  if (value.kind !== "opaque") return "";
  // A setting that is trimmed is still that setting.
  const trimmed = /^[lr]?(strip|trim)/i.test(value.name) && value.call && [value.call.receiver, value.call.args[0]];
  const setting =
    trimmed &&
    trimmed
      .flatMap((option) => (option ? alternatives(option) : []))
      .find((option) => option.kind === "opaque" && option.path !== "");
  if (setting) return settingName(setting);
  const key = value.call?.args.map(stringOf).find((text) => text !== undefined && /^\w[\w.:-]*$/.test(text));
  // An element of something unknown goes by the name of the whole.
  const isNameless = /^(\d+|\?|item|key)$/.test(value.name) || value.call !== undefined;
  if (key !== undefined || !isNameless) return key ?? value.name;
  return value.holder?.name ?? (value.parent ? settingName(value.parent) : value.name);
}

/** One run, as frameworks and DTO languages see it. */
export class Scan {
  readonly workspace: Workspace;
  readonly table = new RouteTable();
  readonly types: TypeReader;
  /** Looks up constants, such as the arguments of annotations, without running modules. */
  readonly constants: Evaluator;
  /** Files that may declare routes, so that a syntax error in one may hide some. */
  readonly routeFiles = new Set<SourceFile>();
  /** What is worth saying but leaves no route in doubt. */
  readonly notes: Diagnostic[] = [];

  constructor(
    readonly project: Project,
    /** Every file under the given paths, in any language. */
    readonly files: readonly string[],
    private readonly values: ReadonlyMap<string, string>,
  ) {
    this.workspace = project.workspace;
    this.types = new TypeReader(project);
    this.constants = new Evaluator(project, { lazy: true });
  }

  /** The paths whose text matches. Nothing is parsed. */
  matching(paths: readonly string[], pattern: RegExp): string[] {
    return this.workspace.search(paths, pattern);
  }

  /** Parses files, with progress, and gives those that may declare routes. */
  async parse(paths: readonly string[], mayDeclare: (file: SourceFile) => boolean = () => true): Promise<SourceFile[]> {
    const parsed: SourceFile[] = [];
    for (const [index, path] of paths.entries()) {
      await this.workspace.step("parsing", index + 1, paths.length);
      const file = this.project.file(path);
      if (file && mayDeclare(file)) parsed.push(file);
    }
    for (const file of parsed) this.routeFiles.add(file);
    return parsed;
  }

  /** What the user's configuration gives for a setting. */
  configured(name: string): string | undefined {
    return this.values.get(holeName(name));
  }

  /** The configured text of a run-time setting, or else a hole in its place. */
  setting(name: string): string {
    return this.configured(name) ?? hole(name);
  }

  /** Every text that a path, or a list of paths, may be, still in the framework's syntax. Unknown parts are holes. */
  paths(value: Value): string[] {
    return [...new Set(alternatives(value).flatMap((option) => this.texts(option)))];
  }

  private texts(value: Value): string[] {
    // A template spells out `undefined` for a variable whose assignment was not seen.
    if (value.kind === "literal")
      return [String(value.value ?? "").replace(/(?<![^/])undefined(?![^/])/, () => this.setting("prefix"))];
    if (value.kind === "list")
      return [...value.items.flatMap((item) => this.paths(item)), ...(value.open ? [this.setting("paths")] : [])];
    if (value.kind === "text") {
      return value.parts.reduce<string[]>(
        (starts, part) =>
          (typeof part === "string" ? [part] : this.paths(part)).flatMap((end) => starts.map((start) => start + end)),
        [""],
      );
    }
    const name = settingName(value);
    const usesDefault = value.kind === "opaque" && value.fallback && this.configured(name) === undefined;
    const settled = usesDefault ? withDefaults(value) : value;
    // A default that leads back to the value itself settles nothing.
    return settled === value ? [this.setting(name)] : this.paths(settled);
  }
}
