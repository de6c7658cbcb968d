import { groupBy, unique } from "@x/core/collections";
import type { Project } from "../project.js";
import type { TestDefinition } from "../test-source/model.js";
import { fileHeader } from "../test-source/notes.js";
import { methodName, type TestResult } from "./model.js";

/** Go writes the spaces of a subtest's name as underscores. */
const spaced = (name: string): string => name.replaceAll("_", " ").trim();

/** Returns a function from a name to the patterns that fit it. Only those are tried whose longest piece is in the name. */
function patternFinder(patterns: readonly TestDefinition[]): (name: string) => TestDefinition[] {
  const byPiece = groupBy(patterns, ({ wording = [] }) => wording.reduce((a, b) => (b.length > a.length ? b : a), ""));
  const lengths = unique([...byPiece.keys()].map((piece) => piece.length));
  return (name) => {
    const pieces = lengths.flatMap((length) =>
      Array.from({ length: name.length - length + 1 }, (_, at) => name.slice(at, at + length)),
    );
    return unique(pieces)
      .flatMap((piece) => byPiece.get(piece) ?? [])
      .filter((each) => each.name instanceof RegExp && each.name.test(name));
  };
}

/** Returns a function from a result to the declarations that it may come from. */
function definitionFinder(definitions: readonly TestDefinition[]): (test: TestResult) => TestDefinition[] {
  const byName = groupBy(definitions, ({ name }) => (typeof name === "string" ? spaced(name) : undefined));
  const byPattern = patternFinder(byName.get(undefined) ?? []);
  const fitting = (name: string): TestDefinition[] =>
    byName.get(spaced(name)) ?? byName.get(spaced(methodName(name))) ?? byPattern(name);
  return ({ name, suites, container, displayNames = [] }) => {
    const path = spaced([container, ...suites, name].join(" "));
    const isWithin = (definition: TestDefinition): boolean =>
      definition.suites.every((suite) => typeof suite !== "string" || path.includes(spaced(suite)));
    const innermost = (found: TestDefinition[]): TestDefinition[] => {
      const depth = found.reduce((deepest, each) => Math.max(deepest, each.suites.length), 0);
      return found.filter((each) => each.suites.length === depth);
    };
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

/** A modified file's new lines. */
export interface Edits {
  lines: ReadonlySet<number>;
  /** Whether all of the story's work is among them. Against HEAD, a test that is committed may well be the story's. */
  areComplete: boolean;
}

function factsReader(
  definitions: readonly TestDefinition[],
  header: string,
  edits: Edits | undefined,
): (test: TestResult) => TestResult {
  const find = definitionFinder(definitions);
  const isEdited = ([from, to]: TestDefinition["lines"]): boolean =>
    Array.from({ length: to - from + 1 }, (_, offset) => from + offset).some((line) => edits?.lines.has(line));
  // The file is the outermost suite, unless its opening comment is a test's or an earlier story's.
  const isTaken = definitions.some(({ notes, suiteNotes }) => `${notes}${suiteNotes}`.includes(header.trim()));
  const isOldHeader = edits?.areComplete && !isEdited([1, header.split("\n").length]);
  const fileNotes = isTaken || isOldHeader ? "" : header;
  return (test) => {
    const found = find(test);
    const [first] = found;
    if (!first) return test;
    const isNew = found.some(({ lines }) => isEdited(lines));
    const { wording, notes, suiteNotes } = first;
    return {
      ...test,
      // Of namesakes, the results do not say which one ran.
      flaw: found.every(({ flaw }) => flaw) ? first.flaw : undefined,
      ...(found.length === 1 && { wording: wording?.join(" "), notes, suiteNotes, fileNotes }),
      age: isNew ? "new" : edits?.areComplete ? "old" : undefined,
    };
  };
}

/** Adds what the results of `files` cannot show: an empty body, an expected failure, comments, and a test's age. */
export async function addSourceFacts(
  project: Project,
  tests: readonly TestResult[],
  files: readonly string[],
  editsOf: (file: string) => Promise<Edits | undefined>,
): Promise<TestResult[]> {
  if (files.length === 0) return [...tests];
  const { testDefinitions } = await import("../test-source/definitions.js");
  const readers = new Map<string | undefined, ReturnType<typeof factsReader>>();
  for (const file of files) {
    const header = fileHeader(project.read(file), file.endsWith(".py"));
    readers.set(file, factsReader(await testDefinitions(project, file), header, await editsOf(file)));
  }
  const byFile = groupBy(tests, ({ file }) => file);
  return tests.map((result) => {
    const test = readers.get(result.file)?.(result) ?? result;
    // All that a file says of itself is said of its only test.
    const isAlone = test.fileNotes && byFile.get(test.file)?.length === 1;
    return isAlone ? { ...test, notes: `${test.fileNotes}\n${test.notes}` } : test;
  });
}
