// Schemas that are built by chains of calls: zod, Joi, Yup, Valibot and TypeBox.
import { alternatives, callChain, stringOf, type Call, type Value } from "@x/syntax";
import { placeOf } from "../../place.js";
import { omitFields, pickFields, withOptional } from "../reshape.js";
import {
  BOOLEAN,
  EMPTY,
  INTEGER,
  NUMBER,
  STRING,
  UNKNOWN,
  bodyOf,
  enumOf,
  formatted,
  listOf,
  mapOf,
  mergeBodies,
  nullable,
  shape,
  unionOf,
  withoutNull,
} from "../wire-type.js";
import type { Literal, Shape, ShapeBody, WireField, WireType } from "../wire-type.js";

/** A schema's type, and whether a field that has it may be absent. */
interface Schema {
  type: WireType;
  optional: boolean;
  hasDefault?: boolean;
  /** A call in its chain is not understood, or lets through what the type would refuse. */
  isLenient?: boolean;
}

/** The calls that only narrow what a schema takes, or describe it. */
const ONLY_NARROWS =
  /^(min|max|length|regex|pattern|matches|email|url|uri|uuid|guid|cuid2?|datetime|date|iso|isodate|alphanum|positive|negative|non(negative|positive|empty)|gte?|lte?|greater|less|finite|(super)?refine|check|test|transform|trim|describe|description|meta|openapi|label|messages?|example|brand|readonly|(starts|ends)with|includes|strip|(safe)?parse(async)?|validate\w*)$/;

const mayBeAbsent = ({ isLenient, optional, type }: Schema): boolean =>
  isLenient === true || optional || type.kind === "empty";

function fieldOf(name: string, { type, optional, isLenient }: Schema): WireField {
  const isRequired = !optional && !isLenient && type.kind !== "empty" && withoutNull(type).kind !== "unknown";
  return { name, type, optional, requiredBy: isRequired ? "validator" : undefined, isConverted: isLenient };
}

export interface BuilderHooks {
  /** Runs the function given to `z.lazy`. */
  call(callback: Value): Value | undefined;
  /** The name of a schema that a variable holds. */
  naming(value: Value): Partial<Shape> | undefined;
  /** The values of a list or an enum. */
  literals(value: Value | undefined): Literal[] | undefined;
}

const LIBRARY =
  /^(zod(\/.*)?|nestjs-zod\/z|@hono\/zod-openapi|(@hapi\/)?joi|celebrate|yup|valibot|(@sinclair\/)?typebox|@fastify\/type-provider-typebox)$/;
/** In these, a field is optional until it is marked `required()`. */
const OPTIONAL_BY_DEFAULT = /joi|celebrate|yup/;
const MAX_DEPTH = 24;

const FORMATS = new Map<string, WireType>([
  ["email", formatted("email")],
  ["uuid", formatted("uuid")],
  ["url", formatted("uri")],
  ["datetime", formatted("date-time")],
]);

const SCALARS: [RegExp, WireType][] = [
  [/^(string|uuidv\d|guid|cuid2?|ulid|nanoid|date|time|enum|nativeenum|picklist|ipv[46]|base64|binary)$/, STRING],
  [/^number$/, NUMBER],
  [/^(int(eger|32|64)?|bigint)$/, INTEGER],
  [/^bool(ean)?$/, BOOLEAN],
  [/^(void|undefined|never)$/, EMPTY],
];

export function isSchema(value: Value): boolean {
  return (
    value.kind === "opaque" &&
    value.call !== undefined &&
    LIBRARY.test(value.module ?? "") &&
    !value.path.startsWith("celebrate")
  );
}

function keysIn(args: Value[]): string[] {
  return args.flatMap((arg) =>
    arg.kind === "object" ? arg.slots.keys() : arg.kind === "list" ? keysIn(arg.items) : (stringOf(arg) ?? []),
  );
}

function areListed(keys: Value[]): boolean {
  return keys.every((key) => (key.kind === "object" || key.kind === "list" ? !key.open : key.kind === "literal"));
}

export class SchemaBuilders {
  private readonly known = new WeakMap<Value, Schema>();
  private depth = 0;

  constructor(private readonly hooks: BuilderHooks) {}

  typeOf(value: Value | undefined): WireType {
    return this.schemaOf(value).type;
  }

  private schemaOf(value: Value | undefined): Schema {
    const unknown = { type: UNKNOWN, optional: false };
    if (value?.kind === "choice")
      return {
        type: unionOf(alternatives(value).map((option) => this.typeOf(option))),
        optional: false,
        isLenient: true,
      };
    if (value?.kind !== "opaque" || this.depth > MAX_DEPTH) return unknown;
    // `user.shape.email`.
    const owner =
      !value.call &&
      value.parent?.kind === "opaque" &&
      /^(shape|properties)$/.test(value.parent.name) &&
      value.parent.parent;
    if (owner) {
      const field = bodyOf(this.typeOf(owner)).fields.find(({ name }) => name === value.name);
      return field ? { ...field, isLenient: field.isConverted } : unknown;
    }
    if (!value.call || !isSchema(value)) return unknown;
    const cached = this.known.get(value);
    if (cached) return cached;

    this.depth++;
    const { receiver } = value.call;
    const built =
      callChain(receiver).length > 0
        ? this.refine(this.schemaOf(receiver), value.call)
        : this.start(value.call, value.module ?? "");
    this.depth--;
    const naming = built.type.kind === "shape" && this.hooks.naming(value);
    const schema = naming ? { ...built, type: { ...built.type, ...naming } as WireType } : built;
    this.known.set(value, schema);
    return schema;
  }

  private fieldsOf(fields: Value | undefined): ShapeBody {
    if (fields?.kind === "opaque") return bodyOf(this.typeOf(fields.name === "shape" ? fields.parent : fields));
    if (fields?.kind !== "object") return { fields: [], open: true };
    const listed = fields.slots.keys().map((name) => fieldOf(name, this.schemaOf(fields.slots.get(name))));
    const spread = fields.spreads?.map((source) => this.fieldsOf(source)) ?? [];
    return mergeBodies([...spread, { fields: listed, open: fields.open && spread.length === 0 }]);
  }

  /** The first call of a chain, such as `z.object({...})`. */
  private start(call: Call, library: string): Schema {
    const name = call.name.toLowerCase();
    const [first, second] = call.args;
    const options = (list: Value | undefined): WireType[] =>
      (list?.kind === "list" ? list.items : call.args).map((item) => this.typeOf(item));
    // `z.coerce.string()` takes anything, and TypeBox and JSON Schema fill in a `default`.
    const isLenient =
      (call.callee.kind === "opaque" && call.callee.path.includes("coerce.")) ||
      call.args.some(
        (arg, index) =>
          index === call.args.length - 1 && name !== "object" && arg.kind === "object" && arg.slots.has("default"),
      );
    const schema = (type: WireType): Schema => ({ type, optional: OPTIONAL_BY_DEFAULT.test(library), isLenient });
    const values = /^(enum|nativeenum|picklist|literal)$/.test(name)
      ? this.hooks.literals(first?.kind === "literal" ? { kind: "list", items: [first], open: false } : first)
      : undefined;
    if (values && values.length > 0) return schema(enumOf(values, { checkedBy: "validator" }));
    const scalar = FORMATS.get(name) ?? SCALARS.find(([pattern]) => pattern.test(name))?.[1];
    if (scalar) return schema(scalar);
    if (/^(strict|loose)?object$/.test(name))
      return schema(
        shape(placeOf(call), () =>
          mergeBodies([
            this.fieldsOf(first),
            // What is declared with a schema's type need not have been through it.
            {
              fields: [],
              isExtensible: true,
              open: name === "looseobject",
              otherKeys: name === "strictobject" ? "refused" : undefined,
            },
          ]),
        ),
      );
    if (/^(array|set)$/.test(name)) return schema(listOf(this.typeOf(first)));
    if (/^(record|map)$/.test(name)) return schema(mapOf(this.typeOf(second ?? first)));
    if (/^(union|alternatives)$/.test(name)) {
      const members = (first?.kind === "list" ? first.items : call.args).map((item) => this.schemaOf(item));
      return { ...schema(unionOf(options(first))), isLenient: isLenient || members.some(mayBeAbsent) };
    }
    if (/^(discriminatedunion|variant)$/.test(name)) return schema(unionOf(options(second)));
    if (/^(intersect(ion)?|composite)$/.test(name))
      return schema(shape(placeOf(call), () => mergeBodies(options(first).map(bodyOf))));
    if (name === "tuple") return schema(listOf(unionOf(options(first))));
    if (name === "null") return schema(nullable());
    if (name === "literal") return schema(STRING);
    if (name === "lazy" && first) return this.schemaOf(this.hooks.call(first));
    if (name === "preprocess") {
      const inner = this.schemaOf(second);
      const { type } = inner;
      const read =
        type.kind === "shape" ? { ...type, body: (): ShapeBody => ({ ...type.body(), otherKeys: "read" }) } : type;
      return { ...inner, type: read, isLenient: true };
    }
    // `Type.Optional(x)` and `v.partial(x)` are methods written as functions.
    return first && isSchema(first)
      ? this.refine(this.schemaOf(first), { ...call, args: call.args.slice(1) })
      : schema(UNKNOWN);
  }

  /** A later call of a chain. One that only constrains values changes nothing. */
  private refine(schema: Schema, call: Call): Schema {
    const { type } = schema;
    const { args } = call;
    const [first] = args;
    const reshape = (body: () => ShapeBody): Schema => ({ ...schema, type: shape(placeOf(call), body) });
    const isJoiLike = OPTIONAL_BY_DEFAULT.test(call.callee.kind === "opaque" ? (call.callee.module ?? "") : "");
    switch (call.name.toLowerCase()) {
      case "optional":
      case "notrequired":
        return { ...schema, optional: true };
      case "default":
        return { ...schema, optional: true, hasDefault: true };
      case "nullable":
        return { ...schema, type: nullable(type) };
      case "nullish":
        return { ...schema, type: nullable(type), optional: true };
      case "required":
      case "exist":
      case "defined":
        return isJoiLike
          ? { ...schema, optional: schema.hasDefault === true }
          : reshape(() => withOptional(bodyOf(type), false, keysIn(args)));
      case "deeppartial":
        return reshape(() => ({ ...withOptional(bodyOf(type), true), otherKeys: "read" }));
      case "partial":
        return reshape(() => withOptional(bodyOf(type), true, areListed(args) ? keysIn(args) : []));
      case "pick":
        return reshape(() => ({ ...pickFields(bodyOf(type), keysIn(args)), open: !areListed(args) }));
      case "omit":
        // With keys that cannot be read, any field may be gone.
        return reshape(() =>
          areListed(args) ? omitFields(bodyOf(type), keysIn(args)) : withOptional(bodyOf(type), true),
        );
      // Each of these lets a request leave out a field, or give it another name.
      case "rename":
      case "from":
      case "camelcase":
      case "fork":
      case "when":
      case "prefs":
      case "preferences":
        return type.kind === "shape"
          ? { ...reshape(() => ({ ...bodyOf(type), otherKeys: "read", open: true })), isLenient: true }
          : { ...schema, isLenient: true };
      case "keys":
      case "shape": {
        // A bare `Joi.object()` takes any key, until it is given some.
        const isBare = call.receiver?.kind === "opaque" && call.receiver.call?.args.length === 0;
        return reshape(() => mergeBodies([...(isBare ? [] : [bodyOf(type)]), this.fieldsOf(first)]));
      }
      case "extend":
      case "safeextend":
      case "append":
      case "merge":
      case "concat":
        return type.kind === "shape" ? reshape(() => mergeBodies([bodyOf(type), this.fieldsOf(first)])) : schema;
      case "and":
        return isJoiLike ? schema : reshape(() => mergeBodies([bodyOf(type), this.fieldsOf(first)]));
      case "or":
        return isJoiLike
          ? schema
          : {
              ...schema,
              type: unionOf([type, this.typeOf(first)]),
              isLenient: schema.isLenient || mayBeAbsent(this.schemaOf(first)),
            };
      case "passthrough":
      case "loose":
      case "catchall":
      case "unknown":
        return reshape(() => ({ ...bodyOf(type), open: true }));
      case "array":
        return { ...schema, type: listOf(type), optional: false };
      case "strict":
        return type.kind === "shape" && !isJoiLike
          ? reshape(() => ({ ...bodyOf(type), otherKeys: "refused" }))
          : schema;
      case "valid":
      case "oneof": {
        const values = this.hooks.literals(first?.kind === "list" ? first : { kind: "list", items: args, open: false });
        const earlier = type.kind === "scalar" ? (type.values ?? []) : [];
        return values && type.kind === "scalar"
          ? { ...schema, type: enumOf([...earlier, ...values], { checkedBy: "validator" }, type) }
          : { ...schema, isLenient: true };
      }
      case "items":
      case "of":
        return { ...schema, type: listOf(this.typeOf(first)) };
      case "int":
      case "integer":
        return { ...schema, type: INTEGER };
      default: {
        const name = call.name.toLowerCase();
        const refined = (type === STRING && FORMATS.get(name)) || type;
        return { ...schema, type: refined, isLenient: schema.isLenient || !ONLY_NARROWS.test(name) };
      }
    }
  }
}
