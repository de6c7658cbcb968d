// Finds TypeORM's entities, whether they are decorated classes or `EntitySchema` objects.
import { constant, stringOf, visit, type SourceFile, type TypeValue, type Value } from "@x/syntax";
import type { Place } from "@x/core/facts";
import { entriesOf, flagOf, isOpen, itemsOf, keyLine, option, placeOf } from "../../source/values.js";
import {
  findUse,
  type ClassShape,
  type DecoratedClasses,
  type Member,
  type Use,
} from "../../models/decorated-classes.js";

export interface EntitySource extends ClassShape {
  name: string;
  place: Place;
  /** `Entity`, `ChildEntity` or `ViewEntity`. */
  declaredBy: string;
  tableName?: Value;
  options?: Value;
  /** The decorators on it and on its superclasses. */
  uses: Use[];
  /** What source code calls it by. */
  identity: unknown;
}

/** The options object among a decorator's arguments. */
export function optionsOf(use: Use | undefined): Value | undefined {
  return use?.args.findLast(
    (arg) => arg.kind === "object" || (arg.kind === "choice" && arg.options.some(({ kind }) => kind === "object")),
  );
}

/** The column that tells the entities of one table apart. */
export function discriminatorOf({ uses }: EntitySource): string | undefined {
  const column = option(optionsOf(findUse(uses, "TableInheritance")), "column");
  return column && (stringOf(column) ?? stringOf(option(column, "name")) ?? "type");
}

export function classEntity(classes: DecoratedClasses, type: TypeValue): EntitySource | undefined {
  const { declaration } = type;
  const use = findUse(classes.usesOf(declaration.annotations, type), "Entity", "ChildEntity", "ViewEntity");
  if (!use) return undefined;
  const shape = classes.shapeOf(type);
  const options = optionsOf(use);
  return {
    ...shape,
    name: declaration.name,
    place: placeOf(declaration, declaration.line),
    declaredBy: use.name,
    tableName: use.args[0] === options ? option(options, "name") : use.args[0],
    options,
    uses: shape.lineage.flatMap((ancestor) => classes.usesOf(ancestor.declaration.annotations, ancestor)),
    identity: declaration,
  };
}

const RELATIONS = new Map([
  ["many-to-one", "ManyToOne"],
  ["one-to-one", "OneToOne"],
  ["one-to-many", "OneToMany"],
  ["many-to-many", "ManyToMany"],
]);

function relationUses(relation: Value): Use[] {
  const name = RELATIONS.get(stringOf(option(relation, "type")) ?? "") ?? "ManyToOne";
  const joins = (["joinColumn", "joinTable"] as const).flatMap((key) => {
    const join = option(relation, key);
    return join && flagOf(join) !== false
      ? [{ name: key === "joinColumn" ? "JoinColumn" : "JoinTable", args: join.kind === "literal" ? [] : [join] }]
      : [];
  });
  return [
    {
      name,
      args: [
        option(relation, "target") ?? constant(undefined),
        option(relation, "inverseSide") ?? constant(undefined),
        relation,
      ],
    },
    ...joins,
  ];
}

function schemaEntity(
  classes: DecoratedClasses,
  options: Value | undefined,
  file: SourceFile,
  line: number,
): EntitySource | undefined {
  const target = classes.classOf(option(options, "target"))?.declaration;
  const name = target?.name ?? stringOf(option(options, "name"));
  if (name === undefined) return undefined;
  const place = placeOf(file, line);
  const member = (key: string, uses: Use[]): Member => ({
    name: key,
    isMethod: false,
    uses,
    place: placeOf(file, keyLine(file.text, key, line)),
  });
  const keys = (list: string, use: string): Use[] =>
    itemsOf(option(options, list)).map((entry) => ({
      name: use,
      args: [option(entry, "name"), option(entry, "columns"), entry].filter((arg) => arg !== undefined),
    }));
  const isPartial =
    ["columns", "relations"].some((key) => isOpen(option(options, key))) || option(options, "embeddeds") !== undefined;
  return {
    name,
    place,
    declaredBy: stringOf(option(options, "type")) === "view" ? "ViewEntity" : "Entity",
    tableName: option(options, "tableName"),
    options,
    uses: [...keys("indices", "Index"), ...keys("uniques", "Unique")],
    identity: target,
    lineage: [],
    members: [
      ...entriesOf(option(options, "columns")).map(([key, column]) =>
        member(key, [{ name: "Column", args: [column] }]),
      ),
      ...entriesOf(option(options, "relations")).map(([key, relation]) => member(key, relationUses(relation))),
    ],
    gaps: isPartial ? [{ reason: `not all columns of ${name} are written out`, place }] : [],
  };
}

export function entitiesIn(classes: DecoratedClasses, file: SourceFile): EntitySource[] {
  const { evaluator } = classes;
  const found = file.types
    .filter(({ annotations }) => annotations.length > 0)
    .map((declaration) => classEntity(classes, evaluator.typeValue(declaration)));
  visit(file.body, (node) => {
    if (node.kind !== "new") return;
    const callee = evaluator.evaluate(node.callee, file);
    const [options] = node.args;
    if (callee.kind === "opaque" && callee.name === "EntitySchema" && /typeorm/.test(callee.module ?? "") && options)
      found.push(schemaEntity(classes, evaluator.evaluate(options.value, file), file, node.line));
  });
  return found.filter((entity) => entity !== undefined);
}
