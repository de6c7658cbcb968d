import type { Place } from "@x/core/facts";
import type { Context, TypeDeclaration, TypeRef, Value } from "@x/syntax";
import type { Check, FieldRules, ShapeBody, WireType } from "./wire-type.js";

/** One thing that a declaration adds to what is sent. */
export interface Member extends FieldRules {
  /** The wire name. */
  name: string;
  /** Its name in the source, by which a subtype overrides it. Default: `name`. */
  declaredName?: string;
  /** As written in the declaration, type parameters and all. */
  ref?: TypeRef;
  /** In place of `ref`. */
  type?: WireType;
  /** Changes the type that `ref` is read as, such as to narrow it to a validator's values. */
  refine?: (type: WireType) => WireType;
  optional?: boolean;
  /** Its own fields are sent in its place, as with an embedded struct. Fields beside it win over those. */
  inline?: boolean;
  /** It is not sent, and neither is what it overrides. */
  hidden?: boolean;
}

/** Where a type is written. */
export interface TypeSite {
  context: Context;
  place: Place;
  /** Reads another type written there. */
  read(ref: TypeRef | undefined): WireType;
}

/** One language's rules for what its types look like on the wire. The reader does the rest. */
export interface DtoLanguage {
  /** A named type that the project does not declare: a scalar, a collection or a wrapper. Undefined when it is unknown. */
  library(ref: Extract<TypeRef, { kind: "named" }>, site: TypeSite): WireType | undefined;
  /** What `declaration` itself adds to `subject`, which is the same type or inherits from it. */
  members(declaration: TypeDeclaration, subject: TypeDeclaration): Member[];
  /** What holds for `subject` as a whole. It is absent for an inline object type. */
  rules?(subject: TypeDeclaration | undefined): Pick<ShapeBody, "otherKeys" | "isExtensible">;
  /** The bases that it inherits fields from. Default: all. */
  bases?(declaration: TypeDeclaration): TypeRef[];
  /** The types that it declares may be sent in its place. */
  subtypes?(declaration: TypeDeclaration): TypeRef[];
  /** Whether a base that the project does not declare is known to add no field. Any other leaves the DTO open. */
  isEmptyBase(name: string, declaration: TypeDeclaration): boolean;
  /** Takes over a declared type that is not sent as its members. By default an enum is a string. */
  declared?(declaration: TypeDeclaration, site: TypeSite): WireType | undefined;
  /** What refuses a value that a literal type does not list. Default: nothing, since the type is only declared. */
  literalsCheckedBy?: Check;
  /** A `value` or `other` type, such as `typeof schema`. */
  computed?(ref: TypeRef, site: TypeSite): WireType | undefined;
  /** The members of an inline object type. Default: its fields, as written. */
  inlineMembers?(ref: Extract<TypeRef, { kind: "object" }>): Member[];
  /** A type as a request has it, where a declaration is read under other names than it is sent under. */
  asInput?(type: WireType): WireType;
  /** A type as it is sent under its declared names, where it usually has others. */
  withoutAliases?(type: WireType): WireType;
  /** An evaluated value that needs the language's knowledge, such as the result of a library call. */
  value?(value: Value, place: Place): WireType | undefined;
}
