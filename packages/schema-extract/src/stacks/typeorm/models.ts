import { stringOf, type Value } from "@x/syntax";
import type { SelfMigration } from "../../facts/models.js";
import type { Dialect } from "../../facts/tables.js";
import { nodeDriver } from "../../source/node-dialect.js";
import { findCalls, findOptions, literalOf } from "../../source/options.js";
import { SCRIPT, sharedDepth, type Sources } from "../../source/sources.js";
import { option } from "../../source/values.js";
import { DecoratedClasses } from "../../models/decorated-classes.js";
import { nameFrom } from "../../models/mapping.js";
import type { OrmInput } from "../../models/orm.js";
import { addDiscriminator, addMembers, givenName, type Entity } from "./columns.js";
import { classEntity, entitiesIn, type EntitySource } from "./entities.js";
import { addIndexes } from "./indexes.js";
import { CONNECTION_FILE, namingFinder, wordFunction, type Naming } from "./naming.js";
import { addDeclaredKeys, addRelations, addTree, type Linking } from "./relations.js";

/** Of two connections in one file, the one that turns `synchronize` off is for production. */
function selfMigrations(sources: Sources): SelfMigration[] {
  const settings = findOptions(sources, CONNECTION_FILE, "synchronize");
  const isOffIn = (file: string): boolean =>
    settings.some((setting) => setting.file === file && literalOf(setting) === false);
  return [
    ...settings.filter((setting) => literalOf(setting) === true && !isOffIn(setting.file)),
    ...findCalls(sources, SCRIPT, "synchronize"),
  ].map(({ file, line }) => ({ by: "synchronize", addsColumns: true, place: { file, line } }));
}

export async function read({ sources, files, mapping }: OrmInput): Promise<void> {
  const project = await sources.project();
  const classes = new DecoratedClasses(project, /(?<!@nestjs\/)typeorm(\/|$)/, {
    onCall: wordFunction,
    enter: (_, call) => !wordFunction(call),
  });
  mapping.selfMigrations.push(...selfMigrations(sources));
  const findNaming = namingFinder(sources, classes.evaluator, mapping);
  const settings = new Map<string, { naming: Naming; dialect?: Dialect }>();
  const settingsOf = ({ place: { file } }: EntitySource): { naming: Naming; dialect?: Dialect } => {
    const home = sources.homeOf(file);
    const found = settings.get(home) ?? {
      naming: findNaming(file),
      dialect: nodeDriver(sources, file, "type")?.dialect,
    };
    settings.set(home, found);
    return found;
  };
  const entities = new Map<unknown, Entity>();

  /** The entity whose table a `@ChildEntity` shares. */
  const rootOf = ({ lineage }: EntitySource): Entity | undefined => {
    const root = lineage
      .map((type) => classEntity(classes, type))
      .find((candidate) => candidate?.declaredBy === "Entity");
    return root && declare(root);
  };

  function declare(source: EntitySource): Entity {
    const known = entities.get(source.identity);
    if (known) return known;
    const { name, place, declaredBy } = source;
    const { naming } = settingsOf(source);
    const root = declaredBy === "ChildEntity" ? rootOf(source) : undefined;
    const bareName =
      root?.bareName ??
      (declaredBy === "ChildEntity"
        ? mapping.guess(name, `the entity that ${name} extends is not in the project`, place)
        : givenName(mapping, source.tableName, place, (given) => naming.name("tableName", name, given)));
    const details = {
      kind: declaredBy === "ViewEntity" ? "view" : "table",
      schema: stringOf(option(source.options, "schema")),
    } as const;
    const table =
      root?.table ??
      mapping.addTable(nameFrom(naming.prefix.text + bareName.text, bareName, naming.prefix), place, details);
    const entity = { source, model: mapping.addModel(name, place, table), table, bareName, naming, slots: [] };
    entities.set(source.identity ?? source, entity);
    for (const gap of source.gaps) mapping.unresolved(entity.model, gap.reason, gap.place);
    addMembers({ classes, mapping }, entity, source.members);
    addDiscriminator(entity);
    return entity;
  }

  function entityOf(target: Value | undefined, { source: from }: Entity): Entity | undefined {
    const value = target?.kind === "function" ? classes.evaluator.call(target) : target;
    if (value?.kind === "type") {
      const source = entities.get(value.declaration)?.source ?? classEntity(classes, value);
      return source && declare(source);
    }
    const name =
      stringOf(value) ?? (value?.kind === "opaque" ? stringOf(option(value.call?.args[0], "name")) : undefined);
    const depth = ({ source }: Entity): number => sharedDepth(source.place.file, from.place.file);
    return [...entities.values()]
      .filter(({ model, bareName }) => model.name === name || bareName.text === name)
      .sort((a, b) => depth(b) - depth(a))[0];
  }

  for (const [done, path] of files.entries()) {
    await sources.workspace.step("reading models", done, files.length);
    const file = project.file(path);
    for (const source of file ? entitiesIn(classes, file) : []) declare(source);
  }
  const linking: Linking = { classes, mapping, entityOf };
  // The map grows as relations lead to entities outside the given paths.
  for (const entity of entities.values()) {
    addRelations(linking, entity);
    addDeclaredKeys(linking, entity);
    addTree(linking, entity);
    addIndexes(classes.evaluator, entity, settingsOf(entity.source).dialect);
  }
}
