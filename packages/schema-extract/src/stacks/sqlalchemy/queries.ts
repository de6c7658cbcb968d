// The attributes of models, and the columns of tables, that SQLAlchemy's expressions and constructors use.
import { Evaluator, PythonClasses, dottedName, findArgument, simpleName, stringOf, summaryOf, visit } from "@x/syntax";
import type { CallExpression, Expression, SourceFile, SyntaxNode } from "@x/syntax";
import type { ModelFact } from "../../facts/models.js";
import type { ColumnRole, Literal, Query, QueryFacts, RowSource } from "../../facts/queries.js";
import { addInsert, chainOf, classNamed, isListed, queriesIn } from "../../queries/python-chains.js";
import { PythonConstants } from "../../queries/python-constants.js";
import type { QueryInput } from "../../queries/reader.js";
import { MappedClasses, type MappedClass } from "./classes.js";
import { FILLING_EVENTS, addedRows, filledColumns, hasValidator } from "./inserts.js";
import type { Member } from "./members.js";
import { isMigration } from "./models.js";
import { schemaItem } from "./schema-items.js";
import { tableCall, tableItems } from "./tables.js";

/** What a statement is about. */
type Entity = { source: RowSource } & ({ mapped: MappedClass } | { columnNames: ReadonlyMap<string, string> });

/** What the libraries' bases give every model. */
const INHERITED = /^(_|model_|(query|query_class|metadata|registry|awaitable_attrs|type_annotation_map)$)/;
/** Calls that begin a statement on the entity that they are given. */
const STARTS = new Set(["select", "query", "update", "delete", "insert"]);
/** Calls that leave the entity of `filter_by` as it is. */
const KEEPS_ENTITY = new Set([
  "filter",
  "filter_by",
  "where",
  "options",
  "order_by",
  "limit",
  "offset",
  "distinct",
  "values",
  "returning",
  "with_for_update",
]);
/** The keywords of these calls that are no column. */
const OPTIONS = new Set(["**", "synchronize_session"]);

function memberOf({ members, parent }: MappedClass, name: string): Member | undefined {
  return members.find((member) => member.name === name) ?? (parent && memberOf(parent, name));
}

class FileReader {
  private readonly constants: PythonConstants;
  private readonly added: ReadonlyMap<CallExpression, boolean>;
  /** Attributes that the file asks about with `hasattr`, or assigns. */
  private readonly excused = new Set<string>();
  private readonly skipped = new Set<SyntaxNode>();
  private readonly compared = new Map<SyntaxNode, Expression>();

  constructor(
    private readonly mapped: MappedClasses,
    private readonly models: readonly ModelFact[],
    private readonly file: SourceFile,
    /** Whether the project listens for an event in which a new row may be filled. */
    private readonly hasListener: boolean,
  ) {
    this.constants = new PythonConstants(mapped.classes, file);
    this.added = addedRows(file);
    visit(file.body, (node) => {
      const name =
        node.kind === "call" && ["hasattr", "setattr"].includes(dottedName(node.callee) ?? "")
          ? findArgument(node, 1)
          : undefined;
      if (name?.kind === "literal") this.excused.add(String(name.value));
      if (node.kind === "assign" && node.target.kind === "member" && this.entityOf(node.target.object))
        this.excused.add(node.target.name);
    });
  }

  private entityOf(expression: Expression | undefined): Entity | undefined {
    const { evaluator } = this.mapped.classes;
    const { file } = this;
    const declaration = classNamed(evaluator.project, expression, file);
    const mapped =
      declaration && isListed(this.models, declaration) && this.mapped.of(evaluator.typeValue(declaration));
    if (mapped) return { mapped, source: { kind: "model", name: declaration.name, declaredIn: declaration.file.path } };
    const found = expression && evaluator.project.resolve(dottedName(expression) ?? "", file);
    const made = found?.kind === "variable" ? found.statement.value : undefined;
    if (!expression || made?.kind !== "call" || simpleName(dottedName(made.callee) ?? "") !== "Table") return undefined;
    const call = tableCall(evaluator.evaluate(expression, file));
    const name = stringOf(call?.args[0]);
    if (!call || name === undefined) return undefined;
    const columns = tableItems(call)
      .map(schemaItem)
      .filter((item) => item.kind === "column");
    const schema = stringOf(call.named.get("schema"));
    return {
      source: { kind: "table", name: schema === undefined ? name : `${schema}.${name}` },
      columnNames: new Map(columns.flatMap((column) => (column.key && column.name ? [[column.key, column.name]] : []))),
    };
  }

  /** The constants that reach the database as they are written: a type or a validator may change one. */
  private storedValues(entity: Entity, name: string, given: Expression | undefined): Literal[] {
    if (!given || !("mapped" in entity) || hasValidator(this.mapped.classes, entity.mapped)) return [];
    const member = memberOf(entity.mapped, name);
    if (member?.kind !== "column" || member.type.isConverted) return [];
    const { sql, enum: enumeration } = member.type;
    const values = sql !== undefined || enumeration ? this.constants.of(given) : [];
    return values.filter((value) => !enumeration?.memberValues?.some((known) => (known ?? value) === String(value)));
  }

  private use(query: Query, entity: Entity, name: string, role: ColumnRole, line: number, value?: Expression): void {
    if (this.excused.has(name) || INHERITED.test(name)) return;
    // A list that is written is one value.
    const values = role === "write" && value?.kind === "array" ? [] : this.storedValues(entity, name, value);
    query.columns.push({
      ...("mapped" in entity ? { name, naming: "member" } : { name: entity.columnNames.get(name) ?? name }),
      sources: [entity.source],
      role,
      ...(values.length > 0 && { values }),
      place: { file: this.file.path, line },
    });
  }

  private readInsert(node: CallExpression, { mapped, source }: Entity & { mapped: MappedClass }, query: Query): void {
    const isFinal = this.added.get(node);
    const keys =
      isFinal === undefined
        ? undefined
        : filledColumns(this.mapped.classes, mapped, node, isFinal && !this.hasListener);
    if (keys) addInsert(query, source, keys, { file: this.file.path, line: node.line });
  }

  /** The keywords of a call, and the keys of the dictionary that it is given. */
  private useKeys(
    query: Query,
    entity: Entity,
    node: CallExpression,
    role: ColumnRole,
    takesDictionary: boolean,
  ): void {
    const first = takesDictionary ? findArgument(node, 0) : undefined;
    for (const { name, value } of node.args)
      if (name !== undefined && !OPTIONS.has(name))
        this.use(query, entity, name, role, "line" in value ? value.line : node.line, value);
    for (const { key, value } of first?.kind === "object" ? first.properties : [])
      if (typeof key === "object" && key.kind === "literal")
        this.use(query, entity, String(key.value), role, key.line, value);
  }

  /** The entity that the next `filter_by` or `values` on a chain applies to. */
  private subjectOf(expression: Expression): Entity | undefined {
    const { start, calls } = chainOf(expression);
    const begins = (name: string, node: CallExpression): Entity | undefined =>
      STARTS.has(name) ? this.entityOf(findArgument(node, 0)) : undefined;
    let entity =
      start.kind === "call"
        ? begins(dottedName(start.callee) ?? "", start)
        : start.kind === "member" && start.name === "query"
          ? this.entityOf(start.object)
          : undefined;
    for (const [index, { name, node }] of calls.entries()) {
      const table = index === 0 && STARTS.has(name) ? this.entityOf(start) : undefined;
      if (table && "columnNames" in table) entity = table;
      else if (name === "join" || name === "outerjoin") entity = this.entityOf(findArgument(node, 0));
      else if (!KEEPS_ENTITY.has(name)) entity = begins(name, node);
    }
    return entity;
  }

  private readCall(node: CallExpression, query: Query): void {
    const { callee } = node;
    const made = this.entityOf(callee);
    if (made && "mapped" in made && made.mapped.hasKeywordConstructor) this.useKeys(query, made, node, "write", false);
    if (made && "mapped" in made) this.readInsert(node, made, query);
    const listed = callee.kind === "member" && callee.name === "in_" ? findArgument(node, 0) : undefined;
    if (callee.kind === "member" && listed) this.compared.set(callee.object, listed);
    // A method of the class is no column.
    this.skipped.add(callee);
    if (callee.kind !== "member" || !["filter_by", "values", "update"].includes(callee.name)) return;
    const entity = this.subjectOf(callee.object);
    if (entity)
      this.useKeys(query, entity, node, callee.name === "filter_by" ? "filter" : "write", callee.name !== "filter_by");
  }

  read(node: SyntaxNode, query: Query): void {
    if (node.kind === "call") this.readCall(node, query);
    if (node.kind === "binary" && node.operator === "==") this.compared.set(node.left, node.right);
    if (node.kind !== "member" || this.skipped.has(node)) return;
    const { object, name, line } = node;
    const holder =
      object.kind === "member" && ["c", "columns"].includes(object.name) ? this.entityOf(object.object) : undefined;
    const entity = holder && "columnNames" in holder ? holder : this.entityOf(object);
    const value = this.compared.get(node);
    if (!entity || (entity !== holder && !("mapped" in entity))) return;
    // A nested class, such as `Config`, is no attribute to the model's reader.
    if ("mapped" in entity && classNamed(this.mapped.classes.evaluator.project, node, this.file)) return;
    this.use(query, entity, name, value ? "filter" : "read", line, value);
  }
}

export async function readQueries({ project, files, models }: QueryInput): Promise<QueryFacts> {
  const { workspace } = project;
  const mapped = new MappedClasses(new PythonClasses(new Evaluator(project, { lazy: true })));
  const names = models.filter(({ orm }) => orm === "sqlalchemy").map(({ name }) => name.replace(/\W/g, "."));
  const candidates = workspace.search(files, new RegExp(`\\b(${[...names, "c\\.\\w+"].join("|")})\\b`));
  const hasListener = workspace.search(files, /\blisten(s_for)?\b/).some((path) => {
    const file = project.file(path);
    return file && FILLING_EVENTS.some((event) => summaryOf(file).strings.has(event));
  });
  const queries: Query[] = [];
  for (const [done, path] of candidates.entries()) {
    await workspace.step("reading queries", done, candidates.length);
    const file = project.file(path);
    if (!file || isMigration(file)) continue;
    const reader = new FileReader(mapped, models, file, hasListener);
    queries.push(...queriesIn(file, "sqlalchemy", (node, query) => reader.read(node, query)));
  }
  return { queries, gaps: [] };
}
