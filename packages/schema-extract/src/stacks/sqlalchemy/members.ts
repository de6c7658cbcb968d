// What each attribute of a declarative class or of an SQLModel is: a column, a relationship or neither.
import { argumentOf, callChain, constant, constructionOf, findAnnotation, simpleName, stringOf } from "@x/syntax";
import type { Call, ClassMember, PythonClasses, TypeRef, TypeValue, Value } from "@x/syntax";
import type { Place } from "@x/core/facts";
import { holedText } from "../../code-migrations/script.js";
import { entriesOf, flagOf, itemsOf, placeOf } from "../../source/values.js";
import { columnType, impliedType, type ColumnType } from "./column-types.js";
import { columnItem, referenceTo, schemaItem, type ColumnItem } from "./schema-items.js";

export type Member = { name: string; place: Place } & (
  | { kind: "column"; column: ColumnItem; type: ColumnType }
  | { kind: "relation"; call: Call; target?: string }
  | { kind: "method" | "ignored" }
);

/** An annotation, taken apart. */
interface Annotated {
  /** What is left inside `Mapped`, `Optional` and `Annotated`. */
  ref: TypeRef;
  isMapped: boolean;
  isOptional: boolean;
  /** The calls among the metadata of `Annotated`. */
  metadata: Call[];
  /** The module that `ref` is written in. */
  file: TypeValue["declaration"]["file"];
}

const MAX_ALIAS_DEPTH = 8;

function takeApart(classes: PythonClasses, at: Annotated, depth = 0): Annotated {
  const { ref, file } = at;
  const { evaluator } = classes;
  const inner = (next: TypeRef | undefined, more: Partial<Annotated> = {}): Annotated =>
    next && depth < MAX_ALIAS_DEPTH ? takeApart(classes, { ...at, ...more, ref: next }, depth + 1) : at;
  if (ref.kind === "nullable") return inner(ref.type, { isOptional: true });
  if (ref.kind !== "named") return at;
  const [first, ...others] = ref.args;
  switch (simpleName(ref.name)) {
    case "Mapped":
      return inner(first, { isMapped: true });
    case "Optional":
      return inner(first, { isOptional: true });
    case "Union":
      return { ...at, isOptional: ref.args.some((arg) => arg.kind === "literal" && arg.value === null) };
    case "Annotated": {
      const values = others.flatMap((other) =>
        other.kind === "value" ? evaluator.evaluate(other.expression, file) : [],
      );
      return inner(first, { metadata: [...at.metadata, ...values.flatMap((value) => constructionOf(value) ?? [])] });
    }
  }
  // An alias, as in `Key = Annotated[int, mapped_column(primary_key=True)]`.
  const found = evaluator.project.resolve(ref.name, file);
  if (found?.kind === "type") return inner(found.declaration.aliased, { file: found.declaration.file });
  return found?.kind === "variable" && found.statement.value?.kind === "type"
    ? inner(found.statement.value.type, { file: found.file })
    : at;
}

/** The class in `list["Post"]`. */
function relatedName(ref: TypeRef | undefined): string | undefined {
  if (ref?.kind === "nullable") return relatedName(ref.type);
  return ref?.kind === "named" ? (relatedName(ref.args.at(-1)) ?? simpleName(ref.name)) : undefined;
}

/** One call with the arguments of all. Those of the first win. */
function merged([first, ...rest]: Call[]): Call | undefined {
  return (
    first && {
      ...first,
      args: [first, ...rest].flatMap(({ args }) => args),
      named: new Map([...rest.toReversed(), first].flatMap(({ named }) => [...named])),
    }
  );
}

/** The `Column` that SQLModel makes of a `Field`. */
function fieldColumn(field: Call): ColumnItem {
  const given = argumentOf(field, "sa_column");
  const item = given && schemaItem(given);
  if (item?.kind === "column")
    return {
      ...item,
      hasDefault:
        item.hasDefault || field.named.has("default_factory") || argumentOf(field, "default", 0) !== undefined,
    };
  const type = argumentOf(field, "sa_type");
  const fallback = argumentOf(field, "default", 0);
  const named = new Map([...field.named, ...entriesOf(argumentOf(field, "sa_column_kwargs"))]);
  if (type) named.set("type_", type);
  if (fallback) named.set("default", fallback);
  const column = columnItem({ ...field, args: itemsOf(argumentOf(field, "sa_column_args")), named });
  const target = argumentOf(field, "foreign_key");
  if (target)
    column.constraints.push({
      kind: "foreign",
      columns: [],
      references: referenceTo([holedText(target)]),
      place: column.place,
    });
  // A column from a helper that could not be followed has an unknown type, and may have a default.
  return given ? { ...column, type: given, hasDefault: true } : column;
}

export class MemberReader {
  constructor(private readonly classes: PythonClasses) {}

  /** The value of an attribute as `subject` has it. A `@declared_attr` runs again for each class. */
  valueOf(member: ClassMember, subject: TypeValue): Value | undefined {
    const { evaluator } = this.classes;
    if (member.kind === "field") return member.field.value && this.classes.valueOf(member);
    if (!member.declaration.annotations.some(({ name }) => name.split(".").includes("declared_attr"))) return undefined;
    evaluator.assign(subject, "__name__", constant(subject.declaration.name));
    return evaluator.call({ ...evaluator.functionValue(member.declaration), self: subject });
  }

  private annotationOf(member: ClassMember): Annotated | undefined {
    const ref = member.kind === "field" ? member.field.type : member.declaration.returnType;
    const { file } = member.owner.declaration;
    return ref && takeApart(this.classes, { ref, file, isMapped: false, isOptional: false, metadata: [] });
  }

  /** Whether the class's base or registry says itself which SQL type an annotation implies. */
  private hasTypeMap(subject: TypeValue): boolean {
    const { classes } = this;
    const registries = [classes.attribute(subject, "registry") ?? [], classes.libraryBases(subject)].flat();
    return (
      classes.members(subject).has("type_annotation_map") ||
      registries.flatMap(callChain).some(({ named }) => named.has("type_annotation_map"))
    );
  }

  private column(
    base: Pick<Member, "name" | "place">,
    subject: TypeValue,
    column: ColumnItem,
    annotated?: Annotated,
  ): Member {
    const { classes } = this;
    const { project } = classes.evaluator;
    const name = annotated?.ref.kind === "named" ? annotated.ref.name : undefined;
    const declaration = annotated && project.resolveType(annotated.ref, annotated.file);
    const python: Value = declaration
      ? classes.evaluator.typeValue(declaration)
      : { kind: "opaque", name: simpleName(name ?? ""), path: "" };
    // A foreign key takes the type of its target.
    const isImplied = !column.type && !column.constraints.some(({ kind }) => kind === "foreign");
    const type =
      isImplied && !this.hasTypeMap(subject) ? impliedType(classes, python) : columnType(classes, column.type);
    // An annotation says as much as the option does.
    const stated = column.nullable ?? annotated?.isOptional;
    return { ...base, kind: "column", column: { ...column, nullable: stated }, type };
  }

  /** `isField` is set for a class that SQLModel reads, where any annotated attribute is a column. */
  read(member: ClassMember, subject: TypeValue, isField: boolean): Member {
    const base = { name: member.name, place: placeOf(member.owner.declaration, member.line) };
    const value = this.valueOf(member, subject);
    const annotated = this.annotationOf(member);
    const made = constructionOf(value);
    const call = made?.name === "deferred" ? constructionOf(made.args[0]) : made;
    if (member.kind === "method" && !value) return { ...base, kind: "method" };
    if (call?.name === "relationship" || call?.name === "Relationship") {
      const given = argumentOf(call, "argument", 0);
      const target = given?.kind === "type" ? given.declaration.name : stringOf(given);
      return {
        ...base,
        kind: "relation",
        call,
        target: target === undefined ? relatedName(annotated?.ref) : simpleName(target),
      };
    }
    if (call?.name === "Column") return this.column(base, subject, columnItem(call));
    const bare: Call = {
      name: "",
      callee: subject,
      args: [],
      named: new Map(),
      typeArgs: [],
      isNew: false,
      callers: [],
      context: member.owner.declaration,
      line: member.line,
    };
    const calls = (name: string): Call[] =>
      [call ?? [], annotated?.metadata ?? []].flat().filter((other) => other.name === name);
    if (call?.name === "mapped_column" || (annotated?.isMapped && !value))
      return this.column(
        base,
        subject,
        columnItem(merged(calls("mapped_column")) ?? bare),
        annotated?.isMapped ? annotated : undefined,
      );
    const isClassVariable = annotated?.ref.kind === "named" && simpleName(annotated.ref.name) === "ClassVar";
    if (
      !isField ||
      !annotated ||
      isClassVariable ||
      member.name.startsWith("_") ||
      member.name === "model_config" ||
      (member.kind === "method" && !findAnnotation(member.declaration, "declared_attr"))
    )
      return { ...base, kind: "ignored" };
    const field = merged(calls("Field")) ?? { ...bare, args: value ? [value] : [] };
    const column = fieldColumn(field);
    return this.column(
      base,
      subject,
      { ...column, nullable: column.nullable ?? flagOf(argumentOf(field, "nullable")) },
      // A column of its own owes nothing to the annotation.
      argumentOf(field, "sa_column") ? undefined : annotated,
    );
  }
}
