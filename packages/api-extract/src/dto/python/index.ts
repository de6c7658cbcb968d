import type { Place } from "@x/core/facts";
import {
  alternatives,
  dottedName,
  findArgument,
  simpleName,
  stringOf,
  type Opaque,
  type TypeDeclaration,
  type TypeRef,
  type Value,
} from "@x/syntax";
import type { Scan } from "../../scan.js";
import type { DtoLanguage, Member } from "../language.js";
import { libraryGenerics } from "../library-generics.js";
import { UNKNOWN, bodyOf, listOf, shape, withoutNull, type WireField, type WireType } from "../wire-type.js";
import { aliasGenerators } from "./aliases.js";
import { aliasTarget, importedName, typeOfExpression } from "./annotations.js";
import { specialClass } from "./classes.js";
import { modelSetting } from "./config.js";
import { modelFields, type Model, type ModelField } from "./fields.js";
import { renamer, type Renaming } from "./input.js";
import { libraryType } from "./library.js";
import { rowShape } from "./rows.js";
import { rewritesInput } from "./validators.js";
import { mayUsePydantic1 } from "./version.js";

const EMPTY_BASE = /^(BaseModel|SQLModel|GenericModel|BaseSettings|TypedDict|Generic|Protocol|ABC|object)$/;
const DUMPS_MODEL = /^(model_dump(_json)?|dict|json)$/;
const MAKES_MODEL = /^(model_(validate(_json)?|construct)|parse_obj|from_orm)$/;
const UNSEEN_FIELDS: Member = { name: "#unseen", type: UNKNOWN, inline: true };

const keyOf = ({ file, line }: Place): string => `${file}:${line}`;

export function dtoLanguage(scan: Scan): DtoLanguage {
  const { project, types } = scan;
  const generic = libraryGenerics();
  const generatorsOf = aliasGenerators(project);
  /** The fields of each model that has been read, by its place and then their declared names. */
  const models = new Map<string, Map<string, ModelField & { owner: TypeDeclaration }>>();
  /** An alias such as `Json = list["Json"]` needs itself. */
  const expanding = new Set<TypeRef | string>();

  const isNinjaSchema = (name: string, context: TypeDeclaration): boolean => {
    const found = project.resolve(name, context, "type");
    return found?.kind === "external" && found.module.split(".")[0] === "ninja" && /^(Filter)?Schema$/.test(found.path);
  };
  const inheritsNinjaSchema = (subject: TypeDeclaration): boolean =>
    project
      .ancestors(subject)
      .some(({ declaration }) =>
        declaration.bases.some((base) => base.kind === "named" && isNinjaSchema(base.name, declaration)),
      );

  const inputRule = (place: Place): Renaming | undefined => {
    const fields = [...(models.get(keyOf(place))?.values() ?? [])];
    if (fields.every(({ name, inputName, hidden }) => name === inputName && !hidden)) return undefined;
    return (sent) => [
      ...sent.flatMap((field): WireField[] => {
        const name = (fields.find((declared) => declared.name === field.name) ?? { inputName: field.name }).inputName;
        return name === undefined ? [] : [{ ...field, name }];
      }),
      ...fields
        .filter(({ hidden }) => hidden)
        .map(({ name, inputName = name, ref, owner, optional = false, requiredBy, aliases, isConverted }) => ({
          name: inputName,
          requiredBy,
          aliases,
          isConverted,
          type: types.read(ref, owner),
          optional,
        })),
    ];
  };

  const withoutAliases = renamer("declared", (place) => {
    const fields = [...(models.get(keyOf(place))?.values() ?? [])];
    if (fields.every(({ name, declaredName }) => name === declaredName)) return undefined;
    const declared = new Map(fields.map(({ name, declaredName }) => [name, declaredName]));
    return (sent) => sent.map((field) => ({ ...field, name: declared.get(field.name) ?? field.name }));
  });

  const hierarchyOf = (subject: TypeDeclaration): TypeDeclaration[] =>
    project.ancestors(subject).map(({ declaration }) => declaration);
  const isSet = (subject: TypeDeclaration, ...keys: string[]): boolean => {
    const setting = modelSetting(scan.constants, subject, ...keys);
    return setting !== undefined && !(setting.kind === "literal" && !setting.value);
  };
  const extraOf = (subject: TypeDeclaration): string | undefined => {
    const extra = modelSetting(scan.constants, subject, "extra");
    return stringOf(extra) ?? (extra?.kind === "opaque" ? extra.name : undefined);
  };
  const modelOf = (subject: TypeDeclaration): Model => ({
    hierarchy: hierarchyOf(subject),
    generators: generatorsOf(subject),
    readsNames: isSet(subject, "populate_by_name", "validate_by_name", "allow_population_by_field_name"),
    // SQLModel does not validate the models that are tables.
    isValidated: !rewritesInput(hierarchyOf(subject)) && !findArgument({ args: subject.baseArguments }, "table"),
    mayImplyNone: mayUsePydantic1(scan, subject.file),
  });

  /** A dumped model or a row, with the keys that the code then gives it. */
  const withAssigned = (value: Opaque, type: WireType, place: Place): WireType => {
    const inner = withoutNull(type);
    const { members } = value;
    if (inner.kind !== "shape" || !members) return type;
    const body = inner.body();
    const isAssigned = (name: string): boolean =>
      alternatives(members.get(name) ?? value).some(
        (member) => member.kind !== "function" && (member.kind !== "opaque" || member.parent !== value),
      );
    const assigned = members.keys().filter(isAssigned);
    // An attribute of a model keeps its declared type, but the key of a dictionary may be given anything.
    const changed = assigned.filter((name) => !value.type || !body.fields.some((field) => field.name === name));
    const open = body.open || members.has("update") || members.has("setdefault");
    if (changed.length === 0 && open === body.open) return type;
    const kept = body.fields.filter(({ name }) => !changed.includes(name));
    return shape(place, () => ({
      open,
      fields: [...kept, ...changed.map((name) => ({ name, type: UNKNOWN, optional: true }))],
    }));
  };

  const typeOfCall = (value: Value, place: Place): WireType | undefined => {
    if (!place.file.endsWith(".py")) return undefined;
    if (value.kind === "object" && !value.instanceOf && value.type) {
      // Nothing holds a dictionary to its annotation.
      const names = bodyOf(types.read(value.type.ref, value.type.context)).fields.map(({ name }) => name);
      const fits = names.length === 0 || value.slots.keys().every((key) => names.includes(key));
      return fits ? undefined : types.ofValue({ ...value, type: undefined }, place);
    }
    if (value.kind !== "opaque") return undefined;
    if (value.type) return withAssigned(value, types.read(value.type.ref, value.type.context), place);
    const { call } = value;
    const owner = call?.receiver;
    if (!call || !owner) return undefined;
    if (MAKES_MODEL.test(call.name) && owner.kind === "type") return types.declared(owner.declaration);
    if (!DUMPS_MODEL.test(call.name) || call.named.has("**")) return undefined;
    // The methods of a model are called on what the constructor of its library base returned.
    const made = owner.kind === "opaque" && owner.call?.isNew ? owner.call : undefined;
    const model = made?.node
      ? types.read(typeOfExpression(made.node.callee), made.context)
      : types.ofValue(owner, place);
    const byAlias = call.named.get("by_alias");
    if (byAlias && byAlias.kind !== "literal") return UNKNOWN;
    return withAssigned(value, byAlias?.value ? model : withoutAliases(model), place);
  };

  return {
    library(ref, site) {
      const target = aliasTarget(project, ref.name, site.context);
      const key = `${site.place.file}#${ref.name}`;
      if (target) {
        if (expanding.has(key)) return UNKNOWN;
        expanding.add(key);
        const type = types.read(target.ref, target.context);
        expanding.delete(key);
        return type;
      }
      const name = importedName(project, ref.name, site.context);
      const args = (): WireType[] => ref.args.map((arg) => site.read(arg));
      const known = libraryType(name, args);
      if (known) return known;
      // A name that is not imported is a variable of a function.
      if (project.resolve(ref.name, site.context, "type")?.kind !== "external") return UNKNOWN;
      return ref.args.length > 0 ? generic(name, args(), site.place) : undefined;
    },

    /** `constr(max_length=5)`, `conlist(Item)` and `NewType("Id", int)`. */
    computed(ref, site) {
      const call = ref.kind === "value" && ref.expression.kind === "call" ? ref.expression : undefined;
      const name = simpleName((call && dottedName(call.callee)) ?? "");
      const argumentType = (position: number): WireType => {
        const given = findArgument(call, position);
        return site.read(given && typeOfExpression(given));
      };
      if (name === "NewType") return argumentType(1);
      return /^con(list|set)$/.test(name)
        ? listOf(argumentType(0))
        : name.startsWith("con")
          ? libraryType(name, () => [])
          : undefined;
    },

    members(declaration, subject) {
      const aliased = modelFields(scan, declaration, modelOf(subject));
      // django-ninja sends a field under its alias only where an operation asks for that.
      const isAliasOptional =
        aliased.some(({ name, declaredName }) => name !== declaredName) && inheritsNinjaSchema(subject);
      const fields = isAliasOptional ? aliased.map((field) => ({ ...field, name: field.declaredName })) : aliased;
      const key = keyOf({ file: subject.file.path, line: subject.line });
      const known = models.get(key) ?? new Map<string, ModelField & { owner: TypeDeclaration }>();
      for (const field of fields) known.set(field.declaredName, { ...field, owner: declaration });
      models.set(key, known);
      const isOpen =
        fields.some(({ isUncertain }) => isUncertain) ||
        isAliasOptional ||
        /^(?!ignore$|forbid$)./.test(extraOf(subject) ?? "") ||
        declaration.methods.some(({ annotations }) => annotations.some(({ name }) => name === "model_serializer"));
      return isOpen ? [...fields, UNSEEN_FIELDS] : fields;
    },

    rules(subject) {
      if (!subject) return {};
      if (rewritesInput(hierarchyOf(subject))) return { otherKeys: "read" };
      return extraOf(subject) === "forbid" ? { otherKeys: "refused" } : {};
    },

    literalsCheckedBy: "validator",

    isEmptyBase: (name, context) =>
      EMPTY_BASE.test(importedName(project, name, context)) || isNinjaSchema(name, context),

    declared(declaration, site) {
      const special = declaration.aliased ? undefined : specialClass(scan, declaration, site);
      return special === UNKNOWN ? (rowShape(scan, declaration, site) ?? special) : special;
    },

    value: typeOfCall,

    asInput: renamer("input", inputRule),

    withoutAliases,
  };
}
