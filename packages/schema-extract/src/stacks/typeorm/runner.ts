// TypeORM's QueryRunner.
import { constant, opaque, type Call, type Value } from "@x/syntax";
import { keyNames, type QualifiedName } from "../../catalog/relation.js";
import type { Place } from "@x/core/facts";
import { hashedName } from "../../catalog/server-names.js";
import { flagOf, itemsOf, option } from "../../source/values.js";
import type { Database } from "../../code-migrations/database.js";
import { holedText, holedTexts, optionalText, tableName, type Script } from "../../code-migrations/script.js";
import {
  columnKeys,
  columnSpec,
  columnValue,
  createTable,
  keySpec,
  nameOf,
  primaryKey,
  tableMembers,
  tableOf,
} from "./specs.js";

const KEY_KINDS = new Map<string, "index" | "unique" | "foreign">([
  ["Index", "index"],
  ["Indices", "index"],
  ["UniqueConstraint", "unique"],
  ["UniqueConstraints", "unique"],
  ["ForeignKey", "foreign"],
  ["ForeignKeys", "foreign"],
]);

/** When a table or column is renamed, TypeORM renames the keys that still have their default names. */
function keepingDefaultNames(database: Database, table: QualifiedName, rename: () => void): void {
  const relation = database.find(table);
  const defaultName = (name: string, columns: string[]): string =>
    hashedName(
      name.startsWith("FK") ? "FK" : name.startsWith("UQ") ? "UQ" : name.startsWith("PK") ? "PK" : "IDX",
      relation?.name ?? "",
      columns,
    );
  const indexes = relation?.indexes.filter((index) => index.name === defaultName(index.name, keyNames(index))) ?? [];
  const keys =
    relation?.foreignKeys.filter(
      (key) =>
        key.name ===
        defaultName(
          key.name,
          key.columns.map(({ name }) => name),
        ),
    ) ?? [];
  rename();
  for (const index of indexes) database.renameIndex(relation, index.name, defaultName(index.name, keyNames(index)));
  for (const key of keys)
    key.name = defaultName(
      key.name,
      key.columns.map(({ name }) => name),
    );
}

function changeColumn(
  database: Database,
  table: QualifiedName,
  from: Value | undefined,
  to: Value | undefined,
  place: Place,
): void {
  keepingDefaultNames(database, table, () => database.renameColumn(table, nameOf(from), nameOf(to), place));
  if (!to || to.kind !== "object") return;
  database.changeColumn(table, columnSpec(to, place));
  for (const key of columnKeys(table, [to], place))
    if (key.kind === "unique" && !database.find(table)?.indexes.some(({ name }) => name === key.name))
      database.addKey(table, key);
}

export function queryRunner(script: Script, driver: string | undefined): Value {
  const { database, evaluator } = script;
  const tables = new Map<Value | undefined, QualifiedName>();
  const answer = (truth: boolean | undefined): Value => (truth === undefined ? opaque() : constant(truth));

  const getTable = (name: QualifiedName): Value => {
    const relation = database.find(name);
    if (database.has(name) === false) return constant(undefined);
    const value = script.object("table", ({ name: method, args }) => {
      const column =
        relation && method === "findColumnByName" ? database.catalog.column(relation, holedText(args[0])) : undefined;
      return column
        ? columnValue(evaluator, column)
        : method === "findColumnByName" && database.has(name, holedText(args[0])) === false
          ? constant(undefined)
          : undefined;
    });
    // An object is true in a condition, and leaves its methods to the value behind it.
    const table = relation
      ? {
          ...evaluator.object({
            ...tableMembers(evaluator, relation),
            findColumnByName: evaluator.member(value, "findColumnByName"),
          }),
          open: true,
        }
      : value;
    tables.set(table, name);
    return table;
  };

  const changeKeys = (
    verb: string,
    kind: "index" | "unique" | "foreign",
    table: QualifiedName,
    given: Value | undefined,
    place: Place,
  ): void => {
    for (const item of itemsOf(given)) {
      const isObject = item?.kind === "object";
      if (verb === "create") database.addKey(table, keySpec(database, kind, table, item, place));
      else
        database.dropKey(
          table,
          kind === "foreign" ? kind : "index",
          isObject ? keySpec(database, kind, table, item, place).name : holedText(item),
          place,
        );
    }
  };

  const handle = (call: Call, place: Place): Value | undefined | void => {
    const { name, args } = call;
    const [first, second, third] = args;
    const table = tables.get(first) ?? tableOf(first);
    const [, verb = "", object = ""] = /^(create|drop)(\w+)$/.exec(name) ?? [];
    const kind = KEY_KINDS.get(object);
    if (kind) return changeKeys(verb, kind, table, second, place);
    switch (name) {
      case "query":
      case "sql":
        return script.execute(first, call);
      case "transaction":
        return script.callWith(args.at(-1), runner);
      case "createQueryRunner":
        return runner;
      case "hasTable":
        return answer(database.has(table));
      case "hasColumn":
        return answer(database.has(table, holedText(second)));
      case "getTable":
        return getTable(table);
      case "createTable":
        if (flagOf(second) && database.find(table)) return undefined;
        return createTable(database, first, place, evaluator.project.workspace.read(place.file) ?? "");
      case "dropTable":
      case "dropView":
        return database.drop(name === "dropTable" ? "TABLE" : "VIEW", table, place);
      case "createView":
        return database.createView(
          table,
          optionalText(option(first, "expression")),
          [],
          flagOf(option(first, "materialized")) === true,
          place,
        );
      case "renameTable":
        return keepingDefaultNames(database, table, () =>
          database.renameTable(table, tableName(holedText(second)), place),
        );
      case "addColumn":
      case "addColumns":
        for (const column of itemsOf(second)) database.addColumn(table, columnSpec(column, place));
        for (const key of columnKeys(table, itemsOf(second), place)) {
          const old =
            key.kind === "primary" ? database.find(table)?.indexes.find(({ role }) => role === "primary") : undefined;
          if (old) database.dropKey(table, "index", undefined, place);
          database.addKey(table, old ? primaryKey(table, [...keyNames(old), ...key.columns], place) : key);
        }
        return undefined;
      case "dropColumn":
      case "dropColumns":
        return itemsOf(second).forEach((column) => database.dropColumn(table, nameOf(column), place));
      case "renameColumn":
      case "changeColumn":
        return changeColumn(database, table, second, third, place);
      case "changeColumns":
        return itemsOf(second).forEach((change) =>
          changeColumn(database, table, option(change, "oldColumn"), option(change, "newColumn"), place),
        );
      case "dropCheckConstraint":
      case "dropCheckConstraints":
        return itemsOf(second).forEach((check) => database.dropCheck(table, nameOf(check)));
      case "dropPrimaryKey":
      case "createPrimaryKey":
      case "updatePrimaryKeys":
        database.dropKey(table, "index", undefined, place);
        if (name !== "dropPrimaryKey")
          database.addKey(
            table,
            primaryKey(table, name === "createPrimaryKey" ? holedTexts(second) : itemsOf(second).map(nameOf), place),
          );
        return undefined;
      case "synchronize":
      case "clearDatabase":
        return database.unread(`${name} is not followed`, place);
      default:
        return undefined;
    }
  };
  // The manager and the connection run queries on the same database, so one value stands for all three.
  const runner = script.object("queryRunner", handle);
  for (const member of ["manager", "connection", "dataSource", "driver", "queryRunner"])
    evaluator.assign(runner, member, runner);
  if (driver !== undefined) evaluator.assign(evaluator.member(runner, "options"), "type", constant(driver));
  return runner;
}
