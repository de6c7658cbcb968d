// The methods of Alembic's `op`, and of the object that `batch_alter_table` yields.
import { argumentOf, type Call, type Value } from "@x/syntax";
import type { Place } from "@x/core/facts";
import type { QualifiedName } from "../../catalog/relation.js";
import type { Database } from "../../code-migrations/database.js";
import { holedText, holedTexts, optionalText } from "../../code-migrations/script.js";
import { HOLE } from "../../ddl/cursor.js";
import { flagOf, isAbsent, itemsOf } from "../../source/values.js";
import { nameOf, namesOf, unwrapped } from "../sqlalchemy/schema-items.js";
import { dropCheck, syncEnum } from "./constraints.js";
import { defaultSql, type Changes } from "./changes.js";

interface Operation {
  database: Database;
  changes: Changes;
  table: QualifiedName;
  /** An argument by the name of its parameter, however it is passed. */
  given: (name: string) => Value | undefined;
  call: Call;
  place: Place;
}

/** `parameters` are those that may be passed by position. `*` marks the table, which a batch leaves out. */
interface Method {
  parameters: string[];
  run(operation: Operation): void;
}

function alterColumn({ database, changes, table, given, call, place }: Operation): void {
  const name = holedText(given("column_name"));
  const [type, nullable, serverDefault] = [given("type_"), given("nullable"), call.named.get("server_default")];
  if (call.named.has("**") || (nullable && flagOf(nullable) === undefined))
    database.unread("how it changes the column is known only at run time", place, table);
  const changed = type && changes.typeOf(type, place);
  const keepsDefault = !serverDefault || flagOf(serverDefault) === false;
  // MySQL declares the column anew, so it takes NULL unless it is told again that it does not.
  const isRedeclared = database.dialect === "mysql" && (type ?? given("new_column_name")) !== undefined;
  database.changeColumn(table, {
    name,
    nullable: flagOf(nullable) ?? (isRedeclared ? flagOf(given("existing_nullable")) !== false : undefined),
    ...(changed && { ...changed, type: changed.type ?? HOLE }),
    ...(!keepsDefault && { default: isAbsent(serverDefault) ? undefined : defaultSql(serverDefault) }),
    place,
  });
  database.renameColumn(table, name, optionalText(given("new_column_name")) ?? name, place);
}

function dropConstraint({ database, table, given, place }: Operation): void {
  const name = nameOf(given("constraint_name"));
  const relation = database.find(table);
  const kind = optionalText(given("type_"));
  if (!relation || name === undefined) return;
  if (database.catalog.foreignKey(relation, name)) database.dropKey(table, "foreign", name, place);
  else if (database.catalog.index(relation, name)) database.dropKey(table, "index", name, place);
  else if (kind === "primary") database.dropKey(table, "index", undefined, place);
  // A key that a naming convention named otherwise than the server would is not found, and takes no column with it.
  else if (kind !== "foreignkey" && kind !== "unique") dropCheck(database, table, name);
}

function addKey(kind: "primary" | "unique"): Method {
  return {
    parameters: ["constraint_name", "*table_name", "columns"],
    run: ({ changes, table, given, place }) =>
      changes.addConstraint(table, {
        kind,
        name: nameOf(given("constraint_name")),
        columns: holedTexts(given("columns")),
        place,
      }),
  };
}

const METHODS = new Map<string, Method>(
  Object.entries({
    create_table: {
      parameters: ["*table_name"],
      run({ database, changes, table, given, call, place }) {
        if (!(flagOf(given("if_not_exists")) && database.find(table)))
          changes.createTable(table, call.args.slice(1), place);
      },
    },
    drop_table: {
      parameters: ["*table_name"],
      run: ({ database, table, place }) => database.drop("TABLE", table, place),
    },
    rename_table: {
      parameters: ["*old_table_name", "new_table_name"],
      run: ({ database, table, given, place }) =>
        database.renameTable(table, { ...table, name: holedText(given("new_table_name")) }, place),
    },
    add_column: {
      parameters: ["*table_name", "column"],
      run: ({ changes, table, given, place }) =>
        changes.addColumn(table, given("column"), place, flagOf(given("if_not_exists")) === true),
    },
    drop_column: {
      parameters: ["*table_name", "column_name"],
      run({ database, table, given, place }) {
        const name = holedText(given("column_name"));
        if (!(flagOf(given("if_exists")) && database.has(table, name) === false))
          database.dropColumn(table, name, place);
      },
    },
    alter_column: { parameters: ["*table_name", "column_name", "nullable"], run: alterColumn },
    create_index: {
      parameters: ["index_name", "*table_name", "columns"],
      run({ database, changes, table, given, place }) {
        const columns = namesOf(itemsOf(given("columns")));
        const name = nameOf(given("index_name")) ?? `ix_${table.name}_${columns[0]}`;
        if (flagOf(given("if_not_exists")) && database.catalog.findIndex({ ...table, name })) return;
        changes.addConstraint(table, {
          kind: flagOf(given("unique")) ? "unique index" : "index",
          name,
          columns,
          place,
        });
      },
    },
    drop_index: {
      parameters: ["index_name", "*table_name"],
      run({ database, table, given, place }) {
        const name = holedText(unwrapped(given("index_name")));
        const found = database.catalog.findIndex({ ...table, name });
        if (found) database.dropKey(found.table, "index", name, place);
      },
    },
    create_primary_key: addKey("primary"),
    create_unique_constraint: addKey("unique"),
    create_foreign_key: {
      parameters: ["constraint_name", "*source_table", "referent_table", "local_cols", "remote_cols"],
      run({ changes, table, given, place }) {
        const target = { schema: optionalText(given("referent_schema")), name: holedText(given("referent_table")) };
        const references = { table: target, columns: holedTexts(given("remote_cols")) };
        changes.addConstraint(table, {
          kind: "foreign",
          name: nameOf(given("constraint_name")),
          columns: holedTexts(given("local_cols")),
          references,
          place,
        });
      },
    },
    create_check_constraint: {
      parameters: ["constraint_name", "*table_name", "condition"],
      run: ({ changes, table, given, place }) =>
        changes.addConstraint(table, {
          kind: "check",
          name: nameOf(given("constraint_name")),
          sql: holedText(unwrapped(given("condition"))),
          place,
        }),
    },
    sync_enum_values: { parameters: [], run: ({ database, call, place }) => syncEnum(database, call, place) },
    drop_constraint: { parameters: ["constraint_name", "*table_name", "type_"], run: dropConstraint },
  } satisfies Record<string, Method>),
);

/** They change rows or comments, or only make a value. */
const HARMLESS = new Set([
  "f",
  "inline_literal",
  "bulk_insert",
  "create_table_comment",
  "drop_table_comment",
  "create_exclude_constraint",
]);

export function isOperationName(name: string): boolean {
  return METHODS.has(name) || name === "batch_alter_table";
}

/** `batch` is the table of the batch that the call is made on. */
export function runOperation(
  database: Database,
  changes: Changes,
  call: Call,
  place: Place,
  batch?: QualifiedName,
): void {
  const method = METHODS.get(call.name);
  if (!method) {
    if (HARMLESS.has(call.name)) return;
    const reason = `op.${call.name} is not known`;
    const texts = [...call.args, ...call.named.values()]
      .flatMap((value) => [value, ...itemsOf(value).flatMap(itemsOf)])
      .map(holedText);
    return batch ? database.unread(reason, place, batch) : database.unreadNaming(reason, place, texts.join(" "));
  }
  const positional = method.parameters
    .filter((name) => !(batch && name.startsWith("*")))
    .map((name) => name.replace("*", ""));
  const given = (name: string): Value | undefined =>
    argumentOf(call, name, positional.includes(name) ? positional.indexOf(name) : undefined);
  const subject = method.parameters.find((name) => name.startsWith("*"))?.slice(1) ?? "";
  const table = batch ?? {
    schema: optionalText(given("schema") ?? given("source_schema")),
    name: holedText(given(subject)),
  };
  method.run({ database, changes, table, given, call, place });
}
