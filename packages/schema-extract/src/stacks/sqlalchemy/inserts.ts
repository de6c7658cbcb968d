// The rows that a session is given: `session.add(Pet(...))`, or a new `pet` that a later statement adds.
import { dottedName, findArgument, simpleName, visit } from "@x/syntax";
import type { CallExpression, PythonClasses, SourceFile, Statement } from "@x/syntax";
import { functionsIn } from "../../queries/python-constants.js";
import type { MappedClass } from "./classes.js";

/** The events in which a listener may fill a column of a new row. */
export const FILLING_EVENTS = ["before_insert", "before_flush", "before_attach", "transient_to_pending", "init"];

function methodCall(statement: Statement | undefined, ...names: string[]): CallExpression | undefined {
  const call = statement?.kind === "expression" && statement.value.kind === "call" ? statement.value : undefined;
  return call?.callee.kind === "member" && names.includes(call.callee.name) ? call : undefined;
}

/** Each call whose result is added to a session, and whether nothing can set its attributes before it is stored. */
export function addedRows(file: SourceFile): Map<CallExpression, boolean> {
  const blocks = [file.body, ...functionsIn(file).map(({ body = [] }) => body)];
  visit(file.body, (node) => {
    if (node.kind === "if") blocks.push(node.whenTrue, node.whenFalse);
    else if (node.kind === "branches") blocks.push(...node.bodies);
    else if (node.kind === "loop") blocks.push(node.body);
  });
  const rows = new Map<CallExpression, boolean>();
  for (const block of blocks) {
    const added = block.map((statement) => findArgument(methodCall(statement, "add"), 0));
    for (const [index, statement] of block.entries()) {
      const row = added[index];
      if (row?.kind === "call") rows.set(row, true);
      if (statement.kind !== "variable" || statement.value?.kind !== "call") continue;
      const name = dottedName(statement.target);
      const at = added.findIndex((other, later) => later > index && other?.kind === "name" && other.name === name);
      if (at !== -1) rows.set(statement.value, at === index + 1 && !!methodCall(block[at + 1], "commit", "flush"));
    }
  }
  return rows;
}

/** Whether code of the class may change a value on its way to the database. */
export function hasValidator(classes: PythonClasses, { type }: MappedClass): boolean {
  return [...classes.members(type).values()].some(
    (member) =>
      member.kind === "method" &&
      (member.name === "model_post_init" ||
        member.declaration.annotations.some(({ name }) => simpleName(name) === "validates")),
  );
}

/** The columns that the new row may have a value for. Undefined when the class may map more than is seen. */
export function filledColumns(
  classes: PythonClasses,
  mapped: MappedClass,
  { args }: CallExpression,
  isFinal: boolean,
): string[] | undefined {
  if (mapped.parent || mapped.table || mapped.unknownBases.length > 0) return undefined;
  const columns = mapped.members.filter((member) => member.kind === "column");
  const given = new Set(args.map(({ name }) => name));
  // A relationship fills its foreign key, a property may fill anything, and the mapper fills a discriminator or a version.
  const isAllSeen =
    isFinal &&
    mapped.hasKeywordConstructor &&
    !hasValidator(classes, mapped) &&
    !classes.members(mapped.type).has("__mapper_args__") &&
    [...given].every((key) => columns.some(({ name }) => name === key));
  return columns
    .filter(({ name, column }) => !isAllSeen || given.has(name) || column.hasDefault)
    .map(({ name, column }) => column.name ?? name);
}
