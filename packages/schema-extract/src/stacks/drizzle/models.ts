import {
  Evaluator,
  callChain,
  importsModule,
  stringOf,
  summaryOf,
  type Call,
  type Opaque,
  type SourceFile,
  type Value,
} from "@x/syntax";
import { SCRIPT, type Sources } from "../../source/sources.js";
import { findOptions, literalOf } from "../../source/options.js";
import { entriesOf, enumValuesOf, isOpen, keyLine, option, placeOf, textOf } from "../../source/values.js";
import type { Column, Mapping, Model, Name, Table } from "../../models/mapping.js";
import type { OrmInput } from "../../models/orm.js";
import { addColumnKeys, addTableKeys, type Keys } from "./keys.js";

interface Entity {
  call: Call;
  model: Model;
  table: Table;
  casing: string | undefined;
  columns: Map<string, { column: Column; chain: Call[]; writtenName: string }>;
}

/** A call that makes a table or view, taken apart. */
interface Maker {
  kind: "table" | "view";
  schema?: Value;
  /** The function that a table creator passes names through. */
  rename?: Value;
  /** From `snakeCase.table(…)`, as Drizzle 1 writes it. */
  casing?: string;
}

const wordsOf = (key: string): string[] => key.match(/[a-z\d]+|[A-Z]+(?![a-z])|[A-Z][a-z\d]+/g) ?? [];
const CASINGS = new Map<string, (key: string) => string>([
  ["snake_case", (key) => wordsOf(key).join("_").toLowerCase()],
  [
    "camelCase",
    (key) =>
      wordsOf(key)
        .map((word, index) => (index === 0 ? word.toLowerCase() : word.charAt(0).toUpperCase() + word.slice(1)))
        .join(""),
  ],
]);

const isDrizzle = (value: Value): value is Opaque =>
  value.kind === "opaque" && /^drizzle-orm(\/|$)/.test(value.module ?? "");

function makerOf({ callee, name }: Call): Maker | undefined {
  if (!isDrizzle(callee)) return undefined;
  const [origin] = callChain(callee);
  if (origin?.name.endsWith("TableCreator") && callee.call === origin) return { kind: "table", rename: origin.args[0] };
  const maker = name === "withRLS" && callee.parent?.kind === "opaque" ? callee.parent.name : name;
  const casing = /^(snakeCase|camelCase)\./.exec(callee.path)?.[1]?.replace("snakeCase", "snake_case");
  const schema = /schema$/i.test(origin?.name ?? "") && origin ? origin.args[0] : undefined;
  const kind = /^(?:pg|mysql|sqlite|singlestore|mssql|cockroach)?(?:materialized)?(table|view)$/i
    .exec(maker)?.[1]
    ?.toLowerCase();
  return (kind === "table" || kind === "view") && !callee.call ? { kind, schema, casing } : undefined;
}

/** The `casing` option nearest to a file, which names the columns that have no name of their own. */
function casingFor(sources: Sources, file: string): ((key: string) => string) | undefined {
  const settings = findOptions(sources, SCRIPT, "casing").filter(
    ({ source }) =>
      source &&
      (summaryOf(source).calls.has("drizzle") ||
        importsModule(source, /^drizzle-kit/) ||
        source.path.includes("drizzle")),
  );
  return sources
    .closest(settings, file)
    .map((setting) => CASINGS.get(String(literalOf(setting))))
    .find(Boolean);
}

function declaredType([head, ...rest]: Call[]): string | undefined {
  // A column made by an enum or a custom type is called on what that returned.
  if (!head || /Enum$|^customType$|Schema$/.test(head.name)) return undefined;
  const size = ["length", "precision", "scale"].flatMap((key) => textOf(option(head.args.at(-1), key)) ?? []);
  const name = head.name.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  return `${name}${size.length > 0 ? `(${size.join(",")})` : ""}${rest.some((call) => call.name === "array") ? "[]" : ""}`;
}

/** Calls that give a column a value when an insert does not. */
const FILLS = /^(\$?default|\$onUpdate|generated|autoincrement)|serial$/;

/** `pgEnum("kind", [...])()` and `mysqlEnum([...])` are enums in the database; `text({ enum: [...] })` only in the code. */
function enumOf(evaluator: Evaluator, chain: readonly Call[]): Pick<Column, "enumValues" | "storage"> {
  if (chain.some(({ name }) => name === "array")) return { storage: "array" };
  const native = chain.find(({ name }) => /^(\w+Enum|enum)$/.test(name));
  if (native) return { storage: "enum", enumValues: enumValuesOf(evaluator, native.args.at(-1)) };
  const enumValues = enumValuesOf(evaluator, option(chain[0]?.args.at(-1), "enum"));
  return enumValues ? { storage: "text", enumValues } : {};
}

class Reader implements Keys {
  readonly evaluator: Evaluator;
  private readonly calls = new Map<Value, Call>();
  private readonly entities = new Map<Value, Entity>();
  private readonly casings = new Map<string, ReturnType<typeof casingFor>>();

  constructor(
    project: Evaluator["project"],
    private readonly sources: Sources,
    private readonly mapping: Mapping,
  ) {
    this.evaluator = new Evaluator(project, {
      lazy: true,
      onCall: (call, result) => {
        if (makerOf(call)) this.calls.set(result, call);
      },
    });
  }

  /** The table that a value is, once `.enableRLS()` and the like are looked through. */
  private originOf(value: Value | undefined): Value | undefined {
    if (value?.kind !== "opaque" || this.calls.has(value)) return value;
    return value.call && this.originOf(value.call.receiver);
  }

  entityOf(value: Value | undefined, name?: string): Entity | undefined {
    const origin = this.originOf(value);
    const call = origin && this.calls.get(origin);
    const maker = call && makerOf(call);
    if (!origin || !maker) return undefined;
    const entity = this.entities.get(origin) ?? this.declare(call, maker);
    this.entities.set(origin, entity);
    if (name !== undefined) entity.model.name = name;
    return entity;
  }

  columnOf(value: Value | undefined): Column | undefined {
    return value?.kind === "opaque" ? this.entityOf(value.parent)?.columns.get(value.name)?.column : undefined;
  }

  private declare(call: Call, { kind, schema, rename, casing }: Maker): Entity {
    const { evaluator, mapping } = this;
    const site = call.callers[0] ?? call;
    const place = placeOf(site.context, site.line);
    const [given, shape] = call.args;
    const text = stringOf(rename?.kind === "function" && given ? evaluator.call(rename, [given]) : given);
    const name = text === undefined ? mapping.guess(stringOf(given) ?? "?", "it is not a constant", place) : { text };
    const table = mapping.addTable(name, place, { kind, schema: stringOf(schema) });
    const entity: Entity = {
      call,
      table,
      casing,
      model: mapping.addModel(name.text, place, table),
      columns: new Map(),
    };
    const columns = shape?.kind === "function" ? evaluator.call(shape) : shape;
    for (const [key, value] of entriesOf(columns)) this.addColumn(entity, key, value);
    if (isOpen(columns)) mapping.unresolved(entity.model, `not all columns of ${name.text} are written out`, place);
    else if (!columns)
      table.incomplete = entity.model.incomplete = { reason: "its columns come from a query", ...place };
    return entity;
  }

  private addColumn({ table, model, columns, casing }: Entity, key: string, value: Value): void {
    const chain = callChain(value.kind === "choice" ? value.options[0] : value);
    const head = chain.find(
      ({ name, callee }) =>
        !/^(pgEnum|customType|\w+Schema|enum)$/.test(name) || (callee.kind === "opaque" && callee.call),
    );
    const at = head?.callers.at(-1) ?? head;
    const place = at
      ? placeOf(at.context, at.line)
      : { ...table.place, line: keyLine(this.sources.workspace.read(table.place.file) ?? "", key, table.place.line) };
    const has = (name: string): boolean => chain.some((call) => call.name === name);
    const column = table.addColumn(this.columnName(key, head, table, casing), {
      type: declaredType(chain),
      nullable:
        !has("notNull") && !head?.name.endsWith("serial") && !chain.some(({ name }) => name.endsWith("AsIdentity")),
      ...enumOf(this.evaluator, chain),
      hasDefault: chain.some(({ name }) => FILLS.test(name)),
      primaryKey: has("primaryKey"),
      place,
    });
    columns.set(key, { column, chain, writtenName: stringOf(head?.args[0]) ?? key });
    model.properties.push({ name: key, kind: "column", columns: [column], place });
  }

  private columnName(key: string, head: Call | undefined, { place }: Table, casing: string | undefined): Name {
    const home = this.sources.homeOf(place.file);
    if (!this.casings.has(home)) this.casings.set(home, casingFor(this.sources, place.file));
    const [first] = head?.args ?? [];
    const text = stringOf(first) || ((CASINGS.get(casing ?? "") ?? this.casings.get(home))?.(key) ?? key);
    const isForeign = head?.callee.kind !== "opaque" || (head.callee.module !== undefined && !isDrizzle(head.callee));
    const isHidden =
      stringOf(first) === undefined &&
      (isForeign || first?.kind === "text" || (first?.kind === "opaque" && head.name !== "mysqlEnum"));
    return isHidden ? this.mapping.guess(text, `how ${key} is made could not be followed`, place) : { text };
  }

  /** Evaluates the file's variables, which finds its tables and gives them their names in code. */
  readVariables(file: SourceFile): void {
    for (const statement of file.body) {
      if (statement.kind === "variable" && statement.target.kind === "name" && statement.value?.kind === "call")
        this.entityOf(this.evaluator.evaluate(statement.target, file), statement.target.name);
    }
  }

  addKeys(): void {
    for (const value of this.calls.keys()) {
      const entity = this.entityOf(value);
      const extras = entity?.call.args[2];
      for (const { column, chain, writtenName } of entity?.columns.values() ?? [])
        addColumnKeys(this, column, chain, writtenName);
      if (entity && extras?.kind === "function") addTableKeys(this, entity.table, this.evaluator.call(extras, [value]));
    }
  }

  /** `relations(users, ({ one, many }) => ({ ... }))`. */
  addRelations(file: SourceFile): void {
    for (const statement of file.body) {
      if (statement.kind !== "variable" || statement.value?.kind !== "call") continue;
      const [call] = callChain(this.evaluator.evaluate(statement.target, file));
      const [table, define] = call?.name === "relations" ? call.args : [];
      const model = this.entityOf(table)?.model;
      if (!model || define?.kind !== "function") continue;
      for (const [name, value] of entriesOf(this.evaluator.call(define))) {
        const [link = call] = callChain(value);
        const fields = option(link?.args[1], "fields");
        const columns = fields?.kind === "list" ? fields.items.flatMap((item) => this.columnOf(item) ?? []) : [];
        model.properties.push({
          name,
          kind: "relation",
          target: this.entityOf(link?.args[0])?.model.name,
          columns,
          place: placeOf(file, link?.line ?? statement.line),
        });
      }
    }
  }
}

export async function read({ sources, files, mapping }: OrmInput): Promise<void> {
  const project = await sources.project();
  const reader = new Reader(project, sources, mapping);
  for (const [done, path] of files.entries()) {
    await sources.workspace.step("reading models", done, files.length);
    const file = project.file(path);
    if (file) reader.readVariables(file);
  }
  reader.addKeys();
  for (const { file: path } of sources.search(SCRIPT, /\brelations\s*[(/]/)) {
    const file = project.file(path);
    if (file) reader.addRelations(file);
  }
  for (const model of mapping.models) {
    if (project.file(model.place.file)?.errorLines.length)
      mapping.unresolved(model, `the file of ${model.name} has a syntax error`, model.place);
  }
}
