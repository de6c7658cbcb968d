// Which model a chain of calls is a query set of, and which names it has beside that model's fields.
import { groupBy } from "@x/core/collections";
import { boundNames, findArgument, libraryOf, visit } from "@x/syntax";
import type { CallExpression, Expression, FunctionDeclaration, SourceFile, SyntaxNode, Value } from "@x/syntax";
import type { ModelFact } from "../../facts/models.js";
import { chainOf, classNamed, isListed } from "../../queries/python-chains.js";
import { functionsIn } from "../../queries/python-constants.js";
import type { ModelClass, ModelClasses } from "./classes.js";

export const FILTERS: ReadonlySet<string> = new Set(["filter", "exclude", "get", "get_or_create", "update_or_create"]);
export const WRITES: ReadonlySet<string> = new Set(["create", "update"]);
/** They take the names of fields as strings. */
export const READS: ReadonlySet<string> = new Set([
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
const ANNOTATES = new Set(["annotate", "alias", "values", "aggregate"]);
const NEUTRAL = new Set(["all", "none", "using", "reverse", "prefetch_related", "select_for_update"]);
/** They give a row or a number, whose methods are not a query set's. */
const ENDS = new Set([
  "get",
  "get_or_create",
  "update_or_create",
  "create",
  "update",
  "latest",
  "earliest",
  "aggregate",
]);

const isKnown = (name: string): boolean =>
  [FILTERS, WRITES, READS, ANNOTATES, NEUTRAL].some((names) => names.has(name));

/** `aget` is the asynchronous `get`. */
export const methodOf = (name: string): string => (isKnown(name) ? name : name.replace(/^a/, ""));

export interface QuerySet {
  model: ModelClass;
  annotations: ReadonlySet<string | undefined>;
  /** It has an annotation that was given no name. */
  hasUnnamed: boolean;
}

type Chain = ReturnType<typeof chainOf>;

export class QuerySets {
  /** For each mention of a local variable, all that is ever assigned to it. Undefined stands for what is not seen. */
  private readonly assigned = new Map<SyntaxNode, (Expression | undefined)[]>();

  constructor(
    private readonly models: ModelClasses,
    private readonly listed: readonly ModelFact[],
    private readonly file: SourceFile,
  ) {
    for (const declaration of functionsIn(file)) this.noteVariables(declaration);
  }

  private noteVariables({ parameters, body = [] }: FunctionDeclaration): void {
    const unseen = (target: Expression): { name: string; value?: Expression }[] =>
      boundNames({ target }).map((name) => ({ name }));
    const bindings = parameters.flatMap(({ target }) => unseen(target));
    const mentions: (Expression & { kind: "name" })[] = [];
    visit(body, (node) => {
      if (node.kind === "name") mentions.push(node);
      else if (node.kind === "loop" && node.item) bindings.push(...unseen(node.item));
      else if (node.kind === "variable" || node.kind === "assign")
        bindings.push(
          ...(node.target.kind === "name" ? [{ name: node.target.name, value: node.value }] : unseen(node.target)),
        );
      // An inner function has variables of its own.
      return node.kind !== "function" && node.kind !== "type";
    });
    const byName = groupBy(bindings, ({ name }) => name);
    for (const mention of mentions)
      this.assigned.set(mention, byName.get(mention.name)?.map(({ value }) => value) ?? []);
  }

  modelNamed(expression: Expression | undefined): ModelClass | undefined {
    const { evaluator } = this.models.apps.classes;
    const declaration = classNamed(evaluator.project, expression, this.file);
    return declaration && isListed(this.listed, declaration)
      ? this.models.of(evaluator.typeValue(declaration))
      : undefined;
  }

  /** A manager of the project's or of a library may annotate its rows with any name. */
  hasPlainManager({ type }: ModelClass, name: string): boolean {
    const { classes } = this.models.apps;
    const isPlain = (manager: Value): boolean =>
      manager.kind === "object" && manager.instanceOf
        ? libraryOf(manager.base) === "django" && !classes.members(manager.instanceOf).has("get_queryset")
        : libraryOf(manager) === "django" || (manager.kind === "opaque" && manager.name === "as_manager");
    const manager = classes.attribute(type, name);
    return manager ? isPlain(manager) : name === "objects";
  }

  /** The chain, and those that are assigned to the variable it starts at. Undefined when one of those is not seen. */
  private withAssigned(chain: Chain): Chain[] | undefined {
    const chains = [chain];
    const followed = new Set<string>();
    // The list grows while it is read, as one variable may start at another.
    for (const { start } of chains) {
      if (start.kind !== "name" || followed.has(start.name)) continue;
      followed.add(start.name);
      const values = this.assigned.get(start) ?? [];
      if (values.length === 0 || !values.every((value) => value !== undefined)) return undefined;
      chains.push(...values.map(chainOf));
    }
    return chains;
  }

  /** The model of `Pet.objects`. A manager of the project's may take other keywords when it makes a row. */
  private managedModel(start: Expression, makesRow: boolean): ModelClass | undefined {
    const model = start.kind === "member" ? this.modelNamed(start.object) : undefined;
    if (start.kind !== "member" || !model || !this.hasPlainManager(model, start.name)) return undefined;
    const manager = this.models.apps.classes.attribute(model.type, start.name);
    return makesRow && manager && libraryOf(manager) !== "django" ? undefined : model;
  }

  /** The query set that a call is made on, with the annotations that the call itself adds. */
  of(node: CallExpression): QuerySet | undefined {
    const chains = this.withAssigned(chainOf(node)) ?? [];
    const calls = chains.flatMap((chain) => chain.calls).map((call) => ({ ...call, name: methodOf(call.name) }));
    if (!calls.every((call) => isKnown(call.name) && (call.node === node || !ENDS.has(call.name)))) return undefined;
    const makesRow = calls.some(({ name }) => WRITES.has(name) || name.endsWith("_or_create"));
    const [model, ...others] = chains.flatMap(({ start }) =>
      start.kind === "name" ? [] : [this.managedModel(start, makesRow)],
    );
    const annotations = new Set(
      calls.flatMap((call) => (ANNOTATES.has(call.name) ? call.node.args.map(({ name }) => name) : [])),
    );
    if (!model || others.some((other) => other !== model) || annotations.has("**")) return undefined;
    const hasUnnamed = calls.some((call) => call.name === "annotate" && findArgument(call.node, 0));
    return { model, annotations, hasUnnamed };
  }
}
