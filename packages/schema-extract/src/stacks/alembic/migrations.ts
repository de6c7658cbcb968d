// Alembic's revisions: their graph, and what each `upgrade` does.
import {
  Evaluator,
  PythonClasses,
  alternatives,
  argumentOf,
  callChain,
  constant,
  constructionOf,
  libraryOf,
  stringOf,
} from "@x/syntax";
import type { Call, Project, SourceFile, Value } from "@x/syntax";
import type { Place } from "@x/core/facts";
import type { QualifiedName } from "../../catalog/relation.js";
import type { Database } from "../../code-migrations/database.js";
import { Script, holedText, optionalText } from "../../code-migrations/script.js";
import type { CodeFolder, CodeHistory, CodeMigration } from "../../code-migrations/tool.js";
import { pythonDialect } from "../../source/python-dialect.js";
import { itemsOf, placeOf } from "../../source/values.js";
import { columnType } from "../sqlalchemy/column-types.js";
import { schemaItem, unwrapped } from "../sqlalchemy/schema-items.js";
import { tableCall, tableItems } from "../sqlalchemy/tables.js";
import { Changes } from "./changes.js";
import { copiesTable, dropUnnamedChecks } from "./constraints.js";
import { Inspection } from "./inspection.js";
import { isOperationName, runOperation } from "./operations.js";

const CONNECTS = new Set(["get_bind", "get_context", "connect", "begin", "execution_options"]);
const MAKES_ENGINE = new Set(["create_engine", "engine_from_config"]);
const MAKES_INSPECTOR = new Set(["inspect", "Inspector", "from_engine"]);
/** The expressions of SQLAlchemy that read or change rows only. */
const ROW_STATEMENTS = new Set(["select", "insert", "update", "delete"]);

class Revision {
  private readonly script: Script;
  private readonly classes: PythonClasses;
  private readonly changes: Changes;
  private readonly inspection: Inspection;
  private readonly batches = new Map<Value, { table: QualifiedName; call: Call }>();

  constructor(
    project: Project,
    private readonly database: Database,
  ) {
    this.script = new Script(project, database, (call, result) => this.onCall(call, result));
    this.classes = new PythonClasses(this.script.evaluator);
    this.changes = new Changes(database, this.classes);
    this.inspection = new Inspection(this.script.evaluator, database);
  }

  run(file: SourceFile): void {
    const upgrade = this.script.evaluator.evaluate({ kind: "name", name: "upgrade" }, file);
    this.script.run(file, upgrade.kind === "function" ? upgrade : undefined);
  }

  private execute(call: Call): Value | undefined {
    const statement = argumentOf(call, "sqltext", 0);
    const sql = unwrapped(statement);
    if (!sql || alternatives(sql).every((option) => callChain(option).some(({ name }) => ROW_STATEMENTS.has(name))))
      return undefined;
    const rows = this.inspection.rowsOf(holedText(sql));
    if (!rows) this.script.execute(sql, call);
    return rows;
  }

  /** `create` and `drop` of an enum, a table or the whole metadata. */
  private createOrDrop({ name, receiver }: Call, place: Place): void {
    const { database, changes } = this;
    const enumeration = columnType(this.classes, receiver).enum;
    const declared = tableCall(receiver);
    const table = declared && {
      schema: optionalText(argumentOf(declared, "schema")),
      name: holedText(declared.args[0]),
    };
    if (enumeration && name === "create") changes.createEnum(enumeration, place);
    else if (enumeration?.name !== undefined && database.dialect === "postgres")
      database.execute(`DROP TYPE IF EXISTS ${database.quote(enumeration.name)}`, place);
    else if (table && name === "drop") database.drop("TABLE", table, place);
    else if (table && !database.find(table)) changes.createTable(table, tableItems(declared), place);
    else if (!enumeration && !table && !["Index", "Sequence"].includes(constructionOf(receiver)?.name ?? ""))
      database.unread("it makes tables from the models", place);
  }

  private openBatch(call: Call, batch: Value, place: Place): void {
    const table = {
      schema: optionalText(argumentOf(call, "schema", 1)),
      name: holedText(argumentOf(call, "table_name", 0)),
    };
    this.batches.set(batch, { table, call });
    const redefining = ["copy_from", "reflect_args"].find((name) => itemsOf(argumentOf(call, name)).length > 0);
    if (redefining && this.database.dialect === "sqlite")
      this.database.unread(`the table is made anew from ${redefining}`, place, table);
  }

  private onCall(call: Call, result: Value): Value | undefined {
    const { database, inspection } = this;
    const { name, receiver, callee } = call;
    const place = placeOf(call.context, call.line);
    const values = [...call.args, ...call.named.values()];
    const batch = receiver && this.batches.get(receiver);
    // A plugin system may hand `op` to `upgrade`.
    const isOperation =
      callee.kind === "opaque" &&
      [`alembic.op.${name}`, `op.${name}`].includes([callee.module ?? [], callee.path].flat().join("."));
    const isConnected = values.includes(inspection.connection);
    const isConnection = receiver === inspection.connection;
    if (name === "execute" || name === "exec_driver_sql") return this.execute(call);
    if (receiver?.kind === "list" && (name === "fetchall" || name === "all")) return receiver;
    if (name === "is_offline_mode") return constant(false);
    if (MAKES_ENGINE.has(name) && libraryOf(callee) === "sqlalchemy") return inspection.connection;
    if (CONNECTS.has(name) && (isConnection || isOperation || libraryOf(callee) === "alembic"))
      return inspection.connection;
    if (MAKES_INSPECTOR.has(name) && isConnected) return inspection.connection;
    if (isConnection) return inspection.answer(call);
    if (isOperation && name === "batch_alter_table") this.openBatch(call, result, place);
    else if (isOperation || batch) {
      if (batch && database.dialect === "sqlite" && copiesTable(batch.call, name))
        dropUnnamedChecks(database, batch.table);
      runOperation(database, this.changes, call, place, batch?.table);
    } else if (isOperationName(name)) database.unreadAnywhere(`what ${name} is called on could not be followed`, place);
    else if (isConnected && /^(create|drop)(_all)?$/.test(name)) this.createOrDrop(call, place);
    else if (name === "globals") database.unreadAnywhere("it picks the function to run by its name", place);
    else if (this.isHiddenHelper(call, values))
      database.unreadNaming(`${name} is not in the project`, place, values.map(holedText).join(" "));
    return undefined;
  }

  /** A function from outside that is handed a column, a batch, `op` or the connection may change the schema. */
  private isHiddenHelper({ callee }: Call, values: Value[]): boolean {
    const library = libraryOf(callee);
    if (library === undefined || ["sqlalchemy", "sqlmodel", "alembic"].includes(library)) return false;
    return values.some(
      (value) =>
        value === this.inspection.connection ||
        this.batches.has(value) ||
        libraryOf(value) === "alembic" ||
        schemaItem(value).kind === "column",
    );
  }
}

export function owns({ body }: SourceFile): boolean {
  return body.some(
    (step) => step.kind === "variable" && step.target.kind === "name" && step.target.name === "down_revision",
  );
}

export function read({ project, sources, files }: CodeFolder): CodeHistory {
  const constants = new Evaluator(project, { lazy: true });
  const names = (file: SourceFile, name: string): string[] =>
    project.resolve(name, file)
      ? itemsOf(constants.evaluate({ kind: "name", name }, file)).flatMap((value) => stringOf(value) ?? [])
      : [];
  // `depends_on` may name a branch in place of a revision.
  const labels = new Map(
    files.flatMap((file) => names(file, "branch_labels").map((label) => [label, names(file, "revision")[0]])),
  );
  const migrations = files.map((file): CodeMigration => ({
    file: file.path,
    order: file.path,
    id: names(file, "revision")[0],
    after: [...names(file, "down_revision"), ...names(file, "depends_on").map((name) => labels.get(name) ?? name)],
    run: (database) => new Revision(project, database).run(file),
  }));
  return { dialect: pythonDialect(sources, files), migrations };
}
