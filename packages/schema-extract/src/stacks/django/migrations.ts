// Django's migrations: their graph across apps, and the replay of their operations.
import { posix } from "node:path";
import { groupBy } from "@x/core/collections";
import type { Place } from "@x/core/facts";
import { alternatives, argumentOf, constant, constructionOf, libraryOf, opaque, stringOf } from "@x/syntax";
import type { Call, Project, SourceFile, Value } from "@x/syntax";
import type { Database } from "../../code-migrations/database.js";
import { Script, holedText } from "../../code-migrations/script.js";
import type { CodeFolder, CodeHistory, CodeMigration } from "../../code-migrations/tool.js";
import { pythonDialect } from "../../source/python-dialect.js";
import { isAbsent, itemsOf, placeOf, stringsOf } from "../../source/values.js";
import { Apps } from "./apps.js";
import { applyToState, changesState, subjectOf, type Operation } from "./operations.js";
import { SchemaEditor } from "./schema-editor.js";
import type { ProjectState } from "./state.js";
import { TablePlanner, type TablePlan } from "./tables.js";

/** They change no table or column. */
const HARMLESS =
  /^(Alter(ModelManagers|IndexTogether|ModelTableComment|Constraint)|ValidateConstraint|\w*Extension|\w+Collation)$/;
/** What `schema_editor` can do in `RunPython`, beside running SQL. */
const EDITS_SCHEMA = /^(create|delete|add|remove|alter)_(model|field|db_table)$/;
/** The tables of Django's own apps, whose migrations are not in the project. */
const CONTRIB_TABLES = [
  "auth_user",
  "auth_group",
  "auth_permission",
  "auth_user_groups",
  "auth_group_permissions",
  "auth_user_user_permissions",
  "django_session",
  "django_content_type",
  "django_admin_log",
  "django_site",
  "django_migrations",
];

/** Runs the operations of one migration. */
class Executor {
  constructor(
    private readonly project: Project,
    private readonly apps: Apps,
    private readonly app: string,
    private readonly file: SourceFile,
    private readonly database: Database,
  ) {}

  runAll(operations: Value | undefined, state: ProjectState, isStateOnly: boolean, place: Place): void {
    const { database } = this;
    const isListed = isAbsent(operations) || (operations?.kind === "list" && !operations.open);
    if (!isListed) database.unreadAnywhere("its operations are known only at run time", place);
    for (const value of operations?.kind === "list" ? operations.items : []) {
      const call = constructionOf(value);
      const overrides = value.kind === "object" && value.instanceOf && this.apps.classes.members(value.instanceOf);
      const here = call ? placeOf(call.context, call.line) : place;
      if (!call) database.unreadAnywhere("one of its operations is known only at run time", place);
      else {
        this.run({ call, apps: this.apps, app: this.app, state, place: here }, isStateOnly);
        if (overrides && overrides.has("database_forwards"))
          this.unread(call, "an operation of the project's changes what it does to the database", here);
      }
    }
  }

  private unread(call: Call, reason: string, place: Place): void {
    const texts = [...call.args, ...call.named.values()].map(holedText);
    if (texts.length === 0) this.database.unreadAnywhere(reason, place);
    else
      this.database.unreadNaming(
        reason,
        place,
        texts.map((text) => `${text} ${this.app}_${text.toLowerCase()}`).join(" "),
      );
  }

  private run(operation: Operation, isStateOnly: boolean): void {
    const { call, state, place } = operation;
    if (call.name === "SeparateDatabaseAndState") {
      if (!isStateOnly) this.runAll(argumentOf(call, "database_operations", 0), new Map(state), false, place);
      this.runAll(argumentOf(call, "state_operations", 1), state, true, place);
    } else if (call.name === "RunSQL") {
      if (!isStateOnly) this.runSql(call);
      this.runAll(argumentOf(call, "state_operations", 2), state, true, place);
    } else if (changesState(call.name)) this.changeModel(operation, isStateOnly);
    else if (call.name === "RunPython" && !isStateOnly) this.runPython(argumentOf(call, "code", 0));
    else if (!isStateOnly && !HARMLESS.test(call.name))
      this.unread(call, `the operation ${call.name} is not known`, place);
  }

  private changeModel(operation: Operation, isStateOnly: boolean): void {
    const { database } = this;
    const { call, state, place } = operation;
    const key = subjectOf(operation);
    const subject = state.get(key);
    // Other tables follow the name of a model, and the type of its key.
    const isFollowed =
      call.name === "RenameModel" ||
      (call.name === "AlterField" && subject?.fields.get(holedText(argumentOf(call, "name", 1)))?.primaryKey);
    const planner = new TablePlanner(state, database.dialect);
    const plan = (): TablePlan[] =>
      (isFollowed ? [...state.values()] : [state.get(key) ?? []].flat()).flatMap((model) =>
        model.isUnmanaged && call.name !== "AlterModelOptions" ? [] : planner.tablesOf(model),
      );
    const before = plan();
    if (!applyToState(operation))
      return database.unread(`it changes ${key}, which no migration here creates`, place, planner.nameOf(key));
    if (state.get(key)?.isUnmanaged) database.assumeExternal(planner.nameOf(key), place);
    if (!isStateOnly) new SchemaEditor(database, place).migrate(before, plan());
  }

  private runSql(call: Call): void {
    const script = new Script(this.project, this.database);
    script.file = this.file;
    // An item may be a pair of a statement and its parameters.
    for (const item of itemsOf(argumentOf(call, "sql", 0))) {
      const sql = item.kind === "list" ? item.items[0] : item;
      if (sql?.kind !== "opaque" || sql.name !== "noop") script.execute(sql, call);
    }
  }

  private runPython(code: Value | undefined): void {
    const { database } = this;
    const editor = opaque("schema_editor");
    const script: Script = new Script(this.project, database, (call) => {
      const place = placeOf(call.context, call.line);
      if (call.name === "execute") script.execute(call.args[0], call);
      else if (EDITS_SCHEMA.test(call.name) && call.receiver === editor)
        database.unreadAnywhere(`it calls schema_editor.${call.name}`, place);
      return undefined;
    });
    const { evaluator } = script;
    evaluator.assign(
      evaluator.member(editor, "connection"),
      "vendor",
      constant(database.dialect === "postgres" ? "postgresql" : database.dialect),
    );
    for (const option of code ? alternatives(code) : [])
      if (option.kind === "function")
        script.run(this.file, evaluator.functionValue(option.declaration), opaque("apps"), editor);
  }
}

export function owns(file: SourceFile): boolean {
  return (
    file.types.some(({ name }) => name === "Migration") &&
    file.imports.some(({ module }) => module.startsWith("django"))
  );
}

export function read({ project, sources, files }: CodeFolder): CodeHistory {
  const apps = new Apps(project, sources);
  const { classes } = apps;
  const state: ProjectState = new Map();
  const nodes = files.flatMap((file) => {
    const declaration = file.types.find(({ name }) => name === "Migration");
    if (!declaration) return [];
    const app = apps.labelOf(apps.folderOf(file.path));
    const attribute = (name: string): Value | undefined =>
      classes.attribute(classes.evaluator.typeValue(declaration), name);
    const ids = (name: string): string[] =>
      itemsOf(attribute(name)).flatMap((item) => {
        const swapped = libraryOf(item) === "django" ? constructionOf(item)?.args[0] : undefined;
        const model = swapped?.kind === "opaque" ? apps.setting(swapped.name, file.path) : stringOf(swapped);
        return model === undefined ? (stringsOf(item)?.join(".") ?? []) : `${model.split(".")[0]}.__first__`;
      });
    return [
      {
        file,
        app,
        id: `${app}.${posix.parse(file.path).name}`,
        ids,
        attribute,
        place: placeOf(declaration, declaration.line),
      },
    ];
  });
  // A new database gets a squashed migration in place of those that it replaces.
  const replacements = new Map(nodes.flatMap(({ id, ids }) => ids("replaces").map((replaced) => [replaced, id])));
  const applied = nodes.filter(({ id }) => (replacements.get(id) ?? id) === id);
  const byApp = groupBy(applied, ({ app }) => app);
  const resolve = (id: string, from: string): string[] => {
    const [app = "", name] = id.split(".");
    const known = byApp.get(app);
    if (name !== "__first__" && name !== "__latest__") return known ? [replacements.get(id) ?? id] : [];
    return app === from ? [] : [known?.at(name === "__first__" ? 0 : -1)?.id ?? []].flat();
  };
  const forerunners = groupBy(
    applied.flatMap(({ id, app, ids }) =>
      ids("run_before")
        .flatMap((later) => resolve(later, app))
        .map((later) => ({ id, later })),
    ),
    ({ later }) => later,
  );
  const catalogs = new WeakSet<object>();
  const migrations = applied.map(({ file, app, id, ids, attribute, place }): CodeMigration => ({
    file: file.path,
    order: id,
    id,
    after: [
      ...ids("dependencies").flatMap((other) => resolve(other, app)),
      ...(forerunners.get(id) ?? []).map((other) => other.id),
    ].filter((other) => other !== id),
    run(database) {
      // A history may be replayed more than once.
      if (!catalogs.has(database.catalog)) {
        catalogs.add(database.catalog);
        state.clear();
        for (const name of CONTRIB_TABLES) database.assumeExternal({ name }, place);
      }
      const [line] = file.errorLines;
      new Executor(project, apps, app, file, database).runAll(attribute("operations"), state, false, place);
      if (line !== undefined) database.unreadAnywhere("it has a syntax error", { file: file.path, line });
    },
  }));
  return { dialect: pythonDialect(sources, files), migrations };
}
