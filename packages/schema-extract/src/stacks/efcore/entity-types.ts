// EF Core's model of one DbContext, as conventions, attributes and fluent calls build it up.
import {
  findAnnotation,
  findArgument,
  simpleName,
  type Annotation,
  type Context,
  type Evaluator,
  type SourceFile,
  type TypeDeclaration,
  type TypeRef,
} from "@x/syntax";
import type { Place } from "@x/core/facts";
import { placeOf, stringsOf } from "../../source/values.js";
import type { Mapping, Name } from "../../models/mapping.js";
import { libraryBase, lineageOf, membersOf, nameOf, type ClassKey, type Member } from "./classes.js";
import { IDENTITY_TYPES } from "./identity.js";

export interface PropertySettings {
  column?: Name;
  type?: string;
  isRequired?: boolean;
  isRowVersion?: boolean;
  isConverted?: boolean;
  place: Place;
}

export interface IndexSettings {
  properties: string[];
  name?: string;
  unique: boolean;
  isAlternateKey?: boolean;
  place: Place;
}

export interface EntityType {
  name: string;
  declaration?: TypeDeclaration;
  /** The class and its base classes. */
  lineage: TypeDeclaration[];
  place: Place;
  members: Member[];
  /** Properties that are configured, and those with no member behind them. */
  properties: Map<string, PropertySettings>;
  ignored: Set<string>;
  /** The owned and complex values that it holds, by member. */
  owned: Map<string, EntityType>;
  indexes: IndexSettings[];
  gaps: { reason: string; place: Place }[];
  setName?: string;
  tableName?: Name;
  schema?: string;
  storage: "table" | "view" | "none" | "json";
  key?: string[];
  strategy?: "tph" | "tpt" | "tpc";
  /** Null when it is turned off. */
  discriminator?: string | null;
  /** The entity type that it derives from. Null when that is turned off. */
  base?: EntityType | null;
  ownership?: { owner: EntityType; member: string; isList: boolean; foreignKey?: string[] };
  isJoin?: boolean;
}

/** One side of a relationship. `member` is that side's navigation to the other. */
export interface End {
  entity: EntityType;
  member?: string;
  /** Whether this side has many of the other. */
  hasMany: boolean;
}

export interface Relationship {
  ends: [End, End];
  /** Which end holds the key of a one-to-one relationship. */
  dependent?: End;
  foreignKey?: string[];
  principalKey?: string[];
  isRequired?: boolean;
  /** What a key with no property is named after, when there is no navigation. */
  keyStem?: string;
  join?: EntityType;
  /** Whether it leads from a join entity to one of the two that are joined. */
  isJoinLink?: boolean;
  place: Place;
}

export function newEntityType(name: string, place: Place): EntityType {
  return {
    name,
    place,
    lineage: [],
    members: [],
    properties: new Map(),
    ignored: new Set(),
    owned: new Map(),
    indexes: [],
    gaps: [],
    storage: "table",
  };
}

export function settingsOf(entity: EntityType, name: string, place: Place): PropertySettings {
  const settings = entity.properties.get(name) ?? { place };
  entity.properties.set(name, settings);
  entity.ignored.delete(name);
  return settings;
}

export class ContextModel {
  readonly entities = new Map<ClassKey, EntityType>();
  readonly relationships: Relationship[] = [];
  readonly ignoredClasses = new Set<ClassKey>();
  /** Classes that a value converter stores in one column. */
  readonly convertedClasses = new Set<ClassKey>();
  readonly ownedClasses = new Set<ClassKey>();
  /** Whether a file's reference types are required unless marked with `?`. */
  hasNullableTypes: (file: SourceFile) => boolean = () => false;
  defaultSchema: string | undefined;
  /** Turns a conventional name into the database's. */
  rewrite: (name: string) => string = String;
  /** Why any name may be other than it seems. */
  tableGuess: string | undefined;
  columnGuess: string | undefined;

  constructor(
    readonly evaluator: Evaluator,
    readonly mapping: Mapping,
  ) {}

  classOf(type: TypeRef | undefined, context: Context): ClassKey | undefined {
    return (
      type &&
      (this.evaluator.project.resolveType(type, context) ?? (type.kind === "named" ? simpleName(type.name) : undefined))
    );
  }

  /** The strings among an attribute's unnamed arguments. */
  texts(annotation: Annotation | undefined, context: Context | undefined): string[] {
    const args = annotation?.args.filter(({ name }) => name === undefined) ?? [];
    return args.flatMap(({ value }) => (context && stringsOf(this.evaluator.evaluate(value, context))) ?? []);
  }

  private attributeName(annotation: Annotation | undefined, context: Context, fallback: string): Name | undefined {
    const given = findArgument(annotation, 0, "name");
    const text = this.evaluator.string(given, context);
    if (!annotation || !given) return undefined;
    return text === undefined
      ? this.mapping.guess(fallback, "it is a constant from outside the project", placeOf(context, annotation.line))
      : { text };
  }

  /** The entity type of a class, which is added to the model if it is new. */
  entity(key: ClassKey, place: Place): EntityType {
    const entity = this.entities.get(key) ?? this.describe(key, place);
    this.entities.set(key, entity);
    this.ignoredClasses.delete(key);
    return entity;
  }

  /** An owned type is a type of its own wherever it is used. */
  addOwned(owner: EntityType, member: string, key: ClassKey, isList: boolean, place: Place): EntityType {
    const owned = owner.owned.get(member) ?? { ...this.describe(key, place), ownership: { owner, member, isList } };
    owner.owned.set(member, owned);
    return owned;
  }

  private describe(key: ClassKey, usedAt: Place): EntityType {
    const { project } = this.evaluator;
    const declaration = typeof key === "string" ? undefined : key;
    const place = declaration ? placeOf(declaration, declaration.line) : usedAt;
    const entity = {
      ...newEntityType(nameOf(key), place),
      declaration,
      lineage: declaration ? lineageOf(project, declaration) : [],
    };
    const base = declaration ? libraryBase(project, declaration)?.name : nameOf(key);
    const inherited = base === undefined || base === "object" ? [] : IDENTITY_TYPES.get(base)?.properties;
    if (!inherited) entity.gaps.push({ reason: `the class ${base} is not in the project`, place });
    const written = declaration ? membersOf(project, declaration) : [];
    const library = (inherited ?? []).filter((name) => !written.some((member) => member.name === name));
    entity.members = [
      ...library.map((name) => ({ name, annotations: [], isVisible: true, isWritable: true, isList: false, place })),
      ...written,
    ];
    for (const part of entity.lineage) {
      if (part.file.errorLines.length > 0)
        entity.gaps.push({ reason: `the file of ${part.name} has a syntax error`, place: placeOf(part, part.line) });
    }
    this.applyClassAttributes(entity);
    for (const member of written) this.applyMemberAttributes(entity, member);
    return entity;
  }

  private applyClassAttributes(entity: EntityType): void {
    for (const part of entity.lineage) {
      const table = part.name === entity.name ? findAnnotation(part, "Table") : undefined;
      entity.tableName ??= this.attributeName(table, part, entity.name);
      entity.schema ??= this.evaluator.string(findArgument(table, "Schema"), part);
      if (findAnnotation(part, "Keyless")) entity.key = [];
      if (findAnnotation(part, "PrimaryKey")) entity.key ??= this.texts(findAnnotation(part, "PrimaryKey"), part);
      for (const index of part.annotations.filter((annotation) =>
        findAnnotation({ annotations: [annotation] }, "Index"),
      )) {
        const unique = findArgument(index, "IsUnique");
        const name = this.evaluator.string(findArgument(index, "Name"), part);
        entity.indexes.push({
          properties: this.texts(index, part),
          name,
          unique: unique?.kind === "literal" && unique.value === true,
          place: placeOf(part, index.line),
        });
      }
    }
  }

  private applyMemberAttributes(entity: EntityType, member: Member): void {
    const { name, owner, place } = member;
    const column = findAnnotation(member, "Column");
    if (findAnnotation(member, "Key")) entity.key = [...(entity.key ?? []), name];
    if (findAnnotation(member, "NotMapped")) entity.ignored.add(name);
    else if (column && owner) {
      const type = this.evaluator.string(findArgument(column, "TypeName"), owner);
      if (!member.target || type !== undefined)
        entity.properties.set(name, { column: this.attributeName(column, owner, name), type, place });
    }
  }
}
