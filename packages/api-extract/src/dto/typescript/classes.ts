// What a class or interface sends, after class-transformer's, class-validator's and Swagger's decorators.
import {
  findAnnotation,
  findArgument,
  visit,
  type Annotation,
  type Expression,
  type Field,
  type TypeDeclaration,
} from "@x/syntax";
import type { Scan } from "../../scan.js";
import { literalType } from "../values.js";
import type { Member } from "../language.js";
import { limitedTo } from "../patterns.js";
import { UNKNOWN, mapScalars } from "../wire-type.js";
import { literalsIn } from "./enums.js";

const OPTIONAL_DECORATOR = /^(IsOptional|ApiPropertyOptional|ValidateIf|\w+FieldOptional)$/;
const ANY_OTHER_FIELD: Member = { name: "*", type: UNKNOWN, inline: true };

function optionOf(annotation: Annotation | undefined, name: string): Expression | undefined {
  const options = findArgument(annotation, 0);
  return options?.kind === "object" ? options.properties.find(({ key }) => key === name)?.value : undefined;
}

function literalOption(annotation: Annotation | undefined, name: string): unknown {
  const value = optionOf(annotation, name);
  return value?.kind === "literal" ? value.value : undefined;
}

/** class-validator's decorators that `undefined` fails. */
const REFUSES_ABSENCE =
  /^(Is(Defined|NotEmpty(Object)?|String|Number|Int|Boolean|Array|Object|Enum|In|Email|UUID|Url|Date(String)?|Positive|MongoId)|(Min|Max)(Length)?|Length|Matches|ArrayNotEmpty)$/;

/** What class-validator asks of a field. A rule with `groups` runs only when its group is asked for. */
function validationOf({ constants, project }: Scan, field: Field, owner: TypeDeclaration): Partial<Member> {
  const hasGroups = ({ args }: Annotation): boolean =>
    args.some(
      ({ value }) =>
        value.kind === "object" && value.properties.some(({ key }) => key === "groups" || key === "validateIf"),
    );
  const isFromValidator = ({ name }: Annotation): boolean =>
    owner.file.imports.some(({ local, module }) => local === name && module === "class-validator");
  // A decorator of the project's may be composed from `IsOptional` or `Transform`.
  const isUnknown = ({ name }: Annotation): boolean =>
    !owner.file.imports.some(({ local, module }) => local === name && /^(class-|@nestjs\/|typeorm$)/.test(module));
  const isConverted = findAnnotation(field, "Transform") !== undefined || field.annotations.some(isUnknown);
  const rules = field.annotations.filter((rule) => isFromValidator(rule) && !hasGroups(rule));
  if (isConverted || findAnnotation(field, "ValidateIf"))
    return { isConverted: findAnnotation(field, "Transform") !== undefined, stopsValidation: true };
  // A subclass keeps the conditions of the field that it declares again, and a constructor may give any field a value.
  const mayBeAbsent = project
    .ancestors(owner)
    .some(
      ({ declaration: { fields, constructors } }) =>
        constructors.length > 0 ||
        fields.some(
          (other) => other.name === field.name && (other.value ?? findAnnotation(other, "IsOptional", "ValidateIf")),
        ),
    );
  const isRequired = !mayBeAbsent && rules.some(({ name }) => REFUSES_ABSENCE.test(name));
  const listed = findArgument(findAnnotation({ annotations: rules }, "IsIn", "IsEnum"), 0);
  const allowed = listed && literalsIn(constants, constants.evaluate(listed, owner));
  return {
    requiredBy: isRequired ? "validator" : undefined,
    refine: allowed
      ? limitedTo(allowed, "validator")
      : (type) => mapScalars(type, (scalar) => ({ ...scalar, checkedBy: undefined })),
    stopsValidation: !allowed && !(findAnnotation(field, "ValidateNested") && findAnnotation(field, "Type")),
  };
}

function memberOf(field: Field, exposedOnly: boolean): Member {
  const { name, type, value, annotations } = field;
  const expose = findAnnotation(field, "Expose");
  const exclude = findAnnotation(field, "Exclude");
  const wireName = literalOption(expose, "name");
  const optional =
    field.optional === true ||
    annotations.some((mark) => OPTIONAL_DECORATOR.test(mark.name) || literalOption(mark, "required") === false) ||
    (value !== undefined && annotations.some((mark) => /^(Is|Min|Max)/.test(mark.name)));
  return {
    name: typeof wireName === "string" ? wireName : name,
    declaredName: name,
    ref: type,
    type: !type && value?.kind === "literal" ? literalType(value.value) : undefined,
    optional,
    // Whether `@Expose` renames it depends on the transformer having run.
    aliases: typeof wireName === "string" ? [name] : undefined,
    hidden: (exclude !== undefined && literalOption(exclude, "toClassOnly") !== true) || (exposedOnly && !expose),
  };
}

/** JavaScript needs no declaration for the fields that a constructor assigns. */
function assignedMembers({ constructors, fields, file }: TypeDeclaration): Member[] {
  const names = new Set<string>();
  visit(/\.[cm]?js$/.test(file.path) ? constructors.flatMap(({ body = [] }) => body) : [], (node) => {
    if (node.kind !== "assign" || node.target.kind !== "member") return;
    const { object, name } = node.target;
    if (object.kind === "name" && object.name === "this" && !fields.some((field) => field.name === name))
      names.add(name);
  });
  return [...names].map((name) => ({ name, type: UNKNOWN }));
}

export function membersOf(scan: Scan, declaration: TypeDeclaration, subject: TypeDeclaration): Member[] {
  const exposedOnly = [subject, declaration].some((type) => findAnnotation(type, "Exclude"));
  const stored = declaration.fields.filter(
    ({ name, modifiers, value }) =>
      !modifiers.includes("static") && !name.startsWith("#") && value?.kind !== "function",
  );
  const computed = declaration.methods
    .filter((method) => findAnnotation(method, "Expose"))
    .map(({ name, annotations, modifiers, line, returnType }): Field => ({
      name,
      annotations,
      modifiers,
      line,
      type: returnType,
    }));
  const isOpen = declaration.modifiers.includes("open") || declaration.methods.some(({ name }) => name === "toJSON");
  return [
    ...[...stored, ...computed].map((field) => ({
      ...memberOf(field, exposedOnly),
      ...(declaration.kind === "class" && validationOf(scan, field, declaration)),
    })),
    ...(isOpen ? [ANY_OTHER_FIELD] : assignedMembers(declaration)),
  ];
}
