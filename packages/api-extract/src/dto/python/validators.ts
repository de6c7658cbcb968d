// What a Pydantic model's validators and serializers do to its fields.
import { dottedName, findAnnotation, findArgument, simpleName, stringOf, summaryOf } from "@x/syntax";
import type {
  Annotation,
  CallExpression,
  Context,
  Evaluator,
  Expression,
  FunctionDeclaration,
  Statement,
  TypeDeclaration,
} from "@x/syntax";

export interface FieldCode {
  /** Code sees its value before the type is checked, or writes it. */
  isConverted: boolean;
  /** The only strings that a validator lets through. */
  allowed?: { values: string[]; ignoresCase: boolean };
}

const FIELD_DECORATORS = ["field_validator", "validator", "field_serializer"];

/** The validators that a class takes from elsewhere: `_lower = field_validator("coat", mode="before")(lower)`. */
function borrowed({ fields }: TypeDeclaration, ...names: string[]): CallExpression[] {
  return fields.flatMap(({ value }) => {
    const decorator = value?.kind === "call" ? value.callee : undefined;
    return decorator?.kind === "call" && names.includes(simpleName(dottedName(decorator.callee) ?? ""))
      ? decorator
      : [];
  });
}

function runsFirst(decorator: Pick<Annotation, "args">): boolean {
  const [mode, pre] = [findArgument(decorator, "mode"), findArgument(decorator, "pre")];
  return (mode !== undefined && !(mode.kind === "literal" && mode.value === "after")) || pre !== undefined;
}

/** Whether code may rename or fill in a request's keys before they are checked. */
export function rewritesInput(hierarchy: TypeDeclaration[]): boolean {
  return hierarchy.some(
    (type) =>
      type.constructors.length > 0 ||
      borrowed(type, "model_validator", "root_validator").some(runsFirst) ||
      type.methods.some((method) => {
        const decorator = findAnnotation(method, "model_validator", "root_validator");
        return decorator !== undefined && runsFirst(decorator);
      }),
  );
}

/** `v`, `v.lower()` or `v.strip().upper()`. */
function spellingOf(expression: Expression, name: string): "exact" | "anyCase" | undefined {
  if (dottedName(expression) === name) return "exact";
  if (expression.kind !== "call" || expression.callee.kind !== "member") return undefined;
  const inner = spellingOf(expression.callee.object, name);
  if (expression.callee.name === "strip") return inner;
  return inner && /^(lower|upper)$/.test(expression.callee.name) ? "anyCase" : undefined;
}

/** `v`, `not v`, `v is None` or `v is not None`. */
function testsPresence(test: Expression, name: string): boolean {
  if (test.kind === "unary") return testsPresence(test.operand, name);
  if (test.kind !== "binary") return spellingOf(test, name) !== undefined;
  if (test.operator === "&&" || test.operator === "||")
    return testsPresence(test.left, name) && testsPresence(test.right, name);
  return dottedName(test.left) === name && test.right.kind === "literal" && !test.right.value;
}

/** Whether the module that holds a list adds to it after making it. Constants are looked up without running that. */
function isGrown({ project }: Evaluator, list: Expression, context: Context): boolean {
  const name = dottedName(list);
  const definition = name === undefined ? undefined : project.resolve(name, context);
  if (name === undefined || definition?.kind !== "variable") return false;
  const { calls } = summaryOf(definition.file);
  const isAssigned = definition.file.body.some(
    (statement) =>
      statement.kind === "expression" &&
      statement.value.kind === "assign" &&
      dottedName(statement.value.target) === simpleName(name),
  );
  return (
    isAssigned || ["append", "extend", "add", "update"].some((method) => calls.has(`${simpleName(name)}.${method}`))
  );
}

/** The list in `if v not in ["a", "b"]: raise`, when nothing before it could let another value through. */
function allowedBy(evaluator: Evaluator, validator: FunctionDeclaration): FieldCode["allowed"] {
  const name = validator.parameters.find((parameter) => !/^(cls|self)$/.test(parameter.name))?.name ?? "";
  const locals = new Map<string, Expression>();
  const listIn = (test: Expression): FieldCode["allowed"] => {
    if (test.kind !== "binary") return undefined;
    if (test.operator === "&&") return testsPresence(test.left, name) ? listIn(test.right) : undefined;
    const spelling = test.operator === "not in" ? spellingOf(test.left, name) : undefined;
    const written = locals.get(dottedName(test.right) ?? "") ?? test.right;
    const list = spelling && evaluator.evaluate(written, validator);
    if (list?.kind !== "list" || list.open || isGrown(evaluator, written, validator)) return undefined;
    const values = list.items.map(stringOf);
    return values.every((value) => value !== undefined) ? { values, ignoresCase: spelling === "anyCase" } : undefined;
  };
  const search = (statements: Statement[]): FieldCode["allowed"] => {
    for (const statement of statements) {
      if (statement.kind === "expression" && statement.value.kind === "literal") continue;
      if (statement.kind === "variable" && statement.value && statement.target.kind === "name") {
        if (statement.target.name === name) return undefined;
        locals.set(statement.target.name, statement.value);
      } else if (statement.kind !== "if") return undefined;
      else {
        const isPresence = testsPresence(statement.condition, name);
        if (!isPresence) return statement.whenTrue.at(-1)?.kind === "throw" ? listIn(statement.condition) : undefined;
        if (!/^(return|throw)$/.test(statement.whenTrue[0]?.kind ?? "")) return search(statement.whenTrue);
      }
    }
    return undefined;
  };
  return search(validator.body ?? []);
}

export function codeOfField(evaluator: Evaluator, hierarchy: TypeDeclaration[], field: string): FieldCode {
  const code: FieldCode = { isConverted: false };
  const overridden = new Set<string>();
  const fieldsOf = ({ args }: Pick<Annotation, "args">, context: Context): string[] =>
    args.flatMap(({ name, value }) => (name ? [] : (evaluator.string(value, context) ?? "*")));
  const isBorrowedFor = (type: TypeDeclaration): boolean =>
    borrowed(type, ...FIELD_DECORATORS).some((call) =>
      fieldsOf(call, type).some((name) => [field, "*"].includes(name)),
    );
  if (hierarchy.some(isBorrowedFor)) return { isConverted: true };
  for (const method of hierarchy.flatMap(({ methods }) => methods)) {
    const decorator = findAnnotation(method, ...FIELD_DECORATORS);
    if (!decorator || overridden.has(method.name)) continue;
    overridden.add(method.name);
    const names = fieldsOf(decorator, method);
    if (!names.includes(field) && !names.includes("*")) continue;
    if (runsFirst(decorator) || decorator.name.endsWith("serializer")) code.isConverted = true;
    // A validator that comes earlier may replace the value.
    else if (names.includes(field)) code.allowed = "allowed" in code ? undefined : allowedBy(evaluator, method);
  }
  return code;
}
