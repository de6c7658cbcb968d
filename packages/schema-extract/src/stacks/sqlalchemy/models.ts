// SQLAlchemy's declarative classes and `Table`s, and SQLModel's classes.
import { memoize, uniqueBy } from "@x/core/collections";
import {
  Evaluator,
  PythonClasses,
  argumentOf,
  callChain,
  constructionOf,
  dottedName,
  fileOf,
  stringOf,
  visit,
} from "@x/syntax";
import type { Call, SourceFile, TypeDeclaration, Value } from "@x/syntax";
import type { Mapping, Model, Property, Table } from "../../models/mapping.js";
import type { OrmInput } from "../../models/orm.js";
import { UNUSED_MODULE, mayBeUnused, topLevel } from "../../source/python-modules.js";
import type { Sources } from "../../source/sources.js";
import { itemsOf, option, placeOf } from "../../source/values.js";
import { MappedClasses, isDeclarativeBase, type MappedClass } from "./classes.js";
import type { Member } from "./members.js";
import { TableBuilder, tableCall } from "./tables.js";

/** A migration declares the tables as they once were. */
export function isMigration({ imports }: SourceFile): boolean {
  return imports.some(({ module, name }) => module === "alembic" && name === "op");
}

class ModelReader {
  readonly tables: TableBuilder;
  private readonly classes: PythonClasses;
  private readonly mapped: MappedClasses;
  private readonly models = new Map<TypeDeclaration, Model>();
  private readonly relationships: { model: Model; property: Property; call: Call }[] = [];

  constructor(
    private readonly evaluator: Evaluator,
    private readonly mapping: Mapping,
  ) {
    this.classes = new PythonClasses(evaluator);
    this.mapped = new MappedClasses(this.classes);
    this.tables = new TableBuilder(mapping, this.classes);
  }

  /** The `schema` of the `MetaData` that a base class is given. */
  private defaultSchema({ type }: MappedClass): string | undefined {
    const given = this.classes
      .libraryBases(type)
      .flatMap(callChain)
      .map((call) => argumentOf(call, "metadata"));
    const metadata = constructionOf(this.classes.attribute(type, "metadata") ?? given.find(Boolean));
    return stringOf(metadata && argumentOf(metadata, "schema"));
  }

  /** Each declarative base has a metadata, and so may have a database, of its own. SQLModel's classes share one. */
  private baseFile({ type }: MappedClass): string | undefined {
    const { classes } = this;
    const [made] = classes.libraryBases(type).flatMap(callChain);
    const root = classes.projectClasses(type).find((other) => isDeclarativeBase(classes, other));
    return root?.declaration.file.path ?? (made && fileOf(made.context).path);
  }

  private tableOf(mapped: MappedClass, parent: Model | undefined): Table | undefined {
    const { mapping } = this;
    const { type, tableName, tableArguments } = mapped;
    const place = placeOf(type.declaration, type.declaration.line);
    const call = tableCall(mapped.table);
    if (call) return Object.assign(this.tables.declare(call), { kind: "table" });
    if (!tableName) return mapped.table ? undefined : parent?.table;
    const name = tableName.isGuess
      ? { text: tableName.text, guess: "its __tablename__ is known only at run time" }
      : { text: tableName.text };
    return mapping.addTable(name, place, {
      schema: stringOf(option(itemsOf(tableArguments).at(-1), "schema")) ?? this.defaultSchema(mapped),
    });
  }

  private propertyOf(member: Member, model: Model): Property {
    const { name, kind, place } = member;
    const { table } = model;
    if (member.kind === "column" && table) {
      const { column, type } = member;
      return {
        name,
        kind,
        place,
        columns: [this.tables.addColumn(table, column.name ?? name, column, type, place)],
      };
    }
    if (member.kind !== "relation") return { name, kind, place };
    const property: Property = { name, kind, place, target: member.target };
    this.relationships.push({ model, property, call: member.call });
    return property;
  }

  private readonly modelOf: (mapped: MappedClass) => Model = memoize((mapped: MappedClass) => {
    const { declaration } = mapped.type;
    const place = placeOf(declaration, declaration.line);
    const parent = mapped.parent && this.modelOf(mapped.parent);
    const model = this.mapping.addModel(declaration.name, place, this.tableOf(mapped, parent));
    const { table } = model;
    this.models.set(declaration, model);
    if (table) table.owner ??= this.baseFile(mapped);
    const given = (mapped.table && table ? table.columns : []).map((column): Property => ({
      name: column.name.text,
      kind: "column",
      columns: [column],
      place: column.place,
    }));
    const properties = [
      ...(parent?.properties ?? []),
      ...given,
      ...mapped.members.map((member) => this.propertyOf(member, model)),
    ];
    model.properties = uniqueBy(properties, (property) => property.name);
    if (table) this.tables.addItems(table, itemsOf(mapped.tableArguments));
    model.incomplete = parent?.incomplete ?? table?.incomplete;
    if (!table) this.mapping.unresolved(model, "its __table__ could not be followed", place);
    for (const { name } of mapped.unknownBases)
      this.mapping.unresolved(model, `its base ${name} is not in the project`, place);
    return model;
  });

  /** `User.posts = relationship(...)`, written after the class. */
  private addAssigned(target: Value, name: string, value: Value, file: SourceFile, line: number): void {
    const model = target.kind === "type" ? this.models.get(target.declaration) : undefined;
    const call = constructionOf(value);
    const place = placeOf(file, line);
    if (!model || name.startsWith("__")) return;
    if (call?.name === "Column" || call?.name === "mapped_column")
      this.mapping.unresolved(model, `its column ${name} is added after the class is made`, place);
    else if (call?.name === "relationship")
      model.properties.push(
        this.propertyOf({ name, kind: "relation", call, place, target: stringOf(call.args[0]) }, model),
      );
    else model.properties.push({ name, kind: "ignored", place });
  }

  readDeclarations(file: SourceFile): void {
    const { evaluator } = this;
    for (const statement of topLevel(file.body)) {
      const mapped = statement.kind === "type" && this.mapped.of(evaluator.typeValue(statement.declaration));
      if (mapped) this.modelOf(mapped);
      if (statement.kind !== "variable" || statement.value?.kind !== "call") continue;
      const call = tableCall(evaluator.evaluate(statement.target, file));
      if (call) this.tables.declare(call);
    }
  }

  readAssignments(file: SourceFile): void {
    const { evaluator } = this;
    for (const statement of topLevel(file.body)) {
      if (statement.kind !== "expression" || statement.value.kind !== "assign") continue;
      const { target, value } = statement.value;
      if (target.kind === "member")
        this.addAssigned(
          evaluator.evaluate(target.object, file),
          target.name,
          evaluator.evaluate(value, file),
          file,
          target.line,
        );
    }
  }

  /** Gives each relationship its join table, and its target the attribute that `backref` names. */
  linkRelationships(): void {
    const { mapping } = this;
    for (const { model, property, call } of this.relationships) {
      const secondary = argumentOf(call, "secondary", 1) ?? argumentOf(call, "link_model");
      const declared = tableCall(secondary);
      const linked = secondary?.kind === "type" ? this.models.get(secondary.declaration)?.table : undefined;
      property.joinTable = declared
        ? this.tables.declare(declared)
        : (linked ?? mapping.tables.find(({ name }) => name.text === stringOf(secondary)));
      const given = argumentOf(call, "backref") ?? option(argumentOf(call, "sa_relationship_kwargs"), "backref");
      const name = stringOf(constructionOf(given)?.args[0] ?? given);
      for (const [declaration, other] of given ? this.models : []) {
        if (
          !this.classes
            .projectClasses(this.evaluator.typeValue(declaration))
            .some((base) => base.declaration.name === property.target)
        )
          continue;
        if (name === undefined)
          other.incomplete ??= { reason: "the name of a backref is known only at run time", ...property.place };
        else
          other.properties.push({ name, kind: "relation", target: model.name, implicit: true, place: property.place });
      }
    }
  }
}

/** `metadata.create_all(engine)` makes the tables that are missing, and changes none. */
async function findCreateAll(sources: Sources, mapping: Mapping): Promise<void> {
  const project = await sources.project();
  for (const { file: path } of sources.search(/\.py$/, /\bcreate_all\b/)) {
    const file = project.file(path);
    visit(file && !isMigration(file) ? file.body : [], (node) => {
      if (node.kind === "member" && node.name === "create_all" && dottedName(node) !== undefined)
        mapping.selfMigrations.push({ by: "create_all", addsColumns: false, place: { file: path, line: node.line } });
    });
  }
}

/** A table that shows no base goes with the nearest one of its package that does. */
function adoptTables(sources: Sources, { tables }: Mapping): void {
  const owned = tables.flatMap(({ owner, place }) => (owner === undefined ? [] : { owner, file: place.file }));
  for (const table of tables.filter(({ owner }) => owner === undefined)) {
    const home = sources.homeOf(table.place.file);
    const neighbours = owned.filter(({ file }) => sources.homeOf(file) === home);
    table.owner = sources.closest(neighbours, table.place.file)[0]?.owner;
  }
}

export async function read({ sources, files, mapping }: OrmInput): Promise<void> {
  const project = await sources.project();
  const reader = new ModelReader(new Evaluator(project, { lazy: true }), mapping);
  const parsed: SourceFile[] = [];
  for (const [done, path] of files.entries()) {
    await sources.workspace.step("reading models", done, files.length);
    const file = project.file(path);
    if (file && !isMigration(file)) parsed.push(file);
  }
  for (const file of parsed) {
    await sources.workspace.pause();
    reader.readDeclarations(file);
  }
  for (const file of parsed) reader.readAssignments(file);
  reader.linkRelationships();
  adoptTables(sources, mapping);
  const unused = new Set<string>();
  for (const file of parsed) {
    await sources.workspace.pause();
    if (mayBeUnused(file, sources, project)) unused.add(file.path);
  }
  for (const table of mapping.tables) if (unused.has(table.place.file)) table.excuse = UNUSED_MODULE;
  reader.tables.linkForeignKeys(sources);
  await findCreateAll(sources, mapping);
}
