// Runs a DbContext's configuration: its sets, `OnModelCreating` and the configuration classes that it applies.
import { posix } from "node:path";
import {
  Evaluator,
  nonNullable,
  simpleName,
  stringOf,
  substituteType,
  summaryOf,
  type Project,
  type TypeDeclaration,
  type Value,
} from "@x/syntax";
import type { Place } from "@x/core/facts";
import type { Sources } from "../../source/sources.js";
import { findCalls } from "../../source/options.js";
import { placeOf } from "../../source/values.js";
import type { Mapping } from "../../models/mapping.js";
import { entityBuilder } from "./builders.js";
import { libraryBase, lineageOf, membersOf } from "./classes.js";
import { ContextModel } from "./entity-types.js";
import { Fluent, type Builder } from "./fluent.js";
import { addIdentity } from "./identity.js";

/** A digit ends no word: `S3Key` is `s3key`. */
const snakeCase = (name: string): string =>
  name.replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_").toLowerCase();

/** The conventions of the EFCore.NamingConventions package. */
const REWRITERS = new Map<string, (name: string) => string>([
  ["SnakeCase", snakeCase],
  ["LowerCase", (name) => name.toLowerCase()],
  ["UpperCase", (name) => name.toUpperCase()],
  ["UpperSnakeCase", (name) => snakeCase(name).toUpperCase()],
  ["CamelCase", (name) => name.charAt(0).toLowerCase() + name.slice(1)],
]);

function applyNamingConvention(model: ContextModel, context: TypeDeclaration, sources: Sources): void {
  const uses = findCalls(sources, /\.cs$/, "Use\\w+NamingConvention");
  const named = uses.find(({ source }) => summaryOf(source).names.has(context.name));
  const use = named ?? sources.closest(uses, context.file.path)[0];
  if (!use) return;
  // Each call replaces the convention before it.
  const last = uses.findLast(({ file }) => file === use.file) ?? use;
  model.rewrite = REWRITERS.get(last.name.slice("Use".length, -"NamingConvention".length)) ?? String;
  const { calls, names } = summaryOf(use.source);
  const addsOther =
    [...calls].some((name) => name.startsWith("AddDbContext")) &&
    [...names].some((name) => /^(?!Add)\w{4,}Context$/.test(name));
  if (!named && addsOther)
    model.tableGuess = model.columnGuess = model.mapping.guess(
      "",
      `the naming convention may not apply to ${context.name}`,
      { file: use.file, line: 1 },
    ).guess;
}

function applyConfiguration(fluent: Fluent, declaration: TypeDeclaration, instance?: Value): void {
  const { model } = fluent;
  const { evaluator } = model;
  for (const { declaration: owner, typeArguments } of evaluator.project.ancestors(declaration)) {
    for (const base of owner.bases) {
      const [argument] = base.kind === "named" && simpleName(base.name) === "IEntityTypeConfiguration" ? base.args : [];
      const key = argument && model.classOf(substituteType(argument, typeArguments), owner);
      const found = key && evaluator.member(instance ?? evaluator.instance(declaration), "Configure");
      if (!key || !found || found.kind !== "function") continue;
      // One class may configure several entity types.
      const overload = owner.methods.find(
        ({ name, parameters: [first] }) =>
          name === "Configure" && first?.type?.kind === "named" && model.classOf(first.type.args[0], owner) === key,
      );
      const method = owner === declaration && overload ? { ...found, declaration: overload } : found;
      evaluator.call(method, [
        fluent.valueOf(entityBuilder(model, model.entity(key, placeOf(declaration, declaration.line)))),
      ]);
    }
  }
}

/** The configuration classes of the project that an `Assembly` argument is written about. */
function configurationsIn(
  project: Project,
  sources: Sources,
  assembly: Value | undefined,
  { file }: Place,
): TypeDeclaration[] {
  const anchor = assembly?.kind === "opaque" ? (assembly.call?.args[0] ?? assembly.parent) : undefined;
  const home = sources.homeOf(anchor?.kind === "type" ? anchor.declaration.file.path : file);
  return sources
    .search(/\.cs$/, /EntityTypeBuilder|IEntityTypeConfiguration|: *\w+Configuration\w*</)
    .filter((hit) => sources.homeOf(hit.file) === home)
    .flatMap((hit) => project.file(hit.file)?.types ?? [])
    .filter(
      ({ kind, modifiers, typeParameters }) =>
        kind === "class" && !modifiers.includes("abstract") && typeParameters.length === 0,
    );
}

/** An entity type that is found by reflection could be any, so renaming its table puts every name in doubt. */
function unknownEntity(model: ContextModel, place: Place): Builder {
  model.mapping.unread("its class is chosen at run time", place);
  return ({ name }) => {
    if (name === "ToTable") model.tableGuess = "ToTable is called for classes that are chosen at run time";
  };
}

function modelBuilder(fluent: Fluent, sources: Sources): Builder {
  const { model } = fluent;
  return (call) => {
    const { name, args, place } = call;
    const [first] = args;
    const key = call.givenClass();
    if (name === "Entity" || name === "SharedTypeEntity") {
      if (!key) return unknownEntity(model, place);
      const builder = entityBuilder(model, model.entity(key, place));
      call.configure(builder);
      return args.at(-1)?.kind === "function" ? undefined : builder;
    }
    if (name === "Ignore" && key) model.ignoredClasses.add(key);
    else if (name === "Owned" && key) model.ownedClasses.add(key);
    else if (name === "Properties" && key) model.convertedClasses.add(key);
    else if (name === "ComplexProperties" && key) model.ownedClasses.add(key);
    else if (name === "HasDefaultSchema") model.defaultSchema = stringOf(first);
    else if (name === "ApplyConfiguration" && first?.kind === "object" && first.instanceOf)
      applyConfiguration(fluent, first.instanceOf.declaration, first);
    else if (name === "ApplyConfiguration")
      model.mapping.unread("its configuration class is not in the project", place);
    else if (name === "ApplyConfigurationsFromAssembly")
      for (const configuration of configurationsIn(model.evaluator.project, sources, first, place))
        applyConfiguration(fluent, configuration);
    return undefined;
  };
}

export function configure(
  context: TypeDeclaration,
  project: Project,
  sources: Sources,
  mapping: Mapping,
): ContextModel {
  const evaluator: Evaluator = new Evaluator(project, { lazy: true, onCall: (call) => fluent.onCall(call) });
  const model = new ContextModel(evaluator, mapping);
  const fluent = new Fluent(model);
  const projects = sources.search(/\.(csproj|props)$/, /<Nullable>enable</);
  model.hasNullableTypes = ({ path, text }) =>
    !text.includes("#nullable disable") &&
    (text.includes("#nullable enable") || projects.some(({ file }) => `./${path}`.includes(`${posix.dirname(file)}/`)));
  applyNamingConvention(model, context, sources);

  const base = libraryBase(project, context);
  if (base) addIdentity(model, base, placeOf(context, context.line));
  for (const { name, type: written, owner, isVisible, place } of membersOf(project, context)) {
    const type = written && nonNullable(written);
    const isSet = type?.kind === "named" && simpleName(type.name) === "DbSet" && isVisible;
    const key = isSet && owner ? model.classOf(type.args[0], owner) : undefined;
    if (key) model.entity(key, place).setName ??= name;
  }
  const methods = lineageOf(project, context).flatMap((ancestor) => ancestor.methods);
  for (const name of ["ConfigureConventions", "OnModelCreating"]) {
    const method = methods.find((candidate) => candidate.name === name);
    if (method)
      evaluator.call({ ...evaluator.functionValue(method), self: evaluator.instance(context) }, [
        fluent.valueOf(modelBuilder(fluent, sources)),
      ]);
  }
  for (const { context: at, line } of evaluator.abandoned)
    mapping.unread("its configuration is too deep to follow", placeOf(at, line));
  return model;
}
