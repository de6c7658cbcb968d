import {
  findAnnotation,
  findArgument,
  simpleName,
  type Annotation,
  type Expression,
  type SourceFile,
  type TypeDeclaration,
} from "@x/syntax";
import type { Project } from "../project.js";
import { methodName, type TestResult } from "./model.js";
import { parseSource } from "../syntax.js";

function texts(expression: Expression | undefined): string[] {
  if (expression?.kind === "literal") return typeof expression.value === "string" ? [expression.value] : [];
  if (expression?.kind === "binary") return [[...texts(expression.left), ...texts(expression.right)].join("")];
  if (expression?.kind === "call") return expression.args.flatMap(({ value }) => texts(value));
  return expression?.kind === "array" ? expression.items.flatMap(texts) : [];
}

function displayName(owner: { annotations: Annotation[] }): string[] {
  return [
    findArgument(findAnnotation(owner, "DisplayName", "Description"), 0, "value"),
    findArgument(findAnnotation(owner, "Test", "Fact", "Theory"), "DisplayName", "Description", "description"),
  ].flatMap(texts);
}

function tagsOf({ annotations }: { annotations: Annotation[] }): string[] {
  return annotations
    .filter(({ name }) => /^(Tags?|Trait|Category|TestCategory)$/.test(simpleName(name)))
    .flatMap(({ args }) => args.flatMap(({ value }) => texts(value)));
}

function nesting(type: TypeDeclaration): TypeDeclaration[] {
  return type.owner ? [...nesting(type.owner), type] : [type];
}

function annotate(test: TestResult, source: SourceFile): TestResult {
  const className = simpleName(test.container).replaceAll("+", "$");
  const type = source.types.find(
    (declared) =>
      nesting(declared)
        .map(({ name }) => name)
        .join("$") === className,
  );
  // Gradle reports a method by its display name.
  const methods = (type?.methods ?? []).filter(
    (method) => method.name === methodName(test.name) || displayName(method).includes(test.name),
  );
  // Of overloads, the results do not say which one ran.
  const method = methods.length === 1 ? methods : [];
  const owners = [...(type ? nesting(type) : []), ...method];
  const names = owners.flatMap(displayName);
  return {
    ...test,
    displayNames: [...method.map(({ name }) => name), ...names, ...(names.length > 1 ? [names.join(" ")] : [])],
    tags: owners.flatMap(tagsOf),
  };
}

/** Adds display names and tags from the source of the given files, since results hold only method names. */
export async function addAnnotations(
  project: Project,
  tests: readonly TestResult[],
  files: readonly string[],
): Promise<TestResult[]> {
  const sources = new Map<string | undefined, SourceFile | undefined>();
  for (const file of files) sources.set(file, await parseSource(project, file));
  return tests.map((test) => {
    const source = sources.get(test.file);
    return source ? annotate(test, source) : test;
  });
}
