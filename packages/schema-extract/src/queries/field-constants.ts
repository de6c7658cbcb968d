// The constants that Go code puts in a struct's field, as in `User{Source: SourceOIDC}`. A statement that stores the field stores them.
import type { Place } from "@x/core/facts";
import {
  Evaluator,
  visit,
  type Expression,
  type FunctionDeclaration,
  type Project,
  type TypeDeclaration,
  type Value,
} from "@x/syntax";

export interface StructField {
  struct: TypeDeclaration;
  name: string;
}

export interface PlacedValue {
  value: string;
  place: Place;
}

/** The field that a value such as `user.Source` or `string(user.Source)` was read from. */
export function fieldOf(project: Project, given: Value): StructField | undefined {
  const value = given.kind === "opaque" && given.call?.name === "string" ? given.call.args[0] : given;
  const type = value?.kind === "opaque" && value.parent?.kind === "opaque" ? value.parent.type : undefined;
  const struct = type && project.resolveType(type.ref, type.context);
  return struct?.file.language === "go" && value?.kind === "opaque" ? { struct, name: value.name } : undefined;
}

/** What a function writes to the field: in a literal of the struct, or through its receiver or a parameter. */
function writesIn(
  project: Project,
  code: FunctionDeclaration,
  { struct, name }: StructField,
): { value: Expression; line: number }[] {
  const holders = [...code.parameters, ...(code.receiver ? [code.receiver] : [])]
    .filter(({ type }) => type && project.resolveType(type, code) === struct)
    .map((parameter) => parameter.name);
  const writes: { value: Expression; line: number }[] = [];
  visit(code.body ?? [], (node) => {
    if (node.kind === "assign" && node.target.kind === "member" && node.target.name === name) {
      const { object, line } = node.target;
      if (object.kind === "name" && holders.includes(object.name)) writes.push({ value: node.value, line });
    }
    const value = node.kind === "new" ? node.properties?.find(({ key }) => key === name)?.value : undefined;
    if (value && node.kind === "new" && node.type && project.resolveType(node.type, code) === struct)
      writes.push({ value, line: "line" in value ? value.line : node.line });
  });
  return writes;
}

/** Whether a function declares a variable or a parameter of this name, which then hides a constant. */
function declares(code: FunctionDeclaration, wanted: string): boolean {
  let found = code.parameters.some(({ name }) => name === wanted);
  visit(code.body ?? [], (node) => {
    found ||= node.kind === "variable" && node.target.kind === "name" && node.target.name === wanted;
  });
  return found;
}

export class FieldConstants {
  private readonly evaluator: Evaluator;
  private readonly known = new Map<string, PlacedValue[]>();

  constructor(
    private readonly project: Project,
    private readonly files: readonly string[],
  ) {
    this.evaluator = new Evaluator(project, { lazy: true });
  }

  of(field: StructField): PlacedValue[] {
    const key = `${field.struct.file.path} ${field.struct.name}.${field.name}`;
    const found = this.known.get(key) ?? this.find(field);
    this.known.set(key, found);
    return found;
  }

  private find(field: StructField): PlacedValue[] {
    const { project } = this;
    const naming = project.workspace.search(this.files, new RegExp(`\\b${field.struct.name}(\\{|[,)])`));
    return project.workspace.search(naming, new RegExp(`\\b${field.name}(:| =)`)).flatMap((path) =>
      (project.file(path)?.body ?? [])
        .flatMap((statement) => (statement.kind === "function" ? [statement.declaration] : []))
        .flatMap((code) =>
          writesIn(project, code, field).flatMap(({ value: written, line }) => {
            const isConstant =
              written.kind === "literal" ||
              written.kind === "member" ||
              (written.kind === "name" && !declares(code, written.name));
            const value = isConstant ? this.evaluator.evaluate(written, code.file) : undefined;
            return value?.kind === "literal" && typeof value.value === "string" && value.value !== ""
              ? [{ value: value.value, place: { file: path, line } }]
              : [];
          }),
        ),
    );
  }
}
