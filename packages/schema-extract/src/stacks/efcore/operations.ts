// The operations of EF Core's MigrationBuilder.
import { constant, stringOf, type Call, type Value } from "@x/syntax";
import type { QualifiedName } from "../../catalog/relation.js";
import type { Place } from "@x/core/facts";
import { entriesOf, flagOf, isAbsent } from "../../source/values.js";
import type { ColumnSpec, KeySpec } from "../../code-migrations/database.js";
import { defaultText, holedText, holedTexts, optionalText, type Script } from "../../code-migrations/script.js";

/** The leading parameters of each operation, for calls that do not name their arguments. */
const PARAMETERS = new Map(
  Object.entries({
    CreateTable: "name columns schema constraints",
    DropTable: "name schema",
    RenameTable: "name schema newName newSchema",
    AddColumn: "name table type unicode maxLength rowVersion schema nullable",
    AlterColumn: "name table type unicode maxLength rowVersion schema nullable",
    DropColumn: "name table schema",
    RenameColumn: "name table newName schema",
    CreateIndex: "name table column schema unique",
    DropIndex: "name table schema",
    RenameIndex: "name newName table schema",
    AddForeignKey: "name table column principalTable schema principalSchema principalColumn",
    DropForeignKey: "name table schema",
    AddPrimaryKey: "name table column schema",
    DropPrimaryKey: "name table schema",
    AddUniqueConstraint: "name table column schema",
    DropUniqueConstraint: "name table schema",
    DropCheckConstraint: "name table schema",
    Sql: "sql",
    Column: "type unicode maxLength rowVersion name nullable",
    PrimaryKey: "name column",
    UniqueConstraint: "name column",
    ForeignKey: "name column principalTable principalColumn principalSchema",
  }).map(([name, parameters]) => [name, parameters.split(" ")]),
);

const KEY_KINDS = new Map<string, KeySpec["kind"]>([
  ["PrimaryKey", "primary"],
  ["UniqueConstraint", "unique"],
  ["ForeignKey", "foreign"],
  ["CreateIndex", "index"],
]);

const PROVIDERS = { postgres: "Npgsql", mysql: "MySql", sqlite: "Sqlite", mssql: "SqlServer" };

/** An argument by name or position. `column` also answers for `columns`. */
function argument({ name, named, args }: Call, key: string): Value | undefined {
  const value = named.get(key) ?? named.get(`${key}s`) ?? args[PARAMETERS.get(name)?.indexOf(key) ?? -1];
  return isAbsent(value) ? undefined : value;
}

const tableIn = (call: Call, key: string, schemaKey = "schema"): QualifiedName => ({
  name: holedText(argument(call, key)),
  schema: optionalText(argument(call, schemaKey)),
});

function columnSpec(call: Call, name: string, place: Place): ColumnSpec {
  const isComputed = argument(call, "computedColumnSql") !== undefined || flagOf(argument(call, "rowVersion"));
  return {
    name,
    type: stringOf(argument(call, "type")),
    nullable: flagOf(argument(call, "nullable")) === true,
    default: stringOf(argument(call, "defaultValueSql")) ?? defaultText(argument(call, "defaultValue")),
    generated: isComputed ? "computed" : undefined,
    place,
  };
}

/** What a column's operation returns. A provider's annotation on it may make the column a counter. */
function annotated(script: Script, makeCounter: () => void): Value {
  const builder: Value = script.object("column", ({ name, args }) => {
    if (name === "Annotation" && /:(Identity|Autoincrement|ValueGenerationStrategy)$/.test(holedText(args[0])))
      makeCounter();
    return builder;
  });
  return builder;
}

function keySpec(call: Call, kind: KeySpec["kind"], columns: string[], place: Place): KeySpec {
  const references =
    kind === "foreign"
      ? {
          table: tableIn(call, "principalTable", "principalSchema"),
          columns: holedTexts(argument(call, "principalColumn")),
        }
      : undefined;
  return {
    kind: kind === "index" && flagOf(argument(call, "unique")) ? "unique index" : kind,
    name: holedText(argument(call, "name")),
    columns,
    references,
    place,
  };
}

function createTable(script: Script, call: Call, place: Place): void {
  const { evaluator, database } = script;
  const specs = new Map<Value, ColumnSpec>();
  const columnsBuilder = script.object("table", (call, at) => {
    const spec = columnSpec(call, optionalText(argument(call, "name")) ?? "", at);
    const column = annotated(script, () => (spec.generated = "identity"));
    specs.set(column, spec);
    return column;
  });
  const members = entriesOf(script.callWith(argument(call, "columns"), columnsBuilder)).map(([key, value]) => {
    const spec = specs.get(value);
    return { key, column: { nullable: true, place, ...spec, name: spec?.name || key } };
  });
  const row = evaluator.object(Object.fromEntries(members.map(({ key, column }) => [key, constant(column.name)])));
  const keys: KeySpec[] = [];
  const constraints = script.object("table", (keyCall, at) => {
    const kind = KEY_KINDS.get(keyCall.name);
    const selected = kind && script.callWith(argument(keyCall, "column"), row);
    if (kind)
      keys.push(
        keySpec(
          keyCall,
          kind,
          selected?.kind === "object" ? entriesOf(selected).map(([, name]) => holedText(name)) : [holedText(selected)],
          at,
        ),
      );
  });
  script.callWith(argument(call, "constraints"), constraints);
  database.createTable(
    tableIn(call, "name"),
    members.map(({ column }) => column),
    keys,
    place,
  );
}

export function migrationBuilder(script: Script): Value {
  const { database } = script;
  const provider = PROVIDERS[database.dialect];
  // SQLite's provider alters a table by building it anew from the model, so a column may come or go with no operation of its own.
  const isRebuilt = database.dialect === "sqlite";
  const builder = script.object("migrationBuilder", (call, place) => {
    const table = tableIn(call, "table");
    const name = holedText(argument(call, "name"));
    const newName = optionalText(argument(call, "newName")) ?? name;
    const kind = KEY_KINDS.get(call.name.replace(/^Add/, ""));
    if (kind) return database.addKey(table, keySpec(call, kind, holedTexts(argument(call, "column")), place));
    if (/^Is(Npgsql|MySql|Sqlite|SqlServer)$/.test(call.name)) return constant(call.name === `Is${provider}`);
    switch (call.name) {
      case "Sql":
        return script.execute(argument(call, "sql"), call);
      case "CreateTable":
        return createTable(script, call, place);
      case "DropTable":
        return database.drop("TABLE", tableIn(call, "name"), place);
      case "RenameTable": {
        const from = tableIn(call, "name");
        // With no new schema, a table that had one goes to the default.
        return database.renameTable(
          from,
          {
            name: newName,
            schema: optionalText(argument(call, "newSchema")) ?? (from.schema && database.catalog.defaultSchema),
          },
          place,
        );
      }
      case "AddColumn":
      case "AlterColumn":
        if (call.name === "AlterColumn" || (isRebuilt && database.has(table, name)))
          database.changeColumn(table, columnSpec(call, name, place));
        else database.addColumn(table, columnSpec(call, name, place));
        return annotated(script, () => database.changeColumn(table, { name, generated: "identity", place }));
      case "DropCheckConstraint":
        return database.dropCheck(table, name);
      case "DropColumn":
        return isRebuilt && database.has(table, name) === false ? undefined : database.dropColumn(table, name, place);
      case "RenameColumn":
        return database.renameColumn(table, name, newName, place);
      case "RenameIndex":
        return database.renameIndex(argument(call, "table") && table, name, newName);
      case "DropIndex":
      case "DropUniqueConstraint":
        return database.dropKey(
          argument(call, "table") ? table : (database.catalog.findIndex({ name })?.table ?? table),
          "index",
          name,
          place,
        );
      case "DropPrimaryKey":
        return database.dropKey(table, "index", undefined, place);
      case "DropForeignKey":
        return database.dropKey(table, "foreign", name, place);
      default:
        return undefined;
    }
  });
  const assemblies = {
    postgres: "Npgsql.EntityFrameworkCore.PostgreSQL",
    mysql: "Pomelo.EntityFrameworkCore.MySql",
    sqlite: "",
    mssql: "",
  };
  script.evaluator.assign(
    builder,
    "ActiveProvider",
    constant(assemblies[database.dialect] || `Microsoft.EntityFrameworkCore.${provider}`),
  );
  return builder;
}
