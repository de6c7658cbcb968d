// The DDL that a source file spells out, whether or not anything runs it.
import type { Place } from "@x/core/facts";
import { visit, type Expression, type FunctionDeclaration, type SourceFile, type SyntaxNode } from "@x/syntax";
import { isUndoName } from "../code-migrations/program.js";
import { HOLE } from "../ddl/cursor.js";
import { ddlIn, withFormatHoles, type DdlStatement } from "./statements.js";

export interface WrittenDdl extends DdlStatement {
  place: Place;
  /** The names of the classes, functions, variables and keys around it, outermost first. */
  holders: readonly string[];
  /** The functions around it. */
  functions: readonly FunctionDeclaration[];
}

export interface FileDdl {
  statements: WrittenDdl[];
  /** The functions that undo a migration. */
  undoing: Set<FunctionDeclaration>;
}

/** The operands of `a + b + c`, without recursion, since generated code may have thousands. */
function operandsOf(expression: Expression): Expression[] {
  const operands: Expression[] = [];
  let left = expression;
  for (; left.kind === "binary" && left.operator === "+"; left = left.left) operands.push(left.right);
  return [left, ...operands.toReversed()];
}

function spell(operand: Expression): string {
  if (operand.kind === "literal") return String(operand.value);
  if (operand.kind !== "template") return HOLE;
  return operand.parts.map((part) => (typeof part === "string" ? part : HOLE)).join("");
}

const nameOf = (target: Expression): string => ("name" in target ? target.name : "");

export function writtenDdl(file: SourceFile): FileDdl {
  const found: FileDdl = { statements: [], undoing: new Set() };

  const read = (nodes: readonly SyntaxNode[], holders: string[], functions: FunctionDeclaration[]): void => {
    const readAs = (name: unknown, node: SyntaxNode | undefined): void =>
      read(node ? [node] : [], typeof name === "string" && name !== "" ? [...holders, name] : holders, functions);
    const readFunction = (declaration: FunctionDeclaration, around: string[]): void => {
      const names = declaration.name === "" ? around : [...around, declaration.name];
      if (names.some(isUndoName)) found.undoing.add(declaration);
      read(declaration.body ?? [], names, [...functions, declaration]);
    };
    visit(nodes, (node) => {
      if (node.kind === "function") readFunction(node.declaration, holders);
      else if ("declaration" in node) {
        const { name, fields, constructors, methods } = node.declaration;
        for (const field of fields) read(field.value ? [field.value] : [], [...holders, name, field.name], functions);
        for (const method of [...constructors, ...methods]) readFunction(method, [...holders, name]);
      } else if (node.kind === "variable" || node.kind === "assign") readAs(nameOf(node.target), node.value);
      else if (node.kind === "object") for (const { key, value } of node.properties) readAs(key, value);
      else if ("callee" in node) {
        readAs(undefined, node.callee);
        for (const { name, value } of node.args) readAs(name, value);
        for (const { key, value } of node.properties ?? []) readAs(key, value);
      } else if (
        node.kind === "literal" ||
        node.kind === "template" ||
        (node.kind === "binary" && node.operator === "+")
      ) {
        const operands = operandsOf(node);
        const line = operands.find((operand) => "line" in operand)?.line ?? 1;
        for (const statement of ddlIn(withFormatHoles(operands.map(spell).join("")))) {
          const place = { file: file.path, line: line + statement.linesAbove };
          found.statements.push({ ...statement, place, holders, functions });
        }
        const unspelt = operands.flatMap((operand) =>
          operand.kind === "template" ? operand.parts : operand.kind === "literal" ? [] : [operand],
        );
        for (const part of unspelt) if (typeof part !== "string") readAs(undefined, part);
      } else return true;
      return false;
    });
  };

  const nested = file.types.filter(({ owner }) => owner);
  read([...file.body, ...nested.map((declaration) => ({ kind: "class" as const, declaration }))], [], []);
  return found;
}

/** Whether a statement that ran may be this one, with its holes filled and perhaps with more added at its end. */
export function spells(written: DdlStatement, text: string): boolean {
  let position = 0;
  return written.text.split(HOLE).every((piece, index) => {
    const found = index === 0 ? (text.startsWith(piece) ? 0 : -1) : text.indexOf(piece, position);
    position = found + piece.length;
    return found !== -1;
  });
}
