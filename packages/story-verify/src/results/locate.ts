import { isAbsolute, posix } from "node:path";
import { groupBy } from "@x/core/collections";
import { relativePath } from "@x/core/files";
import { fileKind, stem } from "../file-kinds.js";
import { declaredPackage } from "../jvm-package.js";
import type { Project } from "../project.js";
import { declaredTests } from "../test-source/declared-tests.js";
import { methodName, type TestResult } from "./model.js";

function only(files: readonly string[]): string | undefined {
  return files.length === 1 ? files[0] : undefined;
}

/** Gives each result the project file that declares it, where one can be told. `likely` are the story's own files. */
export function locateTests(project: Project, tests: readonly TestResult[], likely: readonly string[]): TestResult[] {
  const byStem = groupBy(
    project.files().filter((file) => fileKind(file) === "test"),
    stem,
  );
  const byName = groupBy(
    likely
      .filter((file) => fileKind(file) === "test" || file.endsWith(".rs"))
      .flatMap((file) => [...new Set(declaredTests(project, file))].map((name) => ({ name, file }))),
    ({ name }) => name,
  );

  const fromPath = (given: string): string | undefined => {
    const path = given.replaceAll("\\", "/");
    const direct = relativePath(project.root, path);
    if (!direct.startsWith("..") && project.has(direct)) return direct;
    const ends = (file: string): boolean => (isAbsolute(path) ? path.endsWith(`/${file}`) : file.endsWith(`/${path}`));
    return only(byStem.get(stem(path))?.filter(ends) ?? []);
  };

  /** As in `com.shop.CartTest$Empty` or `tests.test_cart.TestEmpty`. */
  const fromClass = (container: string): string | undefined => {
    const parts = container.replace(/[$+].*/, "").split(".");
    const index = parts.findLastIndex((part) => byStem.has(part));
    const prefix = parts.slice(0, index);
    const fits = (file: string): boolean =>
      /\.(java|kt)$/.test(file)
        ? declaredPackage(project.read(file)) === prefix.join(".")
        : file.endsWith(".cs") || (file.endsWith(".py") && `/${posix.dirname(file)}`.endsWith(prefix.join("/")));
    const files = byStem.get(parts[index] ?? "")?.filter(fits) ?? [];
    return only(files) ?? only(files.filter((file) => likely.includes(file)));
  };

  const known = new Map<string, string | undefined>();
  return tests.map((test) => {
    const { file, container, suites, name } = test;
    const key = file ?? container;
    if (key && !known.has(key)) known.set(key, fromPath(key) ?? fromClass(container));
    const declaring = byName.get(methodName(name)) ?? byName.get(suites[0] ?? "") ?? [];
    return { ...test, file: known.get(key) ?? (file ? undefined : only(declaring.map((test) => test.file))) };
  });
}
