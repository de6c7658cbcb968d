// What the readers of Python's ORMs share: a file's statements, its chains of calls, and the models that it names.
import { dottedName, visit } from "@x/syntax";
import type { CallExpression, Expression, Project, SourceFile, SyntaxNode, TypeDeclaration } from "@x/syntax";
import type { Place } from "@x/core/facts";
import type { ModelFact } from "../facts/models.js";
import { emptyQuery, type Query, type RowSource } from "../facts/queries.js";

const STATEMENTS = new Set(["expression", "variable", "return", "throw", "if", "loop"]);

/** Shows `read` each expression of a file, with the query that gathers the uses of its statement. */
export function queriesIn(file: SourceFile, reader: string, read: (node: SyntaxNode, query: Query) => void): Query[] {
  const queries: Query[] = [];
  let query = emptyQuery(reader, { file: file.path, line: 1 });
  const close = (): void => {
    const [first] = [...query.columns, ...query.inserts].toSorted((a, b) => a.place.line - b.place.line);
    if (!first) return;
    queries.push({ ...query, place: first.place });
    query = emptyQuery(reader, first.place);
  };
  visit(file.body, (node) => (STATEMENTS.has(node.kind) ? close() : read(node, query)));
  close();
  return queries;
}

/** Whether a class is among the models. One in a file that is taken for a test is not, so nothing can be said of its uses. */
export function isListed(models: readonly ModelFact[], { name, file }: TypeDeclaration): boolean {
  return models.some((model) => model.name === name && model.place.file === file.path);
}

/** Adds a new row that has a value for these columns, at most. */
export function addInsert(query: Query, target: RowSource, keys: string[], place: Place): void {
  query.tables.push({ ...target, place });
  query.inserts.push({ target, keys, closed: true, place });
}

/** `a.b(x).c(y)` as its start `a` and its calls, first to last. */
export function chainOf(expression: Expression): {
  start: Expression;
  calls: { name: string; node: CallExpression }[];
} {
  const calls = [];
  let start = expression;
  for (; start.kind === "call" && start.callee.kind === "member"; start = start.callee.object)
    calls.unshift({ name: start.callee.name, node: start });
  return { start, calls };
}

/** The class of the project that an expression names. A name that the file imports from two places may mean either. */
export function classNamed(
  project: Project,
  expression: Expression | undefined,
  file: SourceFile,
): TypeDeclaration | undefined {
  const name = expression && dottedName(expression);
  const found = name === undefined ? undefined : project.resolve(name, file, "type");
  if (name === undefined || found?.kind !== "type") return undefined;
  const [head] = name.split(".");
  return file.imports.some(({ local }) => local?.startsWith(`${head}#`)) ? undefined : found.declaration;
}
