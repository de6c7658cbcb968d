import { stringOf, type Evaluator, type Value } from "@x/syntax";
import type { Place } from "@x/core/facts";
import type { Dialect } from "../../facts/tables.js";
import { flagOf, itemsOf, option } from "../../source/values.js";
import type { Use } from "../../models/decorated-classes.js";
import type { Entity } from "./columns.js";
import { discriminatorOf, optionsOf } from "./entities.js";
import { hashedName } from "../../catalog/server-names.js";

/** The properties in `["a", "b"]` or `(user) => [user.a, user.b]`. */
function listedProperties(evaluator: Evaluator, { args }: Use): string[] {
  const list = args.find(({ kind }) => kind === "list" || kind === "function");
  const items: Value[] = itemsOf(list?.kind === "function" ? evaluator.call(list) : list);
  return items.flatMap((item) =>
    item.kind === "opaque" ? item.path.slice(item.path.indexOf(".") + 1) : (stringOf(item) ?? []),
  );
}

export function addIndexes(
  evaluator: Evaluator,
  { source, model, table, slots }: Entity,
  dialect: Dialect | undefined,
): void {
  const add = (use: Use, properties: string[], place: Place): void => {
    const options = optionsOf(use);
    const columns = properties
      .flatMap((name) => model.properties.find((property) => property.name === name)?.columns ?? [])
      .map(({ name }) => name.text);
    const given = stringOf(use.args[0]);
    if (columns.length === 0 && given === undefined) return;
    // MySQL has no unique constraints apart from indexes.
    const prefix = use.name === "Unique" && dialect !== "mysql" ? "UQ" : "IDX";
    const name = given ?? hashedName(prefix, table.name.text, columns, stringOf(option(options, "where")));
    table.addIndex({
      name,
      columns,
      unique: use.name === "Unique" || flagOf(option(options, "unique")) === true,
      place,
    });
  };
  const isIndex = ({ name }: Use): boolean => name === "Index" || name === "Unique";
  for (const use of source.uses.filter(isIndex)) add(use, listedProperties(evaluator, use), source.place);
  const discriminator = discriminatorOf(source);
  if (discriminator !== undefined) add({ name: "Index", args: [] }, [discriminator], source.place);
  for (const { member, property } of slots) {
    for (const use of member.uses) {
      if (isIndex(use)) add(use, [property.name], member.place);
      else if (use.name === "Column" && flagOf(option(optionsOf(use), "unique")))
        add({ name: "Unique", args: [] }, [property.name], member.place);
    }
  }
}
