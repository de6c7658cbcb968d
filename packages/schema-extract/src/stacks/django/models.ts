// Django's models, with the tables that they imply and the names that a query may use on each.
import { posix } from "node:path";
import { memoize } from "@x/core/collections";
import type { SourceFile } from "@x/syntax";
import { HOLE } from "../../ddl/cursor.js";
import {
  Table,
  addForeignKey,
  type Column,
  type Mapping,
  type Model,
  type Name,
  type Property,
} from "../../models/mapping.js";
import type { OrmInput } from "../../models/orm.js";
import { pythonDialect } from "../../source/python-dialect.js";
import { UNUSED_MODULE, mayBeUnused, topLevelClasses } from "../../source/python-modules.js";
import { placeOf } from "../../source/values.js";
import { Apps } from "./apps.js";
import { ModelClasses, type ModelClass } from "./classes.js";
import { owns as isMigration } from "./migrations.js";
import { projectOf } from "./project.js";
import { modelKey, type ModelState, type ProjectState } from "./state.js";
import { TablePlanner, type ColumnPlan, type TablePlan } from "./tables.js";

/** The models of one Django project. */
class ModelReader {
  private readonly state: ProjectState;
  private readonly planner: TablePlanner;
  /** By the identity of a field, or of a model. */
  private readonly tables = new Map<unknown, Table>();
  private readonly columns = new Map<unknown, Column>();
  private readonly keys: { column: Column; plan: ColumnPlan }[] = [];

  constructor(
    private readonly apps: Apps,
    private readonly classes: ModelClass[],
    private readonly input: OrmInput,
  ) {
    this.state = new Map(classes.map(({ state }) => [modelKey(state.app, state.name), state]));
    this.planner = new TablePlanner(
      this.state,
      pythonDialect(
        input.sources,
        classes.map(({ type }) => type.declaration.file),
      ),
    );
  }

  /** Some projects keep an empty `migrations` package, and make its files when they deploy. */
  private readonly hasMigrations: (model: ModelState) => boolean = memoize(({ place }: ModelState) => {
    const { workspace } = this.input.sources;
    const folder = posix.join(this.apps.folderOf(place.file), "migrations");
    return workspace.kind(folder) === "folder" && workspace.list([folder]).some((file) => /(?<!__)\.py$/.test(file));
  });

  /** Django imports an app's `models` by itself. */
  private readonly mayBeUnused: (file: SourceFile) => boolean = memoize(
    (file: SourceFile) =>
      posix.basename(file.path) !== "models.py" &&
      mayBeUnused(file, this.input.sources, this.apps.classes.evaluator.project),
  );

  /** Why the migrations need not have the model's table. */
  private doubtAbout({ state, type }: ModelClass): string | undefined {
    if (state.isUnmanaged) return "Django does not manage its table";
    if (this.mayBeUnused(type.declaration.file)) return UNUSED_MODULE;
    return !this.hasMigrations(state) && this.classes.some((other) => this.hasMigrations(other.state))
      ? "its app has no migrations"
      : undefined;
  }

  private addTable(plan: TablePlan, excuse: string | undefined): void {
    const nameOf = (text: string, doubt?: string): Name => ({
      text: text.replaceAll(HOLE, "?"),
      guess: text.includes(HOLE) ? "it is known only at run time" : doubt,
    });
    const table = this.input.mapping.addTable(nameOf(plan.name.name), plan.place, {
      schema: plan.name.schema,
      kind: plan.field ? "join-table" : "table",
    });
    table.excuse = excuse;
    this.tables.set(plan.identity, table);
    for (const planned of plan.columns) {
      const { name, type, nullable, primaryKey, field, place } = planned;
      const isUnresolved = plan.field !== undefined && planned.identity === "to" && !planned.references;
      const doubt = field?.isForeign
        ? "a library may store this field otherwise"
        : isUnresolved
          ? "the related model is known only at run time"
          : undefined;
      const column = table.addColumn(nameOf(name, doubt), {
        type,
        nullable,
        primaryKey,
        hasDefault: planned.generated !== undefined || planned.default !== undefined,
        checkedValues: planned.checks?.[0]?.values,
        place,
      });
      if (field) this.columns.set(field.identity, column);
      this.keys.push({ column, plan: planned });
    }
    for (const { name, columns, unique } of plan.indexes)
      table.addIndex({ name, columns: columns.map((column) => column.name), unique, place: plan.place });
  }

  private linkForeignKeys(): void {
    for (const {
      column,
      plan: { references, place },
    } of this.keys) {
      if (!references) continue;
      const table = Object.assign(new Table({ text: references.table.name }, place), {
        schema: references.table.schema,
      });
      addForeignKey(
        column,
        this.columns.get(references.identity) ??
          table.addColumn({ text: references.column }, { nullable: false, place }),
      );
    }
  }

  private tableOf({ state, parents: [parent] }: ModelClass): Table | undefined {
    return state.proxyFor === undefined ? this.tables.get(state.identity) : parent && this.tableOf(parent);
  }

  /** The relations that lead to the model from others, under the names that queries use. */
  private reverseRelations({ state: target }: ModelClass): Property[] {
    const key = modelKey(target.app, target.name);
    return [...this.state.values()].flatMap(({ app, name: model, fields, reverseName: usual = model.toLowerCase() }) =>
      [...fields.values()].flatMap(({ target: other, reverseName = usual, place }): Property[] => {
        const name = reverseName
          .replace(/%\((class|model_name)\)s/, model.toLowerCase())
          .replace("%(app_label)s", app.toLowerCase());
        return other === key && !name.endsWith("+")
          ? [{ name, kind: "relation", target: model, implicit: true, place }]
          : [];
      }),
    );
  }

  private readonly storedProperties: (model: ModelClass) => Property[] = memoize((model: ModelClass) => {
    const declared = [...model.state.fields].flatMap(([name, field]): Property[] => {
      const { identity, relation, place } = field;
      const column = this.columns.get(identity);
      const columns = column && [column];
      const target = this.state.get(field.target ?? "")?.name;
      if (!relation) return [{ name, kind: column ? "column" : "ignored", columns, place }];
      const property: Property = {
        name,
        kind: "relation",
        target,
        columns,
        joinTable: this.tables.get(identity),
        place,
      };
      // The key is also an attribute of its own, which is listed once, as the relation.
      return column ? [property, { name: `${name}_id`, kind: "ignored", implicit: true, place }] : [property];
    });
    return [...model.parents.flatMap(this.storedProperties), ...declared, ...this.reverseRelations(model)];
  });

  private addModel(found: ModelClass, mapping: Mapping): void {
    const { state, type, unknownBases } = found;
    const model: Model = mapping.addModel(state.name, state.place, this.tableOf(found));
    const others = [...this.apps.classes.members(type).values()].map(({ name, kind, owner, line }): Property => ({
      name,
      kind: kind === "method" ? "method" : "ignored",
      place: placeOf(owner.declaration, line),
    }));
    const stored = new Map(this.storedProperties(found).map((property) => [property.name, property]));
    model.properties = [
      ...stored.values(),
      ...others.filter(({ name }) => !stored.has(name) && !name.startsWith("__")),
    ];
    for (const { name } of unknownBases)
      mapping.unresolved(model, `its base ${name} is not in the project`, state.place);
  }

  read(): void {
    for (const model of this.classes)
      for (const plan of this.planner.tablesOf(model.state)) this.addTable(plan, this.doubtAbout(model));
    this.linkForeignKeys();
    for (const model of this.classes) this.addModel(model, this.input.mapping);
  }
}

export async function read(input: OrmInput): Promise<void> {
  const { sources, files } = input;
  const project = await sources.project();
  const apps = new Apps(project, sources);
  const classes = new ModelClasses(apps);
  const byProject = new Map<string, ModelClass[]>();
  const modelsIn = (file: SourceFile): ModelClass[] =>
    topLevelClasses(file).flatMap((type) => classes.of(apps.classes.evaluator.typeValue(type)) ?? []);
  for (const [done, path] of files.entries()) {
    await sources.workspace.step("reading models", done, files.length);
    const file = project.file(path);
    const home = projectOf(path, sources);
    if (file && !isMigration(file)) byProject.set(home, [...(byProject.get(home) ?? []), ...modelsIn(file)]);
  }
  for (const models of byProject.values()) new ModelReader(apps, models, input).read();
}
