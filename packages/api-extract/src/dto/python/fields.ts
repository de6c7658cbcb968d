import {
  dottedName,
  findAnnotation,
  findArgument,
  simpleName,
  type Context,
  type Expression,
  type Field,
  type TypeDeclaration,
  type TypeRef,
} from "@x/syntax";
import type { Scan } from "../../scan.js";
import type { Member } from "../language.js";
import { limitedTo, valuesOfPattern } from "../patterns.js";
import type { AliasGenerators } from "./aliases.js";
import { expandAnnotation } from "./annotations.js";
import { codeOfField } from "./validators.js";

/** What holds for every field of a model, inherited ones included. */
export interface Model {
  hierarchy: TypeDeclaration[];
  generators: AliasGenerators;
  /** A request may give a field by its declared name as well as by its alias. */
  readsNames: boolean;
  /** Whether a request is checked against its fields just as it arrives. */
  isValidated: boolean;
  /** Pydantic 1 gives `Optional[str]` and `Any` the default `None`. */
  mayImplyNone: boolean;
}

/** A field of a model, whose `name` is the one that it is sent under. */
export interface ModelField extends Member {
  declaredName: string;
  /** The name that it is read under. Absent for one that is only sent. */
  inputName?: string;
  /** Its alias could not be worked out, so it goes by its declared name. */
  isUncertain?: boolean;
}

/** An alias such as `Json = list["Json"]` holds itself. */
const MAX_NESTING = 3;

const calledName = (value: Expression | undefined): string | undefined =>
  value?.kind === "call" ? simpleName(dottedName(value.callee) ?? "") : undefined;
const isLiteral = (value: Expression | undefined, expected: boolean): boolean =>
  value?.kind === "literal" && value.value === expected;

/** Whether `Annotated[...]` anywhere in a type hands the value to a function before it is checked, or as it is sent. */
export function isConvertedBy(scan: Scan, written: TypeRef, context: Context, depth: number = 0): boolean {
  const { ref, metadata, context: home } = expandAnnotation(scan.project, { ref: written, context });
  const converts = ({ expression }: { expression: Expression }): boolean =>
    /^(Before|Wrap|Plain)(Validator|Serializer)$/.test(calledName(expression) ?? "");
  const parts =
    ref.kind === "named" ? ref.args : ref.kind === "nullable" ? [ref.type] : ref.kind === "union" ? ref.types : [];
  return (
    metadata.some(converts) || (depth < MAX_NESTING && parts.some((part) => isConvertedBy(scan, part, home, depth + 1)))
  );
}

function declaredField(scan: Scan, field: Field, owner: TypeDeclaration, model: Model): ModelField[] {
  const { generators } = model;
  const { name, type: ref, value } = field;
  const wrapper = ref?.kind === "named" ? simpleName(ref.name) : "";
  if (!ref || name.startsWith("_") || name === "model_config" || wrapper === "ClassVar") return [];
  if (calledName(value) === "Relationship") return [];
  const { metadata, ref: expanded } = expandAnnotation(scan.project, { ref, context: owner });
  const settings = [...(value ? [{ expression: value, context: owner }] : []), ...metadata].flatMap(
    ({ expression, context }) =>
      expression.kind === "call" && /^([fF]ield|Query)$/.test(calledName(expression) ?? "")
        ? [{ call: expression, context }]
        : [],
  );
  const option = (...keys: (string | number)[]) =>
    settings.flatMap(({ call, context }) => {
      const expression = findArgument(call, ...keys);
      return expression ? [{ expression, context }] : [];
    })[0];
  const alias = (key: string, generate: (name: string) => string | undefined): string | undefined => {
    const given = option(key, "alias");
    if (!given) return generate(name);
    // Of `AliasChoices`, the first is the one that the schema shows.
    if (calledName(given.expression) === "AliasPath") return undefined;
    const first = given.expression.kind === "call" ? findArgument(given.expression, 0) : given.expression;
    return scan.constants.string(first, given.context);
  };
  const [input, output] = [
    alias("validation_alias", generators.input),
    alias("serialization_alias", generators.output),
  ];
  const fallback =
    option("default", "default_factory", 0)?.expression ?? (settings[0]?.call === value ? undefined : value);
  const isPartial = isLiteral(findArgument({ args: owner.baseArguments }, "total"), false) && wrapper !== "Required";
  // `...` is the default that means required.
  const optional =
    (fallback !== undefined && !(fallback.kind === "other" && fallback.children.length === 0)) ||
    isPartial ||
    wrapper === "NotRequired";
  const mayBeNone =
    expanded.kind === "nullable" ||
    (expanded.kind === "named" && /^(Optional|Union|Any)$/.test(simpleName(expanded.name)));
  const choices = option("validation_alias");
  const aliases = (choices?.expression.kind === "call" ? choices.expression.args.slice(1) : []).map(
    ({ value: choice }) => scan.constants.string(choice, owner),
  );
  const isUncertain = [input, output, ...aliases].includes(undefined) || option("**") !== undefined;
  const isRequired = !optional && !isUncertain && !(mayBeNone && model.mayImplyNone && !fallback);
  const code = codeOfField(scan.constants, model.hierarchy, name);
  const pattern = option("pattern", "regex");
  const allowed =
    code.allowed?.values ?? valuesOfPattern(scan.constants.string(pattern?.expression, pattern?.context ?? owner));
  return [
    {
      name: output ?? name,
      inputName: input ?? name,
      declaredName: name,
      ref,
      refine: allowed && limitedTo(allowed, "validator", code.allowed?.ignoresCase),
      optional,
      requiredBy: isRequired && model.isValidated ? "validator" : undefined,
      stopsValidation: !model.isValidated,
      aliases: [...aliases.flatMap((alias) => alias ?? []), ...(model.readsNames && input !== name ? [name] : [])],
      isConverted: code.isConverted || isConvertedBy(scan, ref, owner),
      hidden: isLiteral(option("exclude")?.expression, true),
      isUncertain,
    },
  ];
}

/** What one class of a Pydantic model, dataclass or typed dictionary declares. */
export function modelFields(scan: Scan, declaration: TypeDeclaration, model: Model): ModelField[] {
  const computed = declaration.methods.flatMap((method): ModelField[] => {
    const decorator = findAnnotation(method, "computed_field");
    if (!decorator) return [];
    const alias =
      scan.constants.string(findArgument(decorator, "alias"), declaration) ?? model.generators.output(method.name);
    return [
      {
        name: alias ?? method.name,
        declaredName: method.name,
        ref: method.returnType,
        only: "response",
        isUncertain: alias === undefined,
      },
    ];
  });
  return [...declaration.fields.flatMap((field) => declaredField(scan, field, declaration, model)), ...computed];
}
