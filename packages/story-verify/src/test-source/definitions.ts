import { escapeRegExp } from "@x/core/text";
import {
  dottedName,
  visit,
  type CallExpression,
  type Expression,
  type FunctionDeclaration,
  type SourceFile,
  type Statement,
  type TypeDeclaration,
} from "@x/syntax";
import type { Project } from "../project.js";
import { parseSource } from "../syntax.js";
import { isEmptyBody } from "./empty-body.js";
import type { TestDefinition } from "./model.js";
import { classDocstring, commentsAbove, commentsIn } from "./notes.js";

interface Source {
  file: SourceFile;
  lines: string[];
}

type Title = Pick<TestDefinition, "name" | "wording">;
type Enclosing = Pick<TestDefinition, "suites" | "suiteNotes">;

const TEST_CALL = /^([xf]?it|x?test|specify|t\.(test|Run))(\.|$)/;
const SUITE_CALL = /^([xf]?describe|suite|context|test\.describe)(\.|$)/;
const EXPECTS_FAILURE = /(^|\.)(fails?|failing|expectFailure|xfail|expectedFailure|ExpectedToFail)(\.|$)/;
/** `%s`, `$name` and `%#`, which `it.each` fills in. */
const PLACEHOLDER = /%[a-zA-Z#$]|\$[\w.#]+/;

/** `test.concurrent.each(rows)` as "test.concurrent.each", with the line on which it starts. */
function calleeOf(callee: Expression, line: number): { name: string; line: number } {
  if (callee.kind === "call") return calleeOf(callee.callee, Math.min(line, callee.line));
  if (callee.kind === "template" && callee.tag) return calleeOf(callee.tag, Math.min(line, callee.line));
  if (callee.kind !== "member") return { name: dottedName(callee) ?? "", line };
  const object = calleeOf(callee.object, Math.min(line, callee.line));
  return { name: `${object.name}.${callee.name}`, line: object.line };
}

function titleOf(title: Expression | undefined, isFilledIn: boolean): Title | undefined {
  const parts =
    title?.kind === "template" ? title.parts : title?.kind === "literal" ? [String(title.value)] : undefined;
  if (!parts) return undefined;
  if (!isFilledIn && parts.every((part) => typeof part === "string")) return { name: parts.join("") };
  const fixed = parts.flatMap((part) => (typeof part === "string" ? part.split(PLACEHOLDER) : []));
  const [lead, tail] = [parts[0], parts.at(-1)].map((part) => (typeof part === "string" ? "" : ".*"));
  const name = new RegExp(
    `^${lead}${fixed.slice(0, 4).map(escapeRegExp).join(".*")}${fixed.length > 4 ? "" : `${tail}$`}`,
    "s",
  );
  return { name, wording: fixed };
}

function hasFailureOption({ args }: CallExpression): boolean {
  return args.some(
    ({ value }) =>
      value.kind === "object" &&
      value.properties.some(
        ({ key, value: option }) =>
          typeof key === "string" && EXPECTS_FAILURE.test(key) && !(option.kind === "literal" && !option.value),
      ),
  );
}

function define(
  { file, lines }: Source,
  enclosing: Enclosing,
  test: Title & { line: number; body: FunctionDeclaration | undefined; expectsFailure: boolean },
): TestDefinition[] {
  const { name, wording, line, body, expectsFailure } = test;
  const above = commentsAbove(lines, line);
  const subtests = callDefinitions({ file, lines }, body?.body ?? [], {
    suites: [...enclosing.suites, name],
    suiteNotes: `${enclosing.suiteNotes}\n${above}`,
  });
  // Code that the grammar could not read is missing from the tree.
  const isEmpty = file.errorLines.length === 0 && body?.body !== undefined && isEmptyBody(body.body);
  const definition: TestDefinition = {
    ...enclosing,
    name,
    wording,
    flaw: expectsFailure ? "expected to fail" : isEmpty ? "empty" : undefined,
    // A comment among subtests is about the subtest that follows it.
    notes: `${above}\n${subtests.length > 0 ? "" : commentsIn(body?.text ?? "", file.language === "python")}`,
    // A comment just above may be all that ties an old test to the story.
    lines: [
      line - above.split("\n").filter(Boolean).length,
      (body?.line ?? line) + (body?.text.split("\n").length ?? 1) - 1,
    ],
  };
  return [definition, ...subtests];
}

/** Tests that a call declares, as in JavaScript and Go's `t.Run`. */
function callDefinitions(source: Source, statements: readonly Statement[], enclosing: Enclosing): TestDefinition[] {
  const found: TestDefinition[][] = [];
  visit(statements, (node) => {
    if (node.kind !== "call") return true;
    const { name: callee, line } = calleeOf(node.callee, node.line);
    const [first, ...rest] = node.args.map(({ value }) => value);
    const isSuite = SUITE_CALL.test(callee);
    const title = isSuite || TEST_CALL.test(callee) ? titleOf(first, /\.(each|for)\b/.test(callee)) : undefined;
    if (title === undefined) return true;
    const body = rest.find((argument) => argument.kind === "function")?.declaration;
    if (isSuite) {
      const suiteNotes = `${enclosing.suiteNotes}\n${commentsAbove(source.lines, line)}`;
      found.push(callDefinitions(source, body?.body ?? [], { suites: [...enclosing.suites, title.name], suiteNotes }));
      return false;
    }
    const tests = define(source, enclosing, {
      ...title,
      line,
      body,
      expectsFailure: EXPECTS_FAILURE.test(callee) || hasFailureOption(node),
    });
    // node:test passes a test that has only a name.
    found.push(rest.length === 0 ? tests.map((test) => ({ ...test, flaw: "empty" })) : tests);
    return false;
  });
  return found.flat();
}

const firstLine = ({ line, annotations }: FunctionDeclaration | TypeDeclaration): number =>
  Math.min(line, ...annotations.map((annotation) => annotation.line));

/** Tests that are functions or methods. Helpers come along, but no result bears their names. */
function functionDefinitions(source: Source): TestDefinition[] {
  const { file, lines } = source;
  const functions = file.body.flatMap((statement) => (statement.kind === "function" ? statement.declaration : []));
  return [...functions, ...file.types.flatMap(({ methods }) => methods)].flatMap((declaration) => {
    const owners: TypeDeclaration[] = [];
    for (let owner = declaration.owner; owner; owner = owner.owner) owners.unshift(owner);
    const suiteNotes = owners
      .flatMap((owner) => [
        commentsAbove(lines, firstLine(owner)),
        file.language === "python" ? classDocstring(lines, owner.line) : "",
      ])
      .join("\n");
    // With a condition, the mark applies only on some systems, and the results then say so.
    const expectsFailure = [declaration, ...owners].some(({ annotations }) =>
      annotations.some(
        ({ name, args }) =>
          EXPECTS_FAILURE.test(name) && args.every((arg) => arg.name !== undefined && arg.name !== "condition"),
      ),
    );
    const test = { name: declaration.name, line: firstLine(declaration), body: declaration, expectsFailure };
    return define(source, { suites: owners.map(({ name }) => name), suiteNotes }, test);
  });
}

/** Rust and Kotlin have no grammar here. A formatted function ends at the first brace of its own indentation. */
function scannedDefinitions(text: string): TestDefinition[] {
  const lines = text.split("\n");
  return lines.flatMap((opening, index): TestDefinition[] => {
    const [, indent, name] = /^(\s*)(?:[#@]\S+ |\w+ )*(?:fn|fun) +(\w+|`[^`]+`) *\(/.exec(opening) ?? [];
    if (name === undefined) return [];
    let [first, last] = [index, index];
    while (/^\s*(#\[|@)\S*(\(.*)?$/.test(lines[first - 1] ?? "")) first--;
    if (!opening.trimEnd().endsWith("}")) last = Math.max(lines.indexOf(`${indent}}`, index), index);
    const code = lines.slice(index, last + 1).join("\n");
    const isEmpty = /^[^{=]*\{\s*(assert!\(true\);?\s*)?\}\s*$/.test(code.replace(/\/\/.*/g, ""));
    const notes = `${commentsAbove(lines, first + 1)}\n${commentsIn(code, false)}`;
    return [
      {
        name: name.replaceAll("`", ""),
        suites: [],
        flaw: isEmpty ? "empty" : undefined,
        notes,
        suiteNotes: "",
        lines: [first + 1, last + 1],
      },
    ];
  });
}

/** The tests that a file declares. Import this module on demand: it loads the parsers. */
export async function testDefinitions(project: Project, path: string): Promise<TestDefinition[]> {
  const file = await parseSource(project, path);
  if (!file) return scannedDefinitions(project.read(path));
  const source = { file, lines: file.text.split("\n") };
  return file.language === "typescript"
    ? callDefinitions(source, file.body, { suites: [], suiteNotes: "" })
    : functionDefinitions(source);
}
