// The builders of entity types and relationships.
import { nonNullable, stringOf } from "@x/syntax";
import { flagOf, isAbsent } from "../../source/values.js";
import { newEntityType, type ContextModel, type End, type EntityType, type Relationship } from "./entity-types.js";
import { INERT, indexBuilder, propertyBuilder, setStorage, type Builder, type FluentCall } from "./fluent.js";

function usingEntity(model: ContextModel, relationship: Relationship, call: FluentCall): Builder {
  const given = call.givenClass();
  const name = stringOf(call.args[0]);
  const join =
    typeof given === "object" && name === undefined
      ? model.entity(given, call.place)
      : joinEntity(model, relationship, name);
  relationship.join = join;
  call.configure(entityBuilder(model, join));
  return entityBuilder(model, join);
}

/** The entity type, with no class, behind a many-to-many relationship. */
export function joinEntity(model: ContextModel, relationship: Relationship, given?: string): EntityType {
  const name =
    given ??
    relationship.ends
      .map(({ entity }) => entity.name)
      .sort()
      .join("");
  let free = name;
  for (
    let suffix = 1;
    given === undefined && model.entities.has(free) && model.entities.get(free) !== relationship.join;
    suffix++
  )
    free = name + suffix;
  const join = model.entities.get(free) ?? { ...newEntityType(free, relationship.place), isJoin: true };
  model.entities.set(free, join);
  return join;
}

/** Configuring a navigation again goes on with the same relationship. */
function relate(model: ContextModel, relationship: Relationship): Relationship {
  const uses = ({ ends }: Relationship, end: End): End | undefined =>
    ends.find(({ entity, member }) => entity === end.entity && member === end.member && member !== undefined);
  const known = model.relationships.find((other) => relationship.ends.some((end) => uses(other, end)));
  if (!known) return model.relationships[model.relationships.push(relationship) - 1] ?? relationship;
  const dependent = relationship.ends.find(({ entity }) => entity === known.dependent?.entity);
  return Object.assign(known, { ends: relationship.ends, dependent });
}

function relationshipBuilder(model: ContextModel, relationship: Relationship): Builder {
  const { ends } = relationship;
  return (call) => {
    if (call.name === "UsingEntity") return usingEntity(model, relationship, call);
    if (call.name === "IsRequired") relationship.isRequired = flagOf(call.args[0]) ?? true;
    if (call.name !== "HasForeignKey" && call.name !== "HasPrincipalKey") return undefined;
    // In a one-to-one relationship the call also says which side it is about.
    const isOneToOne = ends.every(({ hasMany }) => !hasMany);
    const given = call.givenClass();
    const text = stringOf(call.args[0]);
    const side = isOneToOne
      ? ends.find(({ entity }) =>
          given ? (entity.declaration ?? entity.name) === given : text?.split(".").at(-1) === entity.name,
        )
      : undefined;
    const members = call.members(call.args.slice(side && (!given || call.args[0]?.kind === "type") ? 1 : 0));
    if (side) relationship.dependent = call.name === "HasForeignKey" ? side : ends.find((end) => end !== side);
    relationship[call.name === "HasForeignKey" ? "foreignKey" : "principalKey"] = members;
    return undefined;
  };
}

/** `HasOne` and `HasMany`, which wait for `WithOne` or `WithMany`. */
function navigationBuilder(model: ContextModel, entity: EntityType, call: FluentCall): Builder {
  const member = call.members().at(-1);
  const navigation = entity.members.find(({ name }) => name === member);
  const key = call.givenClass() ?? call.castClass() ?? navigation?.target ?? navigation?.libraryType;
  if (!key || (typeof key === "object" && key.kind === "interface")) return INERT;
  const target = model.entity(key, call.place);
  const start: End = { entity, member: navigation?.name, hasMany: call.name === "HasMany" };
  if (navigation) entity.ignored.delete(navigation.name);
  return (next) => {
    if (next.name !== "WithOne" && next.name !== "WithMany") return undefined;
    const end: End = { entity: target, member: next.members()[0], hasMany: next.name === "WithMany" };
    return relationshipBuilder(model, relate(model, { ends: [start, end], place: call.place }));
  };
}

function ownedBuilder(model: ContextModel, entity: EntityType, call: FluentCall): Builder | undefined {
  const [name = ""] = call.members(call.args.slice(0, 1));
  const member = entity.members.find((candidate) => candidate.name === name);
  const key =
    member?.target ??
    call.givenClass() ??
    (member?.owner && model.classOf(member.type && nonNullable(member.type), member.owner)) ??
    name;
  const owned = model.addOwned(
    entity,
    name,
    key,
    call.name === "OwnsMany" || call.name === "ComplexCollection",
    call.place,
  );
  call.configure(entityBuilder(model, owned), 1);
  return call.args.slice(1).some(({ kind }) => kind === "function") ? undefined : entityBuilder(model, owned);
}

export function entityBuilder(model: ContextModel, entity: EntityType): Builder {
  return (call) => {
    const { name, args, place } = call;
    switch (name) {
      case "Property":
      case "PrimitiveCollection":
      case "IndexerProperty": {
        const [property] = call.members(args.slice(-1));
        if (property === undefined) entity.gaps.push({ reason: "the name of a property is not a constant", place });
        return property === undefined ? INERT : propertyBuilder(entity, property, place);
      }
      case "Ignore":
        for (const member of call.members()) entity.ignored.add(member);
        return undefined;
      case "HasKey":
      case "HasNoKey":
        entity.key = call.members();
        return name === "HasKey" ? INERT : undefined;
      case "HasIndex":
      case "HasAlternateKey": {
        const isNamed = args.length === 2 && args[0]?.kind !== "literal";
        const isAlternateKey = name === "HasAlternateKey" || undefined;
        return indexBuilder(entity, {
          properties: call.members(isNamed ? args.slice(0, 1) : args),
          name: isNamed ? stringOf(args[1]) : undefined,
          unique: name !== "HasIndex",
          isAlternateKey,
          place,
        });
      }
      case "ToTable":
      case "ToView":
      case "ToJson":
      case "ToSqlQuery":
      case "ToFunction":
        return setStorage(entity, call);
      case "HasOne":
      case "HasMany":
        return navigationBuilder(model, entity, call);
      case "OwnsOne":
      case "OwnsMany":
      case "ComplexProperty":
      case "ComplexCollection":
        return ownedBuilder(model, entity, call);
      case "WithOwner":
        for (const member of call.members()) entity.ignored.add(member);
        return (next) => {
          if (next.name === "HasForeignKey" && entity.ownership) entity.ownership.foreignKey = next.members();
        };
      case "HasDiscriminator":
        entity.discriminator = call.members(args.slice(0, 1))[0] ?? "Discriminator";
        return (next) => {
          const derived = next.name === "HasValue" ? next.givenClass() : undefined;
          if (typeof derived === "object") model.entity(derived, place);
        };
      case "HasNoDiscriminator":
        entity.discriminator = null;
        return undefined;
      case "HasBaseType":
        if (args.length > 0 && isAbsent(args[0])) entity.base = null;
        return undefined;
      case "UseTptMappingStrategy":
      case "UseTpcMappingStrategy":
        entity.strategy = name === "UseTptMappingStrategy" ? "tpt" : "tpc";
        return undefined;
      case "SplitToTable":
      case "ConfigureByConvention":
        entity.gaps.push({ reason: `${name} is not followed`, place });
        return undefined;
      case "Navigation":
      case "HasData":
        return INERT;
      default:
        return undefined;
    }
  };
}
