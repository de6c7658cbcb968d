// The fields of Django's models and of Django REST Framework's serializers, as they are sent.
import { argumentOf, constructionOf, libraryOf, withDefaults, type Call, type TypeValue, type Value } from "@x/syntax";
import {
  BOOLEAN,
  INTEGER,
  NUMBER,
  STRING,
  UNKNOWN,
  enumOf,
  formatted,
  listOf,
  mapOf,
  nullable,
} from "../../dto/wire-type.js";
import type { Literal, WireField, WireType } from "../../dto/wire-type.js";
import type { Site } from "./site.js";

/** By the name of the class, less `Field`. The two libraries share most. */
const TYPES = new Map<string, WireType>([
  ...["Char", "Text", "Slug", "Regex", "GenericIPAddress", "IPAddress", "StringRelated"].map(
    (name) => [name, STRING] as const,
  ),
  ...["Auto", "BigAuto", "SmallAuto", "Integer", "BigInteger", "SmallInteger"].map((name) => [name, INTEGER] as const),
  ...["PositiveInteger", "PositiveBigInteger", "PositiveSmallInteger"].map((name) => [name, INTEGER] as const),
  ["Float", NUMBER],
  ["Boolean", BOOLEAN],
  ["Email", formatted("email")],
  ["URL", formatted("uri")],
  ["UUID", formatted("uuid")],
  ["Date", formatted("date")],
  ["DateTime", formatted("date-time")],
  ["Time", formatted("time")],
  ["List", listOf()],
  ["ManyToMany", listOf()],
  ["Dict", mapOf()],
]);

/** Undefined when the option is known only at run time. */
export function flag(call: Call, name: string): boolean | undefined {
  const given = argumentOf(call, name);
  const value = given && withDefaults(given);
  if (!value) return call.named.has("**") ? undefined : false;
  return value.kind === "literal" ? Boolean(value.value) : undefined;
}

/** The stored values of `choices`: a list of values or of pairs, or the `choices` of an enumeration. */
function choicesOf(site: Site, choices: Value | undefined): Literal[] | undefined {
  const type = choices?.kind === "opaque" && choices.name === "choices" ? choices.parent : choices;
  const members = type?.kind === "type" ? [...site.classes.members(type).values()] : undefined;
  const items = members
    ? members
        .filter(({ kind, name }) => kind === "field" && !name.startsWith("_"))
        .map((member) => site.classes.valueOf(member))
    : choices?.kind === "list" && !choices.open
      ? choices.items
      : [];
  // A pair whose second part is a list is a named group of choices.
  const values = items.map((item) => (item.kind === "list" && item.items[1]?.kind !== "list" ? item.items[0] : item));
  const literals = values.flatMap((value) => (value?.kind === "literal" ? (value.value ?? []) : []));
  return literals.length > 0 && literals.length === values.length ? literals : undefined;
}

/** `blank` and `null` are the names under which the field's library gives those options. */
export function fieldType(site: Site, call: Call, options: { blank: string; null: string }): WireType {
  const plain = call.isNew ? UNKNOWN : (TYPES.get(call.name.replace(/Field$/, "")) ?? UNKNOWN);
  const isSingle = !call.isNew && call.name !== "MultipleChoiceField";
  const choices = isSingle
    ? choicesOf(site, argumentOf(call, "choices", call.name === "ChoiceField" ? 0 : undefined))
    : undefined;
  const blank = flag(call, options.blank) !== false && choices?.every((value) => typeof value === "string") ? [""] : [];
  const type = choices ? enumOf([...choices, ...blank], { checkedBy: "validator" }) : plain;
  return flag(call, options.null) === false ? type : nullable(type);
}

function modelField(site: Site, name: string, call: Call): WireField {
  const isReadOnly =
    /^(\w*Auto|Generated)Field$/.test(call.name) ||
    flag(call, "auto_now") !== false ||
    flag(call, "auto_now_add") !== false ||
    (call.named.has("editable") && flag(call, "editable") !== true) ||
    call.named.has("through");
  const hasDefault = call.named.has("default") || call.named.has("db_default");
  const optional = hasDefault || call.isNew || flag(call, "blank") !== false || flag(call, "null") !== false;
  return {
    name,
    type: fieldType(site, call, { blank: "blank", null: "null" }),
    optional: optional && !isReadOnly,
    requiredBy: optional || isReadOnly ? undefined : "validator",
    only: isReadOnly ? "response" : undefined,
  };
}

/** The fields that a `ModelSerializer` makes of a model. It is `open` when the model has fields that are not seen. */
export function modelFields(site: Site, model: TypeValue): { fields: WireField[]; open: boolean } {
  const { classes } = site;
  const made = [...classes.members(model).values()].flatMap((member) => {
    const value = member.kind === "field" ? classes.valueOf(member) : undefined;
    const call = constructionOf(value);
    return call && /(Field|ForeignKey)$/.test(call.name) && call.name !== "GenericForeignKey"
      ? [{ name: member.name, call }]
      : [];
  });
  const key: WireField[] = made.some(({ call }) => flag(call, "primary_key"))
    ? []
    : [{ name: "id", type: INTEGER, optional: false, only: "response" }];
  return {
    fields: [...key, ...made.map(({ name, call }) => modelField(site, name, call))],
    open: classes.libraryBases(model).some((base) => libraryOf(base) !== "django" || base.name !== "Model"),
  };
}
