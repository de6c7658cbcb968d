// Queries that no stack reads, since in source a compiler checks them. Nothing compiles a plan.
import { Project, visit, type CallExpression, type Expression } from "@x/syntax";
import type { SchemaMention } from "../read/mention.js";
import { mentionInCode } from "../read/wording.js";
import type { Vocabulary } from "../read/words.js";
import type { Fences } from "./fences.js";

/** LINQ's operators that are given a row, and hand on rows of the same table. */
const OVER_ROWS =
  /^(Where|(Order|Then)By(Descending)?|Include|AsNoTracking|Skip|Take|(Any|Count|Sum|(First|Single)(OrDefault)?)(Async)?)$/;

const nameOf = (expression: Expression): string | undefined => ("name" in expression ? expression.name : undefined);

/** `Orders` in `db.Orders.Where(…).OrderBy(…)`. Undefined after an operator that makes other rows. */
function setOf({ callee }: CallExpression): string | undefined {
  if (callee.kind !== "member" || !OVER_ROWS.test(callee.name)) return undefined;
  const { object } = callee;
  if (object.kind === "call") return setOf(object);
  return object.kind === "member" && /db|context/i.test(nameOf(object.object) ?? "") ? object.name : undefined;
}

/** `Tier` in `o => o.Tier == 1`. */
function membersOfRow(lambda: Expression | undefined): string[] {
  if (lambda?.kind !== "function") return [];
  const { parameters, body = [] } = lambda.declaration;
  const members: string[] = [];
  visit(body, (node) => {
    if (node.kind === "member" && node.object.kind === "name" && node.object.name === parameters[0]?.name)
      members.push(node.name);
  });
  return members;
}

const entriesOf = (value: Expression | undefined): [string, Expression][] =>
  value?.kind === "object"
    ? value.properties.flatMap(({ key, value: held }): [string, Expression][] =>
        typeof key === "string" ? [[key, held]] : [],
      )
    : [];

/** The keys of `findBy({ … })`, and those under `where`, `order` and `select` in `find({ … })`. */
function optionKeys(method: string, options: Expression | undefined): string[] {
  const clauses = method.endsWith("By")
    ? [options]
    : entriesOf(options).flatMap(([key, value]) => (["where", "order", "select"].includes(key) ? [value] : []));
  return clauses.flatMap((clause) =>
    clause?.kind === "array"
      ? clause.items.flatMap((item) =>
          item.kind === "literal" ? [String(item.value)] : entriesOf(item).map(([key]) => key),
        )
      : entriesOf(clause).map(([key]) => key),
  );
}

function columnsOf(call: CallExpression): { table?: string; columns: string[] } {
  const { callee, args } = call;
  const isFind = callee.kind === "member" && /^(find(One|AndCount)?|count|exists)(By)?$/.test(callee.name);
  if (!isFind) return { table: setOf(call), columns: membersOfRow(args[0]?.value) };
  return {
    table: /^(\w+?)Repo(sitory)?$/.exec(nameOf(callee.object) ?? "")?.[1],
    columns: optionKeys(callee.name, args[0]?.value),
  };
}

/** LINQ over a context's sets, and the find options of a TypeORM repository. */
export async function readTypedQueries(fences: Fences, vocabulary: Vocabulary): Promise<SchemaMention[]> {
  const files = fences.workspace.search(fences.files, /Repo(sitory)?\b|=>/);
  const project = files.length > 0 ? await Project.open(fences.workspace) : undefined;
  const mentions: SchemaMention[] = [];
  for (const file of files) {
    visit(project?.file(file)?.body ?? [], (node) => {
      const at = node.kind === "call" && fences.locate({ file, line: node.line });
      if (!at) return;
      const { table, columns } = columnsOf(node);
      const models = vocabulary.table(table ?? "")?.models ?? [];
      // A repository of the project's own takes what options it likes.
      if (
        table === undefined ||
        !(file.endsWith(".cs") ? vocabulary.table(table) : models.some(({ orm }) => orm === "typeorm"))
      )
        return;
      const mention = mentionInCode(at.item, at, "firm", "uses");
      mentions.push(
        ...columns.map((column): SchemaMention => ({ ...mention, form: "query", tables: [table], column })),
      );
    });
  }
  return mentions;
}
