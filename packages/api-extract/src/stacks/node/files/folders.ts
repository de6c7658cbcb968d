// Where an application's route files lie, and what their names mean.
import { posix } from "node:path";
import { summaryOf, type SourceFile, type Value } from "@x/syntax";
import type { Router } from "../../../routes/table.js";
import { hole, holesIn } from "../../../routes/template.js";
import { diagnostic } from "../../../rules.js";
import type { Scan } from "../../../scan.js";
import type { Tracer } from "../../trace.js";
import { withVariableDefault } from "../settings.js";
import { propertyOf } from "../values.js";
import { configurationIn } from "./exports.js";

const CONFIG_EXTENSIONS = ["js", "mjs", "cjs", "ts", "mts"];

/** `[id]` becomes `{id}`, `[...path]` becomes `{*path}`, and `[[...path]]` becomes `{*path?}`. Groups are dropped. */
export function bracketTemplate(segments: readonly string[]): string {
  return segments
    .filter((segment) => !/^\(.*\)$/.test(segment))
    .join("/")
    .replace(
      /(\[?)\[(\.\.\.)?([^[\]=]*)(?:=\w+)?\]\]?/g,
      (_, optional: string, rest: string | undefined, name: string) => {
        return `{${rest ? "*" : ""}${name}${optional ? "?" : ""}}`;
      },
    );
}

/** The files below a folder, each with the segments that lead to it. */
export function filesBelow(files: readonly string[], folder: string): Map<string, string[]> {
  const start = folder === "." ? "" : `${folder}/`;
  const below = files.filter((file) => file.startsWith(start) && !file.endsWith(".d.ts"));
  return new Map(below.map((file) => [file, file.slice(start.length).split("/")]));
}

/** The segments of a file's own path: `users/index.ts` and `users.ts` are both `users`. */
export function withoutFileName(segments: readonly string[], extension: RegExp = /\.\w+$/): string[] {
  const name = segments.at(-1)?.replace(extension, "") ?? "";
  return [...segments.slice(0, -1), ...(name === "index" ? [] : [name])];
}

/** The folders that hold an application: those with the framework's configuration file, and packages that depend on it. */
export function applicationFolders({ workspace }: Scan, config: string, dependency: RegExp): string[] {
  const configs = new Set(CONFIG_EXTENSIONS.map((extension) => `${config}.${extension}`));
  const configured = workspace.list().filter((file) => configs.has(posix.basename(file)));
  const dependents = workspace
    .packages()
    .filter(({ dependencies }) => [...dependencies].some((name) => dependency.test(name)));
  return [...new Set([...configured.map((file) => posix.dirname(file)), ...dependents.map(({ folder }) => folder)])];
}

/** The configuration file of one application, such as `next.config.js`. */
export class Configuration {
  readonly file: SourceFile | undefined;
  /** The options that are in the file, but whose value could not be worked out. */
  private readonly unread: string[] = [];

  constructor(
    private readonly scan: Scan,
    private readonly tracer: Tracer,
    folder: string,
    name: string,
  ) {
    const paths = CONFIG_EXTENSIONS.map((extension) => posix.join(folder, `${name}.${extension}`));
    const path = paths.find((candidate) => scan.workspace.kind(candidate) === "file");
    this.file = path === undefined ? undefined : scan.project.file(path);
  }

  /** An option, by the keys that lead to it. */
  option(...keys: string[]): Value | undefined {
    const { file } = this;
    // Most files set none of the options that matter here, and need not be run.
    if (!file || (!summaryOf(file).names.has(keys.at(-1) ?? "") && !this.importsProjectFile(file))) return undefined;
    const whole = configurationIn(this.tracer, file);
    if (!whole && summaryOf(file).names.has(keys.at(-1) ?? "")) this.unread.push(keys.join("."));
    return keys.reduce<Value | undefined>((value, key) => propertyOf(value, key), whole);
  }

  /** The prefixes that an option such as `basePath` gives. */
  prefixes(...keys: string[]): string[] {
    const value = this.option(...keys);
    const prefixes = value ? this.scan.paths(withVariableDefault(value)) : [""];
    return prefixes.map((prefix) => {
      // `basePath: process.env.BASE_PATH` is no option at all where that variable is not set.
      const [name] = holesIn(prefix);
      if (name === undefined || prefix !== hole(name) || !/^[A-Z\d_]+$/.test(name)) return prefix;
      const message = "The paths are also served under a base that is known only at run time.";
      const hint = `Give it in x-api-extract.config.json: { "values": { "${name}": "..." } }.`;
      this.scan.notes.push(diagnostic("unknown-path-base", message, hint, { file: this.file?.path ?? "", line: 1 }));
      return "";
    });
  }

  /** Records a gap for the options that were asked for and could not be read. */
  reportUnread(router: Router): void {
    if (!this.file || this.unread.length === 0) return;
    const reason = `the configuration's ${this.unread.join(" and ")} could not be worked out`;
    this.scan.table.gap(router, [""], reason, { file: this.file.path, line: 1 });
  }

  private importsProjectFile(file: SourceFile): boolean {
    return [...summaryOf(file).imports].some((module) => module.startsWith(".") && !module.endsWith(".json"));
  }
}
