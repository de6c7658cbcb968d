// What EF Core works out for itself: which members are stored, which classes are entities, and how they relate.
import { findAnnotation } from "@x/syntax";
import { joinEntity } from "./builders.js";
import type { Member } from "./classes.js";
import type { ContextModel, End, EntityType } from "./entity-types.js";
import { IDENTITY_TYPES } from "./identity.js";

const MAX_OWNING = 8;

export const selfAndBases = (entity: EntityType): EntityType[] => [
  entity,
  ...(entity.base ? selfAndBases(entity.base) : []),
];

/** The members that no base entity type has. */
export function declaredMembers({ members, base }: EntityType): Member[] {
  return members.filter(({ name }) => !base?.members.some((other) => other.name === name));
}

/** Npgsql keeps a `uint` row version in `xmin`, which every PostgreSQL table has without creating it. */
function isSystemColumn(entity: EntityType, member: Member): boolean {
  const settings = entity.properties.get(member.name);
  const isRowVersion = settings?.isRowVersion === true || findAnnotation(member, "Timestamp") !== undefined;
  return (
    settings?.column?.text === "xmin" || (isRowVersion && member.type?.kind === "named" && member.type.name === "uint")
  );
}

export function roleOf(
  model: ContextModel,
  entity: EntityType,
  member: Member,
): "scalar" | "navigation" | "owned" | "ignored" {
  const { name, target, isVisible, isWritable, isList } = member;
  if (entity.ignored.has(name)) return "ignored";
  if (isSystemColumn(entity, member)) return "ignored";
  if (entity.owned.has(name)) return "owned";
  if (entity.properties.has(name) || (entity.key?.includes(name) && !target)) return "scalar";
  if (IDENTITY_TYPES.has(member.libraryType ?? "")) return "navigation";
  if (!target || model.convertedClasses.has(target)) return isVisible && isWritable ? "scalar" : "ignored";
  if (model.relationships.some(({ ends }) => ends.some((end) => end.entity === entity && end.member === name)))
    return "navigation";
  if (
    !isVisible ||
    !(isWritable || isList) ||
    target.kind === "interface" ||
    model.ignoredClasses.has(target) ||
    findAnnotation(target, "NotMapped")
  )
    return "ignored";
  return findAnnotation(target, "Owned", "ComplexType") || model.ownedClasses.has(target) ? "owned" : "navigation";
}

/** Every entity type, with the owned ones. */
export function allTypes(model: ContextModel): EntityType[] {
  const withOwned = (entity: EntityType): EntityType[] => [entity, ...[...entity.owned.values()].flatMap(withOwned)];
  return [...model.entities.values()].flatMap(withOwned);
}

/** Adds the classes that navigations lead to, then ties derived types to their bases. */
export function discoverEntities(model: ContextModel): void {
  const explore = (entity: EntityType, depth: number): void => {
    for (const member of entity.members) {
      const { target, name, isList, place } = member;
      const role = roleOf(model, entity, member);
      if (!target || target.kind === "interface" || isIgnoredByBase(entity, name)) continue;
      if (role === "owned" && depth < MAX_OWNING)
        explore(model.addOwned(entity, name, target, isList, place), depth + 1);
      else if (role === "navigation" && entity.storage !== "json") model.entity(target, place);
    }
  };
  const isIgnoredByBase = ({ lineage }: EntityType, name: string): boolean =>
    lineage
      .slice(1)
      .some(
        (base) =>
          model.entities.get(base)?.ignored.has(name) ||
          model.entities.get(base)?.properties.has(name) ||
          model.entities.get(base)?.owned.has(name),
      );
  for (const key of model.ignoredClasses) model.entities.delete(key);
  for (const entity of model.entities.values()) explore(entity, 0);
  for (const entity of model.entities.values()) {
    const base = entity.lineage
      .map((baseKey) => model.entities.get(baseKey))
      .find((other) => other && other.lineage.length < entity.lineage.length);
    if (entity.base !== null) entity.base = base;
  }
}

interface Navigation extends End {
  member: string;
  declared: Member;
  target: EntityType;
}

function freeNavigations(model: ContextModel): Navigation[] {
  const taken = model.relationships.flatMap(({ ends }) => ends);
  return allTypes(model).flatMap((entity) =>
    declaredMembers(entity).flatMap((declared) => {
      const target = model.entities.get(declared.target ?? declared.libraryType ?? "");
      const isTaken = taken.some((end) => end.member === declared.name && selfAndBases(end.entity).includes(entity));
      const isFree =
        target &&
        !isTaken &&
        target !== entity.ownership?.owner &&
        entity.storage !== "json" &&
        roleOf(model, entity, declared) === "navigation";
      return isFree ? [{ entity, member: declared.name, hasMany: declared.isList, declared, target }] : [];
    }),
  );
}

/** Pairs the navigations that no fluent call has, and gives each many-to-many relationship its join entity. */
export function discoverRelationships(model: ContextModel): void {
  const free = new Set(freeNavigations(model));
  const between = (from: EntityType, to: EntityType): Navigation[] =>
    [...free].filter(({ entity, target }) => entity === from && target === to);
  const relate = (side: Navigation, inverse: Navigation | undefined): void => {
    free.delete(side);
    if (inverse) free.delete(inverse);
    model.relationships.push({
      ends: [side, inverse ?? { entity: side.target, hasMany: !side.hasMany }],
      place: side.declared.place,
    });
  };
  for (const side of free) {
    const [named] = model.texts(findAnnotation(side.declared, "InverseProperty"), side.declared.owner);
    if (named !== undefined)
      relate(
        side,
        [...free].find(({ entity, member }) => member === named && selfAndBases(side.target).includes(entity)),
      );
  }
  for (const side of free) {
    const inverses = between(side.target, side.entity).filter((other) => other !== side);
    const isOnlyPair =
      inverses.length === 1 && (side.entity === side.target || between(side.entity, side.target).length === 1);
    if (isOnlyPair) relate(side, inverses[0]);
  }
  for (const side of free) relate(side, undefined);

  for (const relationship of model.relationships.filter(({ ends }) => ends.every(({ hasMany }) => hasMany))) {
    const join = (relationship.join ??= joinEntity(model, relationship));
    const toEnds = model.relationships.filter(({ ends }) => ends.some((end) => end.entity === join && !end.hasMany));
    for (const [index, { entity }] of relationship.ends.entries()) {
      const at = toEnds.findIndex(({ ends }) => ends.some((end) => end.entity === entity && end.hasMany));
      const link = toEnds.splice(at, at === -1 ? 0 : 1)[0] ?? {
        ends: [
          { entity: join, hasMany: false },
          { entity, hasMany: true },
        ],
        place: relationship.place,
      };
      if (at === -1) model.relationships.push(link);
      link.keyStem = relationship.ends[1 - index]?.member;
      link.isJoinLink = true;
    }
  }
}
