// Django REST Framework's serializers, as the shapes that they read and write.
import { memoize } from "@x/core/collections";
import { constructionOf, libraryOf, qualifiedName, stringOf, visit, type TypeValue, type Value } from "@x/syntax";
import { INTEGER, STRING, UNKNOWN, bodyOf, listOf, nullable, shape } from "../../dto/wire-type.js";
import type { ShapeBody, WireField, WireType } from "../../dto/wire-type.js";
import { placeOf } from "../../routes/table.js";
import { fieldType, flag, modelFields } from "./fields.js";
import type { Site } from "./site.js";

const BASES = new Set(["Serializer", "ModelSerializer", "HyperlinkedModelSerializer"]);
const READ_ONLY = new Set(["SerializerMethodField", "ReadOnlyField", "StringRelatedField", "HyperlinkedIdentityField"]);
/** Methods that may add, drop or rename fields, in both directions or in a request only. */
const RESHAPES = ["get_fields", "get_field_names", "get_extra_kwargs", "build_field", "fields"];
const READS_INPUT = ["to_internal_value", "run_validation", "is_valid"];

/** The strings of a list in `Meta`. Undefined unless all are known. */
function namesIn(value: Value | undefined): string[] | undefined {
  if (!value) return [];
  const names = value.kind === "list" && !value.open ? value.items.map(stringOf) : [undefined];
  return names.every((name) => name !== undefined) ? names : undefined;
}

const isNested = (type: WireType): boolean => type.kind === "shape" || ("of" in type && isNested(type.of));

const unchecked = (field: WireField): WireField => ({ ...field, optional: true, requiredBy: undefined });

export class Serializers {
  constructor(private readonly site: Site) {}

  isSerializer(value: Value | undefined): value is TypeValue {
    const bases = value?.kind === "type" ? this.site.classes.libraryBases(value) : [];
    return bases.some((base) => base.name.endsWith("Serializer"));
  }

  readonly shapeOf: (type: TypeValue) => WireType = memoize((type: TypeValue) => {
    const { declaration } = type;
    const naming = { name: declaration.name, qualifiedName: qualifiedName(declaration) };
    return shape(placeOf({ context: declaration, line: declaration.line }), () => this.bodyOf(type), naming);
  });

  /** What a serializer takes with `partial=True`, under the name that schema generators give it. */
  readonly partialShapeOf: (type: TypeValue) => WireType = memoize((type: TypeValue) => {
    const { declaration } = type;
    const partial = (): ShapeBody => {
      const body = bodyOf(this.shapeOf(type));
      return {
        ...body,
        fields: body.fields.map((field) => ({ ...unchecked(field), stopsValidation: isNested(field.type) })),
      };
    };
    return shape(placeOf({ context: declaration, line: declaration.line }), partial, {
      name: `Patched${declaration.name}`,
    });
  });

  /** One page of a list, as the standard paginators send it. */
  readonly pageOf: (type: TypeValue) => WireType = memoize((type: TypeValue) => {
    const { declaration } = type;
    const types = {
      count: INTEGER,
      next: nullable(STRING),
      previous: nullable(STRING),
      results: listOf(this.shapeOf(type)),
    };
    const fields = Object.entries(types).map(([name, sent]) => ({ name, type: sent, optional: false }));
    const place = placeOf({ context: declaration, line: declaration.line });
    return shape(place, () => ({ fields, open: false }), { name: `Paginated${declaration.name}` });
  });

  private declaredField(name: string, value: Value): WireField[] {
    const call = constructionOf(value);
    const nested = value.kind === "object" && this.isSerializer(value.instanceOf) ? value.instanceOf : undefined;
    if (!call) return value.kind === "object" && value.instanceOf ? [{ name, type: UNKNOWN, optional: true }] : [];
    if (call.name === "HiddenField") return [];
    const inner = nested
      ? this.shapeOf(nested)
      : fieldType(this.site, call, { blank: "allow_blank", null: "allow_null" });
    const many = flag(call, "many") === false ? inner : listOf(inner);
    const isReadOnly = READ_ONLY.has(call.name) || flag(call, "read_only") === true;
    const isKnown = nested !== undefined || libraryOf(value) === "rest_framework";
    const isWaived = call.named.has("default") || (call.named.has("required") && flag(call, "required") !== true);
    const isRequired = isKnown && !isWaived && flag(call, "read_only") === false && !isReadOnly;
    return [
      {
        name,
        type: nested && flag(call, "allow_null") !== false ? nullable(many) : many,
        optional: !isRequired && !isReadOnly,
        requiredBy: isRequired ? "validator" : undefined,
        only: isReadOnly ? "response" : flag(call, "write_only") ? "request" : undefined,
      },
    ];
  }

  /** A model's field under what `Meta.extra_kwargs` says of it. */
  private withOptions(field: WireField, extra: Value | undefined): WireField {
    const options = extra?.kind === "object" && !extra.open ? extra.slots.get(field.name) : extra;
    if (!options) return field;
    const keys = options.kind === "object" && !options.open && options !== extra ? options.slots.keys() : undefined;
    const isSet = (key: string): boolean => {
      const value = keys && options.kind === "object" ? options.slots.get(key) : undefined;
      return value?.kind === "literal" && value.value === true;
    };
    if (isSet("read_only")) return { ...field, requiredBy: undefined, only: "response" };
    const only = isSet("write_only") ? "request" : keys?.includes("read_only") ? undefined : field.only;
    const type = !keys || keys.some((key) => /^(allow_|source|choices)/.test(key)) ? nullable() : field.type;
    if (isSet("required")) return { ...field, type, only, optional: false, requiredBy: "validator" };
    return !keys || keys.includes("required") || keys.includes("default")
      ? { ...unchecked(field), type, only }
      : { ...field, type, only };
  }

  /** The fields that `Meta` picks from those declared and those of the model. */
  private picked(meta: TypeValue, declared: WireField[]): ShapeBody {
    const option = (name: string): Value | undefined => this.site.classes.attribute(meta, name);
    const model = option("model");
    const stored = model?.kind === "type" ? modelFields(this.site, model) : { fields: [], open: true };
    const readOnly = namesIn(option("read_only_fields"));
    const made = stored.fields.map((field): WireField => {
      // `depth` nests the related models, which makes them read-only.
      const relaxed = !readOnly || option("depth") ? unchecked(field) : field;
      const given = this.withOptions(relaxed, option("extra_kwargs"));
      return readOnly?.includes(field.name)
        ? { ...given, optional: false, requiredBy: undefined, only: "response" }
        : given;
    });
    const byName = new Map([...made, ...declared].map((field) => [field.name, field]));
    const listed = stringOf(option("fields")) === "__all__" ? [] : namesIn(option("fields"));
    const excluded = namesIn(option("exclude"));
    if (!listed || !excluded) return { fields: [...byName.values()].map(unchecked), open: true };
    if (listed.length > 0)
      return { fields: listed.map((name) => byName.get(name) ?? { name, type: UNKNOWN, optional: true }), open: false };
    return { fields: [...byName.values()].filter(({ name }) => !excluded.includes(name)), open: stored.open };
  }

  private bodyOf(type: TypeValue): ShapeBody {
    const { classes } = this.site;
    const members = classes.members(type);
    const hierarchy = classes.projectClasses(type);
    const bases = classes.libraryBases(type);
    const declared = [...members.values()].flatMap((member) =>
      member.kind === "field" ? this.declaredField(member.name, classes.valueOf(member)) : [],
    );
    const meta = hierarchy.map((owner) => classes.nestedClass(owner, "Meta")).find(Boolean);
    const { fields, open } =
      meta && bases.some(({ name }) => name.includes("Model"))
        ? this.picked(meta, declared)
        : { fields: declared, open: false };
    const isReshaped =
      bases.some((base) => libraryOf(base) !== "rest_framework" || !BASES.has(base.name)) ||
      hierarchy.some(({ declaration }) => declaration.constructors.length > 0) ||
      RESHAPES.some((name) => members.has(name));
    let readsRawInput = false;
    visit(hierarchy, (node) => {
      readsRawInput ||= node.kind === "member" && (node.name === "initial_data" || node.name === "data");
    });
    const isRewritten = isReshaped || READS_INPUT.some((name) => members.has(name));
    const isHyperlinked = bases.some(({ name }) => name.startsWith("Hyperlinked"));
    const isRetyped = isRewritten || members.has("to_representation");
    return {
      fields: fields.map((field) => ({
        ...(isRewritten ? unchecked(field) : field),
        type: isRetyped ? UNKNOWN : field.type,
      })),
      open: open || isReshaped || isHyperlinked || members.has("to_representation"),
      ...((isRewritten || readsRawInput) && { otherKeys: "read" }),
    };
  }
}
