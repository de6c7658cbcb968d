// Finds each relationship's key properties, adding those that no member stands for.
import { findAnnotation, nonNullable, typeText } from "@x/syntax";
import { roleOf, selfAndBases } from "./conventions.js";
import { settingsOf, type ContextModel, type End, type EntityType, type Relationship } from "./entity-types.js";

export interface Link {
  dependent: End;
  principal: End;
  properties: string[];
  principalKey: string[];
  isUnique: boolean;
  relationship: Relationship;
}

function scalarNames(model: ContextModel, entity: EntityType): string[] {
  return selfAndBases(entity).flatMap((ancestor) => [
    ...ancestor.members.filter((member) => roleOf(model, ancestor, member) === "scalar").map(({ name }) => name),
    ...ancestor.properties.keys(),
  ]);
}

function scalarNamed(model: ContextModel, entity: EntityType, name: string): string | undefined {
  return scalarNames(model, entity).find((scalar) => scalar.toLowerCase() === name.toLowerCase());
}

export function keyOf(model: ContextModel, entity: EntityType): string[] {
  const root = selfAndBases(entity).at(-1) ?? entity;
  const conventional = scalarNamed(model, root, "Id") ?? scalarNamed(model, root, `${root.name}Id`);
  return root.key ?? (conventional === undefined ? [] : [conventional]);
}

/** The key that `[ForeignKey]` names, on either navigation or on the property itself. */
function annotatedKey(model: ContextModel, dependent: End, principal: End): string[] | undefined {
  const named = ({ entity, member }: End): string[] => {
    const navigation = entity.members.find(({ name }) => name === member);
    const names = model
      .texts(navigation && findAnnotation(navigation, "ForeignKey"), navigation?.owner)
      .flatMap((text) => text.split(",").map((name) => name.trim()));
    // Between two references, the attribute may be about the other side.
    const isHere = (entity === dependent.entity && member === dependent.member) || principal.hasMany;
    return isHere ||
      names.every((name) => scalarNamed(model, dependent.entity, name) && !scalarNamed(model, principal.entity, name))
      ? names
      : [];
  };
  const onProperties = dependent.entity.members.filter(
    (member) =>
      dependent.member !== undefined &&
      model.texts(findAnnotation(member, "ForeignKey"), member.owner)[0] === dependent.member,
  );
  return [named(dependent), onProperties.map(({ name }) => name), named(principal)].find((names) => names.length > 0);
}

function typeOf({ entity }: End, name: string | undefined): string | undefined {
  const type = entity.members.find((member) => member.name === name)?.type;
  return type && typeText(nonNullable(type));
}

/** Whether two types certainly cannot hold the same key. */
function differ(a: string | undefined, b: string | undefined): boolean {
  return a !== b && [a, b].every((type) => /^(short|int|long|string|Guid)$/.test(type ?? ""));
}

function conventionalKey(
  model: ContextModel,
  dependent: End,
  principal: End,
  key: string[],
  stems: (string | undefined)[],
  links: readonly Link[],
): string[] | undefined {
  const dependentKey =
    dependent.entity.key === undefined && dependent.entity.isJoin ? "" : keyOf(model, dependent.entity).join();
  for (const stem of stems.filter((candidate) => candidate !== undefined)) {
    const names = key.map((part) => [
      stem + part,
      ...(key.length === 1 ? [`${stem}Id`] : []),
      ...(part.startsWith(principal.entity.name) || key.length > 1 ? [part] : []),
    ]);
    const found = names.map((options, index) =>
      options
        .map((name) => scalarNamed(model, dependent.entity, name))
        .find((name) => name !== undefined && !differ(typeOf(dependent, name), typeOf(principal, key[index]))),
    );
    if (!found.every((name) => name !== undefined) || (principal.hasMany && found.join() === dependentKey)) continue;
    const rival = links.find(
      (link) =>
        link.dependent.entity === dependent.entity &&
        link.properties.join() === found.join() &&
        link.principal.entity === principal.entity,
    );
    // A join entity's own navigations and the many-to-many relationship are one and the same.
    if (
      !rival ||
      (rival.dependent.member ?? rival.principal.member) === undefined ||
      (dependent.member ?? principal.member) === undefined
    )
      return found;
  }
  return undefined;
}

function shadowKey(model: ContextModel, { entity }: End, key: string[], stem: string): string[] {
  return key.map((part) => {
    const name = part.toLowerCase().startsWith(stem.toLowerCase()) ? part : stem + part;
    let free = name;
    for (
      let suffix = 1;
      scalarNamed(model, entity, free) ?? entity.members.some((taken) => taken.name === free);
      suffix++
    )
      free = name + suffix;
    return free;
  });
}

function linkOf(model: ContextModel, relationship: Relationship, links: readonly Link[]): Link {
  const { ends, keyStem, place } = relationship;
  const existingKey = (dependent: End, principal: End): string[] | undefined => {
    const key = relationship.principalKey ?? keyOf(model, principal.entity);
    return (
      annotatedKey(model, dependent, principal) ??
      (key.length > 0
        ? conventionalKey(model, dependent, principal, key, [dependent.member ?? keyStem, principal.entity.name], links)
        : undefined)
    );
  };
  const [first, second] = ends;
  const isUnique = !first.hasMany && !second.hasMany;
  const isReversed = isUnique
    ? relationship.dependent
      ? relationship.dependent === second
      : !existingKey(first, second) && existingKey(second, first) !== undefined
    : first.hasMany;
  const [dependent, principal] = isReversed ? [second, first] : ends;
  const principalKey = relationship.principalKey ?? keyOf(model, principal.entity);
  const given = relationship.foreignKey?.length ? relationship.foreignKey : undefined;
  const properties =
    given ??
    existingKey(dependent, principal) ??
    shadowKey(model, dependent, principalKey, dependent.member ?? keyStem ?? principal.entity.name);
  if (properties.length === 0)
    dependent.entity.gaps.push({ reason: `the key of ${principal.entity.name} is unknown`, place });
  for (const name of properties) {
    if (!scalarNamed(model, dependent.entity, name))
      settingsOf(dependent.entity, name, place).isRequired = relationship.isRequired;
  }
  return { dependent, principal, properties, principalKey, isUnique, relationship };
}

export function resolveLinks(model: ContextModel): Link[] {
  const links: Link[] = [];
  const direct = model.relationships.filter(({ ends }) => ends.some(({ hasMany }) => !hasMany));
  // A key that is given is not free for a convention to take.
  for (const relationship of [
    ...direct.filter(({ foreignKey }) => foreignKey),
    ...direct.filter(({ foreignKey }) => !foreignKey),
  ])
    links.push(linkOf(model, relationship, links));
  for (const { join } of model.relationships) {
    if (!join || keyOf(model, join).length > 0) continue;
    const joinLinks = links.filter(
      ({ dependent, relationship }) => dependent.entity === join && relationship.isJoinLink,
    );
    join.key = joinLinks
      .toSorted(
        (a, b) =>
          Number(a.principal.entity.name > b.principal.entity.name) -
          Number(a.principal.entity.name < b.principal.entity.name),
      )
      .flatMap(({ properties }) => properties);
  }
  return links;
}
