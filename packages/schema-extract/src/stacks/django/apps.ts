// The app that a file belongs to, and the settings of its project.
import { posix } from "node:path";
import { memoize } from "@x/core/collections";
import { foldersAbove } from "@x/core/files";
import { Evaluator, PythonClasses, stringOf, type Project } from "@x/syntax";
import type { Sources } from "../../source/sources.js";

export class Apps {
  readonly classes: PythonClasses;

  constructor(
    private readonly project: Project,
    private readonly sources: Sources,
  ) {
    this.classes = new PythonClasses(new Evaluator(project, { lazy: true }));
  }

  /** The nearest folder with an `apps.py`, a `models` module or migrations. */
  folderOf(file: string): string {
    const { workspace } = this.project;
    const has = (folder: string, name: string): boolean => workspace.kind(posix.join(folder, name)) !== undefined;
    const isApp = (folder: string): boolean =>
      ["apps.py", "models.py", "models", "migrations"].some((name) => has(folder, name));
    const folders = foldersAbove(file).filter((folder) => !["models", "migrations"].includes(posix.basename(folder)));
    return folders.find(isApp) ?? folders[0] ?? ".";
  }

  /** An attribute of the app's `AppConfig`. */
  private configured(folder: string, name: string): string | undefined {
    const { classes, project } = this;
    const path = posix.join(folder, "apps.py");
    const types = project.workspace.kind(path) === "file" ? (project.file(path)?.types ?? []) : [];
    return types.map((type) => stringOf(classes.attribute(classes.evaluator.typeValue(type), name))).find(Boolean);
  }

  readonly labelOf: (folder: string) => string = memoize(
    (folder: string) =>
      this.configured(folder, "label") ??
      this.configured(folder, "name")?.split(".").at(-1) ??
      posix.basename(posix.join(this.project.workspace.root, folder)),
  );

  private readonly settings = memoize((name: string) =>
    this.sources.search(/\.py$/, new RegExp(`^\\s*${name}\\b`, "m")).flatMap(({ file: path }) => {
      const file = this.project.file(path);
      const value =
        file && this.project.resolve(name, file) && this.classes.evaluator.string({ kind: "name", name }, file);
      return value === undefined ? [] : [{ file: path, value }];
    }),
  );

  /** A setting of the nearest project that is a string. */
  setting(name: string, file: string): string | undefined {
    return (
      this.sources.closest(this.settings(name), file)[0]?.value ??
      (name === "AUTH_USER_MODEL" ? "auth.User" : undefined)
    );
  }

  /** The class of the `id` that a model is given when it declares no key. */
  autoFieldOf(file: string): string {
    const name = this.configured(this.folderOf(file), "default_auto_field") ?? this.setting("DEFAULT_AUTO_FIELD", file);
    return name?.split(".").at(-1) ?? "AutoField";
  }
}
