// The foreign keys and indexes of a laid-out EF Core model.
import { addForeignKey, type Column } from "../../models/mapping.js";
import { allTypes } from "./conventions.js";
import type { ContextModel, End, EntityType, IndexSettings } from "./entity-types.js";
import type { Link } from "./keys.js";
import type { Layouts } from "./tables.js";

export function addConstraints(model: ContextModel, layouts: Layouts, links: readonly Link[]): void {
  const columnsOf = (entity: EntityType, names: readonly string[]): Column[] => {
    const known = [...layouts.of(entity).columns];
    return names.flatMap(
      (name) => known.find(([memberName]) => memberName.toLowerCase() === name.toLowerCase())?.[1] ?? [],
    );
  };
  const navigation = ({ entity, member }: End) => {
    const { model: mapped, path } = layouts.of(entity);
    return mapped.properties.find(({ name }) => member !== undefined && name === path + member);
  };
  const addIndex = (entity: EntityType, { properties, name, unique, isAlternateKey, place }: IndexSettings): void => {
    const { table } = layouts.of(entity);
    const columns = columnsOf(entity, properties).map((column) => column.name.text);
    const conventional = model.rewrite([isAlternateKey ? "AK" : "IX", table.name.text, ...columns].join("_"));
    if (columns.length > 0) table.addIndex({ name: name ?? conventional, columns, unique, place });
  };
  for (const entity of allTypes(model)) for (const index of entity.indexes) addIndex(entity, index);

  for (const { dependent, principal, properties, principalKey, isUnique, relationship } of links) {
    const columns = columnsOf(dependent.entity, properties);
    const targets = columnsOf(principal.entity, principalKey);
    const property = navigation(dependent);
    if (property) property.columns = columns;
    const { table } = layouts.of(dependent.entity);
    for (const [index, column] of columns.entries()) {
      const target = targets[index];
      if (target && target !== column && target.table.kind !== "view" && model.mapping.tables.includes(target.table))
        addForeignKey(column, target);
    }
    const keys = [
      columnsOf(dependent.entity, dependent.entity.key ?? []),
      table.primaryKey.slice(0, dependent.entity.key ? 0 : undefined),
    ].map((keyColumns) => keyColumns.map(({ name }) => name.text));
    const covers = (key: string[]): boolean =>
      columns.every(({ name }, index) => key[index] === name.text) && (!isUnique || key.length === columns.length);
    if (![...keys, ...table.indexes.map((index) => index.columns)].some(covers))
      addIndex(dependent.entity, { properties, unique: isUnique, place: relationship.place });
  }
  for (const { ends, join } of model.relationships) {
    for (const property of ends.map(navigation)) if (property && join) property.joinTable = layouts.of(join).table;
  }
}
