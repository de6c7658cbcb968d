// What a Drizzle table's third argument and its columns' chains add: keys and indexes.
import { callChain, stringOf, type Call, type Evaluator, type Value } from "@x/syntax";
import { entriesOf, itemsOf, option, placeOf } from "../../source/values.js";
import { addForeignKey, type Column, type Table } from "../../models/mapping.js";

export interface Keys {
  evaluator: Evaluator;
  /** The column that a member of a table stands for. */
  columnOf(value: Value | undefined): Column | undefined;
}

function addIndex(
  table: Table,
  given: Value | undefined,
  columns: string[],
  { name, context, line }: Call,
  labels = columns,
): void {
  const fallback = [table.name.text, ...labels, name === "unique" ? "unique" : "index"].join("_");
  table.addIndex({
    name: stringOf(given) ?? fallback,
    columns,
    unique: name !== "index",
    place: placeOf(context, line),
  });
}

/** `writtenName` is the column's name before `casing`, which its unique constraint is named after. */
export function addColumnKeys(keys: Keys, column: Column, chain: readonly Call[], writtenName: string): void {
  for (const call of chain) {
    const [first] = call.args;
    if (call.name === "unique") addIndex(column.table, first, [column.name.text], call, [writtenName]);
    const target =
      call.name === "references" && first?.kind === "function" ? keys.columnOf(keys.evaluator.call(first)) : undefined;
    if (target) addForeignKey(column, target);
  }
}

export function addTableKeys(keys: Keys, table: Table, extras: Value): void {
  const columnsOf = (values: Value[]): Column[] => values.flatMap((value) => keys.columnOf(value) ?? []);
  const entries = extras.kind === "object" ? entriesOf(extras).map(([, value]) => value) : itemsOf(extras);
  for (const [head, ...rest] of entries.map(callChain)) {
    const [options] = head?.args ?? [];
    if (head?.name === "primaryKey") {
      for (const column of columnsOf(options?.kind === "object" ? itemsOf(option(options, "columns")) : head.args))
        column.primaryKey = true;
    } else if (head?.name === "foreignKey") {
      const targets = columnsOf(itemsOf(option(options, "foreignColumns")));
      for (const [index, column] of columnsOf(itemsOf(option(options, "columns"))).entries())
        if (targets[index]) addForeignKey(column, targets[index]);
    } else if (head && ["index", "uniqueIndex", "unique"].includes(head.name)) {
      const on = rest.find(({ name }) => ["on", "onOnly", "using"].includes(name));
      const listed = on?.args.slice(on.name === "using" ? 1 : 0) ?? [];
      // `t.name.desc()` is still that column.
      const columns = listed.map(
        (value) =>
          keys.columnOf(callChain(value).find((call) => keys.columnOf(call.receiver))?.receiver ?? value)?.name.text ??
          "(expression)",
      );
      addIndex(table, options, columns, head);
    }
  }
}
