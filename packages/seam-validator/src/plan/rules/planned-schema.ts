// Which of the tables and columns that do not exist yet the plan builds.
import { groupBy } from "@x/core/collections";
import { foldName, foldSingular } from "../../names.js";
import type { Catalog, KnownTable } from "../../schema/catalog.js";
import type { Doubt } from "../../verdict/mismatch.js";
import type { Grade, SchemaMention } from "../read/mention.js";
import type { SchemaWork } from "../read/work.js";

export class PlannedSchema {
  private readonly tables: Map<string, KnownTable>;
  /** Tables that the plan creates without listing their columns in code. */
  private readonly openTables = new Map<string, string>();
  /** The columns that it adds, by their folded names. */
  private readonly created: Map<string, SchemaMention[]>;

  /** `tables` are those that the plan's code defines in full. */
  constructor(
    tables: readonly KnownTable[],
    mentions: readonly SchemaMention[],
    private readonly work: SchemaWork,
  ) {
    this.tables = new Map(
      tables.flatMap((table) =>
        [table.name, ...table.models.map(({ name }) => name)].map((name) => [foldSingular(name), table] as const),
      ),
    );
    this.created = groupBy(
      mentions.filter(({ intent, column, grade }) => intent === "creates" && column !== undefined && grade !== "faint"),
      ({ column = "" }) => foldName(column),
    );
    for (const {
      tables: [name],
      column,
      intent,
      isNew,
      grade,
    } of mentions) {
      const isCreated =
        column === undefined
          ? isNew === true || (intent === "creates" && grade !== "faint")
          : intent === "creates" && grade === "exact";
      if (name !== undefined && isCreated && !this.table(name)) this.openTables.set(foldSingular(name), name);
    }
  }

  table(name: string): KnownTable | undefined {
    return this.tables.get(foldSingular(name));
  }

  createsTable(name: string): boolean {
    return this.table(name) !== undefined || this.openTables.has(foldSingular(name));
  }

  /** The planned `table` or `table.column` that a mention of something missing means. */
  find({ tables, column, intent, form, grade }: SchemaMention, catalogs: readonly Catalog[]): string | undefined {
    const existing = (name: string): string | undefined =>
      catalogs.map((catalog) => catalog.table(name)?.name).find(Boolean);
    const spelt = (name: string): string =>
      existing(name) ?? this.table(name)?.name ?? this.openTables.get(foldSingular(name)) ?? name;
    const isOpen = (name: string): boolean =>
      existing(name) === undefined &&
      !this.table(name) &&
      (this.openTables.has(foldSingular(name)) || this.work.declared.has(foldName(name)));
    const [first] = tables;
    if (column === undefined)
      return first !== undefined && (this.table(first) || isOpen(first)) ? spelt(first) : undefined;
    const isSame = (name: string | undefined): boolean => foldName(name ?? "") === foldName(column);
    for (const name of tables) {
      const table = this.table(name);
      const defined =
        table?.columns.find(isSame) ??
        (table?.models.some(({ properties }) => properties.some((property) => isSame(property.name)))
          ? column
          : undefined);
      const creation = this.created
        .get(foldName(column))
        ?.find((other) => other.tables.every((holder) => spelt(holder) === spelt(name)));
      if (defined ?? creation) return `${spelt(name)}.${defined ?? creation?.column}`;
    }
    if (first === undefined) {
      const holder =
        [...this.tables.values()].find(({ columns }) => columns.some(isSame))?.name ??
        this.created.get(foldName(column))?.[0]?.tables.map(spelt)[0];
      return holder !== undefined
        ? `${holder}.${column}`
        : intent === "creates" || this.work.declared.has(foldName(column))
          ? column
          : undefined;
    }
    const open = tables.find(isOpen);
    if (open !== undefined) return spelt(open);
    const isDefinedInFull = existing(first) === undefined && this.table(first) !== undefined;
    const isDescribed = form === "list" && grade === "firm" && this.work.isStated;
    return grade !== "exact" &&
      !isDefinedInFull &&
      (isDescribed || this.work.declared.has(foldName(column))) &&
      existing(first)
      ? `${spelt(first)}.${column}`
      : undefined;
  }

  /** A use that contradicts the changes that the plan spells out blocks. Where it spells out none, it may mean to make this one. */
  doubtsAbout({ grade, form, isSaidToExist }: SchemaMention, table: KnownTable): Doubt[] {
    const isSpeltOut = this.created.size > 0 || this.tables.size > 0;
    const mayBuild = (this.work.isStated && !isSpeltOut) || (this.work.isPossible && form !== "query");
    return mayBuild && !isSaidToExist && grade !== "exact" && this.table(table.name) !== table
      ? [{ id: "may-be-planned", reason: "the plan may mean to add it" }]
      : [];
  }

  /** Whether the plan adds a name to something that is no table, or, where it is only loosely tied to one, has it in its code. */
  isOtherName(name: string, grade: Grade): boolean {
    return this.work.otherNames.has(foldName(name)) || (grade === "loose" && this.work.codeNames.has(name));
  }

  /** Whether every type that the plan gives a variable is another than the table's model. */
  isOtherVariable(variable: string, table: KnownTable): boolean {
    const names = [table.name, ...table.models.map(({ name }) => name)].map(foldSingular);
    return this.work.variables.get(variable)?.every((type) => !names.includes(foldSingular(type))) ?? false;
  }
}
