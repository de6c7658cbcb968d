import type { Place } from "@x/core/facts";
import {
  fileOf,
  qualifiedName,
  simpleName,
  type Context,
  type Language,
  type Project,
  type TypeDeclaration,
  type TypeRef,
  type Value,
} from "@x/syntax";
import { placeOf } from "../place.js";
import type { DtoLanguage, Member, TypeSite } from "./language.js";
import { typeOfValue } from "./values.js";
import {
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
  type ShapeBody,
  type WireType,
} from "./wire-type.js";

/** What each type parameter stands for. */
type Bindings = ReadonlyMap<string, WireType>;
type TypedMember = Member & { type: WireType };

const NO_BINDINGS: Bindings = new Map();
/** `Tree<T>` may have a field of `Tree<T[]>`, and so on without end. */
const MAX_GENERIC_DEPTH = 5;

function depthOf(type: WireType): number {
  const parts = "of" in type ? [type.of] : type.kind === "union" ? type.types : type.kind === "shape" ? type.args : [];
  return 1 + Math.max(0, ...parts.map(depthOf));
}

function isSame(a: WireType | undefined, b: WireType): boolean {
  if (a === b || a?.kind !== b.kind) return a === b;
  if ("of" in a && "of" in b) return isSame(a.of, b.of);
  if (a.kind === "scalar") return JSON.stringify(a) === JSON.stringify(b);
  return a.kind === "library" && b.kind === "library" && a.name === b.name;
}

/** Whether the grammar gave up between a type's first line and the next type, so that fields may be missing from the tree. */
function hasSyntaxError({ file, line, owner }: TypeDeclaration): boolean {
  if (file.errorLines.length === 0) return false;
  const next = file.types.find((type) => type.owner === owner && type.line > line);
  return file.errorLines.some((errorLine) => errorLine >= line && errorLine < (next?.line ?? Infinity));
}

/** The fields that members come to, once overrides, hiding and inlining have had their effect. */
function bodyOfMembers(members: TypedMember[], open: boolean): ShapeBody {
  const final = new Map(members.map((member) => [member.declaredName ?? member.name, member]));
  const sent = [...final.values()].filter(({ hidden }) => !hidden);
  const direct = new Set(sent.flatMap(({ name, inline }) => (inline ? [] : [name])));
  const bodies = sent.map(({ name, type, optional = false, inline, ...member }): ShapeBody => {
    const { requiredBy, aliases, only, stopsValidation, isConverted } = member;
    const rules = { requiredBy, aliases, only, stopsValidation, isConverted };
    if (!inline) return { fields: [{ name, type, optional, ...rules }], open: false };
    const inner = bodyOf(type);
    return { ...inner, fields: inner.fields.filter((field) => !direct.has(field.name)) };
  });
  return mergeBodies([...bodies, { fields: [], open }]);
}

/** Turns the types of any language into wire types: aliases, generics, inheritance and nesting. */
export class TypeReader {
  readonly languages = new Map<Language, DtoLanguage>();
  private readonly instances = new Map<TypeDeclaration, { args: WireType[]; type: WireType }[]>();

  constructor(private readonly project: Project) {}

  /** A type as it is written in `context`. */
  read(ref: TypeRef | undefined, context: Context, bindings: Bindings = NO_BINDINGS): WireType {
    if (!ref) return UNKNOWN;
    const site = this.siteOf(this.project.originOf(ref, context), bindings);
    const language = this.languageAt(context);
    switch (ref.kind) {
      case "named":
        return bindings.get(ref.name) ?? this.named(ref, site);
      case "array":
        return ref.element.kind === "named" && ref.element.name === "byte"
          ? formatted("byte")
          : listOf(site.read(ref.element));
      case "nullable":
        return nullable(site.read(ref.type));
      case "map":
        return mapOf(site.read(ref.value));
      case "union":
        return unionOf(ref.types.map((type) => site.read(type)));
      case "tuple":
        return listOf(unionOf(ref.types.map((type) => site.read(type))));
      case "intersection":
        return shape(site.place, () => mergeBodies(ref.types.map((type) => bodyOf(site.read(type)))));
      case "object": {
        const members = (): Member[] =>
          language?.inlineMembers?.(ref) ??
          ref.fields.map(({ name, type, optional }) => ({ name, ref: type, optional }));
        const place = { ...site.place, line: ref.fields[0]?.line ?? site.place.line };
        return shape(place, () => ({
          ...bodyOfMembers(this.typed(members(), site), ref.open),
          ...language?.rules?.(undefined),
        }));
      }
      case "literal":
        return ref.value === null || ref.value === undefined
          ? nullable()
          : enumOf([ref.value], { checkedBy: language?.literalsCheckedBy });
      default:
        return language?.computed?.(ref, site) ?? UNKNOWN;
    }
  }

  /** A type that the project declares, with these type arguments. */
  declared(declaration: TypeDeclaration, given: WireType[] = []): WireType {
    const args = given.slice(0, declaration.typeParameters.length);
    if (args.some((arg) => depthOf(arg) > MAX_GENERIC_DEPTH)) return UNKNOWN;
    const known = this.instances.get(declaration) ?? [];
    const found = known.find(
      (instance) => instance.args.length === args.length && args.every((arg, at) => isSame(instance.args[at], arg)),
    );
    if (found) return found.type;
    // An alias that needs itself finds it unknown.
    const instance = { args, type: UNKNOWN };
    this.instances.set(declaration, [...known, instance]);
    return (instance.type = this.instantiate(declaration, args));
  }

  /** The type of an evaluated value: its declared type, or else what its literal shows. */
  ofValue(value: Value | undefined, place: Place): WireType {
    return value ? typeOfValue(this, value, place) : UNKNOWN;
  }

  private languageAt(context: Context): DtoLanguage | undefined {
    return this.languages.get(fileOf(context).language);
  }

  private siteOf(context: Context, bindings: Bindings): TypeSite {
    const place = placeOf({ context, line: context.kind === "file" ? 1 : context.line });
    return { context, place, read: (ref) => this.read(ref, context, bindings) };
  }

  private typed(members: Member[], site: TypeSite): TypedMember[] {
    return members.map((member) => {
      const type = member.type ?? (member.hidden ? UNKNOWN : site.read(member.ref));
      return { ...member, type: member.refine?.(type) ?? type };
    });
  }

  private named(ref: Extract<TypeRef, { kind: "named" }>, site: TypeSite): WireType {
    const { context, place } = site;
    const owners = context.kind === "file" ? [] : [context, context.owner];
    if (owners.some((owner) => owner?.typeParameters.includes(ref.name))) return UNKNOWN;
    const declaration = this.project.resolveType(ref, context);
    if (declaration)
      return this.declared(
        declaration,
        ref.args.map((arg) => site.read(arg)),
      );
    return this.languageAt(context)?.library(ref, site) ?? { kind: "library", name: simpleName(ref.name), place };
  }

  private bind(declaration: TypeDeclaration, args: WireType[]): Bindings {
    return new Map(declaration.typeParameters.map((name, index) => [name, args[index] ?? UNKNOWN]));
  }

  private instantiate(declaration: TypeDeclaration, args: WireType[]): WireType {
    const site = this.siteOf(declaration, this.bind(declaration, args));
    const naming = { name: declaration.name, qualifiedName: qualifiedName(declaration), args };
    const special = this.languageAt(declaration)?.declared?.(declaration, site);
    if (special) return special;
    if (declaration.kind === "enum") return STRING;
    if (declaration.aliased) {
      const target = site.read(declaration.aliased);
      return target.kind === "shape" && target.name === undefined ? shape(site.place, target.body, naming) : target;
    }
    const body = (): ShapeBody => {
      const { members, open } = this.inherited(declaration, args, [declaration]);
      const rules = this.languageAt(declaration)?.rules?.(declaration);
      return mergeBodies([bodyOfMembers(members, open), { fields: [], open, ...rules }]);
    };
    const subtypes = this.languageAt(declaration)?.subtypes?.(declaration) ?? [];
    return { ...shape(site.place, body, naming), subtypes: () => subtypes.map((ref) => site.read(ref)) };
  }

  /** The members of a type and its bases, bases first. `line` leads from the subject to this type. */
  private inherited(
    declaration: TypeDeclaration,
    args: WireType[],
    line: TypeDeclaration[],
  ): { members: TypedMember[]; open: boolean } {
    const language = this.languageAt(declaration);
    const parts = declaration.modifiers.includes("partial")
      ? this.project
          .ancestors(declaration)
          .flatMap((ancestor) => (ancestor.declaration.name === declaration.name ? [ancestor.declaration] : []))
      : [declaration];
    const fromBases: TypedMember[] = [];
    const declared: TypedMember[] = [];
    let open = parts.some(hasSyntaxError);
    for (const part of parts) {
      const site = this.siteOf(part, this.bind(part, args));
      // The superclass comes first in the source, and wins over interfaces.
      for (const ref of (language?.bases?.(part) ?? part.bases).toReversed()) {
        const base = this.project.resolveType(ref, part);
        if (base && line.includes(base)) continue;
        if (base && !base.aliased) {
          const baseArgs = ref.kind === "named" ? ref.args.map((arg) => site.read(arg)) : [];
          const found = this.inherited(base, baseArgs, [...line, base]);
          fromBases.push(...found.members);
          open ||= found.open;
        } else if (base || ref.kind !== "named" || !language?.isEmptyBase(simpleName(ref.name), part)) {
          const found = bodyOf(site.read(ref));
          fromBases.push(...found.fields);
          open ||= found.open;
        }
      }
      declared.push(...this.typed(language?.members(part, line[0] ?? part) ?? [], site));
    }
    return { members: [...fromBases, ...declared], open };
  }
}
