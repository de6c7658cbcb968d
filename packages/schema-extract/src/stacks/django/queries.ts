// The fields that Django's query sets and constructors name, in keywords and in strings.
import { dottedName, findArgument, libraryOf, simpleName, visit } from "@x/syntax";
import type { CallExpression, Expression, SourceFile, SyntaxNode, Value } from "@x/syntax";
import type { ColumnRole, Query, QueryFacts } from "../../facts/queries.js";
import { chainOf, classNamed, queriesIn } from "../../queries/python-chains.js";
import type { QueryInput } from "../../queries/reader.js";
import { topLevelClasses } from "../../source/python-modules.js";
import { Sources } from "../../source/sources.js";
import { Apps } from "./apps.js";
import { ModelClasses, type ModelClass } from "./classes.js";
import { owns as isMigration } from "./migrations.js";
import type { Field } from "./state.js";

const FILTERS = new Set(["filter", "exclude", "get", "get_or_create", "update_or_create"]);
const WRITES = new Set(["create", "update"]);
/** They take the names of fields as strings. */
const READS = new Set([
  "order_by",
  "values",
  "values_list",
  "only",
  "defer",
  "select_related",
  "distinct",
  "latest",
  "earliest",
]);
/** Their keywords become names that the rest of the chain may use. */
const ANNOTATES = new Set(["annotate", "alias", "values"]);
const NEUTRAL = new Set(["all", "none", "using", "reverse", "prefetch_related", "select_for_update"]);
const SHORTCUTS = new Set(["get_object_or_404", "get_list_or_404", "aget_object_or_404"]);
/** What may follow a relation without being a field of its target. */
const RELATION_LOOKUPS = new Set(["in", "isnull", "exact", "gt", "gte", "lt", "lte"]);

class FileReader {
  constructor(
    private readonly models: ModelClasses,
    private readonly byKey: ReadonlyMap<string, ModelClass>,
    private readonly file: SourceFile,
  ) {}

  private modelNamed(expression: Expression | undefined): ModelClass | undefined {
    const { evaluator } = this.models.apps.classes;
    const declaration = classNamed(evaluator.project, expression, this.file);
    return declaration && this.models.of(evaluator.typeValue(declaration));
  }

  /** A manager of the project's or of a library may annotate its rows with any name. */
  private hasPlainManager({ type }: ModelClass, name: string): boolean {
    const { classes } = this.models.apps;
    const isPlain = (manager: Value): boolean =>
      manager.kind === "object" && manager.instanceOf
        ? libraryOf(manager.base) === "django" && !classes.members(manager.instanceOf).has("get_queryset")
        : libraryOf(manager) === "django" || (manager.kind === "opaque" && manager.name === "as_manager");
    const manager = classes.attribute(type, name);
    return manager ? isPlain(manager) : name === "objects";
  }

  private fieldOf({ state, parents }: ModelClass, name: string): Field | undefined {
    return state.fields.get(name) ?? parents.map((parent) => this.fieldOf(parent, name)).find(Boolean);
  }

  /** `owner__email__iexact` uses `owner`, then `email` on the model that it leads to. */
  private use(query: Query, model: ModelClass, path: string, role: ColumnRole, line: number): void {
    const [name = "", ...rest] = path.split("__");
    const { declaration } = model.type;
    if (name === "pk" || !/^\w+$/.test(name)) return;
    const field = this.fieldOf(model, name);
    const isUser = this.models.apps.classes.libraryBases(model.type).some((base) => base.name.endsWith("User"));
    query.columns.push({
      name,
      naming: "member",
      sources: [{ kind: "model", name: declaration.name, declaredIn: declaration.file.path }],
      // Libraries' models have relations to the user, whose reverse names are not seen.
      ...(isUser && !field && role !== "write" && rest.length > 0 && { open: true }),
      role: rest.length > 0 && role === "write" ? "filter" : role,
      place: { file: this.file.path, line },
    });
    const target = this.byKey.get(field?.target ?? "");
    if (target && rest[0] !== undefined && !RELATION_LOOKUPS.has(rest[0]))
      this.use(query, target, rest.join("__"), role, line);
  }

  /** The keywords of a call and of the `Q` objects in it, with the keys of its `defaults`. */
  private keysOf(node: CallExpression): { name: string; line: number; isDefault?: true }[] {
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
          return name === undefined ? [] : [{ name, line: "line" in value ? value.line : line }];
        const keys = value.kind === "object" ? value.properties.map(({ key }) => key) : [];
        return keys.flatMap((key) =>
          typeof key === "object" && key.kind === "literal"
            ? [{ name: String(key.value), line: key.line, isDefault: true as const }]
            : [],
        );
      }),
    );
  }

  /** Reads the last call of a chain such as `Pet.objects.annotate(...).filter(...)`. */
  private readChain(node: CallExpression, query: Query): void {
    const { start, calls } = chainOf(node);
    const model = start.kind === "member" ? this.modelNamed(start.object) : undefined;
    if (start.kind !== "member" || !model || !this.hasPlainManager(model, start.name)) return;
    const known = (name: string): boolean =>
      [FILTERS, WRITES, READS, ANNOTATES, NEUTRAL].some((names) => names.has(name));
    // `aget` is the asynchronous `get`.
    const methods = calls.map(({ name }) => (known(name) ? name : name.replace(/^a/, "")));
    const manager = this.models.apps.classes.attribute(model.type, start.name);
    const isOverridden =
      manager !== undefined &&
      libraryOf(manager) !== "django" &&
      methods.some((name) => WRITES.has(name) || name.endsWith("_or_create"));
    const annotating = calls.filter(({ name }) => ANNOTATES.has(name));
    if (
      !methods.every(known) ||
      isOverridden ||
      annotating.some((call) => call.node.args.some(({ name }) => name === "**"))
    )
      return;
    const annotations = new Set(annotating.flatMap((call) => call.node.args.map(({ name }) => name)));
    // `annotate(Count("toys"))` goes by `toys__count`, which only begins with a field.
    const isUnnamed = calls.some((call) => call.name === "annotate" && findArgument(call.node, 0));
    const use = (path: string, role: ColumnRole, line: number): void => {
      const [head = ""] = path.split("__");
      if (!annotations.has(head) && !annotations.has(path)) this.use(query, model, isUnnamed ? head : path, role, line);
    };
    const method = methods.at(-1) ?? "";
    if (FILTERS.has(method) || WRITES.has(method))
      for (const { name, line, isDefault } of this.keysOf(node))
        use(name, isDefault || WRITES.has(method) ? "write" : "filter", line);
    for (const { name, value } of READS.has(method) ? node.args : [])
      if (name === undefined && value.kind === "literal" && typeof value.value === "string")
        use(value.value.replace(/^-/, ""), "read", value.line);
  }

  read(node: SyntaxNode, query: Query): void {
    if (node.kind !== "call") return;
    const isShortcut = SHORTCUTS.has(simpleName(dottedName(node.callee) ?? ""));
    const model = this.modelNamed(isShortcut ? findArgument(node, 0) : node.callee);
    if (!model) return this.readChain(node, query);
    const hierarchy = this.models.apps.classes.projectClasses(model.type);
    if (
      isShortcut
        ? !this.hasPlainManager(model, "objects")
        : hierarchy.some(({ declaration }) => declaration.constructors.length > 0)
    )
      return;
    for (const { name, line } of this.keysOf(node)) this.use(query, model, name, isShortcut ? "filter" : "write", line);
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
  const queries: Query[] = [];
  for (const [done, path] of candidates.entries()) {
    await workspace.step("reading queries", done, candidates.length);
    const file = project.file(path);
    if (!file || isMigration(file)) continue;
    const reader = new FileReader(classes, byKey, file);
    queries.push(...queriesIn(file, "django", (node, query) => reader.read(node, query)));
  }
  return { queries, gaps: [] };
}
