// The constants that an expression in a Python query certainly stands for.
import { boundNames, dottedName, visit } from "@x/syntax";
import type { Expression, FunctionDeclaration, PythonClasses, SourceFile, Value } from "@x/syntax";
import type { Literal } from "../facts/queries.js";
import { enumMembers, membersAreValues } from "../source/python-enums.js";
import { classNamed } from "./python-chains.js";

/** Every function and method of a file, at any depth. */
export function functionsIn(file: SourceFile): FunctionDeclaration[] {
  const found = file.types.flatMap(({ constructors, methods }) => [...constructors, ...methods]);
  visit(file.body, (node) => {
    if (node.kind === "function") found.push(node.declaration);
  });
  return found;
}

/** `None` is left out, since an ORM may put a default in its place. */
function literalOf(value: Value | undefined): Literal[] {
  return value?.kind === "literal" && value.value !== null && value.value !== undefined ? [value.value] : [];
}

export class PythonConstants {
  /** What any function of the file binds may hide a constant of that name. */
  private readonly locals = new Set<string>();

  constructor(
    private readonly classes: PythonClasses,
    private readonly file: SourceFile,
  ) {
    const bind = (target: Expression | undefined): void =>
      (target ? boundNames({ target }) : []).forEach((name) => this.locals.add(name));
    for (const { parameters, body = [] } of functionsIn(file)) {
      for (const { target } of parameters) bind(target);
      visit(body, (node) => bind(node.kind === "loop" ? node.item : "target" in node ? node.target : undefined));
    }
  }

  /** `Status.DONE` and `Status.DONE.value`, where the class is an enumeration or only holds constants. */
  private ofMember(expression: Expression & { kind: "member" }): Literal[] {
    const { classes, file } = this;
    const isValue = expression.name === "value" && expression.object.kind === "member";
    const member = isValue ? expression.object : expression;
    if (member.kind !== "member") return [];
    const declaration = classNamed(classes.evaluator.project, member.object, file);
    const type = declaration && classes.evaluator.typeValue(declaration);
    if (!type) return [];
    const members = enumMembers(classes, type);
    if (!members) return classes.libraryBases(type).length > 0 ? [] : literalOf(classes.attribute(type, member.name));
    return isValue || membersAreValues(classes, type)
      ? literalOf(members.find(({ name }) => name === member.name)?.value)
      : [];
  }

  /** The items of a list are each one, as are both arms of a conditional. */
  of(expression: Expression | undefined): Literal[] {
    if (expression?.kind === "literal") return literalOf(expression);
    if (expression?.kind === "array") return expression.items.flatMap((item) => this.of(item));
    if (expression?.kind === "conditional") return [...this.of(expression.whenTrue), ...this.of(expression.whenFalse)];
    const [head] = (expression && dottedName(expression)?.split(".")) ?? [];
    if (!expression || head === undefined || this.locals.has(head)) return [];
    if (expression.kind === "member") return this.ofMember(expression);
    return literalOf(this.classes.evaluator.evaluate(expression, this.file));
  }
}
