// What every part of the Django stack shares: the evaluated code, its classes and its settings.
import { posix } from "node:path";
import { Evaluator, PythonClasses, fileOf, withDefaults } from "@x/syntax";
import type { Call, Context, Opaque, SourceFile, Value } from "@x/syntax";
import type { Scan } from "../../scan.js";
import { onUnknownWrite } from "../escapes.js";

type Listener = (call: Call, result: Opaque) => Value | undefined | void;

/** Enough for a helper that builds patterns or a response. What lies deeper is unknown. */
const MAX_CALL_DEPTH = 4;

export class Site {
  readonly evaluator: Evaluator;
  readonly classes: PythonClasses;
  /** Each sees every library call, and the first value that one returns is its result. */
  readonly listeners: Listener[] = [];
  /** The modules that set `ROOT_URLCONF`: one for each Django project, or for each of its environments. */
  readonly settingsFiles: SourceFile[];

  constructor(
    readonly scan: Scan,
    readonly files: readonly string[],
  ) {
    this.evaluator = new Evaluator(scan.project, {
      enter: (_, { callers }) => callers.length < MAX_CALL_DEPTH,
      onCall: (call, result) => this.listeners.map((listener) => listener(call, result)).find(Boolean) ?? undefined,
      onWrite: onUnknownWrite,
      onRead: (value, { context }) => {
        if (value.module === "django.conf" && value.path === `settings.${value.name}`)
          value.fallback ??= this.setting(value.name, context);
      },
    });
    this.classes = new PythonClasses(this.evaluator);
    this.settingsFiles = this.filesAssigning("ROOT_URLCONF", files);
  }

  /** The files that assign a top-level variable of this name. */
  filesAssigning(name: string, paths: readonly string[]): SourceFile[] {
    const { project, workspace } = this.scan;
    return workspace
      .search(paths, new RegExp(`\\b${name}\\b`))
      .flatMap((path) => project.file(path) ?? [])
      .filter((file) => {
        const definition = project.resolve(name, file);
        return definition?.kind === "variable" && definition.file === file;
      });
  }

  /** A module's variable, or undefined when it has none of that name. */
  variable(file: SourceFile, name: string): Value | undefined {
    return this.scan.project.resolve(name, file) && this.evaluator.evaluate({ kind: "name", name }, file);
  }

  /** A setting of the project that the code belongs to, with the environment at its defaults. */
  setting(name: string, context: Context): Value | undefined {
    const { path } = fileOf(context);
    const distance = (file: SourceFile): number => posix.relative(path, file.path).split("../").length;
    const [main] = this.settingsFiles.toSorted((a, b) => distance(a) - distance(b));
    if (!main) return undefined;
    // Settings are often split over the modules of one folder.
    const siblings = this.files.filter((other) => posix.dirname(other) === posix.dirname(main.path));
    const home = this.scan.project.resolve(name, main) ? main : this.filesAssigning(name, siblings)[0];
    const value = home && this.variable(home, name);
    return value && withDefaults(value);
  }

  /** The file of a module, given its path with no extension. */
  moduleAt(stem: string): SourceFile | undefined {
    const { project, workspace } = this.scan;
    const path = [`${stem}.py`, `${stem}/__init__.py`].find((candidate) => workspace.kind(candidate) === "file");
    return path === undefined ? undefined : project.file(path);
  }

  /** The module that a dotted name in a string means. Settings may put any folder on the module path. */
  module(name: string, context: Context): SourceFile | undefined {
    const found = this.scan.project.module(name, context);
    if (found?.kind === "module") return this.moduleAt(found.path);
    const stems = this.files.map((path) => path.replace(/(\/__init__)?\.py$/, ""));
    const [only, other] = stems.filter((stem) => `/${stem}`.endsWith(`/${name.replaceAll(".", "/")}`));
    return only === undefined || other !== undefined ? undefined : this.moduleAt(only);
  }

  /** What Django's `import_string` gives for `shop.api.router`. Undefined for a library's. */
  importString(name: string, context: Context): Value | undefined {
    const dot = name.lastIndexOf(".");
    const file = dot > 0 ? this.module(name.slice(0, dot), context) : undefined;
    return file && this.variable(file, name.slice(dot + 1));
  }
}
