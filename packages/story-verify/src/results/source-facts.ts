import { groupBy } from "@x/core/collections";
import type { Project } from "../project.js";
import type { TestDefinition } from "../test-source/model.js";
import { methodName, type TestResult } from "./model.js";

/** Go writes the spaces of a subtest's name as underscores. */
const spaced = (name: string): string => name.replaceAll("_", " ").trim();

/** Returns a function from a result to the declarations that it may come from. */
function definitionFinder(definitions: readonly TestDefinition[]): (test: TestResult) => TestDefinition[] {
  const byName = groupBy(definitions, ({ name }) => (typeof name === "string" ? spaced(name) : undefined));
  const fitting = (name: string): TestDefinition[] =>
    byName.get(spaced(name)) ??
    byName.get(spaced(methodName(name))) ??
    byName.get(undefined)?.filter((each) => each.name instanceof RegExp && each.name.test(name)) ??
    [];
  return ({ name, suites, container, displayNames = [] }) => {
    const path = spaced([container, ...suites, name].join(" "));
    const isWithin = (definition: TestDefinition): boolean =>
      definition.suites.every((suite) => typeof suite !== "string" || path.includes(spaced(suite)));
    const innermost = (found: TestDefinition[]): TestDefinition[] =>
      found.filter((each) => found.every((other) => other.suites.length <= each.suites.length));
    // Gradle reports a display name, which comes after the method's.
    const named = [name, ...displayNames.slice(0, 1)].map(fitting).find((found) => found.length > 0);
    if (named) return named.length > 1 ? innermost(named.filter(isWithin)) : named;
    // JUnit reporters of JavaScript put the blocks before the name.
    const words = name.split(" ");
    const tails = words.map((_, at) =>
      fitting(words.slice(at + 1).join(" ")).filter((each) => each.suites.length > 0 && isWithin(each)),
    );
    return innermost(tails.find((found) => found.length > 0) ?? []);
  };
}

/**
 * Adds what the results of `files` cannot show: an empty body, an expected failure, and comments.
 * `newLines` gives a file's changed lines, where they tell this story's tests from older ones.
 */
export async function addSourceFacts(
  project: Project,
  tests: readonly TestResult[],
  files: readonly string[],
  newLines: (file: string) => Promise<ReadonlySet<number> | undefined>,
): Promise<TestResult[]> {
  if (files.length === 0) return [...tests];
  const { testDefinitions } = await import("../test-source/definitions.js");
  const sources = new Map<string | undefined, { find: ReturnType<typeof definitionFinder>; changed?: number[] }>();
  for (const file of files) {
    const changed = await newLines(file);
    sources.set(file, {
      find: definitionFinder(await testDefinitions(project, file)),
      changed: changed && [...changed],
    });
  }
  return tests.map((test) => {
    const { find, changed } = sources.get(test.file) ?? {};
    const found = find?.(test) ?? [];
    const [first] = found;
    if (!first) return test;
    const isChanged = ({ lines: [from, to] }: TestDefinition): boolean =>
      changed?.some((line) => line >= from && line <= to) ?? true;
    return {
      ...test,
      // Of namesakes, the results do not say which one ran.
      flaw: found.every(({ flaw }) => flaw) ? first.flaw : undefined,
      ...(found.length === 1 && { wording: first.wording, notes: first.notes, suiteNotes: first.suiteNotes }),
      isOld: !found.some(isChanged),
    };
  });
}
