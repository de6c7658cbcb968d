// The fields that Django's query sets and constructors name, in keywords and in strings.
import { dottedName, findArgument, simpleName, summaryOf, visit } from "@x/syntax";
import type { CallExpression, Expression, SourceFile, SyntaxNode, TypeValue } from "@x/syntax";
import type { ModelFact } from "../../facts/models.js";
import type { ColumnRole, Query, QueryFacts, RowSource } from "../../facts/queries.js";
import { addInsert, queriesIn } from "../../queries/python-chains.js";
import { PythonConstants } from "../../queries/python-constants.js";
import type { QueryInput } from "../../queries/reader.js";
import { topLevelClasses } from "../../source/python-modules.js";
import { Sources } from "../../source/sources.js";
import { Apps } from "./apps.js";
import { ModelClasses, type ModelClass } from "./classes.js";
import { hasImplicitValue } from "./fields.js";
import { owns as isMigration } from "./migrations.js";
import { FILTERS, QuerySets, READS, WRITES, methodOf } from "./query-sets.js";
import type { Field } from "./state.js";
import { columnName } from "./tables.js";

/** Their first argument is the path of a field. */
const FIELD_EXPRESSIONS = new Set(["F", "Count", "Sum", "Avg", "Min", "Max"]);
const FILLING_SIGNALS = ["pre_save", "post_init"];
const SHORTCUTS = new Set(["get_object_or_404", "get_list_or_404", "aget_object_or_404"]);
/** What may follow a relation without being a field of its target. */
const RELATION_LOOKUPS = new Set(["in", "isnull", "exact", "gt", "gte", "lt", "lte"]);

function sourceOf({ declaration }: TypeValue): RowSource {
  return { kind: "model", name: declaration.name, declaredIn: declaration.file.path };
}

interface Key {
  name: string;
  value: Expression;
  line: number;
  isDefault?: true;
}

class FileReader {
  private readonly querySets: QuerySets;
  private readonly constants: PythonConstants;

  constructor(
    private readonly models: ModelClasses,
    private readonly byKey: ReadonlyMap<string, ModelClass>,
    listed: readonly ModelFact[],
    private readonly file: SourceFile,
    /** Whether the project listens for a signal in which a new row may be changed. */
    private readonly hasListener: boolean,
  ) {
    this.querySets = new QuerySets(models, listed, file);
    this.constants = new PythonConstants(models.apps.classes, file);
  }

  /** Whether code of the project may change a row between its making and its storing. */
  private mayChangeRow({ type }: ModelClass): boolean {
    const { classes } = this.models.apps;
    const hasConstructor = classes.projectClasses(type).some(({ declaration }) => declaration.constructors.length > 0);
    return this.hasListener || hasConstructor || classes.members(type).has("save");
  }

  private fieldOf({ state, parents }: ModelClass, name: string): Field | undefined {
    return state.fields.get(name) ?? parents.map((parent) => this.fieldOf(parent, name)).find(Boolean);
  }

  /** `owner__email__iexact` uses `owner`, then `email` on the model that it leads to. */
  private use(query: Query, model: ModelClass, path: string, role: ColumnRole, line: number, value?: Expression): void {
    const [name = "", ...rest] = path.split("__");
    if (name === "pk" || !/^\w+$/.test(name)) return;
    const field = this.fieldOf(model, name);
    const isUser = this.models.apps.classes.libraryBases(model.type).some((base) => base.name.endsWith("User"));
    const isExact =
      role === "write"
        ? !this.mayChangeRow(model) && value?.kind !== "array"
        : ["", "exact", "in"].includes(rest.join());
    const values = isExact && field?.type !== undefined ? this.constants.of(value) : [];
    query.columns.push({
      name,
      naming: "member",
      sources: [sourceOf(model.type)],
      // Libraries' models have relations to the user, whose reverse names are not seen.
      ...(isUser && !field && role !== "write" && rest.length > 0 && { open: true }),
      role: rest.length > 0 && role === "write" ? "filter" : role,
      ...(values.length > 0 && { values }),
      place: { file: this.file.path, line },
    });
    const target = this.byKey.get(field?.target ?? "");
    if (target && rest[0] !== undefined && !RELATION_LOOKUPS.has(rest[0]))
      this.use(query, target, rest.join("__"), role, line, value);
  }

  /** The keywords of a call and of the `Q` objects in it, with the keys of its `defaults`. */
  private keysOf(node: CallExpression): Key[] {
    const calls = [node];
    visit(
      node.args.flatMap(({ name, value }) => (name === undefined ? value : [])),
      (inner) => {
        if (inner.kind === "call" && simpleName(dottedName(inner.callee) ?? "") === "Q") calls.push(inner);
        return inner.kind === "binary" || inner.kind === "unary";
      },
    );
    return calls.flatMap(({ args, line }) =>
      args.flatMap(({ name, value }) => {
        if (name !== "defaults" && name !== "create_defaults")
          return name === undefined ? [] : [{ name, value, line: "line" in value ? value.line : line }];
        return (value.kind === "object" ? value.properties : []).flatMap(({ key, value: given }): Key[] =>
          typeof key === "object" && key.kind === "literal"
            ? [{ name: String(key.value), value: given, line: key.line, isDefault: true }]
            : [],
        );
      }),
    );
  }

  /** The paths in `F("litres")` and `Sum("litres")`. Those in a subquery are another model's. */
  private expressionPaths({ args }: CallExpression): Expression[] {
    const paths: Expression[] = [];
    visit(
      args.map(({ value }) => value),
      (node) => {
        if (node.kind !== "call") return node.kind === "binary" || node.kind === "unary";
        const isField = FIELD_EXPRESSIONS.has(simpleName(dottedName(node.callee) ?? ""));
        const path = isField ? findArgument(node, 0) : undefined;
        if (path) paths.push(path);
        return isField;
      },
    );
    return paths;
  }

  /** `Cow.objects.create(...)` stores its keywords, and what the fields fill themselves. */
  private readInsert({ args, line }: CallExpression, model: ModelClass, query: Query): void {
    const { type, state, parents, unknownBases } = model;
    if (parents.length > 0 || unknownBases.length > 0) return;
    const stored = [...state.fields].filter(([, { isVirtual, relation }]) => !isVirtual && relation !== "many");
    const given = args.map(({ name }) => stored.find(([other]) => name === other || name === `${other}_id`)?.[1]);
    // Any other argument, such as `**values` or a property, may fill any field.
    const isAllSeen = !given.includes(undefined) && !this.mayChangeRow(model);
    const keys = stored
      .filter(([, field]) => !isAllSeen || given.includes(field) || hasImplicitValue(field))
      .map(([name, field]) => columnName(name, field));
    addInsert(query, sourceOf(type), keys, { file: this.file.path, line });
  }

  /** Reads the last call of a chain such as `Pet.objects.annotate(...).filter(...)`. */
  private readChain(node: CallExpression, query: Query): void {
    const rows = this.querySets.of(node);
    if (!rows || node.callee.kind !== "member") return;
    const { model, annotations, hasUnnamed } = rows;
    const use = (path: string, role: ColumnRole, line: number, value?: Expression): void => {
      const [head = ""] = path.split("__");
      if (annotations.has(head) || annotations.has(path)) return;
      // `annotate(Count("toys"))` goes by `toys__count`, which only begins with a field.
      if (hasUnnamed) this.use(query, model, head, role, line);
      else this.use(query, model, path, role, line, value);
    };
    const method = methodOf(node.callee.name);
    if (FILTERS.has(method) || WRITES.has(method))
      for (const { name, value, line, isDefault } of this.keysOf(node))
        use(name, isDefault || WRITES.has(method) ? "write" : "filter", line, value);
    if (method === "create") this.readInsert(node, model, query);
    const listed = READS.has(method) ? node.args.flatMap(({ name, value }) => (name === undefined ? value : [])) : [];
    for (const path of [...listed, ...this.expressionPaths(node)])
      if (path.kind === "literal" && typeof path.value === "string")
        use(path.value.replace(/^-/, ""), "read", path.line);
  }

  read(node: SyntaxNode, query: Query): void {
    if (node.kind !== "call") return;
    const isShortcut = SHORTCUTS.has(simpleName(dottedName(node.callee) ?? ""));
    const model = this.querySets.modelNamed(isShortcut ? findArgument(node, 0) : node.callee);
    if (!model) return this.readChain(node, query);
    const hierarchy = this.models.apps.classes.projectClasses(model.type);
    if (
      isShortcut
        ? !this.querySets.hasPlainManager(model, "objects")
        : hierarchy.some(({ declaration }) => declaration.constructors.length > 0)
    )
      return;
    for (const { name, value, line } of this.keysOf(node))
      this.use(query, model, name, isShortcut ? "filter" : "write", line, value);
  }
}

export async function readQueries({ project, files, models }: QueryInput): Promise<QueryFacts> {
  const { workspace } = project;
  const apps = new Apps(project, new Sources(workspace));
  const classes = new ModelClasses(apps);
  const listed = models.filter(({ orm }) => orm === "django");
  if (listed.length === 0) return { queries: [], gaps: [] };
  const declarations = [...new Set(listed.map(({ place }) => place.file))]
    .flatMap((path) => project.file(path) ?? [])
    .flatMap(topLevelClasses);
  const found = declarations.flatMap((type) => classes.of(apps.classes.evaluator.typeValue(type)) ?? []);
  const byKey = new Map(found.map((model) => [classes.keyOf(model.type), model]));
  const candidates = workspace.search(files, new RegExp(`\\b(${found.map(({ state }) => state.name).join("|")})\\b`));
  const hasListener = workspace.search(files, new RegExp(FILLING_SIGNALS.join("|"))).some((path) => {
    const file = project.file(path);
    return file && FILLING_SIGNALS.some((signal) => summaryOf(file).names.has(signal));
  });
  const queries: Query[] = [];
  for (const [done, path] of candidates.entries()) {
    await workspace.step("reading queries", done, candidates.length);
    const file = project.file(path);
    if (!file || isMigration(file)) continue;
    const reader = new FileReader(classes, byKey, listed, file, hasListener);
    queries.push(...queriesIn(file, "django", (node, query) => reader.read(node, query)));
  }
  return { queries, gaps: [] };
}
