// Python's enumerations, Django's choices among them.
import type { PythonClasses, TypeValue, Value } from "@x/syntax";
import { textOf } from "./values.js";

export interface EnumMember {
  name: string;
  value: Value;
}

/** With one of these as a base, a member is its value. */
const VALUE_BASES = new Set(["str", "int", "StrEnum", "IntEnum", "TextChoices", "IntegerChoices"]);

/** The members of an enumeration, less the aliases. Undefined for any other class. */
export function enumMembers(classes: PythonClasses, type: TypeValue): EnumMember[] | undefined {
  const bases = classes.libraryBases(type);
  const isChoices = bases.some(({ name }) => name === "TextChoices" || name === "IntegerChoices");
  if (!isChoices && !bases.some(({ module }) => module === "enum")) return undefined;
  const members = [...classes.members(type).values()]
    .filter((member) => member.kind === "field" && member.field.value && !member.name.startsWith("_"))
    .map((member) => {
      const value = classes.valueOf(member);
      // A choice is its value and then its label.
      return { name: member.name, value: isChoices && value.kind === "list" ? (value.items[0] ?? value) : value };
    });
  const first = (value: Value): number => members.findIndex((other) => textOf(other.value) === textOf(value));
  return members.filter(({ value }, index) => textOf(value) === undefined || first(value) === index);
}

export function membersAreValues(classes: PythonClasses, type: TypeValue): boolean {
  return classes.libraryBases(type).some(({ name }) => VALUE_BASES.has(name));
}

export function allKnown(values: (string | undefined)[]): string[] | undefined {
  return values.length > 0 && values.every((value) => value !== undefined) ? values : undefined;
}
